/* A finished match's result, as it is sent, stored and checked. */
#ifndef SERVER_SUPPORT_OUTCOME_H
#define SERVER_SUPPORT_OUTCOME_H

#include "common/game/match.h"
#include "protocol/wire/reply.h"

/* A round's result, with the lists that it points to. Names point into the match. */
struct outcome {
    struct result result;
    struct placing ranking[ROOM_PLAYERS_MAX];
    int32_t winners[ROOM_PLAYERS_MAX];
};

/* Leaves `round` and `series_over` zero. */
void outcome_of(const struct match *match, struct outcome *outcome);

/* Whether people had boards in it, none of them pressed a key, and nobody won. */
bool outcome_is_unattended(const struct setup *setup, const struct result *result);

/* Rewrites an aborted round, for the standings, as one that this player gave up. Does nothing if
 * they were not in it, or nobody had placed a piece. */
void outcome_concede(struct outcome *outcome, int32_t id);

#endif
