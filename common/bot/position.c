#include "common/bot/position.h"

struct bot_position bot_position_of(const struct engine *engine)
{
    struct bot_position position = {
        .rules = engine->rules,
        .house = engine->house,
        .board = engine->board,
        .falling = engine->falling,
        .supply = engine->supply,
        .streak = engine->streak,
        .row_time = engine->row_time,
        .lifts = engine_physics(engine).lifts,
        .pending = engine->garbage.pending,
        .ripe = engine->garbage.ripe,
        .pieces = engine->pieces,
        .bag = engine->randomizer.bag,
    };
    for (int row = position.ripe; row < position.pending; row++) {
        position.ripe_in[row] = (uint8_t)(engine->garbage.rows[row].ripe_at - engine->tick);
    }
    return position;
}

struct bot_position bot_position_in(const struct match *match, int seat)
{
    struct bot_position position = bot_position_of(match_engine(match, seat));
    const int target = match_target(match, seat);
    if (target != NO_SEAT) {
        position.rival = match_engine(match, target)->board.grid;
        position.rival_pending = match_engine(match, target)->garbage.pending;
    }
    return position;
}

struct physics bot_position_physics(const struct bot_position *position)
{
    return (struct physics){position->rules, &position->board.grid, position->row_time,
                            (enum spin_rule)position->house.spins, position->lifts};
}

bool bot_position_spare(const struct bot_position *position, struct shape *spare)
{
    const struct supply *supply = &position->supply;
    *spare = supply->has_hold ? supply->hold : supply->next[0];
    return position->house.hold && !supply->hold_used;
}
