/* Counts a board's figures as it is played. No rule reads them, and no checksum covers them. */
#ifndef COMMON_GAME_TALLY_H
#define COMMON_GAME_TALLY_H

#include "common/game/finesse.h"

/* How one piece was steered. */
struct finesse {
    int32_t presses;
    struct finesse_route fewest;
};

/* Start with a zeroed one. */
struct tally {
    struct figures figures;
    struct finesse last; /* of the piece that locked last */
    int32_t dug;         /* rows of garbage cleared */
    int32_t presses;     /* that have steered the piece in play */
    uint8_t dealt_turn;  /* of the piece in play */
};

static inline int32_t finesse_faults(struct finesse finesse)
{
    return finesse.fewest.length == FINESSE_UNJUDGED
               ? 0
               : max_int(finesse.presses - finesse.fewest.length, 0);
}

/* A piece has come into play, from the queue or from hold. */
void tally_spawn(struct tally *tally, struct shape shape);

/* Call before the action is done, as it may lock the piece. */
void tally_press(struct tally *tally, enum action action);

/* Call before the piece becomes part of the grid, and tally_clear() after. */
void tally_lock(struct tally *tally, const struct physics *physics, const struct falling *falling);
void tally_clear(struct tally *tally, struct clear clear, int32_t combo);

/* `done` of the `goal` lines have been cleared by this tick. A goal of 0 has no splits. */
void tally_progress(struct tally *tally, int32_t done, int32_t goal, int32_t tick);

#endif
