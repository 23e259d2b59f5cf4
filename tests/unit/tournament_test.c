#include <cJSON.h>
#include <stdio.h>

#include "common/tournament/tournament.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static struct tournament *create(enum tournament_format format, int32_t count)
{
    return tournament_create((struct tournament_rules){format, 2, false}, count);
}

static struct tournament *create_with_bronze(int32_t count)
{
    return tournament_create((struct tournament_rules){FORMAT_SINGLE, 2, true}, count);
}

/* Plays the match that is due between these two, and returns its id. */
static int32_t beat(struct tournament *tournament, int32_t winner, int32_t loser, int rounds_lost)
{
    const struct pairing *match = tournament_due_match(tournament, winner);
    ck_assert(match && match == tournament_due_match(tournament, loser));
    const int32_t id = match->id;
    for (int i = 0; i < rounds_lost; i++) {
        tournament_add_win(tournament, id, loser);
    }
    tournament_add_win(tournament, id, winner);
    tournament_add_win(tournament, id, winner);
    return id;
}

/* Plays what is left in the order of the ids, with the better seed winning. */
static void play_by_seed(struct tournament *tournament)
{
    for (int32_t id = 1; id <= tournament_match_count(tournament); id++) {
        const struct pairing *match = tournament_find_pairing(tournament, id);
        if (match->state != PAIRING_DECIDED) {
            beat(tournament, min_int(match->players[0], match->players[1]),
                 max_int(match->players[0], match->players[1]), 0);
        }
    }
    ck_assert(tournament_is_over(tournament));
}

/* Everyone's place in the order of the seeds, as in "1 2 3 3". */
static const char *places(const struct tournament *tournament, int32_t count)
{
    static char text[256];
    size_t length = 0;
    for (int32_t entrant = 0; entrant < count; entrant++) {
        length += (size_t)snprintf(text + length, sizeof text - length, " %d",
                                   tournament_record(tournament, entrant)->place);
    }
    return text + 1;
}

static int number_in(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItem(object, name)->valueint;
}

static const struct pairing *find_match(const struct tournament *tournament, const cJSON *wanted)
{
    const char *bracket = cJSON_GetObjectItem(wanted, "bracket")->valuestring;
    for (int32_t id = 1; id <= tournament_match_count(tournament); id++) {
        const struct pairing *match = tournament_find_pairing(tournament, id);
        if (strcmp(bracket_names[match->bracket], bracket) == 0 &&
            match->round == number_in(wanted, "round") &&
            match->number == number_in(wanted, "number")) {
            return match;
        }
    }
    return NULL;
}

static void check_reference(enum tournament_format format, const cJSON *reference)
{
    const int32_t count = number_in(reference, "size") - number_in(reference, "byes");
    struct tournament *tournament = create(format, count);
    play_by_seed(tournament);
    const int32_t last = tournament_match_count(tournament);
    const cJSON *matches = cJSON_GetObjectItem(reference, "matches");
    ck_assert_int_eq(last, number_in(reference, "real_matches"));
    ck_assert_int_eq(last, cJSON_GetArraySize(matches));
    const cJSON *wanted = NULL;
    cJSON_ArrayForEach (wanted, matches) {
        const struct pairing *match = find_match(tournament, wanted);
        const cJSON *seeds = cJSON_GetObjectItem(wanted, "seeds");
        ck_assert_ptr_nonnull(match);
        ck_assert_int_eq(match->players[0] + 1, cJSON_GetArrayItem(seeds, 0)->valueint);
        ck_assert_int_eq(match->players[1] + 1, cJSON_GetArrayItem(seeds, 1)->valueint);
        ck_assert_int_eq(match->winner + 1, number_in(wanted, "winner"));
    }
    if (format == FORMAT_DOUBLE) {
        tournament_report(tournament, last, 1, AWARD_RULING);
        ck_assert_int_eq(tournament_match_count(tournament),
                         number_in(reference, "real_matches_with_reset"));
    }
    tournament_destroy(tournament);
}

