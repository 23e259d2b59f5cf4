/* A browser on /watch, which the server moves from room to room. It must keep being shown rounds,
 * and never a locked room. */
#include <stdlib.h>

#include "tests/soak/caller.h"
#include "tests/soak/part.h"

struct projector {
    struct caller caller;
    bool at_match;
};

static void hear(struct caller *caller, struct reply *reply)
{
    struct projector *projector = CONTAINER_OF(caller, struct projector, caller);
    if (reply->type == REPLY_ROOM) {
        SOAK_REQUIRE(caller->subject, !reply->room.locked,
                     "the projector is in \"%s\", which is locked", reply->room.name);
        projector->at_match = reply->room.match;
    } else if (reply->type == REPLY_FRAME) {
        caller_await(caller, "a round to show");
    } else if (reply->type == REPLY_RESULT) {
        caller->subject->happenings->counts[SAW_PROJECTED_MATCH] += projector->at_match;
    }
}

static void *start(struct subject *subject, uint64_t seed)
{
    (void)seed;
    struct projector *projector = must_alloc(1, sizeof *projector);
    projector->caller =
        (struct caller){.subject = subject,
                        .hear = hear,
                        .manner = {.websocket = true, .unpacks = true, .honest = true}};
    caller_dial(&projector->caller, "projector", false);
    caller_send(&projector->caller, (struct request){REQUEST_OVERVIEW, .overview = {true, true}});
    return projector;
}

static void beat(void *state)
{
    struct projector *projector = state;
    caller_require_served(&projector->caller);
}

static void stop(void *state)
{
    struct projector *projector = state;
    caller_cut(&projector->caller);
    free(projector);
}

const struct part projector_part = {start, beat, stop};
