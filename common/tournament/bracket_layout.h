/* The shape of a single or double elimination: its matches, where their players come from, and
 * the places at stake. No result changes it. */
#ifndef COMMON_TOURNAMENT_BRACKET_LAYOUT_H
#define COMMON_TOURNAMENT_BRACKET_LAYOUT_H

#include "common/tournament/state.h"

enum source_kind {
    SOURCE_BYE,
    SOURCE_ENTRANT,
    SOURCE_WINNER,
    SOURCE_LOSER,
};

/* Where a player comes from. */
struct source {
    enum source_kind kind;
    int32_t which; /* an entrant, or the id of an earlier match */
};

struct match_layout {
    struct source sources[2];          /* never byes */
    int32_t winner_place, loser_place; /* for a player who has no match after this one */
};

struct bracket_layout {
    struct match_layout matches[2 * ENTRANTS_MAX]; /* by id */
    int32_t rounds;                                /* of the winners' bracket */
    int32_t first_final; /* its id in a double elimination, and otherwise 0 */
};

/* Adds the matches to an empty tournament, without their players. The second match of a double
 * elimination's final is laid out, but not added. The layout becomes the format's state. */
void bracket_layout_create(struct tournament *tournament);

#endif
