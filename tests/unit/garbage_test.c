#include "tests/support/rig.h"
#include "tests/support/test.h"

enum {
    SENDER = 1
};

static struct engine versus(void)
{
    return rig_engine(RULES_MODERN, MODE_VERSUS);
}

/* Locks a square at the right wall. Returns how many rows rose. */
static int drop_square(struct engine *engine)
{
    rig_put(engine, "O0", 8, 30);
    return rig_play(engine, "drop").risen;
}

TEST(garbage_ripens_in_thirty_ticks_and_rises_at_the_next_lock)
{
    struct engine engine = versus();
    engine_receive(&engine, 2, 3, SENDER);
    rig_wait(&engine, 1);
    engine_receive(&engine, 1, 5, SENDER);
    rig_wait(&engine, 28);
    ck_assert_int_eq(drop_square(&engine), 0);
    rig_wait(&engine, 1);
    ck_assert_int_eq(drop_square(&engine), 2);
    rig_wait(&engine, 1);
    ck_assert_int_eq(drop_square(&engine), 1);
    assert_board(&engine, "........OO"
                          "........OO"
                          "........OO"
                          "........OO"
                          "........OO"
                          "........OO"
                          "GGG.GGGGGG"
                          "GGG.GGGGGG"
                          "GGGGG.GGGG");
}

TEST(garbage_waits_while_locks_clear_lines)
{
    struct engine engine = versus();
    engine_receive(&engine, 2, 3, SENDER);
    rig_wait(&engine, 30);
    rig_prepare_clear(&engine, 1);
    ck_assert_int_eq(rig_play(&engine, "drop").risen, 0);
    ck_assert_int_eq(engine.garbage.pending, 2);
}

TEST(at_most_eight_rows_rise_at_a_lock)
{
    struct engine engine = versus();
    engine_receive(&engine, 11, 3, SENDER);
    rig_wait(&engine, 30);
    struct view view;
    engine_view(&engine, &view);
    ck_assert(view.pending == 11 && view.ripe == 8);
    ck_assert_int_eq(drop_square(&engine), 8);
    ck_assert_int_eq(drop_square(&engine), 3);
}

TEST(garbage_rises_before_the_next_piece_spawns)
{
    struct engine engine = versus();
    engine_receive(&engine, 2, 0, SENDER);
    rig_wait(&engine, 30);
    rig_stack(&engine, "....G.....", 19);
    drop_square(&engine);
    ck_assert_int_eq(engine.state, ENGINE_OUT);
}

TEST(attack_cancels_the_oldest_rows_first)
{
    struct engine engine = versus();
    engine_receive(&engine, 3, 1, SENDER);
    engine_receive(&engine, 2, 2, SENDER);
    rig_prepare_clear(&engine, 4);
    ck_assert_int_eq(rig_play(&engine, "drop").surpluses[0], 0);
    ck_assert_int_eq(engine.garbage.pending, 1);
    ck_assert_int_eq(engine.garbage.rows[0].hole, 2);
    rig_prepare_clear(&engine, 4);
    ck_assert_int_eq(rig_play(&engine, "drop").surpluses[0], 5 - 1);
    ck_assert_int_eq(engine.ledger.attack, 4 + 5);
}

TEST(ripe_rows_rise_after_five_seconds_without_a_lock)
{
    struct engine engine = versus();
    engine_receive(&engine, 10, 3, SENDER);
    rig_wait(&engine, 30 + 299);
    ck_assert_int_eq(engine.ledger.risen, 0);
    rig_wait(&engine, 1);
    ck_assert_int_eq(engine.ledger.risen, 8);
    ck_assert_int_eq(engine.falling.piece.y, 14);
    rig_wait(&engine, 299);
    ck_assert_int_eq(engine.ledger.risen, 8);
    rig_wait(&engine, 1);
    ck_assert_int_eq(engine.ledger.risen, 10);
    ck_assert_int_eq(engine.pieces, 0);
}

TEST(any_lock_restarts_the_five_seconds)
{
    struct engine engine = versus();
    engine_receive(&engine, 1, 3, SENDER);
    rig_wait(&engine, 300);
    rig_prepare_clear(&engine, 1);
    rig_play(&engine, "drop");
    rig_wait(&engine, 299);
    ck_assert_int_eq(engine.ledger.risen, 0);
}

TEST(rising_rows_lift_the_piece_only_as_far_as_they_must)
{
    struct engine engine = versus();
    engine_receive(&engine, 5, 0, SENDER);
    rig_wait(&engine, 30 + 299);
    rig_put(&engine, "T0", 4, 2);
    rig_wait(&engine, 1);
    assert_piece(&engine, "T0", 4, 5);
}