TEST_EACH(pairings_agree_with_the_reference_brackets, 2)
{
    static const struct {
        const char *name;
        enum tournament_format format;
        int sizes;
    } kinds[] = {{"single_elimination", FORMAT_SINGLE, 12},
                 {"double_elimination", FORMAT_DOUBLE, 11}};
    cJSON *file = cJSON_Parse(scratch_read("tests/data/brackets.json"));
    const cJSON *references = cJSON_GetObjectItem(file, kinds[index].name);
    ck_assert_int_eq(cJSON_GetArraySize(references), kinds[index].sizes);
    const cJSON *reference = NULL;
    cJSON_ArrayForEach (reference, references) {
        check_reference(kinds[index].format, reference);
    }
    cJSON_Delete(file);
}

TEST(every_size_of_bracket_has_the_right_number_of_matches)
{
    for (int32_t count = ENTRANTS_MIN; count <= ENTRANTS_MAX; count++) {
        struct tournament *single = create_with_bronze(count);
        struct tournament *twice = create(FORMAT_DOUBLE, count);
        ck_assert_int_eq(tournament_match_count(single), count < 4 ? count - 1 : count);
        ck_assert_int_eq(tournament_match_count(twice), 2 * count - 2);
        tournament_destroy(single);
        tournament_destroy(twice);
    }
}

TEST_EACH(those_who_go_out_in_one_round_share_a_place, 4)
{
    static const struct {
        struct tournament_rules rules;
        const char *places;
    } cases[] = {
        {{FORMAT_SINGLE, 2, false}, "1 2 3 3 5 5 5 5 9 9"},
        {{FORMAT_SINGLE, 2, true}, "1 2 3 4 5 5 5 5 9 9"},
        {{FORMAT_DOUBLE, 2, false}, "1 2 3 4 5 5 7 7 9 9"},
        {{FORMAT_DOUBLE, 2, true}, "1 2 3 4 5 5 7 7 9 9"},
    };
    struct tournament *tournament = tournament_create(cases[index].rules, 10);
    play_by_seed(tournament);
    ck_assert_str_eq(places(tournament, 10), cases[index].places);
    tournament_destroy(tournament);
}

TEST(a_place_is_given_as_soon_as_it_is_settled)
{
    struct tournament *tournament = create_with_bronze(5);
    beat(tournament, 4, 3, 0);
    ck_assert_str_eq(places(tournament, 5), "0 0 0 5 0");
    beat(tournament, 4, 0, 0);
    beat(tournament, 2, 1, 0);
    ck_assert_str_eq(places(tournament, 5), "0 0 0 5 0");
    beat(tournament, 4, 2, 0);
    ck_assert_str_eq(places(tournament, 5), "0 0 2 5 1");
    struct table_row order[ENTRANTS_MAX];
    tournament_rank(tournament, order);
    for (int i = 0; i < 5; i++) {
        ck_assert_int_eq(order[i].entrant, ((int32_t[]){4, 2, 0, 1, 3})[i]);
    }
    ck_assert(!tournament_is_over(tournament));
    tournament_destroy(tournament);
}

TEST_EACH(stages_have_their_usual_names, 10)
{
    static const struct {
        enum tournament_format format;
        int32_t id;
        const char *stage;
    } cases[] = {
        {FORMAT_SINGLE, 8, "Last 16"},         {FORMAT_SINGLE, 9, "Quarter-final"},
        {FORMAT_SINGLE, 14, "Semi-final"},     {FORMAT_SINGLE, 15, "Bronze match"},
        {FORMAT_SINGLE, 16, "Final"},          {FORMAT_DOUBLE, 13, "Losers' stage 1"},
        {FORMAT_DOUBLE, 27, "Winners' final"}, {FORMAT_DOUBLE, 29, "Losers' final"},
        {FORMAT_DOUBLE, 30, "Grand final"},    {FORMAT_ROUND_ROBIN, 9, "Stage 2 of 15"},
    };
    struct tournament *tournament =
        tournament_create((struct tournament_rules){cases[index].format, 2, true}, 16);
    char stage[STAGE_SIZE];
    COPY_TEXT(
        stage,
        tournament_stage(tournament, tournament_find_pairing(tournament, cases[index].id)).text);
    ck_assert_str_eq(stage, cases[index].stage);
    tournament_destroy(tournament);
}

