#include "common/bot/pilot.h"

struct pilot pilot_start(const struct bot_level *level, uint64_t seed)
{
    return (struct pilot){.level = level, .rng = rng_start(seed, RNG_BOTS), .piece = -1};
}

uint64_t pilot_seed(struct pilot *pilot)
{
    return rng_next(&pilot->rng);
}

static int64_t rows_raised(const struct engine *engine)
{
    return engine->ledger.risen + engine->board.grid.solid - engine->lowered;
}

/* Gives a new piece its time, within a quarter of the average. Some of what the last one overran
 * is made up, so that the pace holds through long routes. */
static void schedule_drop(struct pilot *pilot, int32_t tick)
{
    const int average = pilot->level->piece_ticks;
    const int spread = average / 4;
    const int64_t overrun = tick - pilot->drop_at;
    const int credit = overrun > average / 2 ? average / 2 : max_int((int)overrun, 0);
    pilot->drop_at =
        (int64_t)tick - credit + average - spread + rng_below(&pilot->rng, 2 * spread + 1);
}

static enum pilot_order ask(struct pilot *pilot, const struct engine *engine)
{
    if (pilot->piece != engine->pieces) {
        schedule_drop(pilot, engine->tick);
    }
    pilot->state = PILOT_ASKING;
    pilot->piece = engine->pieces;
    pilot->raised = rows_raised(engine);
    pilot->act_at = (int64_t)engine->tick + pilot->level->action_gap;
    return PILOT_THINK;
}

void pilot_decide(struct pilot *pilot, struct placement placement)
{
    if (pilot->state == PILOT_ASKING) {
        pilot->state = PILOT_STEERING;
        pilot->goal = placement;
        pilot->route.length = 0;
    }
}

/* Makes sure that the route still leads to the goal. Returns false if none does. */
static bool keep_course(struct pilot *pilot, const struct engine *engine)
{
    const struct bot_position position = bot_position_of(engine);
    const int gap = pilot->level->action_gap;
    pilot->goal.piece.y = (int16_t)(pilot->goal.piece.y + rows_raised(engine) - pilot->raised);
    pilot->raised = rows_raised(engine);
    if (route_leads_to(&position, gap, pilot->goal, &pilot->route)) {
        return true;
    }
    if (pilot->improvises) {
        pilot->goal = route_nearest(&position, gap, pilot->goal);
    }
    return route_find(&position, gap, pilot->goal, &pilot->route);
}

static bool is_early_to_drop(const struct pilot *pilot, const struct engine *engine)
{
    return pilot->route.length == 1 && engine->tick < pilot->drop_at;
}

enum pilot_order pilot_step(struct pilot *pilot, const struct engine *engine, enum action *action)
{
    if (engine->state != ENGINE_PLAYING || engine->rest_ticks > 0 || pilot->state == PILOT_ASKING) {
        return PILOT_WAIT;
    }
    if (pilot->state == PILOT_UNDECIDED || pilot->piece != engine->pieces) {
        return ask(pilot, engine);
    }
    if (engine->tick < pilot->act_at || is_early_to_drop(pilot, engine)) {
        return PILOT_WAIT;
    }
    if (!keep_course(pilot, engine)) {
        return ask(pilot, engine);
    }
    if (is_early_to_drop(pilot, engine)) {
        return PILOT_WAIT;
    }
    *action = pilot->route.actions[--pilot->route.length];
    pilot->act_at = (int64_t)engine->tick + pilot->level->action_gap;
    return PILOT_ACT;
}
