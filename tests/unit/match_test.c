#include <stdio.h>

#include "tests/support/rig.h"
#include "tests/support/test.h"

static struct match *race(enum mode mode, int count)
{
    struct settings settings = rig_settings(RULES_MODERN, mode);
    settings.gravity = false;
    return rig_match(settings, RIG_SEED, count, NULL);
}

/* Steps once, checks that this ends the match, and destroys it. The ranking reads "seat:place",
 * best first, with * for a winner. */
static void assert_ending(struct match *match, enum end_reason reason, const char *wanted)
{
    match_step(match);
    ck_assert(match_is_over(match));
    struct placing ranking[ROOM_PLAYERS_MAX];
    ck_assert_str_eq(end_reason_names[match_ranking(match, ranking)], end_reason_names[reason]);
    char text[256] = "";
    for (int i = 0; i < match_setup(match)->seat_count; i++) {
        const int seat = ranking[i].id - RIG_FIRST_ID;
        const struct view view = rig_view(match, seat);
        ck_assert(view.place == ranking[i].place && view.ended == ranking[i].ticks);
        ck_assert(view.ended > 0 && !view.has_piece && !match_in_play(match, seat));
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%d:%d%s", i ? " " : "", seat,
                 ranking[i].place, ranking[i].won ? "*" : "");
    }
    ck_assert_str_eq(text, wanted);
    match_destroy(match);
}

TEST_EACH(all_players_get_the_same_pieces_however_they_play, RULES_COUNT)
{
    struct match *match = rig_match(rig_settings(index, MODE_VERSUS), RIG_SEED, 2, NULL);
    for (int i = 0; i < 50; i++) {
        ck_assert(shape_equal(rig_view(match, 0).piece.shape, rig_view(match, 1).piece.shape));
        rig_clear_lines(match, 0, 4);
        rig_clear_lines(match, 1, 1);
    }
    match_destroy(match);
}

TEST(last_player_standing_wins_at_the_end_of_the_tick)
{
    struct match *match = rig_versus(3);
    rig_top_out(match, 0);
    ck_assert_int_eq(rig_view(match, 0).place, 0);
    match_step(match);
    ck_assert_int_eq(rig_view(match, 0).place, 3);
    rig_top_out(match, 1);
    ck_assert(!match_is_over(match));
    assert_ending(match, END_LAST_STANDING, "2:1* 1:2 0:3");
}

TEST(those_out_in_one_tick_share_a_place)
{
    struct match *match = rig_versus(4);
    rig_top_out(match, 3);
    rig_top_out(match, 0);
    match_step(match);
    rig_top_out(match, 2);
    assert_ending(match, END_LAST_STANDING, "1:1* 2:2 0:3 3:3");
}

TEST(last_players_out_together_draw)
{
    struct match *match = rig_versus(3);
    rig_top_out(match, 0);
    match_step(match);
    rig_top_out(match, 1);
    rig_top_out(match, 2);
    assert_ending(match, END_DRAW, "1:1 2:1 0:3");
}

TEST(whole_team_wins_even_those_who_were_out)
{
    const struct seat seats[] = {{.team = 1}, {.team = 2}, {.team = 1}, {.team = 2}, {.team = 1}};
    struct match *match = rig_match(rig_settings(RULES_MODERN, MODE_VERSUS), RIG_SEED, 5, seats);
    rig_top_out(match, 0);
    match_step(match);
    rig_top_out(match, 1);
    match_step(match);
    rig_top_out(match, 3);
    assert_ending(match, END_LAST_STANDING, "0:1* 2:1* 4:1* 3:4 1:5");
}

TEST(forfeit_is_a_top_out_that_says_so)
{
    struct match *match = rig_versus(2);
    rig_steps(match, 7);
    ck_assert(rig_command(match, 0, COMMAND_FORFEIT) && !rig_command(match, 0, COMMAND_FORFEIT));
    ck_assert(!rig_view(match, 0).alive && rig_view(match, 0).ended == 7);
    int count = 0;
    const struct event *events = match_take_events(match, &count);
    ck_assert(count == 1 && events[0].type == EVENT_OUT && events[0].forfeit && !events[0].other);
    match_step(match);
    struct placing ranking[2];
    match_ranking(match, ranking);
    ck_assert(!ranking[0].forfeit && ranking[1].forfeit);
    ck_assert_str_eq(ranking[1].name, "seat 0");
    assert_ending(match, END_LAST_STANDING, "1:1* 0:2");
}

TEST(abort_ends_the_round_at_once_with_no_winner)
{
    struct match *match = rig_versus(3);
    rig_top_out(match, 1);
    ck_assert(rig_command(match, -1, COMMAND_ABORT) && match_is_over(match));
    const uint64_t checksum = match_checksum(match);
    ck_assert(!rig_command(match, 0, COMMAND_ABORT) && !rig_act(match, 0, ACTION_DROP));
    match_step(match);
    ck_assert_uint_eq(match_checksum(match), checksum);
    assert_ending(match, END_ABORTED, "0:1 2:1 1:3");
}

