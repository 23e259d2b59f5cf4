/* Plays seeded tournaments with withdrawals, awards, corrections and latecomers at random moments,
 * and checks them against what the list of matches alone implies. */
#include <stdlib.h>

#include "common/game/rng.h"
#include "common/tournament/tournament.h"
#include "tests/support/test.h"

/* Unlike ck_assert(), it costs nothing when it holds, and it says which run failed. */
#define REQUIRE(run, condition)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg("%s, with seed %d", #condition, (run)->seed);                             \
        }                                                                                          \
    } while (0)

struct run {
    struct tournament *tournament;
    struct tournament_rules rules;
    int32_t count;
    int seed;
    struct rng rng;
    int mishaps_left;
    int double_forfeits;
};

/* What the matches so far say of one entrant. */
struct tally {
    int32_t wins, losses, points, streak;
    int32_t due, first_undecided; /* ids, or 0 */
    int32_t matches;
};

static bool eliminates(const struct run *run)
{
    return run->rules.format == FORMAT_SINGLE || run->rules.format == FORMAT_DOUBLE ||
           run->rules.format == FORMAT_GROUPS;
}

static bool is_open_arena(const struct run *run)
{
    return run->rules.format == FORMAT_ARENA && !arena_is_closed(run->tournament);
}

static bool has_withdrawn(const struct run *run, int32_t entrant)
{
    return tournament_record(run->tournament, entrant)->withdrawn;
}

static void tally_match(const struct run *run, const struct pairing *match, int32_t entrant,
                        struct tally *tally)
{
    tally->matches++;
    if (match->state != PAIRING_DECIDED) {
        tally->first_undecided = tally->first_undecided ? tally->first_undecided : match->id;
    } else if (match->winner == entrant) {
        const int32_t arena_points = tally->streak >= 2 ? 4 : 2;
        tally->points += run->rules.format == FORMAT_ARENA ? arena_points : !match->column;
        tally->wins++;
        tally->streak++;
    } else {
        tally->losses++;
        tally->streak = 0;
    }
    if (match->state == PAIRING_DUE) {
        REQUIRE(run, !tally->due && !has_withdrawn(run, entrant));
        tally->due = match->id;
    }
}

static void check_match(const struct run *run, const struct pairing *match,
                        const struct tally *tallies)
{
    const int32_t one = match->players[0];
    const int32_t other = match->players[1];
    if (one == NO_ENTRANT || other == NO_ENTRANT) {
        REQUIRE(run, match->state == PAIRING_LATER && !match->wins[0] && !match->wins[1]);
        return;
    }
    REQUIRE(run, one != other);
    const bool next_for_both =
        tallies[one].first_undecided == match->id && tallies[other].first_undecided == match->id;
    REQUIRE(run, (match->state == PAIRING_DUE) == next_for_both);
    if (match->state != PAIRING_DECIDED) {
        REQUIRE(run, !has_withdrawn(run, one) && !has_withdrawn(run, other));
        return;
    }
    if (match->awarded == AWARD_DOUBLE_FORFEIT) {
        REQUIRE(run, match->winner == NO_ENTRANT);
        REQUIRE(run, !match->column || (has_withdrawn(run, one) && has_withdrawn(run, other)));
        return;
    }
    REQUIRE(run, match->winner == one || match->winner == other);
    REQUIRE(run, match->awarded || match->wins[match->winner == other] == match->first_to);
    const struct pairing *next = tournament_find_pairing(run->tournament, match->next);
    REQUIRE(run, !next || next->players[0] == match->winner || next->players[1] == match->winner);
}

/* Whoever is still in has a point for each round in which they had no match. */
static void check_byes(const struct run *run, int32_t entrant, const struct tally *tally)
{
    const int32_t last = tournament_match_count(run->tournament);
    const int32_t byes = tournament_record(run->tournament, entrant)->points - tally->points;
    const int32_t missed = tournament_find_pairing(run->tournament, last)->round - tally->matches;
    REQUIRE(run, has_withdrawn(run, entrant) ? byes <= missed : byes == missed);
}

static void check_state(const struct run *run)
{
    struct tally tallies[ENTRANTS_MAX] = {0};
    bool in_groups = false;
    for (int32_t id = 1; id <= tournament_match_count(run->tournament); id++) {
        const struct pairing *match = tournament_find_pairing(run->tournament, id);
        for (int side = 0; side < 2; side++) {
            if (match->players[side] != NO_ENTRANT) {
                tally_match(run, match, match->players[side], &tallies[match->players[side]]);
            }
        }
        check_match(run, match, tallies);
        in_groups |= match->group && match->state != PAIRING_DECIDED;
    }
    for (int32_t entrant = 0; entrant < run->count; entrant++) {
        const struct entrant_record *record = tournament_record(run->tournament, entrant);
        const struct tally *tally = &tallies[entrant];
        REQUIRE(run, record->wins == tally->wins && record->losses == tally->losses);
        if (run->rules.format == FORMAT_SWISS) {
            check_byes(run, entrant, tally);
        } else {
            REQUIRE(run, record->points == tally->points);
        }
        REQUIRE(run, tournament_due_match(run->tournament, entrant) ==
                         tournament_find_pairing(run->tournament, tally->due));
        if (eliminates(run)) {
            REQUIRE(run, (record->place == 0) == (tally->first_undecided != 0 || in_groups));
        }
    }
}

