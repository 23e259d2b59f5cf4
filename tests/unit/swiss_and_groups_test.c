#include <stdio.h>

#include "common/game/rng.h"
#include "common/tournament/matching.h"
#include "common/tournament/tournament.h"
#include "tests/support/test.h"

#define REQUIRE(condition) ((condition) ? (void)0 : (void)ck_abort_msg("%s", #condition))

enum {
    FEW = 12 /* for whom every way to pair them can be tried */
};

/* The most pairs that can be made among a set, by trying every way. */
static int most_pairs(const struct matching *graph)
{
    static int8_t most[1 << FEW];
    for (int set = 1; set < 1 << graph->count; set++) {
        const int first = __builtin_ctz((unsigned)set);
        const int rest = set & (set - 1);
        most[set] = most[rest];
        for (int other = first + 1; other < graph->count; other++) {
            if (rest >> other & 1 && graph->may_pair[first][other]) {
                most[set] = (int8_t)max_int(most[set], 1 + most[rest & ~(1 << other)]);
            }
        }
    }
    return most[(1 << graph->count) - 1];
}

TEST(a_matching_has_as_many_pairs_as_there_can_be)
{
    static struct matching matching;
    struct rng rng = rng_start(1, RNG_BOTS);
    for (int trial = 0; trial < 1500; trial++) {
        const int count = matching.count = 2 + rng_below(&rng, FEW - 1);
        for (int one = 0; one < count; one++) {
            matching.partners[one] = NO_ENTRANT;
            for (int other = 0; other < one; other++) {
                matching.may_pair[one][other] = matching.may_pair[other][one] =
                    rng_below(&rng, count) < 2 + trial % 2;
            }
        }
        int pairs = 0;
        for (int who = 0; who < count; who++) {
            pairs += matching.partners[who] == NO_ENTRANT && matching_add(&matching, who);
        }
        REQUIRE(pairs == most_pairs(&matching));
        for (int who = 0; who < count; who++) {
            const int partner = matching.partners[who];
            REQUIRE(partner == NO_ENTRANT ||
                    (matching.may_pair[who][partner] && matching.partners[partner] == who));
        }
    }
}

/* The matches that are due, by seeds from 1, such as "1-5 2-6". */
static const char *due(const struct tournament *tournament)
{
    static struct words text;
    text = words_of("%s", "");
    for (int32_t id = 1; id <= tournament_match_count(tournament); id++) {
        const struct pairing *match = tournament_find_pairing(tournament, id);
        if (match->state == PAIRING_DUE) {
            text = words_of("%s %d-%d", text.text, match->players[0] + 1, match->players[1] + 1);
        }
    }
    return text.text + (text.text[0] == ' ');
}

/* The better seed wins each match up to that id. */
static void play_by_seed(struct tournament *tournament, int32_t last)
{
    for (int32_t id = 1; id <= min_int(last, tournament_match_count(tournament)); id++) {
        const int32_t *players = tournament_find_pairing(tournament, id)->players;
        const int32_t better = min_int(players[0], players[1]);
        while (tournament_find_pairing(tournament, id)->state == PAIRING_DUE) {
            tournament_add_win(tournament, id, better);
        }
    }
}

TEST(a_swiss_pairs_the_halves_of_each_score_and_breaks_ties_by_buchholz)
{
    struct tournament *swiss = tournament_create((struct tournament_rules){FORMAT_SWISS, 1}, 8);
    ck_assert_str_eq(due(swiss), "1-5 2-6 3-7 4-8");
    play_by_seed(swiss, 4);
    ck_assert_str_eq(due(swiss), "1-3 2-4 5-7 6-8");
    play_by_seed(swiss, 8);
    ck_assert_str_eq(due(swiss), "1-2 3-5 4-6 7-8");
    play_by_seed(swiss, 12);
    ck_assert(tournament_is_over(swiss));
    struct table_row table[ENTRANTS_MAX];
    tournament_rank(swiss, table);
    static const int order[] = {1, 2, 3, 4, 5, 6, 7, 8};
    static const int buchholz[] = {5, 6, 5, 3, 6, 4, 3, 4};
    for (int i = 0; i < COUNT_OF(order); i++) {
        ck_assert_int_eq(table[i].entrant + 1, order[i]);
        ck_assert_int_eq(table[i].tie_breaks[0], buchholz[i]);
    }
    tournament_destroy(swiss);
}

/* Plays the round that is due at random, having checked it against every other way to pair it. The
 * graph is of those who have not met, with the bye as one more. Returns how many rematches it had.
 */