static void clear_quads(struct match *match, int seat, int quads)
{
    for (int i = 0; i < quads; i++) {
        rig_clear_lines(match, seat, 4);
    }
}

TEST(sprint_ends_at_forty_lines_and_is_ranked_by_time)
{
    struct match *match = race(MODE_SPRINT, 4);
    clear_quads(match, 0, 9);
    rig_clear_lines(match, 0, 3);
    clear_quads(match, 1, 2);
    rig_top_out(match, 1);
    rig_top_out(match, 3);
    rig_steps(match, 10);
    clear_quads(match, 2, 10);
    ck_assert(match_in_play(match, 0) && !match_in_play(match, 2) && rig_view(match, 2).alive);
    rig_steps(match, 10);
    rig_clear_lines(match, 0, 1);
    ck_assert(rig_view(match, 2).ended == 10 && rig_view(match, 0).ended == 20);
    assert_ending(match, END_GOAL, "2:1* 0:2 1:3 3:4");
}

TEST(reaching_the_goal_counts_even_if_the_next_piece_has_no_room)
{
    struct match *match = race(MODE_SPRINT, 1);
    clear_quads(match, 0, 9);
    rig_stack(rig_seat(match, 0), "GGGGGGGGG.", 30);
    rig_put(rig_seat(match, 0), "I3", 9, 1);
    rig_act(match, 0, ACTION_DROP);
    assert_ending(match, END_GOAL, "0:1*");
}

TEST(marathon_ends_at_150_lines)
{
    struct match *match = race(MODE_MARATHON, 1);
    clear_quads(match, 0, 37);
    rig_clear_lines(match, 0, 1);
    ck_assert(match_in_play(match, 0));
    rig_clear_lines(match, 0, 1);
    assert_ending(match, END_GOAL, "0:1*");
}

TEST(ultra_ends_after_two_minutes_and_is_ranked_by_score)
{
    struct match *match = race(MODE_ULTRA, 4);
    clear_quads(match, 0, 5);
    rig_top_out(match, 0);
    clear_quads(match, 2, 1);
    clear_quads(match, 3, 1);
    rig_steps(match, 120 * TICKS_PER_SECOND - 1);
    ck_assert(!match_is_over(match));
    assert_ending(match, END_GOAL, "2:1* 3:1* 1:3 0:4");
}

TEST_EACH(topping_out_alone_wins_nothing, MODE_PRACTICE - MODE_MARATHON)
{
    struct match *match = race(MODE_MARATHON + index, 1);
    rig_top_out(match, 0);
    assert_ending(match, END_TOPPED_OUT, "0:1");
}

TEST(endless_race_has_no_garbage_no_goal_and_no_winner)
{
    struct match *match = race(MODE_ENDLESS, 2);
    clear_quads(match, 1, 50);
    ck_assert(rig_view(match, 0).pending == 0 && rig_view(match, 1).target == 0);
    ck_assert_int_eq(match_engine(match, 1)->ledger.discarded, 200);
    rig_top_out(match, 1);
    match_step(match);
    rig_top_out(match, 0);
    assert_ending(match, END_TOPPED_OUT, "1:1 0:2");
}

TEST(events_tell_of_clears_attacks_and_rising_rows)
{
    struct match *match = rig_versus(2);
    rig_clear_lines(match, 0, 4);
    rig_prepare_clear(rig_seat(match, 0), 4);
    rig_act(match, 0, ACTION_DROP);
    rig_steps(match, rules_table[RULES_MODERN].preset.garbage_delay);
    rig_act(match, 1, ACTION_DROP);

    int count = 0;
    const struct event *events = match_take_events(match, &count);
    ck_assert_int_eq(count, 5);
    const struct event clear = events[2];
    ck_assert(clear.type == EVENT_CLEAR && clear.id == RIG_FIRST_ID && clear.rows == 4);
    ck_assert(clear.cleared == 0x0f && clear.b2b && clear.b2b_count == 1 && clear.combo == 1);
    ck_assert(events[3].type == EVENT_ATTACK && events[3].rows == 5);
    ck_assert(events[3].id == RIG_FIRST_ID && events[3].other == RIG_FIRST_ID + 1);
    ck_assert(events[4].type == EVENT_GARBAGE && events[4].rows == 8);
    match_take_events(match, &count);
    ck_assert_int_eq(count, 0);
    match_destroy(match);
}

TEST(events_that_nobody_takes_stop_piling_up)
{
    struct match *match = race(MODE_ENDLESS, 1);
    clear_quads(match, 0, 500);
    int count = 0;
    match_take_events(match, &count);
    ck_assert(count > 100 && count < 500);
    match_destroy(match);
}

TEST(idle_ticks_report_no_change)
{
    struct match *match = rig_versus(ROOM_PLAYERS_MAX);
    match_take_changes(match);
    rig_steps(match, 59);
    ck_assert(!rig_act(match, -1, ACTION_DROP) && !rig_act(match, ROOM_PLAYERS_MAX, ACTION_DROP));
    ck_assert(seat_set_is_empty(match_take_changes(match)));
    match_destroy(match);
}
