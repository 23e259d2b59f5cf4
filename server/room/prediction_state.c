#include "server/room/prediction_state.h"

#include <string.h>

bool prediction_state_watch(struct prediction_state *prediction, const struct engine *engine)
{
    if (engine->state != ENGINE_PLAYING || !engine_may_wait(engine)) {
        prediction->warned.given = prediction->confirmed = prediction->news.confirm = false;
        return false;
    }
    if (prediction->warned.given) {
        return false;
    }
    prediction->warned = SOME(engine->tick);
    prediction->news.confirm = true;
    return true;
}

bool prediction_state_holds_lock(struct prediction_state *prediction)
{
    if (prediction->confirmed) {
        prediction->warned.given = prediction->confirmed = false;
    }
    return prediction->warned.given;
}

void prediction_state_confirm(struct prediction_state *prediction, int32_t tick)
{
    prediction->confirmed |= prediction->warned.given && tick >= prediction->warned.value;
}

/* A full table lacks the moves from its farthest poses, so it is replaced before they are near. */
static bool table_serves(const struct prediction_state *prediction, const struct engine *engine)
{
    const struct moves *moves = &prediction->moves;
    const int pose = moves_find(moves, engine->falling.piece);
    return pose != NO_POSE && (moves->count < MOVES_POSES_MAX || pose < MOVES_POSES_MAX / 4) &&
           memcmp(prediction->grid.columns, engine->board.grid.columns,
                  sizeof prediction->grid.columns) == 0;
}

static bool forecast_serves(const struct prediction_state *prediction, const struct engine *engine)
{
    return !prediction->forecasts ||
           memcmp(&prediction->supply, &engine->supply, sizeof prediction->supply) == 0;
}

static void add_spawn_tables(struct prediction_state *prediction, const struct engine *engine,
                             struct forecaster *forecaster, struct forecast *forecast)
{
    forecast->table_count = 0;
    for (enum arrival_cause cause = 0; cause < ARRIVAL_COUNT; cause++) {
        const struct arrival *arrival = &forecast->arrivals[cause];
        if (arrival->floors.count == 0) {
            continue;
        }
        bool *has_table = &prediction->has_table[arrival->shape.kind][arrival->shape.turn];
        if (!*has_table) {
            forecast->tables[forecast->table_count++] =
                &forecaster_table(forecaster, engine, arrival->shape)->moves;
        }
        *has_table = true;
    }
}

/* Tells the table and the forecast again, if they have changed. */
static void update_table(struct prediction_state *prediction, const struct engine *engine,
                         struct forecaster *forecaster, struct forecast *forecast)
{
    struct steering *news = &prediction->news;
    struct moves *moves = &prediction->moves;
    if (engine->state != ENGINE_PLAYING || engine->falling.resets_left == 0 ||
        engine->rest_ticks > 0) {
        news->moves = moves->count > 0 ? moves : NULL;
        moves->count = moves->landing_count = moves->depth = 0;
        return;
    }
    if (table_serves(prediction, engine) && forecast_serves(prediction, engine)) {
        return;
    }
    struct arrival *own = &forecast->arrivals[ARRIVAL_OWN];
    forecaster_find_moves(forecaster, engine, moves, own);
    prediction->grid = engine->board.grid;
    prediction->supply = engine->supply;
    news->moves = prediction->forecasts && own->floors.count > 0 ? NULL : moves;
    if (prediction->forecasts) {
        forecaster_look_ahead(forecaster, engine, moves, forecast);
        add_spawn_tables(prediction, engine, forecaster, forecast);
        news->forecast = forecast;
    }
}

struct steering prediction_state_take_news(struct prediction_state *prediction,
                                           const struct engine *engine,
                                           struct forecaster *forecaster, struct forecast *forecast)
{
    update_table(prediction, engine, forecaster, forecast);
    struct steering news = prediction->news;
    prediction->news = (struct steering){0};
    news.locked = prediction->self_lock != engine->last_self_lock;
    prediction->self_lock = engine->last_self_lock;
    if (!engine->mode->battle && prediction->pieces != engine->pieces) {
        prediction->pieces = engine->pieces;
        news.figures = engine->tally.figures;
    }
    return news;
}
