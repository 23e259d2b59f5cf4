#include "tests/soak/duel.h"

#include <string.h>

static struct view *view_of(struct duelist *duelist, int32_t id)
{
    for (int i = 0; i < DUELISTS; i++) {
        if (duelist->duel->duelists[i].caller.id == id) {
            return &duelist->views[i];
        }
    }
    subject_fail(duelist->caller.subject, "player %d has got into the duel", id);
}

static void compare_views(struct duel *duel)
{
    struct buffer *first = &duel->duelists[0].unmatched;
    struct buffer *second = &duel->duelists[1].unmatched;
    while (first->length > 0 && second->length > 0) {
        struct view views[DUELISTS][DUELISTS];
        memcpy(views[0], first->bytes, sizeof views[0]);
        memcpy(views[1], second->bytes, sizeof views[1]);
        buffer_consume(first, sizeof views[0]);
        buffer_consume(second, sizeof views[1]);
        for (int i = 0; i < DUELISTS; i++) {
            SOAK_REQUIRE(duel->duelists[0].caller.subject,
                         !changes_any(board_diff(&views[0][i], &views[1][i])),
                         "the honest pair is out of step after %ld frames", duel->frames_compared);
        }
        duel->frames_compared++;
    }
}

static void take_frame(struct duelist *duelist, const struct reply *reply)
{
    if (reply->frame.ack.given) {
        duelist->acked = reply->frame.ack.value;
        caller_await(&duelist->caller, "an ack");
    }
    for (int i = 0; i < reply->frame.board_count; i++) {
        const struct board_patch *patch = &reply->frame.boards[i];
        board_apply(patch, view_of(duelist, patch->heading.id));
    }
    if (reply->frame.board_count > 0) {
        buffer_append(&duelist->unmatched, duelist->views, sizeof duelist->views);
        compare_views(duelist->duel);
    }
}

static void get_ready(struct duelist *duelist)
{
    caller_send(&duelist->caller, (struct request){REQUEST_READY, .ready.ready = true});
}

static void take_result(struct duelist *duelist, const struct result *result)
{
    for (int i = 0; i < result->ranking_count; i++) {
        const struct placing *placing = &result->ranking[i];
        const struct view *view = view_of(duelist, placing->id);
        SOAK_REQUIRE(duelist->caller.subject,
                     view->pieces == placing->pieces && view->score == placing->score &&
                         view->place == placing->place && !placing->forfeit,
                     "the duel's result does not follow from its boards");
    }
    duelist->acked = duelist->seq; /* an input that crosses the result gets no ack */
    duelist->rounds++;
    get_ready(duelist);
}

static void hear(struct caller *caller, struct reply *reply)
{
    struct duelist *duelist = CONTAINER_OF(caller, struct duelist, caller);
    if (reply->type == REPLY_FRAME) {
        take_frame(duelist, reply);
    } else if (reply->type == REPLY_RESULT) {
        take_result(duelist, &reply->result);
    }
}

void duel_start(struct duel *duel, struct subject *subject, uint64_t seed)
{
    duel->rng.state = seed;
    for (struct duelist *duelist = duel->duelists; duelist < duel->duelists + DUELISTS; duelist++) {
        duelist->duel = duel;
        duelist->caller =
            (struct caller){.subject = subject,
                            .hear = hear,
                            .manner = {.honest = true, .websocket = duelist > duel->duelists}};
        caller_dial(&duelist->caller, "honest", false);
        caller_send(&duelist->caller,
                    (struct request){REQUEST_JOIN, .join = {DUEL_ROOM, ROLE_PLAYER, "sesame"}});
        get_ready(duelist);
    }
}

void duel_beat(struct duel *duel)
{
    for (struct duelist *duelist = duel->duelists; duelist < duel->duelists + DUELISTS; duelist++) {
        struct caller *caller = &duelist->caller;
        caller_require_served(caller);
        if (caller->stay.open_round && duelist->acked == duelist->seq) {
            const enum action action =
                rng_below(&duel->rng, 5) ? rng_below(&duel->rng, ACTION_COUNT) : ACTION_DROP;
            caller_send(caller, (struct request){REQUEST_INPUT, .input = {++duelist->seq, action}});
        }
    }
}

void duel_stop(struct duel *duel)
{
    for (int i = 0; i < DUELISTS; i++) {
        caller_cut(&duel->duelists[i].caller);
        buffer_free(&duel->duelists[i].unmatched);
    }
}

bool duel_is_seated(const struct duel *duel)
{
    return duel->duelists[0].caller.stay.room[0] && duel->duelists[1].caller.stay.room[0];
}

int duel_rounds(const struct duel *duel)
{
    return min_int(duel->duelists[0].rounds, duel->duelists[1].rounds);
}
