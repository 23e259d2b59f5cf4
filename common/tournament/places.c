#include "common/tournament/places.h"

#include "common/tournament/formats.h"

#include <stdlib.h>
#include <string.h>

static int best_first(const void *left, const void *right)
{
    const struct placing *one = left;
    const struct placing *other = right;
    for (int i = 0; i < COUNT_OF(one->merits); i++) {
        if (one->merits[i] != other->merits[i]) {
            return other->merits[i] - one->merits[i];
        }
    }
    return one->entrant - other->entrant;
}

/* The first place goes to the best entrant who has not withdrawn. Those whom that entrant passes,
 * or shared a place with, go down one. */
static void pass_over_withdrawn_leaders(const struct tournament *tournament,
                                        struct placing *placings)
{
    const int32_t count = tournament->entrant_count;
    int32_t best = 0;
    while (best < count && tournament->entrants[placings[best].entrant].record.withdrawn) {
        best++;
    }
    if (best == count) {
        return;
    }
    const struct placing leader = placings[best];
    memmove(placings + 1, placings, (size_t)best * sizeof *placings);
    placings[0] = leader;
    placings[0].place = 1;
    for (int32_t i = 1; i < count && placings[i].place <= leader.place; i++) {
        placings[i].place++;
    }
}

static void rank(const struct tournament *tournament, struct placing placings[ENTRANTS_MAX])
{
    const struct format *format = format_of(tournament);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        placings[i] = (struct placing){.entrant = i};
    }
    format->assess(tournament, placings);
    qsort(placings, (size_t)tournament->entrant_count, sizeof *placings, best_first);
    if (!format->eliminates) {
        for (int32_t i = 0; i < tournament->entrant_count; i++) {
            placings[i].place = i + 1;
            placings[i].settled = tournament_is_over(tournament);
        }
    }
    pass_over_withdrawn_leaders(tournament, placings);
}

void tournament_rank(const struct tournament *tournament, int32_t order[ENTRANTS_MAX])
{
    struct placing placings[ENTRANTS_MAX];
    rank(tournament, placings);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        order[i] = placings[i].entrant;
    }
}

void places_update(struct tournament *tournament)
{
    /* Nobody has a place yet, and ranking after each of thousands of results would be slow. */
    if (!format_of(tournament)->eliminates && !tournament_is_over(tournament)) {
        return;
    }
    struct placing placings[ENTRANTS_MAX];
    rank(tournament, placings);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        const struct placing *placing = &placings[i];
        tournament->entrants[placing->entrant].record.place = placing->settled ? placing->place : 0;
    }
}
