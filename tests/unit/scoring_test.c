#include "tests/support/rig.h"
#include "tests/support/test.h"

#define T_SLOT                                                                                     \
    "GGGG......"                                                                                   \
    "GGG...GGGG"                                                                                   \
    "GGGG.GGGGG"

static struct award clear_lines(struct engine *engine, int lines)
{
    rig_prepare_clear(engine, lines);
    return rig_play(engine, "drop").award;
}

static struct award spin_double(struct engine *engine)
{
    rig_draw(engine, T_SLOT);
    rig_put(engine, "T1", 4, 1);
    return rig_play(engine, "cw drop").award;
}

static void assert_award(struct award award, int points, int attack)
{
    ck_assert_int_eq(award.points, points);
    ck_assert_int_eq(award.attack, attack);
}

TEST(each_clear_pays_its_points_and_attack)
{
    static const struct {
        struct clear clear;
        int points, attack;
    } cases[] = {
        {{0, SPIN_NONE}, 0, 0},           {{1, SPIN_NONE}, 100, 0},
        {{2, SPIN_NONE}, 300, 1},         {{3, SPIN_NONE}, 500, 2},
        {{4, SPIN_NONE}, 800, 4},         {{0, SPIN_MINI}, 100, 0},
        {{1, SPIN_MINI}, 200, 0},         {{2, SPIN_MINI}, 400, 1},
        {{0, SPIN_FULL}, 400, 0},         {{1, SPIN_FULL}, 800, 2},
        {{2, SPIN_FULL}, 1200, 4},        {{3, SPIN_FULL}, 1600, 6},
        {{1, SPIN_NONE, true}, 900, 10},  {{2, SPIN_NONE, true}, 1500, 11},
        {{3, SPIN_NONE, true}, 2300, 12}, {{4, SPIN_NONE, true}, 2800, 14},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_award(scoring_judge(&scoring_modern, cases[i].clear, 3, &(struct streak){0}),
                     3 * cases[i].points, cases[i].attack);
    }
}

TEST(quad_after_quad_sends_five)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    assert_award(clear_lines(&engine, 4), 800, 4);
    rig_play(&engine, "drop");
    const struct award award = clear_lines(&engine, 4);
    assert_award(award, 1200, 5);
    ck_assert_int_eq(award.b2b_count, 1);
}

TEST(spins_that_clear_keep_back_to_back_and_a_plain_clear_ends_it)
{
    struct streak streak = {0};
    ck_assert_int_eq(
        scoring_judge(&scoring_modern, (struct clear){1, SPIN_MINI}, 1, &streak).b2b_count, 0);
    assert_award(scoring_judge(&scoring_modern, (struct clear){0, SPIN_FULL}, 1, &streak), 400, 0);
    assert_award(scoring_judge(&scoring_modern, (struct clear){1, SPIN_MINI}, 1, &streak), 300, 1);
    ck_assert_int_eq(
        scoring_judge(&scoring_modern, (struct clear){2, SPIN_FULL}, 1, &streak).b2b_count, 2);
    ck_assert_int_eq(
        scoring_judge(&scoring_modern, (struct clear){3, SPIN_NONE}, 1, &streak).b2b_count, 0);
    ck_assert_int_eq(
        scoring_judge(&scoring_modern, (struct clear){4, SPIN_NONE}, 1, &streak).b2b_count, 0);
}

TEST(back_to_back_does_not_multiply_the_combo_or_the_all_clear)
{
    struct streak streak = {.clears = 2, .hard = 1};
    assert_award(scoring_judge(&scoring_modern, (struct clear){4, SPIN_NONE, true}, 1, &streak),
                 1200 + 100 + 2000, 4 + 1 + 1 + 10);
}

TEST(combo_grows_until_a_lock_clears_nothing)
{
    static const int attacks[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5};
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    for (int n = 0; n < COUNT_OF(attacks); n++) {
        const struct award award = clear_lines(&engine, 1);
        assert_award(award, 100 + 50 * n, attacks[n]);
        ck_assert_int_eq(award.combo, n);
    }
    rig_play(&engine, "drop");
    assert_award(clear_lines(&engine, 1), 100, 0);
}