TEST(pushing_a_cell_or_the_piece_out_of_the_field_loses)
{
    struct engine engine = versus();
    rig_stack(&engine, "G.........", 39);
    engine_raise_solid(&engine, &(struct engine_report){0});
    ck_assert_int_eq(engine.state, ENGINE_PLAYING);
    engine_raise_solid(&engine, &(struct engine_report){0});
    ck_assert_int_eq(engine.state, ENGINE_OUT);

    engine = versus();
    rig_stack(&engine, "G.........", 38);
    rig_put(&engine, "O0", 0, 38);
    engine_raise_solid(&engine, &(struct engine_report){0});
    ck_assert_int_eq(engine.state, ENGINE_OUT);
}

TEST(garbage_enters_above_unclearable_rows)
{
    struct engine engine = versus();
    engine_raise_solid(&engine, &(struct engine_report){0});
    engine_receive(&engine, 1, 3, SENDER);
    rig_wait(&engine, 30);
    drop_square(&engine);
    engine_raise_solid(&engine, &(struct engine_report){0});
    assert_board(&engine, "........OO"
                          "........OO"
                          "GGG.GGGGGG"
                          "##########"
                          "##########");
}

TEST(one_attack_has_one_hole_and_attacks_vary)
{
    struct match *match = rig_versus(2);
    unsigned holes = 0;
    for (int i = 0; i < 10; i++) {
        rig_clear_lines(match, 0, 4);
    }
    const struct garbage_row *rows = match_engine(match, 1)->garbage.rows;
    for (int i = 0; i < GARBAGE_PENDING_MAX; i++) {
        ck_assert_int_eq(rows[i].hole, rows[i - i % 4].hole);
        holes |= 1U << rows[i].hole;
    }
    ck_assert_int_ge(__builtin_popcount(holes), 4);
    match_destroy(match);
}

TEST(rows_beyond_forty_pending_are_discarded)
{
    struct match *match = rig_versus(2);
    rig_clear_lines(match, 0, 2);
    for (int i = 0; i < 10; i++) {
        rig_clear_lines(match, 0, 4);
    }
    ck_assert_int_eq(rig_view(match, 1).pending, 40);
    ck_assert_int_eq(match_engine(match, 0)->ledger.sent, 40);
    ck_assert_int_eq(match_engine(match, 0)->ledger.discarded, 1);
    match_destroy(match);
}

TEST(handicap_discards_its_percentage_and_carries_the_remainder)
{
    const struct seat seats[] = {{.handicap = 0}, {.handicap = 30}};
    struct match *match = rig_match(rig_settings(RULES_MODERN, MODE_VERSUS), RIG_SEED, 2, seats);
    static const int pending[] = {1, 2, 3, 3, 4, 5, 5, 6, 7, 7};
    for (int i = 0; i < COUNT_OF(pending); i++) {
        rig_clear_lines(match, 0, 2);
        ck_assert_int_eq(rig_view(match, 1).pending, pending[i]);
    }
    ck_assert_int_eq(match_engine(match, 0)->ledger.discarded, 3);
    match_destroy(match);
}

/* How many unclearable rows the last of two seats has after that long. */
static int solid_rows_after(struct settings settings, int ticks)
{
    struct match *match = rig_match(settings, RIG_SEED, 2, NULL);
    rig_steps(match, ticks);
    const int solid = match_engine(match, 1)->board.grid.solid;
    match_destroy(match);
    return solid;
}

TEST(sudden_death_raises_a_row_every_ten_seconds_in_versus)
{
    struct settings settings = rig_settings(RULES_MODERN, MODE_VERSUS);
    settings.sudden_death = 3;
    ck_assert_int_eq(solid_rows_after(settings, 179), 0);
    ck_assert_int_eq(solid_rows_after(settings, 180), 1);
    ck_assert_int_eq(solid_rows_after(settings, 779), 1);
    ck_assert_int_eq(solid_rows_after(settings, 780), 2);
    settings.gravity = false;
    ck_assert_int_eq(solid_rows_after(settings, 780), 0);
    settings.gravity = true;
    settings.mode = MODE_ENDLESS;
    ck_assert_int_eq(solid_rows_after(settings, 780), 0);
    settings.mode = MODE_VERSUS;
    settings.sudden_death = 0;
    ck_assert_int_eq(solid_rows_after(settings, 780), 0);
}
