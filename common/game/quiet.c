#include "common/game/quiet.h"

#include "common/game/engine.h"

static int quiet_ticks_of(const struct engine *engine)
{
    if (engine->state != ENGINE_PLAYING || engine->garbage.pending > 0 || engine->rest_ticks > 0) {
        return 0;
    }
    if (engine->row_time == 0) {
        return INT32_MAX;
    }
    /* A tick short of the next fall, which may end in a lock. */
    const int before_fall =
        (engine->row_time - engine->falling.fall_time) / MICROTICKS_PER_TICK - 2;
    return engine->falling.grounded ? 0 : max_int(before_fall, 0);
}

int quiet_ticks(const struct match *match)
{
    /* A match is first settled at tick 1. Levels, goals, targets and sudden death go by seconds. */
    const int32_t tick = match_tick(match);
    int ticks = tick == 0 ? 0 : TICKS_PER_SECOND - 1 - tick % TICKS_PER_SECOND;
    for (int seat = 0; ticks > 0 && seat < match_setup(match)->seat_count; seat++) {
        ticks = min_int(ticks, quiet_ticks_of(match_engine(match, seat)));
    }
    return ticks;
}
