/* Clients that do whatever a person or a bad network might, at random. Most refusals are fine, but
 * none may get into the duel's room or be thrown off the server for anything but silence. */
#ifndef TESTS_BENCH_SOAK_STORM_H
#define TESTS_BENCH_SOAK_STORM_H

#include "common/game/rng.h"
#include "tests/bench/soak/caller.h"

enum {
    STORM_CLIENTS = 200
};

struct rowdy {
    struct caller caller;
    struct storm *storm;
    struct rng rng;
    struct reply room; /* the last */
    int beats_away;    /* until it dials again */
    int beats_stalled; /* until it reads again */
};

struct storm {
    struct rowdy rowdies[STORM_CLIENTS];
    int resumes; /* of a seat */
};

/* `storm` must be zeroed. Its clients connect over the first beats. */
void storm_start(struct storm *storm, struct subject *subject, uint64_t seed);
void storm_beat(struct storm *storm);
void storm_stop(struct storm *storm);

#endif
