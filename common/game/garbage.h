/* The rows waiting to rise under one player, oldest first. A zeroed queue is empty. */
#ifndef COMMON_GAME_GARBAGE_H
#define COMMON_GAME_GARBAGE_H

#include "common/limits.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    GARBAGE_PENDING_MAX = 40,
    GARBAGE_STALL_TICKS = 5 * TICKS_PER_SECOND,
    NO_SEAT = -1,
};

struct garbage_row {
    int32_t ripe_at; /* a tick */
    int16_t sender;  /* a seat */
    int16_t hole;
};

struct garbage {
    int32_t pending;
    int32_t ripe;   /* how many of the pending rows may rise */
    int32_t waited; /* ticks for which ripe rows have seen no lock */
    struct garbage_row rows[GARBAGE_PENDING_MAX];
};

/* Queues up to `count` copies of the row. Returns how many there was room for. */
int garbage_add(struct garbage *garbage, struct garbage_row row, int count);

/* Removes up to `count` of the oldest rows, ripe or not. Returns how many there were. */
int garbage_remove(struct garbage *garbage, int count);

/* Call on each tick. Returns whether rows ripened. */
bool garbage_step(struct garbage *garbage, int32_t tick);

uint64_t garbage_digest(const struct garbage *garbage, uint64_t digest);

#endif
