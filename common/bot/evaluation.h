/* How good a board is to be left with, and how good a lock was. weights.h lists the features. */
#ifndef COMMON_BOT_EVALUATION_H
#define COMMON_BOT_EVALUATION_H

#include "common/bot/weights.h"
#include "common/game/grid.h"
#include "common/game/scoring.h"

/* Up to `spins` T-spin slots are valued, each with the board that filling it would leave. */
int32_t evaluation_of_grid(const struct weights *weights, const struct grid *grid, int spins);

/* `hold` is a kind, or KIND_COUNT for none. */
int32_t evaluation_of_reserves(const struct weights *weights, struct streak streak, int hold);

int32_t evaluation_of_lock(const struct weights *weights, int kind, struct clear clear, int attack);

#endif
