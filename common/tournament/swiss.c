/* A set number of rounds, each paired from the table once the one before has been played. */
#include "common/language.h"
#include "common/tournament/formats.h"
#include "common/tournament/matching.h"
#include "common/tournament/pairing.h"

#include <stdlib.h>

/* The format's state. */
struct swiss {
    int32_t round, rounds;
    int32_t byes[ENTRANTS_MAX];
};

/* Those who are still in, the best first. With an odd number, a last place stands for the bye. */
struct draw {
    struct contender {
        int32_t entrant, points;
    } places[ENTRANTS_MAX];
    int32_t count; /* without the bye */
    struct matching matching;
};

static int best_first(const void *left, const void *right)
{
    const struct contender *one = left;
    const struct contender *other = right;
    return one->points != other->points ? other->points - one->points
                                        : one->entrant - other->entrant;
}

static void allow(struct matching *matching, int32_t one, int32_t other, bool is_allowed)
{
    matching->may_pair[one][other] = matching->may_pair[other][one] = is_allowed;
}

/* Any two who have not met may be paired, and the bye is for those who have had the fewest. */
static void set_out(const struct tournament *tournament, struct draw *draw)
{
    const struct swiss *swiss = tournament->format_state;
    struct matching *matching = &draw->matching;
    int32_t place_of[ENTRANTS_MAX];
    int32_t fewest = INT32_MAX;
    matching->count = draw->count + draw->count % 2;
    for (int32_t place = 0; place < matching->count; place++) {
        matching->partners[place] = NO_ENTRANT;
    }
    for (int32_t place = 0; place < draw->count; place++) {
        place_of[draw->places[place].entrant] = place;
        fewest = min_int(fewest, swiss->byes[draw->places[place].entrant]);
        for (int32_t other = 0; other < draw->count; other++) {
            matching->may_pair[place][other] = other != place;
        }
    }
    for (int32_t place = 0; draw->count % 2 && place < draw->count; place++) {
        allow(matching, place, draw->count, swiss->byes[draw->places[place].entrant] == fewest);
    }
    for (int32_t i = 0; i < tournament->match_count; i++) {
        const int32_t *players = tournament->matches[i].players;
        if (!tournament->entrants[players[0]].withdrawal &&
            !tournament->entrants[players[1]].withdrawal) {
            allow(matching, place_of[players[0]], place_of[players[1]], false);
        }
    }
}

/* The bye goes first, and so is never left over. Those who are must meet again. */
static void pair_anyhow(struct matching *matching)
{
    for (int32_t place = matching->count - 1; place >= 0; place--) {
        if (matching->partners[place] == NO_ENTRANT) {
            matching_add(matching, place);
        }
    }
    int32_t waiting = NO_ENTRANT;
    for (int32_t place = 0; place < matching->count; place++) {
        if (matching->partners[place] == NO_ENTRANT && waiting == NO_ENTRANT) {
            waiting = place;
        } else if (matching->partners[place] == NO_ENTRANT) {
            allow(matching, waiting, place, true);
            matching_add(matching, place);
            waiting = NO_ENTRANT;
        }
    }
}

/* Among those with as many points, the top half meets the bottom half in order. Failing that it is
 * the rest of them, and then those below. */
static void choose_opponent(struct draw *draw, int32_t place)
{
    int32_t others[ENTRANTS_MAX];
    int32_t count = 0;
    int32_t level = 0;
    for (int32_t other = place + 1; other < draw->count; other++) {
        if (!draw->matching.is_fixed[other]) {
            others[count++] = other;
            level += draw->places[other].points == draw->places[place].points;
        }
    }
    const int32_t half = max_int(level - 1, 0) / 2;
    for (int32_t i = 0; i < count; i++) {
        const int32_t upper = i < level ? level - 1 - i : i;
        if (matching_fix(&draw->matching, place, others[i < level - half ? half + i : upper])) {
            return;
        }
    }
}

