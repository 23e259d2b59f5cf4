/* The rules of practice: its start, going on after a top-out, and undo. */
#include "protocol/schema/setting_text.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

static struct settings practice(const char *queue)
{
    struct settings settings = rig_settings(RULES_MODERN, MODE_PRACTICE);
    struct failure why;
    settings.gravity = false;
    ck_assert(start_queue_parse(queue, &settings.queue, &why));
    return settings;
}

static void assert_same_view(struct view a, struct view b)
{
    ck_assert_mem_eq(&a, &b, sizeof a);
}

static int count_wipes(struct match *match)
{
    int count = 0;
    int wipes = 0;
    const struct event *events = match_take_events(match, &count);
    for (int i = 0; i < count; i++) {
        wipes += events[i].type == EVENT_WIPE;
    }
    return wipes;
}

TEST(practice_starts_from_its_board_and_queue_and_then_deals_whole_bags)
{
    struct settings settings = practice("[T]III");
    for (int x = 0; x < FIELD_WIDTH; x++) {
        start_board_set(&settings.board, x, 0, "GGG....LLJ"[x]);
    }
    struct match *match = rig_match(settings, RIG_SEED, 1, NULL);
    assert_board(rig_seat(match, 0), "GGG....LLJ");
    ck_assert(rig_view(match, 0).has_hold && rig_view(match, 0).hold.kind == KIND_T);
    unsigned bag = 0;
    for (int i = 0; i < 3 + KIND_COUNT; i++) {
        const int kind = rig_view(match, 0).piece.shape.kind;
        ck_assert(i >= 3 || kind == KIND_I);
        bag |= i >= 3 ? 1U << kind : 0;
        rig_act(match, 0, ACTION_DROP);
    }
    ck_assert_uint_eq(bag, 0x7f);
    ck_assert_int_eq(rig_view(match, 0).lines, 1);
    match_destroy(match);
}

TEST(full_rows_of_a_starting_board_are_left_out_and_score_nothing)
{
    struct settings settings = practice("O");
    for (int i = 0; i < 8 * FIELD_WIDTH; i++) {
        const int y = i / FIELD_WIDTH;
        const char *row = y % 4 == 3 ? "LLL.JJJJJJ" : "GGGGGGGGGG";
        start_board_set(&settings.board, i % FIELD_WIDTH, y, row[i % FIELD_WIDTH]);
    }
    struct match *match = rig_match(settings, RIG_SEED, 1, NULL);
    assert_board(rig_seat(match, 0), "LLL.JJJJJJ"
                                     "LLL.JJJJJJ");
    rig_act(match, 0, ACTION_DROP);
    ck_assert_int_eq(rig_view(match, 0).lines, 0);
    match_destroy(match);
}

TEST_EACH(practice_stays_at_the_level_that_was_picked, RULES_COUNT)
{
    struct settings settings = rig_settings(index, MODE_PRACTICE);
    settings.level = 7;
    struct match *match = rig_match(settings, RIG_SEED, 1, NULL);
    for (int i = 0; i < 12; i++) {
        rig_clear_lines(match, 0, 4);
    }
    ck_assert_int_eq(rig_view(match, 0).level, 7);
    const int from = rig_view(match, 0).piece.y;
    rig_steps(match, TICKS_PER_SECOND);
    ck_assert_int_eq(from - rig_view(match, 0).piece.y, 5);
    match_destroy(match);
}

TEST(undo_goes_back_to_the_start_of_the_turn_and_the_same_pieces_come)
{
    struct match *match = rig_match(practice(""), RIG_SEED, 1, NULL);
    struct view turns[9];
    ck_assert(!rig_command(match, 0, COMMAND_UNDO));
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < COUNT_OF(turns); i++) {
            if (pass > 0) {
                assert_same_view(rig_view(match, 0), turns[i]);
            }
            turns[i] = rig_view(match, 0);
            rig_act(match, 0, i % 2 ? ACTION_HOLD : ACTION_LEFT_WALL);
            rig_act(match, 0, ACTION_DROP);
            rig_steps(match, 3);
        }
        for (int i = COUNT_OF(turns) - 1; i >= 0; i--) {
            ck_assert(rig_command(match, 0, COMMAND_UNDO));
            assert_same_view(rig_view(match, 0), turns[i]);
        }
    }
    ck_assert_int_eq(match_engine(match, 0)->tick, match_tick(match));
    match_destroy(match);
}

