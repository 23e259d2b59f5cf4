#include "server/database/name_roll.h"

#include <stdlib.h>
#include <string.h>

#include "server/database/rating.h"

enum {
    FIRST_CAPACITY = 64
};

/* The slot that has this skeleton, or else the free one that would. */
static struct roll_entry *slot_for(const struct name_roll *roll, uint64_t skeleton)
{
    size_t at = (size_t)(skeleton >> 16) % roll->capacity;
    while (roll->slots[at].skeleton != 0 && roll->slots[at].skeleton != skeleton) {
        at = (at + 1) % roll->capacity;
    }
    return &roll->slots[at];
}

struct roll_entry *name_roll_find(const struct name_roll *roll, uint64_t skeleton)
{
    struct roll_entry *entry = roll->count > 0 ? slot_for(roll, skeleton) : NULL;
    return entry && entry->listed ? entry : NULL;
}

static void grow(struct name_roll *roll)
{
    const struct name_roll old = *roll;
    roll->capacity = old.capacity > 0 ? 2 * old.capacity : FIRST_CAPACITY;
    roll->slots = must_alloc(roll->capacity, sizeof *roll->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].skeleton != 0) {
            *slot_for(roll, old.slots[i].skeleton) = old.slots[i];
        }
    }
    free(old.slots);
}

struct roll_entry *name_roll_add(struct name_roll *roll, uint64_t skeleton)
{
    if (4 * roll->count >= 3 * roll->capacity) {
        grow(roll);
    }
    struct roll_entry *entry = slot_for(roll, skeleton);
    roll->count += entry->skeleton == 0;
    if (!entry->listed) {
        *entry = (struct roll_entry){.skeleton = skeleton,
                                     .rating = RATING_START,
                                     .listed = true,
                                     .released = entry->released};
    }
    return entry;
}

void name_roll_make_room(struct name_roll *roll)
{
    if (8 * roll->count > 3 * roll->capacity) {
        grow(roll);
    }
}

void name_roll_merge(struct name_roll *roll, struct name_roll *stored)
{
    for (size_t i = 0; i < roll->capacity; i++) {
        const struct roll_entry *newer = &roll->slots[i];
        if (newer->skeleton == 0) {
            continue;
        }
        struct roll_entry *entry = name_roll_add(stored, newer->skeleton);
        if (newer->released || !entry->owner[0]) {
            memcpy(entry->owner, newer->owner, sizeof entry->owner);
        }
        entry->listed = newer->listed;
    }
    name_roll_free(roll);
    *roll = *stored;
    *stored = (struct name_roll){0};
}

void name_roll_free(struct name_roll *roll)
{
    free(roll->slots);
    *roll = (struct name_roll){0};
}
