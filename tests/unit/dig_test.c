/* Goals, and the pile of garbage in `dig`. */
#include "tests/support/rig.h"
#include "tests/support/test.h"

enum {
    SHOWN = 10
};

static struct match *race(enum mode mode, int32_t goal, uint64_t seed, int players)
{
    struct settings settings = rig_settings(RULES_MODERN, mode);
    settings.goal = goal;
    return rig_match(settings, seed, players, NULL);
}

/* The column of the only gap in a row of garbage, or -1 for any other row. */
static int hole_in(const struct view *view, int y)
{
    int garbage = 0;
    int hole = -1;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        garbage += view->cells[y][x] == CELL_GARBAGE;
        hole = view->cells[y][x] == CELL_EMPTY ? x : hole;
    }
    return garbage == FIELD_WIDTH - 1 ? hole : -1;
}

/* Clears the top row of garbage with an upright I, and wipes away the rest of that piece. Returns
 * where the hole was. */
static int dig_one_row(struct match *match, int seat)
{
    const struct view view = rig_view(match, seat);
    const int rows = min_int(view.garbage_left, SHOWN);
    ck_assert_int_eq(view_height(&view), rows);
    const int hole = hole_in(&view, rows - 1);
    struct engine *engine = rig_seat(match, seat);
    rig_put(engine, "I1", hole, 18);
    rig_act(match, seat, ACTION_DROP);
    for (int y = min_int(view.garbage_left - 1, SHOWN); y < FIELD_HEIGHT; y++) {
        engine->board.cells[y][hole] = CELL_EMPTY;
        engine->board.grid.columns[hole] &= ~(UINT64_C(1) << y);
    }
    return hole;
}

TEST_EACH(everyone_digs_through_the_same_rows_and_no_hole_repeats_the_last, 3)
{
    static const int32_t goals[] = {10, 18, 100};
    struct match *match = race(MODE_DIG, goals[index], 7, 2);
    int holes[100] = {0};
    for (int seat = 0; seat < 2; seat++) {
        for (int row = 0; row < goals[index]; row++) {
            ck_assert(match_in_play(match, seat));
            ck_assert_int_eq(rig_view(match, seat).garbage_left, goals[index] - row);
            const int hole = dig_one_row(match, seat);
            ck_assert(seat == 0 || hole == holes[row]);
            ck_assert(row == 0 || hole != holes[row - 1]);
            holes[row] = hole;
        }
        ck_assert_int_eq(rig_view(match, seat).garbage_left, 0);
        match_step(match);
    }
    struct placing ranking[2];
    ck_assert_int_eq(match_ranking(match, ranking), END_GOAL);
    ck_assert(ranking[0].finished && ranking[1].finished);
    match_destroy(match);
}

TEST(holes_fall_in_every_column_and_differ_by_seed)
{
    int seen[FIELD_WIDTH] = {0};
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct match *match = race(MODE_DIG, 0, seed, 1);
        const struct view view = rig_view(match, 0);
        seen[hole_in(&view, (int)(seed % SHOWN))]++;
        match_destroy(match);
    }
    for (int x = 0; x < FIELD_WIDTH; x++) {
        ck_assert_int_gt(seen[x], 2);
    }
}

TEST(only_garbage_counts_in_dig_and_those_who_top_out_are_ranked_by_it)
{
    struct match *match = race(MODE_DIG, 18, 1, 2);
    dig_one_row(match, 1);
    for (int piece = 0; piece < 10; piece++) { /* two rows of O on top of the garbage, twice */
        rig_put(rig_seat(match, 0), "O0", piece % 5 * 2, 18);
        rig_act(match, 0, ACTION_DROP);
    }
    ck_assert_int_eq(rig_view(match, 0).lines, 4);
    ck_assert_int_eq(rig_view(match, 0).garbage_left, 18);
    rig_command(match, 0, COMMAND_FORFEIT);
    rig_command(match, 1, COMMAND_FORFEIT);
    match_step(match);
    struct placing ranking[2];
    ck_assert_int_eq(match_ranking(match, ranking), END_TOPPED_OUT);
    ck_assert(ranking[0].id == RIG_FIRST_ID + 1 && ranking[1].place == 2);
    match_destroy(match);
}

TEST_EACH(a_sprint_ends_at_its_goal, 3)
{
    static const int32_t given[] = {20, 0, 100};
    static const int32_t lines[] = {20, 40, 100};
    struct match *match = race(MODE_SPRINT, given[index], 1, 1);
    for (int line = 0; line < lines[index]; line++) {
        ck_assert(match_in_play(match, 0));
        rig_clear_lines(match, 0, 1);
    }
    ck_assert(!match_in_play(match, 0) && rig_view(match, 0).alive);
    match_destroy(match);
}

TEST(a_goal_is_in_the_checksum_unless_it_is_the_usual_one)
{
    struct match *matches[] = {race(MODE_SPRINT, 0, 1, 1), race(MODE_SPRINT, 40, 1, 1),
                               race(MODE_SPRINT, 20, 1, 1)};
    ck_assert_uint_eq(match_checksum(matches[0]), match_checksum(matches[1]));
    ck_assert_uint_ne(match_checksum(matches[0]), match_checksum(matches[2]));
    for (int i = 0; i < COUNT_OF(matches); i++) {
        match_destroy(matches[i]);
    }
}