static void check_places(const struct run *run)
{
    struct table_row order[ENTRANTS_MAX];
    tournament_rank(run->tournament, order);
    bool listed[ENTRANTS_MAX] = {false};
    int32_t above = 0;
    for (int32_t i = 0; i < run->count; i++) {
        const int32_t place = tournament_record(run->tournament, order[i].entrant)->place;
        REQUIRE(run, !listed[order[i].entrant]);
        REQUIRE(run, place == i + 1 || (eliminates(run) && place == above && place > 1));
        REQUIRE(run, !has_withdrawn(run, order[0].entrant) || has_withdrawn(run, order[i].entrant));
        listed[order[i].entrant] = true;
        above = place;
    }
}

static void check_match_counts(const struct run *run)
{
    const int32_t count = run->count;
    const int32_t matches = tournament_match_count(run->tournament);
    if (run->rules.format == FORMAT_SINGLE) {
        REQUIRE(run, matches == count - 1 + (run->rules.bronze && count >= 4));
    } else if (run->rules.format == FORMAT_DOUBLE) {
        const struct pairing *final = tournament_find_pairing(run->tournament, 2 * count - 2);
        REQUIRE(run, matches == 2 * count - 2 + (final->winner == final->players[1]));
        int32_t twice_beaten = 0;
        for (int32_t entrant = 0; entrant < count; entrant++) {
            twice_beaten += tournament_record(run->tournament, entrant)->losses == 2;
        }
        REQUIRE(run, twice_beaten == count - 1 || run->double_forfeits > 0);
    } else if (run->rules.format == FORMAT_ROUND_ROBIN) {
        REQUIRE(run, matches == count * (count - 1) / 2);
        bool met[ENTRANTS_MAX][ENTRANTS_MAX] = {{false}};
        for (int32_t id = 1; id <= matches; id++) {
            const int32_t *players = tournament_find_pairing(run->tournament, id)->players;
            REQUIRE(run, !met[players[0]][players[1]]);
            met[players[0]][players[1]] = met[players[1]][players[0]] = true;
        }
    }
}

static bool same_match(const struct pairing *before, const struct pairing *after)
{
    return after && memcmp(before->players, after->players, sizeof before->players) == 0 &&
           memcmp(before->wins, after->wins, sizeof before->wins) == 0 &&
           before->state == after->state && before->winner == after->winner &&
           before->awarded == after->awarded;
}

/* Reports either player of any match, and checks that just what was foretold is undone. */
static void report_at_random(struct run *run)
{
    const int32_t count = tournament_match_count(run->tournament);
    const int32_t id = 1 + rng_below(&run->rng, max_int(count, 1));
    const struct pairing *match = tournament_find_pairing(run->tournament, id);
    if (!match || match->state == PAIRING_LATER) {
        return;
    }
    const int32_t winner = match->players[rng_below(&run->rng, 2)];
    const bool is_news = winner != match->winner;
    struct pairing *before = must_alloc((size_t)count + 1, sizeof *before);
    for (int32_t other = 1; other <= count; other++) {
        before[other] = *tournament_find_pairing(run->tournament, other);
    }
    const struct consequences preview = tournament_preview(run->tournament, id, winner);
    const int32_t *undone = preview.undone;
    const int32_t foretold = preview.undone_count;
    tournament_report(run->tournament, id, winner, AWARD_RULING);
    REQUIRE(run, tournament_champion(run->tournament) == preview.champion);
    REQUIRE(run, tournament_find_pairing(run->tournament, id)->winner == winner);

    int32_t seen = 0;
    for (int32_t other = 1; other <= count; other++) {
        const bool may_change = is_news && (other == id || before[other].state == PAIRING_LATER);
        if (!may_change &&
            !same_match(&before[other], tournament_find_pairing(run->tournament, other))) {
            REQUIRE(run, seen < foretold && undone[seen] == other);
            seen++;
        }
    }
    REQUIRE(run, seen == foretold);
    free(before);
}

static void cause_mishap(struct run *run)
{
    const int32_t entrant = rng_below(&run->rng, run->count);
    const int kind = rng_below(&run->rng, 4);
    if (kind == 0 && !tournament_is_over(run->tournament)) {
        tournament_withdraw(run->tournament, entrant);
    } else if (kind == 1 && is_open_arena(run) && has_withdrawn(run, entrant)) {
        arena_admit(run->tournament, entrant);
    } else if (kind == 1 && is_open_arena(run) && run->count < ENTRANTS_MAX) {
        arena_admit(run->tournament, run->count++);
    } else {
        report_at_random(run);
    }
    run->mishaps_left--;
}

