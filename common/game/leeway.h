/* What lets a key count although it arrives late. A piece has a clock of its own, which may stop
 * short of a lock, or be turned back for a move, and then catches up. It is never more than
 * LATE_TICKS_MAX behind the round's, so delays cannot add up: a late player reaches only what a
 * prompt one could have reached that much earlier.
 *
 * `now` is the round's tick. */
#ifndef COMMON_GAME_LEEWAY_H
#define COMMON_GAME_LEEWAY_H

#include "common/game/falling.h"

struct leeway {
    struct falling past; /* the piece when anything but time last changed it or its world */
    int32_t past_tick;
    uint8_t behind; /* ticks by which the piece's clock trails the round's */
    bool waiting;   /* the piece sits out the next tick */
};

/* Notes the piece as it is. Its clock cannot be turned back beyond this. */
void leeway_mark(struct leeway *leeway, const struct falling *falling, int32_t now);

/* As falling_step(), unless the piece is waiting. */
bool leeway_step(struct leeway *leeway, struct falling *falling, const struct physics *physics);

/* Whether the next tick would lock the piece, and its clock may still stop for that tick. */
bool leeway_may_wait(const struct leeway *leeway, const struct falling *falling,
                     const struct physics *physics);

/* How many ticks ago the piece was last where tick `seen` left it, or as near to that as the clock
 * can be turned back. 0 if it has not fallen since, or is too high for that to matter. */
int leeway_ticks_ago(const struct leeway *leeway, const struct falling *falling,
                     const struct physics *physics, int32_t now, int32_t seen);

/* Turns the piece's clock back to `ago` ticks before now. Fails, changing nothing, if it cannot. */
bool leeway_rewind(struct leeway *leeway, struct falling *falling, const struct physics *physics,
                   int32_t now, int ago);

/* Runs the piece's clock up to the round's, but stops short of a lock. */
void leeway_catch_up(struct leeway *leeway, struct falling *falling, const struct physics *physics);

#endif
