/* Chooses a placement, by a beam search through the hold and the previews. */
#ifndef COMMON_BOT_PLANNER_H
#define COMMON_BOT_PLANNER_H

#include "common/bot/level.h"
#include "common/bot/placement.h"
#include "common/bot/position.h"

/* Returns a placement that can be reached at the level's pace, starting one action gap from now.
 *
 * The result depends on the arguments alone, and the seed only picks the level's mistakes and its
 * opening, so that bots with the same pieces build different stacks. Any number of threads may call
 * this at once. Each call needs under 64 KiB of stack. */
struct placement planner_think(const struct bot_position *position, const struct bot_level *level,
                               uint64_t seed);

/* A line of play. */
struct plan_line {
    struct placement first;
    int32_t values[1 + PREVIEWS_MAX]; /* the best that was found after one piece, after two... */
    int length;
    bool loses;
};

/* The best line that begins with `first`, or with NULL, the best of all. It makes no slips, and all
 * lines from one position are equally long, so their values can be compared. `first` must fit. */
struct plan_line planner_weigh(const struct bot_position *position, const struct bot_level *level,
                               const struct placement *first);

/* How much of one feature there is just after a placement, or with NULL, before any. */
int32_t planner_count(const struct bot_position *position, const struct bot_level *level,
                      const struct placement *placement, enum feature feature);

#endif
