/* The piece in play: how actions and gravity move it, when it must lock, and whether it is a spin.
 * It never changes the grid, so a planner can try moves on a copy. */
#ifndef COMMON_GAME_FALLING_H
#define COMMON_GAME_FALLING_H

#include "common/game/grid.h"
#include "common/game/ruleset.h"

enum {
    SPAWN_X = 4,
    LOCK_DELAY_TICKS = 30,
    LOCK_RESETS = 15,
};

/* What a piece moves in. */
struct physics {
    const struct ruleset *rules;
    const struct grid *grid;
    int32_t row_time; /* microticks to fall a row; 0: nothing falls or locks by itself */
    enum spin_rule spins;
    bool lifts; /* a new piece that has no room appears higher */
};

struct falling {
    struct piece piece;
    int32_t fall_time;   /* microticks towards the next row */
    uint8_t kick;        /* which one, from 1, if the last movement was a turn; else 0 */
    uint8_t lowest;      /* the lowest row that any of its cells has reached */
    uint8_t ground_time; /* ticks of the lock delay that have passed */
    uint8_t resets_left;
    bool grounded;  /* it cannot fall */
    bool touched;   /* it has touched down, so moves use up resets */
    bool must_lock; /* its time is up */
};

/* A piece that fits, at the start of its life. */
struct falling falling_at(const struct grid *grid, struct piece piece);

/* Returns false if the shape has no room to appear. */
bool falling_spawn(struct falling *falling, const struct physics *physics, struct shape shape);

/* Any action but ACTION_DROP and ACTION_HOLD. Returns false, with nothing changed, if it cannot be
 * done. */
bool falling_move(struct falling *falling, const struct physics *physics, enum action action);

/* One tick of gravity and lock delay. Returns whether the piece moved. */
bool falling_step(struct falling *falling, const struct physics *physics);

/* Call after each row that rises. Lifts the piece if it must; returns false if it cannot. */
bool falling_ride(struct falling *falling, const struct physics *physics);

/* Call when the stack has sunk by a row. Lowers the piece if it must; returns false, with nothing
 * changed, if it cannot. */
bool falling_sink(struct falling *falling, const struct grid *grid);

/* What locking a piece here would count as, given the `kick` of struct falling. */
enum spin falling_spin(const struct physics *physics, struct piece piece, int kick);

/* Whether a piece that locks here and clears nothing loses the game. */
bool falling_locks_out(const struct ruleset *rules, struct piece piece);

uint64_t falling_digest(const struct falling *falling, uint64_t digest);

#endif
