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

/* Returns whether the table has changed. */
static bool update_table(struct prediction_state *prediction, const struct engine *engine,
                         struct move_memo *memo)
{
    if (engine->state != ENGINE_PLAYING || engine->falling.resets_left == 0) {
        const bool had_poses = prediction->moves.count > 0;
        prediction->moves.count = prediction->moves.depth = 0;
        return had_poses;
    }
    if (table_serves(prediction, engine)) {
        return false;
    }
    const struct physics physics = engine_physics(engine);
    move_search_remembering(memo, &physics, engine->falling.piece, &prediction->moves);
    prediction->grid = engine->board.grid;
    return true;
}

struct steering prediction_state_take_news(struct prediction_state *prediction,
                                           const struct engine *engine, struct move_memo *memo)
{
    struct steering news = prediction->news;
    prediction->news = (struct steering){0};
    news.moves = update_table(prediction, engine, memo) ? &prediction->moves : NULL;
    news.locked = prediction->self_lock != engine->last_self_lock;
    prediction->self_lock = engine->last_self_lock;
    if (!engine->mode->battle && prediction->pieces != engine->pieces) {
        prediction->pieces = engine->pieces;
        news.figures = engine->tally.figures;
    }
    return news;
}
