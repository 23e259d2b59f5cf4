/* How one side of a duel went, for a plot. It has spans of half a second at first, and merges them
 * in pairs whenever they run out. No rule reads it. Start with a zeroed one. */
#ifndef COMMON_GAME_COURSE_H
#define COMMON_GAME_COURSE_H

#include "common/round.h"

struct course {
    int32_t heights[COURSE_SPANS_MAX], attacks[COURSE_SPANS_MAX]; /* as in struct placing */
    int32_t last;                                                 /* the span of the last note */
    int32_t merges;
    int32_t height, attack; /* as last noted */
};

/* `attack` is the total so far. */
void course_note(struct course *course, int32_t tick, int32_t height, int32_t attack);

#endif
