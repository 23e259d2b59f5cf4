#include <math.h>

#include "tests/support/rig.h"
#include "tests/support/test.h"

static struct engine modern(void)
{
    return rig_engine(RULES_MODERN, MODE_SPRINT);
}

static struct view view_of(const struct engine *engine)
{
    struct view view;
    engine_view(engine, &view);
    return view;
}

TEST(each_bag_holds_every_kind_once_in_an_unbiased_order)
{
    int seen[KIND_COUNT][KIND_COUNT] = {0};
    struct randomizer randomizer = randomizer_start(RIG_SEED);
    for (int bag = 0; bag < 7000; bag++) {
        unsigned kinds = 0;
        for (int i = 0; i < KIND_COUNT; i++) {
            const struct shape shape = randomizer_deal_bag(&randomizer);
            kinds |= 1U << (shape.kind + 8 * shape.turn);
            seen[i][shape.kind]++;
        }
        ck_assert_uint_eq(kinds, 0x7f);
    }
    for (int i = 0; i < KIND_COUNT * KIND_COUNT; i++) {
        const int times = seen[i / KIND_COUNT][i % KIND_COUNT];
        ck_assert_double_eq_tol(times, 1000, 120);
    }
}

TEST(classic_deals_its_nineteen_shapes_evenly)
{
    int seen[KIND_COUNT][SHAPE_TURNS] = {0};
    struct randomizer randomizer = randomizer_start(RIG_SEED);
    for (int i = 0; i < 19000; i++) {
        const struct shape shape = randomizer_deal_classic(&randomizer);
        seen[shape.kind][shape.turn]++;
    }
    for (int i = 0; i < KIND_COUNT * SHAPE_TURNS; i++) {
        const struct shape shape = {i / SHAPE_TURNS, i % SHAPE_TURNS};
        const bool dealt =
            strstr("O0 I0 I3 T0 T1 T2 T3 Z2 Z3 S0 S3 L0 L1 L2 L3 J0 J1 J2 J3", shape_name(shape));
        ck_assert_double_eq_tol(seen[shape.kind][shape.turn], dealt ? 1000 : 0, dealt ? 120 : 0.5);
    }
}

TEST_EACH(pieces_arrive_as_previewed_at_row_19, RULES_COUNT)
{
    struct shape first[1 + PREVIEWS_MAX];
    const int count = match_first_shapes(&(struct settings){.rules = index}, RIG_SEED, first);
    struct engine engine = rig_engine(index, MODE_SPRINT);
    const struct view view = view_of(&engine);
    ck_assert_int_eq(view.next_count, index == RULES_CLASSIC ? 1 : 5);
    ck_assert_int_eq(count, 1 + view.next_count);
    ck_assert_mem_eq(view.next, first + 1, view.next_count * sizeof *first);
    for (int i = 0; i < count; i++) {
        assert_piece(&engine, shape_name(first[i]), 4, 19);
        rig_play(&engine, "drop");
    }
}

TEST(new_piece_stays_at_row_20_when_it_cannot_fall)
{
    struct engine engine = modern();
    rig_stack(&engine, "....G.....", 20);
    rig_play(&engine, "hold");
    ck_assert_int_eq(engine.falling.piece.y, 20);
    ck_assert_int_eq(engine.state, ENGINE_PLAYING);
}

TEST(moves_go_one_cell_or_as_far_as_they_fit)
{
    struct engine engine = modern();
    rig_stack(&engine, "G........G", 12);
    rig_put(&engine, "T0", 4, 10);
    rig_play(&engine, "left left right down");
    assert_piece(&engine, "T0", 3, 9);
    ck_assert_int_eq(view_of(&engine).ghost, 0);
    rig_play(&engine, "right_wall");
    assert_piece(&engine, "T0", 7, 9);
    rig_play(&engine, "left_wall floor");
    assert_piece(&engine, "T0", 2, 0);
    ck_assert_int_eq(engine.pieces, 0);

    const uint64_t before = engine_digest(&engine, 0);
    ck_assert(!rig_try(&engine, ACTION_LEFT) && !rig_try(&engine, ACTION_LEFT_WALL));
    ck_assert(!rig_try(&engine, ACTION_DOWN) && !rig_try(&engine, ACTION_FLOOR));
    ck_assert_uint_eq(engine_digest(&engine, 0), before);
}

TEST(full_rows_vanish_and_those_above_come_down)
{
    struct engine engine = modern();
    rig_draw(&engine, "SS........"
                      "JJJJJJJJJ."
                      "L.LLLLLLL."
                      "TTTTTTTTT."
                      "ZZZZZZZZ.Z");
    rig_put(&engine, "I3", 9, 10);
    ck_assert_uint_eq(rig_play(&engine, "drop").cleared_rows, 0x0a);
    assert_board(&engine, "SS.......I"
                          "L.LLLLLLLI"
                          "ZZZZZZZZ.Z");
    ck_assert_int_eq(engine.lines, 2);
}