TEST(a_second_final_exists_only_while_the_losers_champion_has_won_the_first)
{
    struct tournament *tournament = create(FORMAT_DOUBLE, 2);
    beat(tournament, 0, 1, 0);
    ck_assert_ptr_null(tournament_find_pairing(tournament, 3));
    beat(tournament, 1, 0, 0);
    ck_assert_str_eq(places(tournament, 2), "0 0");
    ck_assert_int_eq(tournament_find_pairing(tournament, 2)->next, 3);
    ck_assert_int_eq(beat(tournament, 1, 0, 0), 3);
    ck_assert_str_eq(places(tournament, 2), "2 1");

    tournament_report(tournament, 2, 0, AWARD_RULING);
    ck_assert_ptr_null(tournament_find_pairing(tournament, 3));
    ck_assert_int_eq(tournament_find_pairing(tournament, 2)->next, 0);
    ck_assert_str_eq(places(tournament, 2), "1 2");
    tournament_destroy(tournament);
}

TEST(a_correction_swaps_the_score_and_restarts_only_what_followed_from_it)
{
    struct tournament *tournament = create(FORMAT_SINGLE, 4);
    beat(tournament, 0, 3, 1);
    play_by_seed(tournament);
    const struct consequences preview = tournament_preview(tournament, 1, 3);
    ck_assert_int_eq(preview.undone_count, 1);
    ck_assert_int_eq(preview.undone[0], 3);
    ck_assert_int_eq(preview.champion, NO_ENTRANT);
    tournament_report(tournament, 1, 3, AWARD_RULING);
    const struct pairing *corrected = tournament_find_pairing(tournament, 1);
    ck_assert(corrected->awarded && corrected->wins[0] == 1 && corrected->wins[1] == 2);
    ck_assert_str_eq(places(tournament, 4), "3 0 3 0");
    ck_assert_int_eq(beat(tournament, 3, 1, 0), 3);
    tournament_destroy(tournament);
}

TEST(correcting_an_award_leaves_the_score_with_a_winner_who_was_ahead)
{
    struct tournament *tournament = create(FORMAT_SINGLE, 2);
    tournament_add_win(tournament, 1, 1);
    tournament_report(tournament, 1, 0, AWARD_RULING);
    tournament_report(tournament, 1, 1, AWARD_RULING);
    const struct pairing *match = tournament_find_pairing(tournament, 1);
    ck_assert(match->winner == 1 && match->wins[0] == 0 && match->wins[1] == 1);
    tournament_destroy(tournament);
}

TEST_EACH(of_two_who_withdrew_the_later_goes_on, 2)
{
    struct tournament *tournament = create(FORMAT_SINGLE, 8);
    const int32_t later = index == 0 ? 0 : 3;
    const int32_t earlier = 3 - later;
    tournament_withdraw(tournament, 7);
    tournament_withdraw(tournament, 4);
    tournament_report(tournament, 1, 7, AWARD_RULING);
    tournament_withdraw(tournament, earlier);
    tournament_withdraw(tournament, later);
    tournament_report(tournament, 1, 0, AWARD_RULING);
    ck_assert_int_eq(tournament_find_pairing(tournament, 5)->winner, later);
    tournament_destroy(tournament);
}

TEST(a_winner_who_withdraws_before_the_end_is_not_champion)
{
    struct tournament *tournament = create_with_bronze(4);
    beat(tournament, 0, 3, 0);
    beat(tournament, 1, 2, 0);
    beat(tournament, 0, 1, 0);
    tournament_withdraw(tournament, 0);
    play_by_seed(tournament);
    ck_assert_str_eq(places(tournament, 4), "2 1 3 4");
    tournament_destroy(tournament);
}

TEST(a_round_robin_tie_goes_to_whoever_won_their_match)
{
    struct tournament *tournament = create(FORMAT_ROUND_ROBIN, 4);
    beat(tournament, 0, 3, 0);
    beat(tournament, 1, 2, 0);
    beat(tournament, 0, 2, 0);
    beat(tournament, 3, 1, 0);
    beat(tournament, 1, 0, 1);
    ck_assert_str_eq(places(tournament, 4), "0 0 0 0");
    beat(tournament, 2, 3, 1);
    ck_assert_str_eq(places(tournament, 4), "2 1 3 4");
    ck_assert_int_eq(tournament_record(tournament, 1)->points, 2);
    tournament_destroy(tournament);
}

TEST_EACH(a_three_way_tie_goes_by_round_difference_and_then_by_seed, 2)
{
    struct tournament *tournament = create(FORMAT_ROUND_ROBIN, 3);
    beat(tournament, 1, 2, index);
    beat(tournament, 2, 0, 0);
    beat(tournament, 0, 1, 0);
    ck_assert_str_eq(places(tournament, 3), index == 0 ? "1 2 3" : "2 3 1");
    tournament_destroy(tournament);
}