static int32_t last_opponent(const struct run *run, int32_t entrant)
{
    for (int32_t id = tournament_match_count(run->tournament); id >= 1; id--) {
        const int32_t *players = tournament_find_pairing(run->tournament, id)->players;
        if (players[0] == entrant || players[1] == entrant) {
            return players[players[0] == entrant];
        }
    }
    return NO_ENTRANT;
}

static void pair_arena(struct run *run)
{
    bool present[ENTRANTS_MAX] = {false};
    int32_t present_count = 0;
    for (int32_t entrant = 0; entrant < run->count; entrant++) {
        present[entrant] = rng_below(&run->rng, 5) > 0;
        present_count += present[entrant] && !has_withdrawn(run, entrant);
    }
    int32_t pairs[ENTRANTS_MAX / 2][2];
    const int32_t proposed = arena_propose(run->tournament, present, pairs);
    for (int32_t i = 0; i < proposed; i++) {
        const int32_t one = pairs[i][0];
        const int32_t other = pairs[i][1];
        REQUIRE(run, present[one] && present[other] && arena_may_pair(run->tournament, one, other));
        REQUIRE(run, present_count == 2 ||
                         (last_opponent(run, one) != other && last_opponent(run, other) != one));
        arena_pair(run->tournament, one, other);
    }
}

/* Plays a round of some due match, or now and then awards it. Returns false if none is due. */
static bool play_at_random(struct run *run)
{
    const int32_t first = rng_below(&run->rng, run->count);
    for (int32_t i = 0; i < run->count; i++) {
        const struct pairing *due = tournament_due_match(run->tournament, (first + i) % run->count);
        if (!due) {
            continue;
        }
        const int32_t winner = due->players[rng_below(&run->rng, 2)];
        if (run->seed % 4 == 0 && rng_below(&run->rng, 12) == 0) {
            tournament_report(run->tournament, due->id, NO_ENTRANT, AWARD_DOUBLE_FORFEIT);
            run->double_forfeits++;
        } else if (rng_below(&run->rng, 10) == 0) {
            tournament_report(run->tournament, due->id, winner, AWARD_RULING);
        } else {
            tournament_add_win(run->tournament, due->id, winner);
        }
        return true;
    }
    return false;
}

static void take_step(struct run *run, int mishap_odds)
{
    if (tournament_is_over(run->tournament)) {
        check_places(run);
        check_match_counts(run);
        cause_mishap(run);
    } else if (run->mishaps_left > 0 && rng_below(&run->rng, mishap_odds) == 0) {
        cause_mishap(run);
    } else if (is_open_arena(run) && run->mishaps_left == 0) {
        arena_close(run->tournament);
    } else if (is_open_arena(run)) {
        if (!play_at_random(run) || rng_below(&run->rng, 8) == 0) {
            pair_arena(run);
        }
    } else {
        REQUIRE(run, play_at_random(run));
    }
}

static void play_tournament(enum tournament_format format, int32_t count, int variant)
{
    struct run run = {.count = count, .seed = 1000 * count + variant};
    run.rng = rng_start((uint64_t)run.seed, RNG_BOTS);
    run.rules = (struct tournament_rules){format, 1 + variant % 3, variant % 2 == 0, variant % 5,
                                          variant % 7};
    run.rules.groups = 1 + variant % (count / 2);
    run.rules.advance =
        clamp_int(1 + variant % 4, 1 + (run.rules.groups == 1), count / run.rules.groups);
    run.tournament = tournament_create(run.rules, count);
    run.mishaps_left = 1 + rng_below(&run.rng, min_int(8 * count, 50));

    /* The mishaps are spread over about the whole event. */
    const int matches = max_int(tournament_match_count(run.tournament), 2 * count);
    const int mishap_odds = 2 + matches * run.rules.first_to / run.mishaps_left;
    const int check_every = 1 + matches / 64;
    const int64_t steps_max = (int64_t)(run.mishaps_left + 1) * 10 * (matches + 1);
    for (int step = 0; run.mishaps_left > 0 || !tournament_is_over(run.tournament); step++) {
        REQUIRE(&run, step < steps_max);
        take_step(&run, mishap_odds);
        if (step % check_every == 0) {
            check_state(&run);
        }
    }
    check_state(&run);
    check_places(&run);
    check_match_counts(&run);
    tournament_destroy(run.tournament);
}

TEST_EACH(small_tournaments_end_well_whatever_happens, FORMAT_COUNT)
{
    for (int32_t count = ENTRANTS_MIN; count <= 18; count++) {
        for (int variant = 0; variant < 24; variant++) {
            play_tournament(index, count, variant);
        }
    }
}

TEST_EACH(large_tournaments_end_well_whatever_happens, FORMAT_COUNT)
{
    static const int32_t counts[] = {23, 31, 32, 33, 48, 64, 65, 100, 128, 129, 255, 256};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        play_tournament(index, counts[i], 3 * i);
    }
}
