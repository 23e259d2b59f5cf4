/* The shape of a single or double elimination: its matches, where their players come from, and
 * the places at stake. No result changes it. */
#ifndef COMMON_TOURNAMENT_BRACKET_LAYOUT_H
#define COMMON_TOURNAMENT_BRACKET_LAYOUT_H

#include "common/tournament/state.h"
#include "common/util/maybe.h"

enum source_kind {
    SOURCE_BYE,
    SOURCE_SEED,
    SOURCE_WINNER,
    SOURCE_LOSER,
};

/* Where a player comes from. */
struct source {
    enum source_kind kind;
    int32_t which; /* a seed, from 0, or the id of an earlier match */
};

struct match_layout {
    struct source sources[2];          /* never byes */
    int32_t winner_place, loser_place; /* for a player who has no match after this one */
};

struct bracket_layout {
    struct match_layout matches[2 * ENTRANTS_MAX]; /* see bracket_layout_of() */
    int32_t entrants[ENTRANTS_MAX];                /* by seed; NO_ENTRANT until they are known */
    int32_t lines[ENTRANTS_MAX]; /* by seed: where it stands in the first round, from the top */
    int32_t rounds;              /* of the winners' bracket */
    int32_t first_final;         /* its id in a double elimination, and otherwise 0 */

    /* After groups. */
    int32_t qualifiers[ENTRANTS_MAX]; /* by seed: a rank, times the groups, plus a group */
    struct maybe withdrawals;         /* how many there had been when the groups were over */
};

/* Adds the matches for that many seeds, without their players. The second match of a double
 * elimination's final is laid out, but not added. The layout becomes the format's state. */
void bracket_layout_create(struct tournament *tournament, int32_t seed_count);

struct match_layout *bracket_layout_of(const struct tournament *tournament, int32_t id);

#endif