static void add_matches(struct tournament *tournament, struct draw *draw)
{
    struct swiss *swiss = tournament->format_state;
    swiss->round++;
    set_out(tournament, draw);
    pair_anyhow(&draw->matching);
    if (draw->count % 2) {
        int32_t lowest = draw->count - 1;
        while (!matching_fix(&draw->matching, lowest, draw->count)) {
            lowest--;
        }
        swiss->byes[draw->places[lowest].entrant]++;
        tournament->entrants[draw->places[lowest].entrant].record.points++;
    }
    for (int32_t place = 0, number = 1; place < draw->count; place++) {
        if (!draw->matching.is_fixed[place]) {
            choose_opponent(draw, place);
            struct pairing *match = pairing_add(tournament, BRACKET_SWISS, swiss->round, number++);
            pairing_reset(tournament, match, draw->places[place].entrant,
                          draw->places[draw->matching.partners[place]].entrant);
            pairing_make_due(tournament, match);
        }
    }
}

static void pair_next_round(struct tournament *tournament)
{
    const struct swiss *swiss = tournament->format_state;
    if (tournament->decided_count < tournament->match_count || swiss->round == swiss->rounds) {
        return;
    }
    struct draw *draw = must_alloc(1, sizeof *draw);
    for (int32_t entrant = 0; entrant < tournament->entrant_count; entrant++) {
        const struct entrant_record *record = &tournament->entrants[entrant].record;
        if (!record->withdrawn) {
            draw->places[draw->count++] = (struct contender){entrant, record->points};
        }
    }
    qsort(draw->places, (size_t)draw->count, sizeof *draw->places, best_first);
    if (draw->count >= ENTRANTS_MIN) {
        add_matches(tournament, draw);
    }
    free(draw);
}

/* Unless told, it has enough rounds to leave one unbeaten. It never has more than a round robin. */
static void start(struct tournament *tournament)
{
    const int32_t count = tournament->entrant_count;
    struct swiss *swiss = state_alloc(tournament, sizeof *swiss);
    swiss->rounds = min_int(tournament->rules.rounds, count - 1 + count % 2);
    while (tournament->rules.rounds == 0 && 1 << swiss->rounds < count) {
        swiss->rounds++;
    }
    pair_next_round(tournament);
}

static void after_result(struct tournament *tournament, const struct pairing *match)
{
    const struct swiss *swiss = tournament->format_state;
    for (int side = 0; side < 2; side++) {
        struct entrant_record *record = &tournament->entrants[match->players[side]].record;
        record->points = record->wins + swiss->byes[match->players[side]];
    }
    pair_next_round(tournament);
}

static void after_withdrawal(struct tournament *tournament, int32_t entrant)
{
    if (tournament->entrants[entrant].due) {
        struct pairing *match = pairing_at(tournament, tournament->entrants[entrant].due);
        pairing_forfeit(tournament, match);
        after_result(tournament, match);
    }
}

/* Points, then Buchholz, which is the points of all opponents so far, then the round difference. */
static void assess(const struct tournament *tournament, struct rank_entry *entries)
{
    for (int32_t entrant = 0; entrant < tournament->entrant_count; entrant++) {
        entries[entrant].merits[0] = tournament->entrants[entrant].record.points;
        entries[entrant].merits[2] = tournament->entrants[entrant].round_difference;
    }
    for (int32_t i = 0; i < tournament->match_count; i++) {
        const struct pairing *match = &tournament->matches[i];
        for (int side = 0; side < 2 && match->state == PAIRING_DECIDED; side++) {
            entries[match->players[side]].merits[1] += entries[match->players[!side]].merits[0];
        }
    }
}

static struct words stage(const struct tournament *tournament, const struct pairing *match)
{
    const struct swiss *swiss = tournament->format_state;
    return tr_words("Stage {0} of {1}", NUMBER(match->round), NUMBER(swiss->rounds));
}

const struct format swiss_format = {
    .start = start,
    .after_result = after_result,
    .after_correction = after_result,
    .after_withdrawal = after_withdrawal,
    .assess = assess,
    .stage = stage,
};
