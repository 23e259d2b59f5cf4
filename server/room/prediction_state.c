#include "server/room/prediction_state.h"

#include <string.h>

bool guide_watch(struct guide *guide, const struct engine *engine)
{
    if (engine->state != ENGINE_PLAYING || !engine_may_wait(engine)) {
        guide->warned.given = guide->confirmed = guide->news.confirm = false;
        return false;
    }
    if (guide->warned.given) {
        return false;
    }
    guide->warned = SOME(engine->tick);
    guide->news.confirm = true;
    return true;
}

bool guide_holds_lock(struct guide *guide)
{
    if (guide->confirmed) {
        guide->warned.given = guide->confirmed = false;
    }
    return guide->warned.given;
}

void guide_confirm(struct guide *guide, int32_t tick)
{
    guide->confirmed |= guide->warned.given && tick >= guide->warned.value;
}

/* A full table lacks the moves from its farthest poses, so it is replaced before they are near. */
static bool table_serves(const struct guide *guide, const struct engine *engine)
{
    const struct moves *moves = &guide->moves;
    const int pose = moves_find(moves, engine->falling.piece);
    return pose != NO_POSE && (moves->count < MOVES_POSES_MAX || pose < MOVES_POSES_MAX / 4) &&
           memcmp(guide->grid.columns, engine->board.grid.columns, sizeof guide->grid.columns) == 0;
}

/* Returns whether the table has changed. */
static bool update_table(struct guide *guide, const struct engine *engine, struct move_memo *memo)
{
    if (engine->state != ENGINE_PLAYING || engine->falling.resets_left == 0) {
        const bool had_poses = guide->moves.count > 0;
        guide->moves.count = guide->moves.depth = 0;
        return had_poses;
    }
    if (table_serves(guide, engine)) {
        return false;
    }
    const struct physics physics = engine_physics(engine);
    move_search_remembering(memo, &physics, engine->falling.piece, &guide->moves);
    guide->grid = engine->board.grid;
    return true;
}

struct steering guide_take_news(struct guide *guide, const struct engine *engine,
                                struct move_memo *memo)
{
    struct steering news = guide->news;
    guide->news = (struct steering){0};
    news.moves = update_table(guide, engine, memo) ? &guide->moves : NULL;
    news.locked = guide->self_lock != engine->last_self_lock;
    guide->self_lock = engine->last_self_lock;
    if (!engine->mode->battle && guide->pieces != engine->pieces) {
        guide->pieces = engine->pieces;
        news.figures = engine->tally.figures;
    }
    return news;
}
