#include "common/bot/flood.h"
#include "common/bot/pilot.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

enum {
    GAP = 2
};

static void assert_same_placements(const struct placement_set *a, const struct placement_set *b)
{
    struct placement lists[2][PLACEMENTS_MAX];
    const int count = placement_set_list(a, lists[0]);
    bool same = count == placement_set_list(b, lists[1]) && count == placement_set_count(b);
    for (int i = 0; same && i < count; i++) {
        same = placement_equal(lists[0][i], lists[1][i]);
    }
    ck_assert(same);
}

/* Plays the route on a copy of the engine, and checks that it fills the placement's cells. */
static void assert_route_works(struct engine engine, struct placement placement)
{
    const struct bot_position position = bot_position_of(&engine);
    struct route route;
    ck_assert(route_find(&position, GAP, placement, &route));
    struct board wanted = engine.board;
    board_lock(&wanted, placement.piece);

    struct engine_report report = {0};
    while (engine.pieces == position.pieces && route.length > 0) {
        engine_act(&engine, route.actions[--route.length], &report);
        for (int i = 0; i < GAP && engine.pieces == position.pieces; i++) {
            engine_step(&engine, &report);
        }
    }
    ck_assert(memcmp(engine.board.cells, wanted.cells, sizeof wanted.cells) == 0 &&
              report.clear.spin == placement.spin);
}

/* A ragged stack with caves, and a new piece above it. */
static struct engine random_position(enum rules rules, struct rng *rng)
{
    struct engine engine = rig_engine(rules, MODE_SPRINT);
    const int height = 2 + rng_below(rng, 18);
    for (int x = 0; x < FIELD_WIDTH; x++) {
        const uint64_t cells = rng_next(rng);
        engine.board.grid.columns[x] = cells & rows_below(rng_below(rng, height));
    }
    engine.randomizer = randomizer_start(rng_next(rng));
    const struct physics physics = engine_physics(&engine);
    falling_spawn(&engine.falling, &physics, engine.rules->deal(&engine.randomizer));
    return engine;
}

TEST_EACH(empty_field_has_the_known_number_of_placements, KIND_COUNT)
{
    static const int counts[KIND_COUNT] = {17, 9, 34, 34, 34, 17, 17};
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_put(&engine, shape_name((struct shape){.kind = index}), 4, 19);
    const struct bot_position position = bot_position_of(&engine);
    struct placement_set set;
    route_list(&position, GAP, false, &set);
    ck_assert_int_eq(placement_set_count(&set), counts[index]);
}

TEST(placements_are_equal_exactly_when_they_fill_the_same_cells)
{
    for (int i = 0; i < KIND_COUNT * SHAPE_TURNS; i++) {
        const struct placement a = {{{i / SHAPE_TURNS, i % SHAPE_TURNS}, 4, 4}};
        for (int j = 0; j < SHAPE_TURNS * 9; j++) {
            const struct placement b = {
                {{a.piece.shape.kind, j / 9}, (int16_t)(3 + j % 3), (int16_t)(3 + j / 3 % 3)}};
            struct grid grids[2] = {0};
            grid_lock(&grids[0], a.piece);
            grid_lock(&grids[1], b.piece);
            ck_assert_int_eq(placement_equal(a, b), memcmp(grids[0].columns, grids[1].columns,
                                                           sizeof grids[0].columns) == 0);
        }
    }
}

TEST_EACH(every_listed_placement_can_be_played_at_any_gravity, RULES_COUNT)
{
    static const int levels[] = {1, 9, 13, 15, 19};
    struct rng rng = rng_start(RIG_SEED, RNG_BOTS);
    for (int i = 0; i < 30; i++) {
        struct engine engine = random_position(index, &rng);
        engine.score = 1000 * (levels[i % COUNT_OF(levels)] - 1);
        engine.mode = &mode_table[MODE_ENDLESS];
        engine.lines = engine.score / 100;
        engine.row_time = engine.rules->row_time(levels[i % COUNT_OF(levels)]);
        const struct bot_position position = bot_position_of(&engine);
        const bool hold = engine.house.hold && i % 2 == 1 &&
                          engine.supply.next[0].kind != engine.falling.piece.shape.kind;
        struct placement_set set;
        route_list(&position, GAP, hold, &set);
        ck_assert_int_gt(placement_set_count(&set), 0);
        struct placement all[PLACEMENTS_MAX];
        for (int left = placement_set_list(&set, all); left > 0; left--) {
            assert_route_works(engine, all[left - 1]);
        }
    }
}

