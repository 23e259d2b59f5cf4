/* Looks for a way to leave the board empty, with the pieces that a player can see. */
#ifndef COMMON_COACH_PERFECT_CLEAR_H
#define COMMON_COACH_PERFECT_CLEAR_H

#include "common/bot/placement.h"
#include "common/bot/position.h"

enum {
    PERFECT_CLEAR_BOARDS_MAX = 2 * 1000 * 1000 /* a search's usual limit: about half a second */
};

enum clear_finding {
    CLEAR_IMPOSSIBLE,
    CLEAR_FOUND,
    CLEAR_UNKNOWN, /* the search reached its limit */
};

/* If it finds one, `first` is how it begins. Gravity plays no part. */
enum clear_finding perfect_clear_find(const struct bot_position *position, int32_t boards_max,
                                      struct placement *first);

#endif
