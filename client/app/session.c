#include "client/app/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/system/launcher.h"

int64_t session_now(const uv_loop_t *loop)
{
    return (int64_t)uv_now(loop) + 1;
}

enum connection_state session_link(const struct session *session)
{
    return session->connection ? connection_status(session->connection)->state
                               : CONNECTION_CONNECTING;
}

/* Whether it is a choice that would still stand a little later. */
static bool can_wait(const struct request *request)
{
    static const bool waits[REQUEST_TYPE_COUNT] = {
        [REQUEST_READY] = true,           [REQUEST_CONFIGURE] = true, [REQUEST_ADD_BOT] = true,
        [REQUEST_REMOVE_BOTS] = true,     [REQUEST_FORM] = true,      [REQUEST_RENAME] = true,
        [REQUEST_TOURNAMENT_ENTER] = true};
    return waits[request->type];
}

void session_send(struct session *session, struct request request)
{
    const enum connection_state link = session_link(session);
    if ((link == CONNECTION_LAGGING || link == CONNECTION_RECONNECTING) && can_wait(&request)) {
        request_encode(&request, &session->unsent);
    } else if (session->connection) {
        connection_send(session->connection, &request);
    }
}

void session_send_unsent(struct session *session)
{
    struct buffer lines = session->unsent;
    session->unsent = (struct buffer){0};
    for (char *line = lines.bytes, *end = NULL; line && (end = strchr(line, '\n'));
         line = end + 1) {
        struct request request;
        *end = '\0';
        if (request_decode(line, (size_t)(end - line), &request, NULL) == DECODED) {
            session_send(session, request);
        }
        request_free(&request);
    }
    buffer_free(&lines);
}

void session_send_steered(struct session *session, struct request request)
{
    request.side = session->side != NULL;
    session_send(session, request);
}

struct model *session_steered(struct session *session)
{
    return session->side ? session->side : &session->model;
}

void session_drop_side_board(struct session *session)
{
    if (session->side) {
        model_free(session->side);
        free(session->side);
        session->side = NULL;
    }
}

void session_end_warm_up(struct session *session)
{
    const bool goes_back = session->side && model_mode(session->side)->practice &&
                           !model_is_replay(session->side) &&
                           session->way_back.type == REQUEST_REVIEW;
    /* At once, as the link may be down; but a key on the way to a review is not for the room. */
    if (!goes_back || session_link(session) != CONNECTION_ONLINE) {
        session_drop_side_board(session);
    }
    session_send(session, (struct request){.type = REQUEST_WARM_UP});
    if (goes_back) {
        session_send(session, session->way_back);
    }
}

void session_begin_warm_up(struct session *session, bool seeks_duel)
{
    session_send(session, (struct request){.type = REQUEST_WARM_UP, .warm_up = {true, seeks_duel}});
}

void session_review(struct session *session, const char *name, bool analyses)
{
    COPY_TEXT(session->reviewed, name);
    session_send(session, (struct request){
                              .type = REQUEST_REVIEW,
                              .review = {.name = name, .playing = !analyses, .analyse = analyses}});
}

void session_play_on(struct session *session, int32_t id, enum request_type type)
{
    if (session->side) {
        session->way_back = (struct request){.type = REQUEST_REVIEW,
                                             .review = {.name = session->reviewed,
                                                        .seek = session->side->tick,
                                                        .id = id,
                                                        .analyse = type == REQUEST_PUZZLE}};
    }
    session_send_steered(session, (struct request){.type = REQUEST_PLAYBACK,
                                                   .playback = {.id = id, .paused = SOME(true)}});
    session_send(session, (struct request){.type = type});
}

void session_act(struct session *session, enum action action, bool repeat)
{
    struct model *model = session_steered(session);
    if (model_is_running(model) && model_is_playing(model)) {
        session->seq = session->seq % INT32_MAX + 1;
        model_predict(model, session->seq, action, session_now(session->loop));
        if (session->hooks->predicted) {
            session->hooks->predicted(session);
        }
        session_send_steered(
            session, (struct request){.type = REQUEST_INPUT,
                                      .input = {session->seq, action, SOME(model->tick), repeat}});
    }
}

void session_set_ready(struct session *session, bool ready)
{
    session_send(session, (struct request){.type = REQUEST_READY, .ready.ready = ready});
}

void session_set_paused(struct session *session, bool paused)
{
    if (paused) {
        model_hold_clock(&session->model, session_now(session->loop));
    }
    session_send(session, (struct request){.type = REQUEST_PAUSE, .pause.paused = paused});
}

void session_restart(struct session *session)
{
    const struct room_info *room = model_room(&session->model);
    if (room && room->state == ROOM_WAITING) {
        session_send(session, (struct request){.type = REQUEST_READY,
                                               .ready = {.ready = true, .quick = true}});
    } else if (!session->restarting) {
        session->restarting = true;
        session_send(session, (struct request){.type = REQUEST_ABORT, .abort.restart = true});
    }
}

void session_watch(struct session *session, const int32_t *ids, int count)
{
    const size_t size = (size_t)count * sizeof *ids;
    if (count != session->watched_count || memcmp(ids, session->watched, size) != 0) {
        memcpy(session->watched, ids, size);
        session->watched_count = count;
        session_send_steered(session,
                             (struct request){.type = REQUEST_WATCH, .watch = {ids, count}});
    }
}
