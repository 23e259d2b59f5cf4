/* How a member is known on any device. A name that has standings has one owner, and its keyring has
 * all else that stands for that identity: further devices, a PIN, and a code for adding a device.
 * Whoever shows one of those under that name is given the owner's identity, so that the rest of the
 * server knows of no devices. */
#ifndef SERVER_ORGANISER_KEYRINGS_H
#define SERVER_ORGANISER_KEYRINGS_H

#include "server/records/member_db.h"
#include "server/room/padlock.h"

enum {
    DEVICES_MAX = 64, /* then the oldest is forgotten; each new address makes a browser a new one */
    PIN_DIGITS_MIN = 4,
    PIN_DIGITS_MAX = 12,
    PIN_TRIES_BY_ADDRESS = 5,
    PIN_TRIES_BY_NAME = 50,
    PIN_TRIES_MINUTES = 60,
};

struct keyring {
    struct list in_keyrings;
    uint64_t skeleton;
    char became[NAME_BYTES_MAX + 1]; /* the name that its member has had since, or "" */
    char (*devices)[IDENTITY_HASH_SIZE];
    int32_t device_count;
    struct padlock pin;
    struct one_time_code code;
    struct pin_try {
        uint64_t address, attempt; /* digests */
        int64_t until;
    } tries[PIN_TRIES_BY_NAME];
};

struct keyrings {
    struct archive *archive; /* or NULL */
    struct list all;
};

void keyrings_init(struct keyrings *keyrings);
void keyrings_free(struct keyrings *keyrings);

/* The first returns NULL if the name has none, and the second makes one. */
struct keyring *keyrings_find(const struct keyrings *keyrings, const char *name);
struct keyring *keyrings_get(struct keyrings *keyrings, const char *name);

/* Takes what the database has. */
void keyrings_load(struct keyrings *keyrings, const char *name, enum proof_kind kind,
                   const char *value);

/* Whether the name has an owner; and whether this is that owner, or a device of theirs. */
bool keyrings_is_owned(const struct keyrings *keyrings, const char *name);
bool keyrings_know(const struct keyrings *keyrings, const char *name,
                   const struct identity *device);

/* Who a device is under that name: its owner, or else only itself. */
struct identity keyrings_identity(const struct keyrings *keyrings, const char *name,
                                  const struct identity *device);

/* The name itself, unless this is a device of a member who had it and has been given another. */
const char *keyrings_present_name(const struct keyrings *keyrings, const char *name,
                                  const struct identity *device);

void keyrings_add_device(struct keyrings *keyrings, const char *name, const char *hash);
void keyrings_set_pin(struct keyrings *keyrings, const char *name, const char *pin);

/* Counts a try at the PIN before it is checked, and returns it; or NULL if there have been too
 * many. The same one again is not counted twice. Zero it if it was right. */
struct pin_try *keyring_count_try(struct keyring *ring, uint64_t address, const char *attempt,
                                  int64_t now);

/* Forgets a name's devices and PIN. */
void keyrings_drop(struct keyrings *keyrings, const char *name);

/* Gives all that the first name has, its standings too, to the second. */
void keyrings_move(struct keyrings *keyrings, const char *from, const char *to);

#endif
