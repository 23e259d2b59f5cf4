/* Parties, bosses, surprises and help. */
#include "common/help.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

static struct settings settings_of(enum mode mode)
{
    struct settings settings = rig_settings(RULES_MODERN, mode);
    settings.gravity = settings.surprises = false;
    return settings;
}

static void bury(struct match *match, int seat)
{
    for (const int32_t wipes = rig_seat(match, seat)->wipes;
         rig_seat(match, seat)->wipes == wipes;) {
        ck_assert(rig_act(match, seat, ACTION_DROP));
    }
}

static struct placing placing_of(const struct match *match, int seat)
{
    struct placing ranking[ROOM_PLAYERS_MAX];
    ck_assert_int_eq(match_ranking(match, ranking), END_GOAL);
    const struct placing *placing = ranking;
    while (placing->id != RIG_FIRST_ID + seat) {
        placing++;
    }
    return *placing;
}

TEST(a_piece_scores_once_a_second_a_single_sends_a_row_and_a_quad_earns_more)
{
    struct match *match = rig_match(settings_of(MODE_PARTY), RIG_SEED, 2, NULL);
    rig_act(match, 0, ACTION_DROP);
    rig_act(match, 0, ACTION_DROP);
    ck_assert_int_eq(rig_view(match, 0).score, 1);
    rig_clear_lines(match, 0, 1);
    ck_assert_int_eq(rig_view(match, 0).score, 21);
    ck_assert_int_eq(rig_view(match, 1).pending, 1);
    rig_steps(match, TICKS_PER_SECOND);
    rig_clear_lines(match, 0, 4);
    ck_assert_int_eq(rig_view(match, 0).score, 21 + 1 + 80 + 40);
    match_destroy(match);
}

TEST(a_top_out_clears_the_board_scores_for_the_burier_and_ends_in_a_second_and_a_half)
{
    struct match *match = rig_match(settings_of(MODE_PARTY), RIG_SEED, 2, NULL);
    rig_clear_lines(match, 0, 1);
    rig_steps(match, TICKS_PER_SECOND);
    bury(match, 1);
    const struct view buried = rig_view(match, 1);
    ck_assert(buried.alive && buried.resting && view_height(&buried) == 0);
    ck_assert_int_eq(rig_view(match, 0).score, 21 + 100);
    rig_clear_lines(match, 0, 4);
    ck_assert_int_eq(rig_view(match, 1).pending, 0);
    rig_steps(match, 89);
    ck_assert(!rig_act(match, 1, ACTION_LEFT));
    match_step(match);
    ck_assert(!rig_view(match, 1).resting);
    bury(match, 1); /* with nobody's garbage this time */
    ck_assert_int_eq(rig_view(match, 0).knockouts, 1);
    match_destroy(match);
}

TEST(a_party_lasts_its_seconds_whoever_leaves_and_a_leaver_cannot_win)
{
    struct settings settings = settings_of(MODE_PARTY);
    settings.seconds = 10;
    struct match *match = rig_match(settings, RIG_SEED, 3, NULL);
    rig_clear_lines(match, 0, 4);
    rig_clear_lines(match, 1, 1);
    rig_command(match, 0, COMMAND_FORFEIT);
    rig_steps(match, 599);
    ck_assert(!match_is_over(match));
    match_step(match);
    ck_assert(placing_of(match, 1).won && !placing_of(match, 0).won);
    ck_assert_int_eq(placing_of(match, 0).place, 3);
    ck_assert_int_eq(placing_of(match, 0).praise.sentence, SAY_praise_most_lines);
    ck_assert_int_eq(placing_of(match, 1).praise.sentence, SAY_praise_lines);
    ck_assert_int_eq(placing_of(match, 2).praise.sentence, SAY_praise_joined);
    match_destroy(match);
}

