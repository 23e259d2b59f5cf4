#include "common/bot/position.h"

struct bot_position bot_position_of(const struct engine *engine)
{
    return (struct bot_position){
        .rules = engine->rules,
        .board = engine->board,
        .falling = engine->falling,
        .supply = engine->supply,
        .streak = engine->streak,
        .row_time = engine->row_time,
        .pending = engine->garbage.pending,
        .ripe = engine->garbage.ripe,
        .pieces = engine->pieces,
        .bag = engine->randomizer.bag,
    };
}

struct physics bot_position_physics(const struct bot_position *position)
{
    return (struct physics){position->rules, &position->board.grid, position->row_time};
}

bool bot_position_spare(const struct bot_position *position, struct shape *spare)
{
    const struct supply *supply = &position->supply;
    *spare = supply->has_hold ? supply->hold : supply->next[0];
    return rules_table[position->rules->rules].hold && !supply->hold_used;
}
