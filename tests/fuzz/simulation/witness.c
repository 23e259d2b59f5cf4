/* Sees how each round really goes, even one whose result no guest is there to hear. */
#include "server/room/round.h"
#include "tests/fuzz/simulation/logbook.h"

static struct {
    const struct match *match; /* NULL in a free place */
    int64_t began;
    bool is_in_tournament;
} rounds[NAMES_MAX];

struct round *see_start(struct room *room) STANDS_IN_FOR(round_begin);
struct round *real_start(struct room *room) IS_THE_REAL(round_begin);
void see_outcome(const struct match *match, struct outcome *outcome) STANDS_IN_FOR(outcome_of);
void real_outcome(const struct match *match, struct outcome *outcome) IS_THE_REAL(outcome_of);

static int place_of(const struct match *match)
{
    int place = 0;
    while (place < COUNT_OF(rounds) && rounds[place].match != match) {
        place++;
    }
    return place;
}

struct round *see_start(struct room *room)
{
    struct round *round = real_start(room);
    const int place = place_of(NULL);
    FUZZ_REQUIRE(place < COUNT_OF(rounds), "rounds begin and never end");
    rounds[place].match = room->rooms->side ? NULL : round->match;
    rounds[place].began = logbook.cue;
    rounds[place].is_in_tournament = room->tournament_match != NULL;
    return round;
}

void see_outcome(const struct match *match, struct outcome *outcome)
{
    real_outcome(match, outcome);
    const int place = place_of(match);
    if (place < COUNT_OF(rounds)) {
        rounds[place].match = NULL;
        earned_ratings_note_round(match_setup(match), &outcome->result, rounds[place].began);
        if (rounds[place].is_in_tournament) {
            fair_matches_note_round(&outcome->result);
        }
    }
}