TEST(a_team_has_the_average_of_those_who_stay)
{
    struct settings settings = settings_of(MODE_PARTY);
    settings.seconds = 10;
    const struct seat seats[] = {{.team = 1}, {.team = 1}, {.team = 2}, {.team = 2}};
    struct match *match = rig_match(settings, RIG_SEED, 4, seats);
    rig_clear_lines(match, 0, 2);
    rig_clear_lines(match, 1, 1);
    rig_clear_lines(match, 2, 2);
    rig_command(match, 3, COMMAND_FORFEIT);
    rig_steps(match, 600);
    ck_assert_int_eq(placing_of(match, 1).team_score, (51 + 21) / 2);
    ck_assert_int_eq(placing_of(match, 2).team_score, 51);
    ck_assert(placing_of(match, 2).won && !placing_of(match, 0).won);
    match_destroy(match);
}

TEST(the_best_comeback_is_the_most_points_made_up_on_the_leader)
{
    struct settings settings = settings_of(MODE_PARTY);
    settings.seconds = 10;
    struct match *match = rig_match(settings, RIG_SEED, 2, NULL);
    rig_clear_lines(match, 0, 4);
    rig_steps(match, TICKS_PER_SECOND);
    rig_clear_lines(match, 1, 3);
    rig_steps(match, 600);
    ck_assert_int_eq(placing_of(match, 1).praise.sentence, SAY_praise_comeback);
    ck_assert_int_eq(placing_of(match, 1).praise.value, 81);
    match_destroy(match);
}

TEST_EACH(help_raises_what_clears_are_worth_spares_garbage_and_slows_the_fall, 2)
{
    struct settings settings = rig_settings(RULES_MODERN, index ? MODE_VERSUS : MODE_PARTY);
    settings.help = index;
    settings.surprises = false;
    const struct seat seats[] = {{.form = 485}, {.form = 1985}, {0}};
    struct match *match = rig_match(settings, RIG_SEED, 2, seats);
    ck_assert_int_eq(rig_view(match, 0).help, 400);
    ck_assert_int_eq(rig_view(match, 1).help, 0);
    ck_assert_int_eq(rig_seat(match, 0)->row_time, rig_seat(match, 1)->row_time / 100 * 175);
    rig_clear_lines(match, 1, 4);
    ck_assert_int_eq(rig_view(match, 0).pending, 1);
    rig_clear_lines(match, 0, 1);
    ck_assert_int_eq(rig_view(match, 1).pending, 4 - 1);
    ck_assert(index || rig_view(match, 0).score == 4 * 20 + 1);
    ck_assert(!settings_are_ranked(&settings));
    match_destroy(match);
}

TEST(help_never_quite_closes_the_gap_and_goes_to_nobody_unknown)
{
    const struct settings party = settings_of(MODE_PARTY);
    const struct settings versus = settings_of(MODE_VERSUS);
    ck_assert_int_eq(help_worth(help_aim(&party, 3000), 0, 0), WORTH_USUAL);
    ck_assert_int_eq(help_worth(help_aim(&versus, 3000), 100, 0), WORTH_USUAL);
    ck_assert_int_eq(help_worth(3000, 1, 0), WORTH_MAX);
    for (int form = 200; form < 3000; form += 700) {
        ck_assert_int_lt(form * help_worth(3000, form, 0),
                         min_int(form + 700, 3000) * help_worth(3000, form + 700, 0));
    }
}

TEST(help_shrinks_within_the_round_for_one_who_had_been_holding_back)
{
    const struct seat seats[] = {{.form = 1}, {.form = 600}, {0}};
    struct match *match = rig_match(settings_of(MODE_PARTY), RIG_SEED, 2, seats);
    rig_act(match, 0, ACTION_DROP);
    ck_assert_int_eq(rig_view(match, 0).score, 1);
    ck_assert_int_eq(rig_view(match, 0).help, WORTH_MAX);
    for (; !match_is_over(match); rig_steps(match, 2 * TICKS_PER_SECOND)) {
        rig_clear_lines(match, 0, 1);
        rig_clear_lines(match, 1, 1);
    }
    ck_assert_int_lt(rig_view(match, 0).help, 150);
    ck_assert_int_lt(rig_view(match, 0).score, 5 * rig_view(match, 1).score / 2);
    match_destroy(match);
}