TEST(all_clear_ignores_unclearable_rows)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_VERSUS);
    rig_draw(&engine, "GGG....GGG"
                      "##########");
    rig_put(&engine, "I0", 4, 1);
    assert_award(rig_play(&engine, "drop").award, 900, 10);
    assert_board(&engine, "##########");
}

TEST(clear_is_paid_at_the_level_before_it)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_MARATHON);
    engine.lines = 9;
    assert_award(spin_double(&engine), 1200, 4);
    assert_award(clear_lines(&engine, 1), 2 * 150, 0);
    ck_assert_int_eq(engine.score, 1500);
}

TEST(spin_needs_a_turn_as_its_last_movement)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_draw(&engine, ".........."
                      ".GGGGGGGGG");
    struct engine dropped = engine;
    rig_put(&dropped, "T0", 1, 5);
    ck_assert_int_eq(rig_play(&dropped, "cw left drop").clear.spin, SPIN_NONE);

    rig_put(&engine, "T0", 1, 1);
    rig_play(&engine, "cw");
    ck_assert(!rig_try(&engine, ACTION_LEFT));
    ck_assert_int_eq(rig_play(&engine, "drop").clear.spin, SPIN_MINI);
}

TEST(falling_after_a_turn_forfeits_the_spin)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_draw(&engine, T_SLOT);
    rig_put(&engine, "T0", 4, 6);
    rig_play(&engine, "cw");
    struct engine waiting = engine;
    ck_assert_int_eq(rig_play(&engine, "drop").clear.spin, SPIN_NONE);
    rig_wait(&waiting, 5 * 60);
    assert_piece(&waiting, "T1", 4, 1);
    ck_assert_int_eq(rig_play(&waiting, "drop").clear.spin, SPIN_NONE);
}

TEST(flip_can_make_a_spin)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_draw(&engine, T_SLOT);
    rig_put(&engine, "T0", 4, 1);
    assert_award(rig_play(&engine, "flip drop").award, 1200, 4);
}

TEST(dropping_pays_only_for_rows_not_reached_before)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_put(&engine, "I0", 4, 10);
    rig_wait(&engine, 60);
    ck_assert_int_eq(engine.score, 0);
    rig_play(&engine, "down down");
    ck_assert_int_eq(engine.score, 2);
    struct engine dropped = engine;
    rig_play(&dropped, "drop");
    ck_assert_int_eq(dropped.score, 2 + 2 * 7);
    rig_play(&engine, "floor cw cw floor cw cw drop");
    ck_assert_int_eq(engine.score, 2 + 7);
}

TEST(classic_pays_a_hundred_a_line_and_nothing_else)
{
    static const int attacks[] = {0, 0, 1, 2, 4};
    struct engine engine = rig_engine(RULES_CLASSIC, MODE_ENDLESS);
    rig_play(&engine, "down drop");
    ck_assert_int_eq(engine.score, 0);
    for (int lines = 1; lines <= 4; lines++) {
        assert_award(clear_lines(&engine, lines), 100 * lines, attacks[lines]);
    }
    assert_award(clear_lines(&engine, 4), 400, 4);
    assert_award(spin_double(&engine), 200, 1);
    rig_draw(&engine, "GGG....GGG");
    rig_put(&engine, "I0", 4, 0);
    assert_award(rig_play(&engine, "drop").award, 100, 0);
}

TEST(totals_stop_at_their_largest_value)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_ENDLESS);
    engine.score = engine.lines = engine.pieces = engine.level = INT32_MAX - 1;
    engine.streak = (struct streak){INT32_MAX, INT32_MAX};
    engine.ledger.attack = INT32_MAX;
    clear_lines(&engine, 4);
    clear_lines(&engine, 4);
    struct view view;
    engine_view(&engine, &view);
    ck_assert(view.score == INT32_MAX && view.lines == INT32_MAX);
    ck_assert(view.pieces == INT32_MAX && view.attack == INT32_MAX);
}
