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

#endif