TEST(hold_works_once_a_piece_and_spawns_afresh)
{
    struct engine engine = modern();
    const struct shape next = engine.supply.next[0];
    rig_put(&engine, "L1", 1, 3);
    rig_play(&engine, "hold");
    assert_piece(&engine, shape_name(next), 4, 19);
    ck_assert(view_of(&engine).has_hold && view_of(&engine).hold_used);
    ck_assert_str_eq(shape_name(view_of(&engine).hold), "L0");
    ck_assert(!rig_try(&engine, ACTION_HOLD));

    rig_play(&engine, "drop");
    const struct supply before = engine.supply;
    rig_play(&engine, "hold");
    assert_piece(&engine, "L0", 4, 19);
    ck_assert_mem_eq(engine.supply.next, before.next, sizeof before.next);
}

TEST(modern_gravity_follows_its_formula_up_to_twenty_rows_a_tick)
{
    const struct ruleset *rules = ruleset_for(RULES_MODERN, RULES_VERSION);
    for (int level = 1; level < 19; level++) {
        const double seconds = pow(0.8 - 0.007 * (level - 1), level - 1);
        ck_assert_double_eq_tol(rules->row_time(level), seconds * 60e6, 0.51);
    }
    ck_assert_int_eq(rules->row_time(INT32_MAX), rules->row_time(19));

    struct engine engine = modern();
    engine.row_time = rules->row_time(19);
    rig_put(&engine, "T0", 4, 30);
    rig_wait(&engine, 1);
    assert_piece(&engine, "T0", 4, 10);
}

TEST(each_piece_starts_with_no_gravity_remainder)
{
    struct engine engine = modern();
    rig_wait(&engine, 59);
    rig_play(&engine, "drop");
    rig_wait(&engine, 59);
    ck_assert_int_eq(engine.falling.piece.y, 19);
    rig_wait(&engine, 1);
    ck_assert_int_eq(engine.falling.piece.y, 18);
}

/* Waits for the piece to lock by itself, and returns how long that took. */
static int ticks_to_lock(struct engine *engine)
{
    const int32_t start = engine->tick;
    for (const int32_t pieces = engine->pieces; engine->pieces == pieces;) {
        rig_wait(engine, 1);
    }
    ck_assert_int_eq(engine->last_self_lock, engine->tick);
    return engine->tick - start;
}

TEST(piece_locks_after_thirty_ticks_on_the_ground)
{
    struct engine engine = modern();
    rig_play(&engine, "floor");
    ck_assert_int_eq(ticks_to_lock(&engine), 30);
    rig_wait(&engine, 5);
    rig_play(&engine, "drop");
    ck_assert_int_eq(engine.last_self_lock, 30);
}

TEST(move_or_turn_restarts_the_lock_delay_but_a_failed_one_does_not)
{
    struct engine engine = modern();
    rig_put(&engine, "O0", 1, 0);
    rig_wait(&engine, 29);
    rig_play(&engine, "left");
    rig_wait(&engine, 29);
    rig_play(&engine, "cw");
    rig_wait(&engine, 20);
    ck_assert(!rig_try(&engine, ACTION_LEFT));
    ck_assert_int_eq(ticks_to_lock(&engine), 10);
}

TEST(lock_delay_pauses_in_the_air)
{
    struct engine engine = modern();
    rig_draw(&engine, "GG........");
    rig_put(&engine, "O0", 1, 1);
    rig_play(&engine, "right");
    ck_assert_int_eq(ticks_to_lock(&engine), 60 + 30);
}

static void wiggle(struct engine *engine, int moves)
{
    for (int i = 0; i < moves; i++) {
        rig_play(engine, i % 2 ? "left" : "right");
    }
}

TEST(fifteenth_move_after_touching_down_locks_a_grounded_piece)
{
    struct engine engine = modern();
    wiggle(&engine, 40);
    rig_play(&engine, "floor");
    wiggle(&engine, 14);
    ck_assert_int_eq(engine.pieces, 0);
    wiggle(&engine, 1);
    ck_assert_int_eq(engine.pieces, 1);
}

TEST(moves_in_the_air_use_resets_and_landing_without_any_locks)
{
    struct engine engine = modern();
    rig_put(&engine, "I0", 4, 0);
    rig_play(&engine, "cw cw");
    ck_assert(!engine.falling.grounded);
    wiggle(&engine, 20);
    ck_assert_int_eq(engine.pieces, 0);
    rig_play(&engine, "floor");
    ck_assert_int_eq(engine.pieces, 1);
}

TEST(new_lowest_row_restores_the_resets)
{
    struct engine engine = modern();
    rig_draw(&engine, "GG........");
    rig_put(&engine, "O0", 0, 1);
    wiggle(&engine, 12);
    rig_play(&engine, "right right down");
    wiggle(&engine, 14);
    ck_assert_int_eq(engine.pieces, 0);
}

