/* How a round ended, for each kind of person who is told. */
#ifndef SERVER_ROOM_VERDICT_H
#define SERVER_ROOM_VERDICT_H

#include "protocol/wire/reply.h"

/* What a win in the round was worth. */
enum stake {
    STAKE_GAME, /* there is no series */
    STAKE_ROUND,
    STAKE_SERIES,
    STAKE_MATCH,
    STAKE_COUNT
};

/* `awarded_to` has won the round's tournament match, or is NULL. */
struct verdict verdict_of(const struct setup *setup, const struct result *result, enum stake stake,
                          const char *awarded_to);

#endif
