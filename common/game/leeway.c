#include "common/game/leeway.h"

enum {
    TURN_REACH = 3 /* no turn in open air puts a cell more than this far below the old centre */
};

void leeway_mark(struct leeway *leeway, const struct falling *falling, int32_t now)
{
    leeway->past = *falling;
    leeway->past_tick = now - leeway->behind;
}

bool leeway_step(struct leeway *leeway, struct falling *falling, const struct physics *physics)
{
    if (leeway->waiting) {
        leeway->waiting = false;
        leeway->behind++;
        return false;
    }
    return falling_step(falling, physics);
}

static bool locks_next(struct falling falling, const struct physics *physics)
{
    falling_step(&falling, physics);
    return falling.must_lock;
}

bool leeway_may_wait(const struct leeway *leeway, const struct falling *falling,
                     const struct physics *physics)
{
    return !leeway->waiting && leeway->behind < LATE_TICKS_MAX && locks_next(*falling, physics);
}

int leeway_ticks_ago(const struct leeway *leeway, const struct falling *falling,
                     const struct physics *physics, int32_t now, int32_t seen)
{
    if (falling->piece.y == leeway->past.piece.y ||
        falling->piece.y - TURN_REACH >= grid_height(physics->grid)) {
        return 0;
    }
    struct falling then = leeway->past;
    for (int32_t tick = leeway->past_tick; tick < now - leeway->behind; tick++) {
        if (falling_step(&then, physics) && tick >= seen && now - tick <= LATE_TICKS_MAX) {
            return now - tick;
        }
    }
    return 0;
}

bool leeway_rewind(struct leeway *leeway, struct falling *falling, const struct physics *physics,
                   int32_t now, int ago)
{
    if (ago <= leeway->behind || ago > LATE_TICKS_MAX || now - ago < leeway->past_tick ||
        leeway->waiting) {
        return false;
    }
    *falling = leeway->past;
    for (int32_t tick = leeway->past_tick; tick < now - ago; tick++) {
        falling_step(falling, physics);
    }
    leeway->behind = (uint8_t)ago;
    return true;
}

void leeway_catch_up(struct leeway *leeway, struct falling *falling, const struct physics *physics)
{
    while (leeway->behind > 0 && !falling->must_lock && !locks_next(*falling, physics)) {
        falling_step(falling, physics);
        leeway->behind--;
    }
}