TEST(a_team_mate_counts_for_the_time_that_they_were_there)
{
    struct settings settings = settings_of(MODE_PARTY);
    settings.teams = 2;
    const struct seat seats[] = {{.team = 1}, {.team = 1}, {.team = 2}};
    struct match *match = rig_match(settings, RIG_SEED, 3, seats);
    rig_command(match, 1, COMMAND_AWAY);
    rig_clear_lines(match, 0, 1);
    rig_steps(match, 100 * TICKS_PER_SECOND);
    ck_assert_int_eq(rig_view(match, 0).team_score, 20);
    match_destroy(match);
}

TEST(a_form_rises_at_once_and_falls_slowly)
{
    ck_assert_int_eq(help_learn(0, 500), 500);
    ck_assert_int_eq(help_learn(500, 0), 500);
    ck_assert_int_eq(help_learn(500, 1000), 880);
    ck_assert_int_eq(help_learn(500, 3000), 3300);
    ck_assert_int_eq(help_learn(3000, 1), 2750);
    ck_assert_int_eq(help_learn(1000, 1090), 1030);
}

TEST(time_away_and_a_round_without_keys_teach_nothing)
{
    struct settings settings = settings_of(MODE_PARTY);
    settings.seconds = 40;
    struct match *match = rig_match(settings, RIG_SEED, 2, NULL);
    rig_clear_lines(match, 0, 1);
    rig_steps(match, 20 * TICKS_PER_SECOND);
    rig_command(match, 0, COMMAND_AWAY);
    rig_steps(match, 20 * TICKS_PER_SECOND);
    ck_assert_int_eq(placing_of(match, 0).rate, 3 * 20);
    ck_assert_int_eq(placing_of(match, 1).rate, 0);
    match_destroy(match);
}

/* Seat 1 leads, and both then clear a line each second. Counts the surprises that each gets. */
static void count_surprises(uint64_t seed, int counts[2][SURPRISE_COUNT])
{
    struct settings settings = settings_of(MODE_PARTY);
    settings.surprises = true;
    settings_set(&settings, SETTING_ATTACK_PERCENT, 0);
    struct match *match = rig_match(settings, seed, 2, NULL);
    for (int i = 0; i < 60; i++) {
        rig_clear_lines(match, 1, 4);
    }
    for (; !match_is_over(match); rig_steps(match, TICKS_PER_SECOND)) {
        for (int seat = 0; seat < 2; seat++) {
            const struct view before = rig_view(match, seat);
            const int pending = rig_view(match, 1 - seat).pending;
            rig_clear_lines(match, seat, 1);
            const struct view after = rig_view(match, seat);
            const enum surprise fresh = before.surprise ? SURPRISE_NONE : after.surprise;
            counts[seat][fresh]++;
            ck_assert(fresh != SURPRISE_SWEEP || view_height(&after) == 0);
            ck_assert(fresh != SURPRISE_SHIELD || after.pending == 0);
            ck_assert(fresh != SURPRISE_LONG || after.next[2].kind == KIND_I);
            ck_assert(fresh != SURPRISE_STORM || rig_view(match, 1).surprise == SURPRISE_SHIELD ||
                      rig_view(match, 1).pending == pending + 4);
            ck_assert_int_eq(after.score - before.score, before.surprise == SURPRISE_DOUBLE ? 41
                                                         : match_tick(match) == 0 && seat   ? 20
                                                                                            : 21);
        }
    }
    match_destroy(match);
}

