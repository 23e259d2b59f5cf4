#include "common/bot/pilot.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

static const struct placement square_at_left = {{{KIND_O, 0}, 0, 0}, SPIN_NONE};

/* Runs the pilot until it asks a question. Returns how many actions it took on the way. */
static int fly(struct pilot *pilot, struct engine *engine)
{
    int actions = 0;
    int32_t last_action = -pilot->level->action_gap;
    enum action action = ACTION_COUNT;
    for (enum pilot_order order = PILOT_WAIT; order != PILOT_THINK;) {
        ck_assert_int_eq(engine->state, ENGINE_PLAYING);
        rig_wait(engine, 1);
        order = pilot_step(pilot, engine, &action);
        if (order == PILOT_ACT) {
            ck_assert(engine->tick - last_action >= pilot->level->action_gap);
            ck_assert(rig_try(engine, action));
            last_action = engine->tick;
            actions++;
        }
    }
    return actions;
}

/* Answers each question after `delay` ticks, until that many pieces have locked. */
static void fly_with_planner(struct engine *engine, const struct bot_level *level, int delay,
                             int pieces)
{
    struct pilot pilot = pilot_start(level, RIG_SEED);
    for (fly(&pilot, engine); engine->pieces < pieces; fly(&pilot, engine)) {
        const struct bot_position position = bot_position_of(engine);
        rig_wait(engine, delay);
        pilot_decide(&pilot, planner_think(&position, level, pilot_seed(&pilot)));
    }
}

/* A pilot that has just asked where to put a square. */
static struct pilot asking(struct engine *engine)
{
    *engine = rig_engine(RULES_MODERN, MODE_VERSUS);
    rig_put(engine, "O0", 4, 19);
    struct pilot pilot = pilot_start(bot_level(3), RIG_SEED);
    ck_assert_int_eq(fly(&pilot, engine), 0);
    return pilot;
}

TEST(pilot_asks_once_and_waits_for_a_late_answer)
{
    struct engine engine;
    struct pilot pilot = asking(&engine);
    enum action action = ACTION_COUNT;
    for (int i = 0; i < 200; i++) {
        rig_wait(&engine, 1);
        ck_assert_int_eq(pilot_step(&pilot, &engine, &action), PILOT_WAIT);
    }
    pilot_decide(&pilot, square_at_left);
    ck_assert_int_eq(fly(&pilot, &engine), 2);
    assert_board(&engine, "OO........"
                          "OO........");
}

TEST(answer_for_a_piece_that_has_locked_is_dropped)
{
    struct engine engine;
    struct pilot pilot = asking(&engine);
    rig_play(&engine, "drop");
    rig_put(&engine, "O0", 4, 19);
    pilot_decide(&pilot, square_at_left);
    ck_assert_int_eq(fly(&pilot, &engine), 0);
}

TEST(pilot_asks_again_when_the_placement_has_slipped_out_of_reach)
{
    struct engine engine;
    struct pilot pilot = asking(&engine);
    rig_stack(&engine, "..G.......", 18);
    rig_wait(&engine, 3 * TICKS_PER_SECOND);
    pilot_decide(&pilot, square_at_left);
    ck_assert_int_eq(fly(&pilot, &engine), 0);
    ck_assert_int_eq(engine.pieces, 0);
}

TEST(pilot_finds_a_new_route_when_rows_rise_on_the_way)
{
    struct engine engine;
    struct pilot pilot = asking(&engine);
    rig_draw(&engine, "GG........"
                      ".........."
                      "..........");
    pilot_decide(&pilot, square_at_left);
    enum action action = ACTION_COUNT;
    while (pilot_step(&pilot, &engine, &action) != PILOT_ACT) {
        rig_wait(&engine, 1);
    }
    rig_try(&engine, action);
    engine_raise_solid(&engine, &(struct engine_report){0});
    rig_put(&engine, "O0", 6, 9);
    fly(&pilot, &engine);
    assert_board(&engine, "GG........"
                          "OO........"
                          "OO........"
                          "##########");
}

TEST(another_kind_implies_a_hold)
{
    struct engine engine;
    struct pilot pilot = asking(&engine);
    engine.supply.next[0].kind = KIND_I;
    pilot_decide(&pilot, (struct placement){{{KIND_I, 2}, 8, 0}, SPIN_NONE});
    ck_assert_int_eq(fly(&pilot, &engine), 3);
    assert_board(&engine, "......IIII");
}

TEST(pilot_rests_once_its_board_has_stopped)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_VERSUS);
    struct pilot pilot = pilot_start(bot_level(5), RIG_SEED);
    engine_stop(&engine, ENGINE_OUT);
    enum action action = ACTION_COUNT;
    ck_assert_int_eq(pilot_step(&pilot, &engine, &action), PILOT_WAIT);
}

/* A level's pace, with a search that is cheap enough for a test. */
static struct bot_level narrowed(int level)
{
    struct bot_level narrow = *bot_level(level);
    narrow.width = min_int(narrow.width, 4);
    return narrow;
}

TEST_EACH(each_level_keeps_its_pace, BOT_LEVEL_MAX)
{
    static const double paces[BOT_LEVEL_MAX] = {0.6, 1.0, 1.6, 2.5, 4.0};
    const struct bot_level level = narrowed(index + 1);
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    fly_with_planner(&engine, &level, 1, 50);
    ck_assert_double_eq_tol(50.0 * TICKS_PER_SECOND / engine.tick, paces[index], paces[index] / 10);
}

TEST_EACH(top_level_survives_the_fastest_gravity, RULES_COUNT)
{
    const struct bot_level level = narrowed(BOT_LEVEL_MAX);
    struct engine engine = rig_engine(index, MODE_ENDLESS);
    engine.lines = 200;
    engine.score = 20000;
    fly_with_planner(&engine, &level, 1, 100);
    ck_assert_int_ge(engine.level, 21);
    ck_assert_int_ge(engine.lines, 200 + 30);
}