TEST(kicking_out_of_a_shaft_without_landing_cannot_go_on_for_ever)
{
    struct engine engine = modern();
    rig_stack(&engine, "GGGG..GGGG", 8);
    rig_put(&engine, "T1", 4, 7);
    for (int i = 0; i < 8; i++) {
        rig_play(&engine, "cw");
        assert_piece(&engine, "T2", 4, 9);
        ck_assert(!engine.falling.grounded);
        rig_play(&engine, "ccw down down");
    }
    ck_assert(!rig_try(&engine, ACTION_CW));
    ck_assert_int_eq(ticks_to_lock(&engine), 6 * 60 + 30);
}

TEST(without_gravity_only_a_drop_locks_or_raises)
{
    struct settings settings = rig_settings(RULES_MODERN, MODE_VERSUS);
    settings.gravity = false;
    struct engine engine;
    engine_start(&engine, &(struct setup){RULES_VERSION, settings, .seed = RIG_SEED});
    engine_receive(&engine, 1, 0, 1);
    rig_wait(&engine, 2000);
    ck_assert_int_eq(engine.falling.piece.y, 19);
    rig_play(&engine, "floor");
    wiggle(&engine, 40);
    rig_wait(&engine, 2000);
    assert_board(&engine, "");
    ck_assert_int_eq(rig_play(&engine, "drop").risen, 1);
}

TEST(no_room_for_the_new_piece_loses)
{
    struct engine engine = modern();
    rig_stack(&engine, "....G.....", 21);
    rig_put(&engine, "O0", 0, 0);
    struct engine holding = engine;
    rig_play(&engine, "drop");
    rig_play(&holding, "hold");
    ck_assert_int_eq(holding.state, ENGINE_OUT);
    const struct view view = view_of(&engine);
    ck_assert(!view.alive && !view.has_piece);
    ck_assert_int_eq(view.ended, 1);
}

TEST(locking_wholly_above_the_visible_field_loses_unless_it_clears)
{
    struct engine engine = modern();
    rig_stack(&engine, "G.........", 19);
    rig_put(&engine, "O0", 0, 19);
    rig_play(&engine, "drop");
    ck_assert_int_eq(engine.state, ENGINE_PLAYING);

    rig_stack(&engine, "G.........", 20);
    rig_put(&engine, "O0", 0, 20);
    struct engine clearing = engine;
    rig_play(&engine, "drop");
    ck_assert_int_eq(engine.state, ENGINE_OUT);

    for (int x = 2; x < FIELD_WIDTH; x++) {
        clearing.board.grid.columns[x] |= UINT64_C(1) << 20;
    }
    rig_play(&clearing, "drop");
    ck_assert_int_eq(clearing.state, ENGINE_PLAYING);
}

TEST(classic_gains_twenty_milliseconds_a_level_down_to_twenty)
{
    static const int levels[][2] = {{1, 300}, {2, 280}, {14, 40}, {15, 20}, {INT32_MAX, 20}};
    for (int i = 0; i < COUNT_OF(levels); i++) {
        ck_assert_int_eq(ruleset_for(RULES_CLASSIC, RULES_VERSION)->row_time(levels[i][0]),
                         levels[i][1] * 60000);
    }
}

TEST(classic_levels_up_each_thousand_points_and_carries_its_remainder)
{
    struct engine engine = rig_engine(RULES_CLASSIC, MODE_SPRINT);
    engine.score = 900;
    rig_prepare_clear(&engine, 1);
    rig_play(&engine, "drop");
    ck_assert_int_eq(engine.level, 2);
    rig_wait(&engine, 83); /* five rows of 280 ms take 84 ticks */
    ck_assert_int_eq(engine.falling.piece.y, 15);
    rig_wait(&engine, 1);
    ck_assert_int_eq(engine.falling.piece.y, 14);
}

TEST(classic_locks_when_a_gravity_step_is_blocked)
{
    struct engine engine = rig_engine(RULES_CLASSIC, MODE_ENDLESS);
    rig_play(&engine, "floor");
    rig_wait(&engine, 10);
    wiggle(&engine, 40);
    ck_assert_int_eq(ticks_to_lock(&engine), 8);
}

TEST(level_follows_the_mode)
{
    static const int after_ten_lines[MODE_COUNT] = {1, 2, 1, 1, 2, 1, 1, 1, 1};
    static const int after_thirty_seconds[MODE_COUNT] = {2, 2, 1, 1, 2, 1, 1, 1, 1};
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        struct engine engine = rig_engine(RULES_MODERN, mode);
        engine.lines = 9;
        rig_prepare_clear(&engine, 1);
        rig_play(&engine, "drop");
        rig_wait(&engine, 30 * TICKS_PER_SECOND - 1);
        ck_assert_int_eq(engine.level, after_ten_lines[mode]);
        rig_wait(&engine, 1);
        ck_assert_int_eq(engine.level, after_thirty_seconds[mode]);
        ck_assert_int_eq(engine.row_time, engine.rules->row_time(engine.level));
    }
}