TEST(undo_reaches_back_a_hundred_pieces_however_long_the_game)
{
    struct match *match = rig_match(practice(""), RIG_SEED, 1, NULL);
    struct view oldest = {0};
    for (int i = 0; i < 10 * 1000; i++) {
        oldest = i == 9900 ? rig_view(match, 0) : oldest;
        ck_assert(rig_act(match, 0, ACTION_DROP));
    }
    struct match *original = match;
    match = match_copy(original);
    match_destroy(original);
    for (int i = 0; i < 100; i++) {
        ck_assert(rig_command(match, 0, COMMAND_UNDO));
    }
    ck_assert(!rig_command(match, 0, COMMAND_UNDO));
    assert_same_view(rig_view(match, 0), oldest);
    match_destroy(match);
}

TEST_EACH(a_top_out_in_practice_clears_the_field_and_can_be_undone, 3)
{
    /* By locking above the field, by blocking the next piece, and by holding with no room. */
    static const struct {
        const char *row;
        int height;
        enum action action;
    } cases[] = {{".GGGGGGGGG", 20, ACTION_DROP},
                 {".GGGGGGGGG", 19, ACTION_DROP},
                 {"......G...", 22, ACTION_HOLD}};
    struct settings settings = practice("OIT");
    for (int i = 0; i < cases[index].height * FIELD_WIDTH; i++) {
        start_board_set(&settings.board, i % FIELD_WIDTH, i / FIELD_WIDTH,
                        cases[index].row[i % FIELD_WIDTH]);
    }
    struct match *match = rig_match(settings, RIG_SEED, 1, NULL);
    const struct view before = rig_view(match, 0);
    rig_act(match, 0, cases[index].action);
    rig_steps(match, 1);
    const struct view after = rig_view(match, 0);
    ck_assert(match_in_play(match, 0) && view_height(&after) == 0);
    ck_assert_int_eq(after.piece.shape.kind, KIND_I);
    ck_assert_int_eq(count_wipes(match), 1);
    ck_assert(rig_command(match, 0, COMMAND_UNDO));
    assert_same_view(rig_view(match, 0), before);
    match_destroy(match);
}

TEST(no_other_mode_can_undo)
{
    for (enum mode mode = 0; mode < MODE_COUNT; mode++) {
        struct match *match = rig_match(rig_settings(RULES_MODERN, mode), RIG_SEED, 2, NULL);
        rig_act(match, 0, ACTION_DROP);
        ck_assert(rig_command(match, 0, COMMAND_UNDO) == (mode == MODE_PRACTICE));
        match_destroy(match);
    }
}

TEST(a_start_board_needs_room_for_whichever_piece_may_come_first)
{
    struct settings settings = practice("");
    start_board_set(&settings.board, 6, 20, CELL_GARBAGE);
    ck_assert(!engine_can_start(&settings));
    settings.queue = practice("TI").queue;
    ck_assert(engine_can_start(&settings));
    settings.queue = practice("IT").queue;
    ck_assert(!engine_can_start(&settings));
}

TEST(only_practice_keeps_a_board_a_queue_and_a_level)
{
    struct settings settings = settings_default();
    struct settings_patch patch = {1U << SETTING_MODE | 1U << SETTING_LEVEL,
                                   {.mode = MODE_PRACTICE, .level = 9}};
    struct failure why;
    ck_assert(setting_text_read(SETTING_BOARD, "v115@bhC8DeC8JeAgH", &patch, &why));
    ck_assert(setting_text_read(SETTING_QUEUE, "T", &patch, &why));
    settings_apply(&settings, &patch);
    ck_assert(settings.level == 9 && !settings_has_default(&settings, SETTING_BOARD));
    ck_assert(!settings_are_ranked(&settings));
    patch.values.mode = MODE_SPRINT;
    settings_apply(&settings, &patch);
    ck_assert(settings.level == 0 && settings_has_default(&settings, SETTING_BOARD));
    ck_assert(!settings.queue.pieces[0] && settings_are_ranked(&settings));
}