TEST_EACH(flood_finds_exactly_what_trying_every_action_finds, RULES_COUNT)
{
    struct rng rng = rng_start(RIG_SEED, RNG_BOTS);
    struct flood_rules rules;
    const struct engine fresh = rig_engine(index, MODE_SPRINT);
    const struct physics physics = engine_physics(&fresh);
    flood_prepare(&rules, &physics, false);
    int spins = 0;
    for (int i = 0; i < 1500; i++) {
        struct engine engine = random_position(index, &rng);
        engine.row_time = 0;
        const struct bot_position position = bot_position_of(&engine);
        struct placement_set routed;
        struct placement_set flooded;
        route_list(&position, 0, false, &routed);
        const struct stack stack = stack_of_grid(&engine.board.grid);
        ck_assert(flood_list(&rules, &stack, engine.falling.piece.shape, &flooded));
        assert_same_placements(&routed, &flooded);
        struct placement all[PLACEMENTS_MAX];
        spins += all[placement_set_list(&routed, all) - 1].spin == SPIN_FULL;
    }
    ck_assert(index == RULES_CLASSIC ? spins == 0 : spins > 10);
}

TEST(tuck_part_way_down_is_found)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_draw(&engine, "GGGG..GGGG"
                      "GG....GGGG"
                      "GG....GGGG"
                      "GGGG..GGGG"
                      "GGGG..GGGG");
    rig_put(&engine, "O0", 4, 19);
    assert_route_works(engine, (struct placement){{{KIND_O, 0}, 2, 2}, SPIN_NONE});
}

TEST(fast_gravity_rules_out_what_lies_beyond_a_wall)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_stack(&engine, "..G.......", 8);
    rig_put(&engine, "O0", 4, 0);
    engine.row_time = engine.rules->row_time(19);
    const struct bot_position position = bot_position_of(&engine);
    struct placement_set routed;
    struct placement_set flooded;
    struct flood_rules rules;
    const struct physics physics = engine_physics(&engine);
    flood_prepare(&rules, &physics, true);
    route_list(&position, GAP, false, &routed);
    const struct stack stack = stack_of_grid(&engine.board.grid);
    flood_list(&rules, &stack, engine.falling.piece.shape, &flooded);
    ck_assert_int_eq(placement_set_count(&routed), 6);
    assert_same_placements(&routed, &flooded);
}

static bool can_reach(const struct bot_position *position, struct placement placement)
{
    struct route route;
    return route_find(position, 0, placement, &route);
}

TEST(a_route_needs_the_right_piece_place_and_spin)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_draw(&engine, "GG........"
                      "G........."
                      "G.GGGGGGGG"
                      "G..GGGGGGG"
                      "G.GGGG..GG"
                      "GGGGGG..GG");
    rig_put(&engine, "O0", 4, 19);
    engine.supply.next[0].kind = KIND_T;
    struct bot_position position = bot_position_of(&engine);
    const struct placement triple = {{{KIND_T, 1}, 1, 2}, SPIN_FULL};
    ck_assert(can_reach(&position, triple));
    assert_route_works(engine, triple);
    ck_assert(can_reach(&position, (struct placement){{{KIND_O, 2}, 9, 5}, SPIN_NONE}));

    static const struct placement illegal[] = {
        {{{KIND_T, 1}, 1, 2}, SPIN_NONE},                 /* only a spin gets there */
        {{{KIND_O, 0}, 6, 0}, SPIN_NONE},                 /* sealed in */
        {{{KIND_O, 0}, 6, 9}, SPIN_NONE},                 /* in mid-air */
        {{{KIND_L, 0}, 6, 4}, SPIN_NONE},                 /* not on offer */
        {{{KIND_O, 2}, INT16_MIN, INT16_MAX}, SPIN_NONE}, /* far outside */
    };
    for (int i = 0; i < COUNT_OF(illegal); i++) {
        ck_assert(!can_reach(&position, illegal[i]));
    }
    position.supply.hold_used = true;
    ck_assert(!can_reach(&position, triple));
}