static int play_checked_round(struct tournament *swiss, int count, struct matching *unmet,
                              struct rng *rng)
{
    const int rematches_needed = unmet->count / 2 - most_pairs(unmet);
    int32_t opponents[FEW];
    int32_t ids[FEW];
    for (int who = 0; who < count; who++) {
        const struct pairing *match = tournament_due_match(swiss, who);
        opponents[who] = match ? match->players[match->players[0] == who] : count;
        ids[who] = match ? match->id : 0;
    }
    int rematches = 0;
    for (int who = 0; who < count; who++) {
        const int other = opponents[who];
        if (other > who) {
            REQUIRE(other < count || (count % 2 && unmet->may_pair[who][other])); /* one bye each */
            rematches += !unmet->may_pair[who][other];
            unmet->may_pair[who][other] = unmet->may_pair[other][who] = false;
        }
        if (other > who && other < count) {
            tournament_add_win(swiss, ids[who], rng_below(rng, 2) ? who : other);
        }
    }
    REQUIRE(rematches == rematches_needed);
    return rematches;
}

TEST(a_swiss_has_no_rematch_that_could_be_avoided_and_no_second_bye)
{
    static struct matching unmet;
    struct rng rng = rng_start(1, RNG_BOTS);
    int rematches = 0;
    for (int trial = 0; trial < 220; trial++) {
        const int count = 2 + trial % (FEW - 1);
        const struct tournament_rules rules = {FORMAT_SWISS, 1, .rounds = SWISS_ROUNDS_MAX};
        struct tournament *swiss = tournament_create(rules, count);
        unmet.count = count + count % 2;
        memset(unmet.may_pair, true, sizeof unmet.may_pair);
        for (int round = 1; round < unmet.count; round++) {
            rematches += play_checked_round(swiss, count, &unmet, &rng);
        }
        REQUIRE(tournament_is_over(swiss));
        tournament_destroy(swiss);
    }
    ck_assert_int_gt(rematches, 0);
}

static struct tournament *make_groups(int groups, int advance, int count)
{
    return tournament_create((struct tournament_rules){FORMAT_GROUPS, 1, .final_first_to = 3,
                                                       .groups = groups, .advance = advance},
                             count);
}

TEST(groups_are_dealt_to_and_fro_and_their_winners_meet_the_others_runners_up)
{
    struct tournament *cup = make_groups(2, 2, 7);
    static const int groups[] = {1, 2, 2, 1, 1, 2, 2};
    for (int seed = 0; seed < COUNT_OF(groups); seed++) {
        ck_assert_int_eq(tournament_record(cup, seed)->group, groups[seed]);
    }
    ck_assert_int_eq(tournament_match_count(cup), 3 + 6 + 3);
    play_by_seed(cup, 9);
    ck_assert_str_eq(due(cup), "1-3 2-4");
    ck_assert_int_eq(tournament_record(cup, 4)->place, 5);
    ck_assert_int_eq(tournament_record(cup, 6)->place, 7);
    play_by_seed(cup, 12);
    ck_assert_int_eq(tournament_find_pairing(cup, 11)->wins[0], 1);
    ck_assert_int_eq(tournament_find_pairing(cup, 12)->wins[0], 3);
    ck_assert_int_eq(tournament_record(cup, 0)->points, 2);
    ck_assert_int_eq(tournament_champion(cup), 0);
    tournament_destroy(cup);
}

TEST(whoever_leaves_before_the_groups_end_gives_up_their_place_and_later_only_their_match)
{
    struct tournament *cup = make_groups(1, 2, 4);
    play_by_seed(cup, 4);
    tournament_withdraw(cup, 0);
    play_by_seed(cup, 6);
    ck_assert_str_eq(due(cup), "2-3");
    tournament_withdraw(cup, 1);
    ck_assert_int_eq(tournament_champion(cup), 2);
    tournament_destroy(cup);
}

/* With two from each of a power of two of groups, they can meet only in the final. */
TEST(group_mates_do_not_meet_at_once_in_the_knockout)
{
    for (int size = 0; size < 15 * 6; size++) {
        const int groups = 2 + size / 6;
        const int advance = 2 + size % 6;
        struct tournament *cup = make_groups(groups, advance, groups * advance);
        play_by_seed(cup, INT32_MAX);
        const int32_t last = tournament_match_count(cup);
        const bool keeps_apart = advance == 2 && (groups & (groups - 1)) == 0;
        for (int32_t id = last - groups * advance + 2; id < last; id++) {
            const struct pairing *match = tournament_find_pairing(cup, id);
            const bool are_mates = tournament_record(cup, match->players[0])->group ==
                                   tournament_record(cup, match->players[1])->group;
            ck_assert_msg(!are_mates || (match->round > 1 && !keeps_apart), "%d of %d", advance,
                          groups);
        }
        tournament_destroy(cup);
    }
}