TEST(surprises_do_what_they_say_and_favour_whoever_is_behind)
{
    int counts[2][SURPRISE_COUNT] = {0};
    int totals[2] = {0};
    for (uint64_t seed = 0; seed < 6; seed++) {
        count_surprises(seed, counts);
    }
    for (enum surprise it = SURPRISE_SWEEP; it < SURPRISE_COUNT; it++) {
        ck_assert_int_gt(counts[0][it] + counts[1][it], 0);
        totals[0] += counts[0][it];
        totals[1] += counts[1][it];
    }
    ck_assert_int_gt(totals[0], 2 * totals[1]);
    ck_assert_int_eq(counts[1][SURPRISE_DOUBLE] + counts[1][SURPRISE_STORM], 0);
}

static int32_t health_for(int players, enum difficulty difficulty, int32_t form)
{
    struct settings settings = settings_of(MODE_BOSS);
    settings.difficulty = difficulty;
    const struct seat seats[5] = {{.form = form}};
    struct match *match = rig_match(settings, RIG_SEED, players + 1, seats);
    const int32_t health = rig_view(match, players).health_max;
    match_destroy(match);
    return health;
}

TEST(a_boss_grows_with_the_room_its_best_players_and_the_difficulty)
{
    ck_assert_int_eq(health_for(1, DIFFICULTY_EASY, 0), 756);
    ck_assert_int_eq(health_for(4, DIFFICULTY_EASY, 100), 4 * 756);
    ck_assert_int_eq(health_for(4, DIFFICULTY_EASY, 700), 5 * 756);
    ck_assert_int_gt(health_for(1, DIFFICULTY_HARD, 0), health_for(1, DIFFICULTY_NORMAL, 0));
}

TEST(a_boss_hits_everyone_and_a_team_mates_clear_digs_you_out)
{
    struct match *match = rig_match(settings_of(MODE_BOSS), RIG_SEED, 3, NULL);
    rig_clear_lines(match, 2, 4);
    ck_assert(rig_view(match, 0).pending == 4 && rig_view(match, 1).pending == 4);
    rig_steps(match, TICKS_PER_SECOND);
    rig_act(match, 1, ACTION_DROP);
    const struct view buried = rig_view(match, 1);
    rig_clear_lines(match, 0, 3);
    const struct view rescued = rig_view(match, 1);
    ck_assert_int_eq(view_height(&rescued), view_height(&buried) - 3);
    ck_assert_int_eq(rescued.rescuer, RIG_FIRST_ID);
    ck_assert_int_eq(rig_view(match, 2).health_max - rig_view(match, 2).health, 1 + 81);
    match_destroy(match);
}

TEST_EACH(everyone_wins_when_the_boss_has_no_health_and_otherwise_it_does, 2)
{
    struct settings settings = settings_of(MODE_BOSS);
    settings.seconds = 10;
    struct match *match = rig_match(settings, RIG_SEED, 3, NULL);
    rig_clear_lines(match, 1, 1);
    rig_clear_lines(match, 0, index ? 4 : 3);
    match_step(match);
    ck_assert_int_eq(match_is_over(match), index);
    rig_steps(match, 600);
    ck_assert(placing_of(match, 0).won == index && placing_of(match, 1).won == index);
    ck_assert_int_ne(placing_of(match, 2).won, index);
    match_destroy(match);
}

TEST(a_boss_loses_most_of_a_missing_players_share_and_does_not_play_alone)
{
    struct match *match = rig_match(settings_of(MODE_BOSS), RIG_SEED, 3, NULL);
    rig_command(match, 0, COMMAND_FORFEIT);
    rig_steps(match, 60 * TICKS_PER_SECOND);
    ck_assert_int_eq(rig_view(match, 2).health, 2 * 756 - 300);
    rig_command(match, 1, COMMAND_FORFEIT);
    match_step(match);
    ck_assert(match_is_over(match) && placing_of(match, 2).won);
    match_destroy(match);
}
