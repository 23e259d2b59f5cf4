#include "common/game/forecaster.h"

#include "common/game/move_search.h"
#include "tests/support/greedy.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

static struct forecaster forecaster;
static struct forecast forecast;
static struct moves own;

static void make_forecast(const struct engine *engine)
{
    forecaster_find_moves(&forecaster, engine, &own, &forecast.arrivals[ARRIVAL_OWN]);
    forecaster_look_ahead(&forecaster, engine, &own, &forecast);
}

/* The table that a client would make must be the one that a search finds once the piece is there.
 * Returns whether there was one. */
static bool check_arrival(const struct engine *game, enum arrival_cause cause, int landing)
{
    const struct arrival *arrival = &forecast.arrivals[cause];
    const struct floors *floors = landing < 0 ? &arrival->floors : &arrival->after[landing];
    if (arrival->floors.count == 0 || floors->count == 0) {
        return false;
    }
    const struct physics physics = engine_physics(game);
    struct moves told;
    struct moves found;
    const struct moves *table = &forecaster_table(&forecaster, game, arrival->shape)->moves;
    forecast_moves(table, floors, arrival->depth, &told);
    move_search(&physics, game->falling.piece, &found);
    bool is_same = told.count == found.count && told.depth <= found.depth;
    for (int i = 0; is_same && i < told.count; i++) {
        told.poses[i].landing = found.poses[i].landing; /* a stack may order them otherwise */
        is_same = memcmp(&told.poses[i], &found.poses[i], sizeof *told.poses) == 0;
    }
    if (!is_same) {
        ck_abort_msg("arrival %d after landing %d", cause, landing);
    }
    return true;
}

struct seen {
    int told[ARRIVAL_COUNT], untold, clears;
};

static void check_drop(const struct engine *engine, const struct pose *pose, struct seen *seen)
{
    struct engine game = *engine;
    struct engine_report report = {0};
    game.falling = falling_at(&game.board.grid, pose->piece);
    engine_act(&game, ACTION_DROP, &report);
    const uint64_t clears = forecast.clears[pose->landing];
    if (report.cleared_rows != clears << piece_bottom_row(pose_landed(pose))) {
        ck_abort_msg("the clears of landing %d", pose->landing);
    }
    seen->clears += clears != 0;
    if (!check_arrival(&game, ARRIVAL_NEXT, pose->landing)) {
        seen->untold++;
        return;
    }
    seen->told[ARRIVAL_NEXT]++;
    rig_try(&game, ACTION_HOLD);
    seen->told[ARRIVAL_NEXT_HOLD] += check_arrival(&game, ARRIVAL_NEXT_HOLD, pose->landing);
}

/* It plays well and then badly, by turns, so as to meet both clears and tall stacks. */
TEST_EACH(a_forecast_says_what_the_game_does_after_every_landing, RULES_COUNT)
{
    struct rng rng = rng_start(RIG_SEED, RNG_BOTS);
    struct engine engine = rig_engine(index, MODE_ENDLESS);
    struct greedy greedy = {0};
    struct seen seen = {0};
    for (int i = 0; i < 250; i++) {
        make_forecast(&engine);
        ck_assert_int_ne(moves_find(&own, engine.falling.piece), NO_POSE);
        for (int pose = 0; pose < own.count; pose++) {
            check_drop(&engine, &own.poses[pose], &seen);
        }
        struct engine held = engine;
        rig_try(&held, ACTION_HOLD);
        seen.told[ARRIVAL_HOLD] += check_arrival(&held, ARRIVAL_HOLD, -1);
        struct view view;
        engine_view(&engine, &view);
        rig_try(&engine,
                i < 100 ? greedy_next(&greedy, &view) : (enum action)rng_below(&rng, ACTION_COUNT));
        if (engine.state != ENGINE_PLAYING) {
            engine = rig_engine(index, MODE_ENDLESS);
        }
    }
    ck_assert(seen.clears > 10 && seen.untold > 10 && seen.told[ARRIVAL_NEXT] > 1000);
    ck_assert_int_eq(seen.told[ARRIVAL_HOLD] > 100, engine.house.hold);
    ck_assert_int_eq(seen.told[ARRIVAL_NEXT_HOLD] > 1000, engine.house.hold);
}

static const struct {
    int previews;
    bool has_hold;
    bool hold, next, next_hold; /* whether each is told */
} sights[] = {
    {0, false, false, false, false},
    {0, true, true, false, true},
    {1, false, true, true, false},
    {2, false, true, true, true},
};

TEST_EACH(a_forecast_tells_of_no_piece_that_the_board_does_not_show, COUNT_OF(sights))
{
    struct engine engine = rig_engine(RULES_LEAGUE, MODE_ENDLESS);
    engine.house.previews = sights[index].previews;
    engine.supply.has_hold = sights[index].has_hold;
    make_forecast(&engine);
    const struct arrival *arrivals = forecast.arrivals;
    ck_assert_int_eq(arrivals[ARRIVAL_HOLD].floors.count > 0, sights[index].hold);
    ck_assert_int_eq(arrivals[ARRIVAL_NEXT].floors.count > 0, sights[index].next);
    ck_assert_int_eq(arrivals[ARRIVAL_NEXT_HOLD].floors.count > 0, sights[index].next_hold);
}

TEST_EACH(every_spawn_table_has_room_for_its_floors, RULES_COUNT)
{
    const struct engine engine = rig_engine(index, MODE_ENDLESS);
    for (int i = 0; i < KIND_COUNT * SHAPE_TURNS; i++) {
        const struct shape shape = {(uint8_t)(i / SHAPE_TURNS), (uint8_t)(i % SHAPE_TURNS)};
        ck_assert_int_le(forecaster_table(&forecaster, &engine, shape)->moves.landing_count,
                         FLOORS_MAX);
    }
}

TEST(no_piece_is_told_to_follow_the_drop_that_finishes_a_race)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_prepare_clear(&engine, 1);
    for (engine.lines = 38; engine.lines < 40; engine.lines++) {
        make_forecast(&engine);
        const int landing = own.poses[moves_find(&own, engine.falling.piece)].landing;
        ck_assert_int_ne(forecast.clears[landing], 0);
        ck_assert_int_eq(forecast.arrivals[ARRIVAL_NEXT].after[landing].count > 0,
                         engine.lines == 38);
    }
}
