/* Everyone meets everyone once. A result touches only its two players' schedules, as there can be
 * tens of thousands of matches. */
#include "common/tournament/formats.h"
#include "common/tournament/pairing.h"

#include <stdio.h>

/* One entrant's matches. The format's state is an array of these. */
struct schedule {
    int32_t ids[ENTRANTS_MAX - 1]; /* in the order of play */
    int32_t count;
    int32_t done; /* so many at the start are known to be decided */
};

static struct schedule *schedule_of(struct tournament *tournament, int32_t entrant)
{
    struct schedule *schedules = tournament->format_state;
    return &schedules[entrant];
}

/* NULL if the entrant has none left. */
static struct pairing *first_undecided(struct tournament *tournament, int32_t entrant)
{
    struct schedule *schedule = schedule_of(tournament, entrant);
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

static void add_match(struct tournament *tournament, int32_t round, int32_t number, int32_t one,
                      int32_t other)
{
    struct pairing *match = pairing_add(tournament, BRACKET_ROUND_ROBIN, round, number);
    pairing_reset(tournament, match, min_int(one, other), max_int(one, other));
    for (int side = 0; side < 2; side++) {
        struct schedule *schedule = schedule_of(tournament, match->players[side]);
        schedule->ids[schedule->count++] = match->id;
    }
}

static void start(struct tournament *tournament)
{
    const int32_t count = tournament->entrant_count;
    const int32_t seats = count + count % 2; /* the extra one is a bye */
    state_alloc(tournament, (size_t)count * sizeof(struct schedule));
    for (int32_t round = 1; round < seats; round++) {
        for (int32_t seat = 0; seat < seats / 2; seat++) {
            const int32_t one = seated_at(seat, round, seats);
            const int32_t other = seated_at(seats - 1 - seat, round, seats);
            if (one < count && other < count) {
                add_match(tournament, round, seat + 1, one, other);
            }
        }
    }
    for (int32_t entrant = 0; entrant < count; entrant++) {
        call_next_match(tournament, entrant);
    }
}

static void after_result(struct tournament *tournament, const struct pairing *match)
{
    for (int side = 0; side < 2; side++) {
        struct entrant_record *record = &tournament->entrants[match->players[side]].record;
        record->points = record->wins;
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
    for (int32_t i = 0; i < tournament->match_count; i++) {
        const struct pairing *match = &tournament->matches[i];
        const bool tied =
            entries[match->players[0]].merits[0] == entries[match->players[1]].merits[0];
        if (tied && match->state == PAIRING_DECIDED) {
            entries[match->winner].merits[1]++;
        }
    }
}

static struct words stage(const struct tournament *tournament, const struct pairing *match)
{
    const int32_t rounds = tournament->matches[tournament->match_count - 1].round;
    return words_of("Stage %d of %d", match->round, rounds);
}

const struct format round_robin_format = {
    .start = start,
    .after_result = after_result,
    .after_correction = after_result,
    .after_withdrawal = after_withdrawal,
    .assess = assess,
    .stage = stage,
};
