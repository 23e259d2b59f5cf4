/* Keys that arrive late: a lock that waits, and a move as of some ticks ago. */
#include "tests/support/rig.h"
#include "tests/support/test.h"

static bool act_late(struct engine *engine, enum action action, int ago)
{
    return engine_act_late(engine, action, ago, &(struct engine_report){0});
}

/* Makes every lock wait as long as it may, and moves only at the very last moment. Returns the
 * tick at which the piece locks. */
static int32_t lock_tick_when_stalling(enum rules rules, bool waits)
{
    struct engine engine = rig_engine(rules, MODE_SPRINT);
    rig_stack(&engine, "GGGGGG....", 3);
    rig_put(&engine, "O0", 3, 3);
    for (int moves = 0; engine.pieces == 0; rig_wait(&engine, 1)) {
        struct engine next = engine;
        rig_wait(&next, 1);
        if (next.pieces > 0 && !(waits && engine_wait(&engine)) && moves < 4) {
            rig_play(&engine, "right"); /* the third goes over the edge */
            moves++;
        }
    }
    return engine.tick;
}

TEST_EACH(waiting_at_every_chance_gains_250_ms_in_all, RULES_COUNT)
{
    const int32_t gain =
        lock_tick_when_stalling(index, true) - lock_tick_when_stalling(index, false);
    ck_assert_int_eq(gain, TICKS_PER_SECOND / 4);
}

TEST(only_a_piece_that_is_about_to_lock_can_wait)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    ck_assert(!engine_wait(&engine));
    rig_play(&engine, "floor");
    rig_wait(&engine, 28);
    ck_assert(!engine_wait(&engine));
    rig_wait(&engine, 1);
    ck_assert(engine_wait(&engine));
    ck_assert(!engine_wait(&engine));
    rig_wait(&engine, 1);
    ck_assert_int_eq(engine.pieces, 0);
    rig_wait(&engine, 1);
    ck_assert_int_eq(engine.pieces, 1);
}

/* An O that is beside the top of a tower until tick 59, and a row too low for it from tick 60. */
static struct engine passing_a_tower(int tick)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_stack(&engine, "GGGG......", 10);
    rig_put(&engine, "O0", 5, 10);
    rig_play(&engine, "left");
    rig_wait(&engine, tick);
    return engine;
}

TEST(a_late_move_is_made_at_the_height_where_the_piece_was_seen)
{
    struct engine engine = passing_a_tower(74);
    ck_assert(!rig_try(&engine, ACTION_LEFT));
    ck_assert_int_eq(engine_ticks_ago(&engine, 60), 0);
    ck_assert_int_eq(engine_ticks_ago(&engine, 59), 15);
    ck_assert_int_eq(engine_ticks_ago(&engine, 0), 15);
    ck_assert(act_late(&engine, ACTION_LEFT, 15));
    assert_piece(&engine, "O0", 3, 10);

    rig_wait(&engine, 14); /* it has lain there for 15 of its 30 ticks already */
    ck_assert_int_eq(engine.pieces, 0);
    rig_wait(&engine, 1);
    ck_assert_int_eq(engine.pieces, 1);
}

TEST(a_piece_falls_again_at_once_after_a_late_move_and_the_next_move_may_be_late_too)
{
    struct engine engine = passing_a_tower(65);
    ck_assert(act_late(&engine, ACTION_RIGHT, 6));
    assert_piece(&engine, "O0", 5, 9);
    ck_assert(act_late(&engine, ACTION_LEFT_WALL, engine_ticks_ago(&engine, 0)));
    assert_piece(&engine, "O0", 0, 10);
}

TEST(a_move_goes_back_neither_over_250_ms_nor_past_another)
{
    struct engine engine = passing_a_tower(75);
    ck_assert_int_eq(engine_ticks_ago(&engine, 0), 0);
    ck_assert(!act_late(&engine, ACTION_LEFT, 16));

    engine = passing_a_tower(62);
    rig_play(&engine, "right");
    const uint64_t before = engine_digest(&engine, 0);
    ck_assert(!act_late(&engine, ACTION_LEFT_WALL, 3));
    ck_assert_uint_eq(engine_digest(&engine, 0), before);
}

TEST(a_move_in_open_air_is_never_late)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_SPRINT);
    rig_wait(&engine, 62);
    ck_assert_int_eq(engine.falling.piece.y, 18);
    ck_assert_int_eq(engine_ticks_ago(&engine, 0), 0);
}
