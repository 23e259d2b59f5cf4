/* Works out what a player's next keys would do, from no more than their own board shows. */
#ifndef COMMON_GAME_FORECASTER_H
#define COMMON_GAME_FORECASTER_H

#include "common/forecast.h"
#include "common/game/engine.h"

/* The spawn tables, each found when it is first needed. Start with a zeroed one. */
struct forecaster {
    struct spawn_table {
        const struct ruleset *rules;
        struct moves moves;
        /* How far above its lowest cell a landing meets each column; UINT8_MAX if it does not. */
        uint8_t undersides[FIELD_WIDTH][FLOORS_MAX];
    } tables[RULES_COUNT][KIND_COUNT][SHAPE_TURNS];
};

const struct spawn_table *forecaster_table(struct forecaster *forecaster,
                                           const struct engine *engine, struct shape shape);

/* Fills in the table of moves for the piece in play. `own` is told if it can stand for that. */
void forecaster_find_moves(struct forecaster *forecaster, const struct engine *engine,
                           struct moves *moves, struct arrival *own);

/* Fills in the clears and the other arrivals, for those moves. Garbage that would rise is left
 * out, and so is a piece that is not among the previews or that would appear close to the stack. */
void forecaster_look_ahead(struct forecaster *forecaster, const struct engine *engine,
                           const struct moves *moves, struct forecast *forecast);

#endif