static void arena_beat(struct tournament *arena, int32_t winner, int32_t loser)
{
    arena_pair(arena, winner, loser);
    beat(arena, winner, loser, 0);
}

TEST(an_arena_doubles_wins_after_two_in_a_row_and_recounts_on_a_correction)
{
    struct tournament *arena = create(FORMAT_ARENA, 2);
    static const int32_t totals[] = {2, 4, 8, 12, 16};
    for (int i = 0; i < COUNT_OF(totals); i++) {
        arena_beat(arena, 0, 1);
        ck_assert_int_eq(tournament_record(arena, 0)->points, totals[i]);
    }
    tournament_report(arena, 2, 1, AWARD_RULING);
    ck_assert_int_eq(tournament_record(arena, 0)->points, 2 + 2 + 2 + 4);
    ck_assert_int_eq(tournament_record(arena, 1)->points, 2);
    tournament_destroy(arena);
}

TEST(an_arena_pairs_neighbours_in_the_table)
{
    struct tournament *arena = create(FORMAT_ARENA, 4);
    arena_beat(arena, 0, 1);
    arena_beat(arena, 3, 2);
    int32_t pairs[ENTRANTS_MAX / 2][2];
    ck_assert_int_eq(arena_propose(arena, (bool[ENTRANTS_MAX]){true, true, true, true}, pairs), 2);
    ck_assert_mem_eq(pairs, ((int32_t[]){0, 3, 1, 2}), 2 * sizeof *pairs);
    tournament_destroy(arena);
}

TEST(two_meet_again_in_an_arena_only_if_nobody_else_is_present)
{
    struct tournament *arena = create(FORMAT_ARENA, 4);
    arena_beat(arena, 0, 1);
    arena_pair(arena, 2, 3);
    int32_t pairs[ENTRANTS_MAX / 2][2];
    ck_assert_int_eq(arena_propose(arena, (bool[ENTRANTS_MAX]){true, true, true, true}, pairs), 0);
    ck_assert_int_eq(arena_propose(arena, (bool[ENTRANTS_MAX]){true, true}, pairs), 1);
    tournament_destroy(arena);
}

/* The better seed always wins, so the same people stay at the bottom of the table. */
TEST_EACH(nobody_in_an_arena_is_left_out_for_long, 10)
{
    const int32_t count = 3 + index;
    struct tournament *arena = create(FORMAT_ARENA, count);
    bool present[ENTRANTS_MAX];
    memset(present, true, sizeof present);
    int last_turn[ENTRANTS_MAX] = {0};
    for (int turn = 1; turn <= 30; turn++) {
        int32_t pairs[ENTRANTS_MAX / 2][2];
        const int32_t proposed = arena_propose(arena, present, pairs);
        for (int32_t i = 0; i < proposed; i++) {
            arena_beat(arena, min_int(pairs[i][0], pairs[i][1]), max_int(pairs[i][0], pairs[i][1]));
            last_turn[pairs[i][0]] = last_turn[pairs[i][1]] = turn;
        }
        for (int32_t entrant = 0; entrant < count; entrant++) {
            ck_assert_int_le(turn - last_turn[entrant], 2);
        }
    }
    tournament_destroy(arena);
}

TEST(a_closed_arena_ends_with_its_last_match)
{
    struct tournament *arena = create(FORMAT_ARENA, 2);
    arena_beat(arena, 0, 1);
    arena_admit(arena, 2);
    arena_pair(arena, 2, 0);
    ck_assert_int_eq(tournament_due_match(arena, 2)->round, 2);
    arena_close(arena);
    ck_assert(arena_is_closed(arena) && !tournament_is_over(arena));
    tournament_withdraw(arena, 0);
    ck_assert(tournament_is_over(arena));
    ck_assert_str_eq(places(arena, 3), "2 3 1");
    tournament_destroy(arena);
}

TEST(an_arena_that_closes_with_no_match_played_is_over)
{
    struct tournament *arena = create(FORMAT_ARENA, 3);
    ck_assert(!tournament_is_over(arena));
    arena_close(arena);
    ck_assert(tournament_is_over(arena));
    ck_assert_str_eq(places(arena, 3), "1 2 3");
    tournament_destroy(arena);
}
