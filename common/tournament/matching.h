/* Pairs people off so that as many as can be get a partner whom they may have: Edmonds' matching.
 */
#ifndef COMMON_TOURNAMENT_MATCHING_H
#define COMMON_TOURNAMENT_MATCHING_H

#include "common/tournament/types.h"

struct matching {
    int32_t count;
    bool may_pair[ENTRANTS_MAX][ENTRANTS_MAX]; /* the same both ways round */
    int32_t partners[ENTRANTS_MAX];            /* or NO_ENTRANT */
    bool is_fixed[ENTRANTS_MAX];               /* their partner is settled */
};

/* Finds a partner for somebody who has none, changing others' as needed. Nobody loses theirs.
 * Returns false, with nothing changed, if there is no way. */
bool matching_add(struct matching *matching, int32_t who);

/* For when everyone has a partner. Settles these two as a pair, if the rest can then all have one.
 */
bool matching_fix(struct matching *matching, int32_t one, int32_t other);

#endif
