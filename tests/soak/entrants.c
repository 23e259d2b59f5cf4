/* Players who enter every tournament, turn up for each match, and warm up in between. A side board
 * must give way to a real round. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/game/rng.h"
#include "tests/soak/caller.h"
#include "tests/soak/part.h"

struct entrant {
    struct caller caller;
    struct rng rng;
    char identity[32];
    char entered[NAME_BYTES_MAX + 1]; /* the last tournament */
};

static void enter(struct entrant *entrant, const struct tournament_info *tournament)
{
    if (tournament->state == TOURNAMENT_OPEN && strcmp(entrant->entered, tournament->name) != 0) {
        snprintf(entrant->entered, sizeof entrant->entered, "%s", tournament->name);
        caller_send(&entrant->caller,
                    (struct request){REQUEST_TOURNAMENT_ENTER, .tournament_enter = {true}});
    }
}

static void hear(struct caller *caller, struct reply *reply)
{
    if (reply->type == REPLY_TOURNAMENT) {
        caller_await(caller, "news of the tournament");
        enter(CONTAINER_OF(caller, struct entrant, caller), &reply->tournament);
    } else if (reply->type == REPLY_WELCOME || reply->type == REPLY_LEFT) {
        caller_send(caller, (struct request){REQUEST_WARM_UP, .warm_up = {true}});
    } else if (reply->type == REPLY_ROOM && reply->room.no_show_ms.given) {
        const struct player_info *self = room_info_player(&reply->room, caller->id);
        if (self && !self->ready) {
            caller_send(caller, (struct request){REQUEST_READY, .ready.ready = true});
        }
    } else if (reply->type == REPLY_FRAME) {
        SOAK_REQUIRE(caller->subject, !caller->warming_up || !caller->stay.board.alive,
                     "%s has a side board during their match", caller->name);
    }
}

static void *start(struct subject *subject, uint64_t seed)
{
    struct entrant *entrants = must_alloc(STEADY_ENTRANTS, sizeof *entrants);
    struct rng seeds = {seed};
    for (int i = 0; i < STEADY_ENTRANTS; i++) {
        struct entrant *entrant = &entrants[i];
        entrant->rng.state = rng_next(&seeds);
        snprintf(entrant->identity, sizeof entrant->identity, "the secret of entrant %d", i);
        entrant->caller = (struct caller){
            .subject = subject,
            .hear = hear,
            .manner = {.websocket = i % 2, .predicts = true, .identity = entrant->identity}};
        caller_dial(&entrant->caller, "entrant", false);
    }
    return entrants;
}

static void beat(void *state)
{
    struct entrant *entrants = state;
    for (struct entrant *entrant = entrants; entrant < entrants + STEADY_ENTRANTS; entrant++) {
        struct caller *caller = &entrant->caller;
        caller_require_served(caller);
        const enum action action =
            rng_below(&entrant->rng, 2) ? rng_below(&entrant->rng, ACTION_COUNT) : ACTION_DROP;
        caller_send(caller, (struct request){REQUEST_INPUT, .side = caller->warming_up,
                                             .input = {1, action}});
    }
}

static void stop(void *state)
{
    struct entrant *entrants = state;
    for (int i = 0; i < STEADY_ENTRANTS; i++) {
        caller_cut(&entrants[i].caller);
    }
    free(entrants);
}

const struct part entrants_part = {start, beat, stop};
