#include "common/tournament/places.h"

#include "common/tournament/formats.h"

#include <stdlib.h>
#include <string.h>

static int best_first(const void *left, const void *right)
{
    const struct rank_entry *one = left;
    const struct rank_entry *other = right;
    if (one->tier != other->tier) {
        return one->tier - other->tier;
    }
    for (int i = 0; i < COUNT_OF(one->merits); i++) {
        if (one->merits[i] != other->merits[i]) {
            return other->merits[i] - one->merits[i];
        }
    }
    return one->entrant - other->entrant;
}

void places_sort(struct rank_entry *entries, int32_t count)
{
    qsort(entries, (size_t)count, sizeof *entries, best_first);
}

/* The first place goes to the best entrant who has not withdrawn. Those whom that entrant passes,
 * or shared a place with, go down one. */
static void pass_over_withdrawn_leaders(const struct tournament *tournament,
                                        struct rank_entry *entries)
{
    const int32_t count = tournament->entrant_count;
    int32_t best = 0;
    while (best < count && tournament->entrants[entries[best].entrant].record.withdrawn) {
        best++;
    }
    if (best == count) {
        return;
    }
    const struct rank_entry leader = entries[best];
    memmove(entries + 1, entries, (size_t)best * sizeof *entries);
    entries[0] = leader;
    entries[0].place = 1;
    for (int32_t i = 1; i < count && entries[i].place <= leader.place; i++) {
        entries[i].place++;
    }
}

static void rank(const struct tournament *tournament, struct rank_entry entries[ENTRANTS_MAX])
{
    const struct format *format = format_of(tournament);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        entries[i] = (struct rank_entry){.entrant = i};
    }
    format->assess(tournament, entries);
    places_sort(entries, tournament->entrant_count);
    if (!format->eliminates) {
        for (int32_t i = 0; i < tournament->entrant_count; i++) {
            entries[i].place = i + 1;
            entries[i].settled = state_is_over(tournament);
        }
    }
    pass_over_withdrawn_leaders(tournament, entries);
}

void places_order(const struct tournament *tournament, struct table_row table[ENTRANTS_MAX])
{
    struct rank_entry entries[ENTRANTS_MAX];
    rank(tournament, entries);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        table[i].entrant = entries[i].entrant;
        table[i].group_place = entries[i].group_place;
        memcpy(table[i].tie_breaks, entries[i].merits + 1, sizeof table[i].tie_breaks);
    }
}

void places_update(struct tournament *tournament)
{
    /* Nobody has a place yet, and ranking after each of thousands of results would be slow. */
    if (format_of(tournament)->eliminates
            ? tournament->decided_count < tournament->table_match_count
            : !state_is_over(tournament)) {
        return;
    }
    struct rank_entry entries[ENTRANTS_MAX];
    rank(tournament, entries);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        const struct rank_entry *entry = &entries[i];
        tournament->entrants[entry->entrant].record.place = entry->settled ? entry->place : 0;
    }
}
