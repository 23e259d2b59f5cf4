#include "server/organiser/keyrings.h"

#include <stdlib.h>
#include <string.h>

#include "common/util/hash.h"
#include "server/records/standings.h"
#include "server/support/name_skeleton.h"

enum {
    RENAMINGS_MAX = 16 /* that are followed */
};

void keyrings_init(struct keyrings *keyrings)
{
    list_init(&keyrings->all);
}

static void clear_pin(struct keyring *ring)
{
    padlock_close(&ring->pin);
    ring->pin = (struct padlock){0};
}

void keyrings_free(struct keyrings *keyrings)
{
    LIST_EACH (ring, &keyrings->all, struct keyring, in_keyrings) {
        clear_pin(ring);
        free(ring->devices);
        free(ring);
    }
    keyrings_init(keyrings);
}

struct keyring *keyrings_find(const struct keyrings *keyrings, const char *name)
{
    const uint64_t skeleton = name_skeleton_hash(name);
    LIST_EACH (ring, &keyrings->all, struct keyring, in_keyrings) {
        if (ring->skeleton == skeleton) {
            return ring;
        }
    }
    return NULL;
}

struct keyring *keyrings_get(struct keyrings *keyrings, const char *name)
{
    struct keyring *ring = keyrings_find(keyrings, name);
    if (!ring) {
        ring = must_alloc(1, sizeof *ring);
        ring->skeleton = name_skeleton_hash(name);
        list_append(&keyrings->all, &ring->in_keyrings);
    }
    return ring;
}

static void append_device(struct keyring *ring, const char *hash)
{
    if (ring->device_count == DEVICES_MAX) {
        memmove(ring->devices, ring->devices + 1,
                (size_t)--ring->device_count * sizeof *ring->devices);
    }
    ring->devices =
        must_resize(ring->devices, (size_t)ring->device_count + 1, sizeof *ring->devices);
    COPY_TEXT(ring->devices[ring->device_count], hash);
    ring->device_count++;
}

void keyrings_load(struct keyrings *keyrings, const char *name, enum proof_kind kind,
                   const char *value)
{
    struct keyring *ring = keyrings_get(keyrings, name);
    if (kind == KEPT_DEVICE) {
        append_device(ring, value);
    } else if (kind == KEPT_BECAME) {
        COPY_TEXT(ring->became, value);
    } else {
        padlock_set_hash(&ring->pin, value);
    }
}

static void keep(struct keyrings *keyrings, const char *name, enum proof_kind kind,
                 const char *value)
{
    keyrings_load(keyrings, name, kind, value);
    member_db_add(keyrings->archive, name, kind, value);
}

/* "" for a name without one. */
static const char *owner_of(const struct keyrings *keyrings, const char *name)
{
    const struct roll_entry *entry = standings_find(keyrings->archive, name_skeleton_hash(name));
    return entry ? entry->owner : "";
}

static bool is_hash_of(const struct keyrings *keyrings, const char *hash,
                       const struct identity *device)
{
    const struct identity known = identity_from_hash(hash, keyrings->archive->options.server_key);
    return identity_is_same(&known, device);
}

bool keyrings_is_owned(const struct keyrings *keyrings, const char *name)
{
    return owner_of(keyrings, name)[0] != '\0';
}

static bool is_further_device(const struct keyrings *keyrings, const char *name,
                              const struct identity *device)
{
    const struct keyring *ring =
        keyrings_is_owned(keyrings, name) ? keyrings_find(keyrings, name) : NULL;
    for (int32_t i = 0; ring && i < ring->device_count; i++) {
        if (is_hash_of(keyrings, ring->devices[i], device)) {
            return true;
        }
    }
    return false;
}

bool keyrings_know(const struct keyrings *keyrings, const char *name, const struct identity *device)
{
    const char *owner = owner_of(keyrings, name);
    return owner[0] &&
           (is_hash_of(keyrings, owner, device) || is_further_device(keyrings, name, device));
}

struct identity keyrings_identity(const struct keyrings *keyrings, const char *name,
                                  const struct identity *device)
{
    return is_further_device(keyrings, name, device)
               ? identity_from_hash(owner_of(keyrings, name), keyrings->archive->options.server_key)
               : *device;
}

const char *keyrings_present_name(const struct keyrings *keyrings, const char *name,
                                  const struct identity *device)
{
    const struct keyring *ring = keyrings_find(keyrings, name);
    for (int i = 0;
         i < RENAMINGS_MAX && ring && ring->became[0] && !keyrings_know(keyrings, name, device);
         i++) {
        if (keyrings_know(keyrings, ring->became, device)) {
            return ring->became;
        }
        ring = keyrings_find(keyrings, ring->became);
    }
    return name;
}

void keyrings_add_device(struct keyrings *keyrings, const char *name, const char *hash)
{
    const struct keyring *ring = keyrings_get(keyrings, name);
    if (ring->device_count == DEVICES_MAX) {
        member_db_forget_device(keyrings->archive, name, ring->devices[0]);
    }
    keep(keyrings, name, KEPT_DEVICE, hash);
}

void keyrings_set_pin(struct keyrings *keyrings, const char *name, const char *pin)
{
    struct keyring *ring = keyrings_get(keyrings, name);
    clear_pin(ring);
    memset(ring->tries, 0, sizeof ring->tries);
    padlock_set_password(&ring->pin, pin);
    member_db_set_pin(keyrings->archive, name, pin);
}

struct pin_try *keyring_count_try(struct keyring *ring, uint64_t address, const char *attempt,
                                  int64_t now)
{
    const uint64_t digest = hash_text(HASH_START, attempt);
    struct pin_try *unused = NULL;
    int from_there = 0;
    for (struct pin_try *try = ring->tries; try < ring->tries + PIN_TRIES_BY_NAME; try++) {
        if (try->until <= now) {
            unused = try;
        } else if (try->address == address && try->attempt == digest) {
            return try;
        } else {
            from_there += try->address == address;
        }
    }
    if (!unused || from_there >= PIN_TRIES_BY_ADDRESS) {
        return NULL;
    }
    *unused = (struct pin_try){address, digest, now + (int64_t)PIN_TRIES_MINUTES * 60 * 1000};
    return unused;
}

void keyrings_drop(struct keyrings *keyrings, const char *name)
{
    struct keyring *ring = keyrings_find(keyrings, name);
    if (ring) {
        clear_pin(ring);
        ring->device_count = 0;
        ring->code.until = 0;
        member_db_forget(keyrings->archive, name);
    }
}

void keyrings_move(struct keyrings *keyrings, const char *from, const char *to)
{
    const struct keyring *old = keyrings_get(keyrings, from);
    const bool lacks_pin = !keyrings_get(keyrings, to)->pin.is_set;
    if (keyrings_is_owned(keyrings, from) && keyrings_is_owned(keyrings, to)) {
        keyrings_add_device(keyrings, to, owner_of(keyrings, from));
    }
    for (int32_t i = 0; i < old->device_count; i++) {
        keyrings_add_device(keyrings, to, old->devices[i]);
    }
    if (lacks_pin && old->pin.password[0]) {
        keyrings_set_pin(keyrings, to, old->pin.password);
    } else if (lacks_pin && old->pin.is_set) {
        keep(keyrings, to, KEPT_PIN, old->pin.hash);
    }
    keyrings_drop(keyrings, from);
    keep(keyrings, from, KEPT_BECAME, to);
    standings_move(keyrings->archive, from, to);
}
