/* Two well-behaved players in a locked room, one on TCP and one on a WebSocket, who play round
 * after round. They must never be refused, dropped, joined or left waiting; after each frame they
 * must see the same boards; and each result must agree with those boards. */
#ifndef TESTS_SOAK_DUEL_H
#define TESTS_SOAK_DUEL_H

#include "common/game/rng.h"
#include "tests/soak/caller.h"

#define DUEL_ROOM "duel"

enum {
    DUELISTS = 2
};

struct duelist {
    struct caller caller;
    struct duel *duel;
    struct view views[DUELISTS];
    struct buffer unmatched; /* both views after each frame that the other has not had yet */
    int32_t seq, acked;
    int rounds;
};

struct duel {
    struct duelist duelists[DUELISTS];
    struct rng rng;
    long frames_compared;
};

/* `duel` must be zeroed. */
void duel_start(struct duel *duel, struct subject *subject, uint64_t seed);
void duel_beat(struct duel *duel);
void duel_stop(struct duel *duel);

bool duel_is_seated(const struct duel *duel);

/* Those that both have seen to the end. */
int duel_rounds(const struct duel *duel);

#endif
