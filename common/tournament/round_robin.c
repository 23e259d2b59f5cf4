/* Everyone meets everyone once. A result touches only its two players' schedules, as there can be
 * tens of thousands of matches. */
#include "common/language.h"
#include "common/tournament/formats.h"
#include "common/tournament/pairing.h"

#include <stdlib.h>

/* NULL if the entrant has none left. */
static struct pairing *first_undecided(struct tournament *tournament, int32_t entrant)
{
    struct schedule *schedule = &tournament->schedules[entrant];
    for (; schedule->done < schedule->count; schedule->done++) {
        struct pairing *match = pairing_at(tournament, schedule->ids[schedule->done]);
        if (match->state != PAIRING_DECIDED) {
            return match;
        }
    }
    return NULL;
}

/* Makes the entrant's next match due if it is the opponent's next too. */
static void call_next_match(struct tournament *tournament, int32_t entrant)
{
    struct pairing *match = first_undecided(tournament, entrant);
    if (!match) {
        return;
    }
    const int32_t opponent = match->players[1 - pairing_side(match, entrant)];
    if (first_undecided(tournament, opponent) == match) {
        pairing_make_due(tournament, match);
    }
}

/* The circle method: the best seed keeps seat 0 while the others move on one seat a round, and
 * opposite seats meet. The two best seeds meet last. */
static int32_t seated_at(int32_t seat, int32_t round, int32_t seats)
{
    return seat == 0 ? 0 : 1 + (seat - 1 + seats - round) % (seats - 1);
}

/* A group's entrants, by seed. Without groups, everyone is in group 0. */
struct members {
    int32_t group, count;
    int32_t entrants[ENTRANTS_MAX];
};

static void add_round(struct tournament *tournament, enum bracket bracket,
                      const struct members *members, int32_t round)
{
    const int32_t seats = members->count + members->count % 2; /* the extra one is a bye */
    for (int32_t seat = 0; round < seats && seat < seats / 2; seat++) {
        const int32_t one = seated_at(seat, round, seats);
        const int32_t other = seated_at(seats - 1 - seat, round, seats);
        if (one >= members->count || other >= members->count) {
            continue;
        }
        struct pairing *match = pairing_add(tournament, bracket, round, seat + 1);
        match->group = members->group;
        pairing_reset(tournament, match, members->entrants[min_int(one, other)],
                      members->entrants[max_int(one, other)]);
        for (int side = 0; side < 2; side++) {
            struct schedule *schedule = &tournament->schedules[match->players[side]];
            schedule->ids[schedule->count++] = match->id;
        }
    }
}

void round_robin_add_matches(struct tournament *tournament, enum bracket bracket)
{
    const int32_t count = tournament->entrant_count;
    const int32_t groups = bracket == BRACKET_GROUP ? tournament->rules.groups : 0;
    struct members *all = must_alloc(1 + (size_t)groups, sizeof *all);
    tournament->schedules = must_alloc((size_t)count, sizeof *tournament->schedules);
    for (int32_t entrant = 0; entrant < count; entrant++) {
        struct members *members = &all[tournament->entrants[entrant].record.group];
        members->group = tournament->entrants[entrant].record.group;
        members->entrants[members->count++] = entrant;
    }
    for (int32_t round = 1; round <= count; round++) {
        for (int32_t group = 0; group <= groups; group++) {
            add_round(tournament, bracket, &all[group], round);
        }
    }
    free(all);
    tournament->table_match_count = tournament->match_count;
    for (int32_t entrant = 0; entrant < count; entrant++) {
        call_next_match(tournament, entrant);
    }
}

static void start(struct tournament *tournament)
{
    round_robin_add_matches(tournament, BRACKET_ROUND_ROBIN);
}

static void after_result(struct tournament *tournament, const struct pairing *match)
{
    for (int side = 0; side < 2; side++) {
        call_next_match(tournament, match->players[side]);
    }
}

static void after_withdrawal(struct tournament *tournament, int32_t entrant)
{
    for (struct pairing *match = first_undecided(tournament, entrant); match;
         match = first_undecided(tournament, entrant)) {
        pairing_forfeit(tournament, match);
        after_result(tournament, match);
    }
}

/* Points, then wins against those with as many points, then the round difference. */
static void assess(const struct tournament *tournament, struct rank_entry *entries)
{
    for (int32_t entrant = 0; entrant < tournament->entrant_count; entrant++) {
        entries[entrant].merits[0] = tournament->entrants[entrant].record.points;
        entries[entrant].merits[2] = tournament->entrants[entrant].round_difference;
    }
    for (int32_t i = 0; i < tournament->table_match_count; i++) {
        const struct pairing *match = &tournament->matches[i];
        const bool tied =
            entries[match->players[0]].merits[0] == entries[match->players[1]].merits[0];
        if (tied && match->winner != NO_ENTRANT) {
            entries[match->winner].merits[1]++;
        }
    }
}

static struct words stage(const struct tournament *tournament, const struct pairing *match)
{
    const int32_t rounds = tournament->matches[tournament->match_count - 1].round;
    return tr_words("Stage {0} of {1}", NUMBER(match->round), NUMBER(rounds));
}

const struct format round_robin_format = {
    .start = start,
    .after_result = after_result,
    .after_correction = after_result,
    .after_withdrawal = after_withdrawal,
    .assess = assess,
    .stage = stage,
};
