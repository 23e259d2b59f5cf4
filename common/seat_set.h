/* A set of a round's seats. A zeroed set is empty. */
#ifndef COMMON_SEAT_SET_H
#define COMMON_SEAT_SET_H

#include <stdbool.h>
#include <stdint.h>

#include "common/limits.h"

enum {
    SEAT_SET_WORDS = ROOM_PLAYERS_MAX / 64
};

struct seat_set {
    uint64_t words[SEAT_SET_WORDS];
};

static inline void seat_set_add(struct seat_set *set, int seat)
{
    set->words[seat / 64] |= UINT64_C(1) << seat % 64;
}

static inline void seat_set_remove(struct seat_set *set, int seat)
{
    set->words[seat / 64] &= ~(UINT64_C(1) << seat % 64);
}

static inline bool seat_set_has(const struct seat_set *set, int seat)
{
    return set->words[seat / 64] >> seat % 64 & 1;
}

/* Removes and returns the lowest seat, or returns -1. */
static inline int seat_set_pop(struct seat_set *set)
{
    for (int i = 0; i < SEAT_SET_WORDS; i++) {
        if (set->words[i]) {
            const int seat = i * 64 + __builtin_ctzll(set->words[i]);
            set->words[i] &= set->words[i] - 1;
            return seat;
        }
    }
    return -1;
}

static inline bool seat_set_is_empty(struct seat_set set)
{
    return seat_set_pop(&set) < 0;
}

static inline struct seat_set seat_set_union(struct seat_set a, struct seat_set b)
{
    for (int i = 0; i < SEAT_SET_WORDS; i++) {
        a.words[i] |= b.words[i];
    }
    return a;
}

static inline struct seat_set seat_set_intersection(struct seat_set a, struct seat_set b)
{
    for (int i = 0; i < SEAT_SET_WORDS; i++) {
        a.words[i] &= b.words[i];
    }
    return a;
}

static inline struct seat_set seat_set_difference(struct seat_set a, struct seat_set b)
{
    for (int i = 0; i < SEAT_SET_WORDS; i++) {
        a.words[i] &= ~b.words[i];
    }
    return a;
}

/* Seats 0 to count - 1. */
static inline struct seat_set seat_set_first(int count)
{
    struct seat_set set = {{0}};
    for (int i = 0; i < SEAT_SET_WORDS && count > 0; i++, count -= 64) {
        set.words[i] = count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
    }
    return set;
}

#endif
