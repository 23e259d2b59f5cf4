/* Clients that do whatever a person or a bad network might, at random. Most refusals are fine, but
 * none may get into the duel's room or be thrown off the server for anything but silence or a ban.
 * They differ in transport, version, identity and what their `hello` asks for. */
#ifndef TESTS_SOAK_STORM_H
#define TESTS_SOAK_STORM_H

#include "common/game/rng.h"
#include "tests/soak/caller.h"

#define ROWDY_NAME "rowdy" /* and a number */
/* They enter only a tournament whose name starts so. */
#define OPEN_TO_ALL "open"

enum {
    STORM_CLIENTS = 200
};

struct rowdy {
    struct caller caller;
    struct rng rng;
    int number;
    char identity[32];
    bool saw_entries_open;
    int steps_to_review;
    struct reply room; /* the last */
    int beats_away;    /* until it dials again */
    int beats_stalled; /* until it reads again */
};

struct storm {
    struct rowdy rowdies[STORM_CLIENTS];
};

/* `storm` must be zeroed. Its clients connect over the first beats. */
void storm_start(struct storm *storm, struct subject *subject, uint64_t seed);
void storm_beat(struct storm *storm);
void storm_stop(struct storm *storm);

#endif
