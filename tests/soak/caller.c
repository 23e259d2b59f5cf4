#include "tests/soak/caller.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/websocket.h"

/* It outlives its caller's interest in it, until the link has closed. */
struct call {
    struct link link;
    struct caller *caller;
    bool gave_token;
    struct websocket websocket;
    struct buffer held; /* frames that wait for the upgrade */
};

static struct call *call_of(struct link *link)
{
    return CONTAINER_OF(link, struct call, link);
}

static void follow_room(struct caller *caller, const struct room_info *room)
{
    struct stay *stay = &caller->stay;
    if (strcmp(stay->room, room->name) != 0) {
        *stay = (struct stay){0};
        snprintf(stay->room, sizeof stay->room, "%s", room->name);
    }
    SOAK_REQUIRE(caller->subject,
                 !stay->open_round ||
                     (room->state == ROOM_PLAYING && room->round == stay->open_round),
                 "round %d in %s has no result", stay->open_round, stay->room);
    stay->round = room->round;
    stay->has_just_resumed = room->cause == CAUSE_RESUMED;
}

static void follow_frame(struct caller *caller, const struct reply *reply)
{
    struct stay *stay = &caller->stay;
    SOAK_REQUIRE(caller->subject, stay->round != stay->closed_round,
                 "a frame came outside any round, in \"%s\"", stay->room);
    stay->open_round = stay->round;
    stay->tick = reply->frame.tick;
    for (int i = 0; i < reply->frame.board_count; i++) {
        if (reply->frame.boards[i].heading.id == caller->id) {
            board_apply(&reply->frame.boards[i], &stay->board);
        }
    }
}

static void follow_result(struct caller *caller, const struct result *result)
{
    struct stay *stay = &caller->stay;
    if (stay->has_just_resumed && !stay->open_round && result->round == stay->round) {
        stay->has_just_resumed = false; /* the one that it may have missed */
        return;
    }
    SOAK_REQUIRE(caller->subject, result->round == stay->open_round,
                 "round %d in \"%s\" has a result too many", result->round, stay->room);
    stay->closed_round = stay->open_round;
    stay->open_round = 0;
    const bool may_be_restart = result->reason == END_ABORTED && !result->replay;
    if (!may_be_restart) {
        buffer_append(&caller->subject->seeds, &result->seed, sizeof result->seed);
    }
}

static void follow_rounds(struct caller *caller, const struct reply *reply)
{
    if (reply->type == REPLY_ROOM) {
        follow_room(caller, &reply->room);
    } else if (reply->type == REPLY_LEFT) {
        caller->stay = (struct stay){0};
    } else if (reply->type == REPLY_FRAME) {
        follow_frame(caller, reply);
    } else if (reply->type == REPLY_RESULT) {
        follow_result(caller, &reply->result);
    }
}

static void follow_side_board(struct caller *caller, const struct reply *reply)
{
    SOAK_REQUIRE(caller->subject, reply->type != REPLY_FRAME || caller->warming_up,
                 "%s gets a frame of a side board that is not open", caller->name);
    caller->warming_up = reply->type != REPLY_LEFT;
}

static void take_welcome(struct call *call, const struct reply *reply)
{
    struct caller *caller = call->caller;
    caller->subject->happenings->counts[SAW_RETURN_BY_IDENTITY] +=
        reply->welcome.id == caller->id && !call->gave_token;
    caller->id = reply->welcome.id;
    snprintf(caller->name, sizeof caller->name, "%s", reply->welcome.name);
    snprintf(caller->token, sizeof caller->token, "%s", reply->welcome.token);
}

/* Decoding hides whether boards were packed, so that is read from the line. */
static void take_frame(struct caller *caller, const struct reply *reply, const char *line)
{
    const bool packed = strstr(line, "\"rows\":\"") || strstr(line, "\"piece\":\"");
    SOAK_REQUIRE(caller->subject,
                 (caller->manner.unpacks || !packed) &&
                     (caller->manner.predicts || !reply->frame.steering.moves),
                 "%s gets what it did not ask for: %s", caller->name, line);
    long *counts = caller->subject->happenings->counts;
    counts[SAW_PACKED_FRAME] += packed;
    counts[SAW_WEBSOCKET_FRAME] += caller->manner.websocket;
    if (reply->frame.steering.confirm) {
        caller_send(caller, (struct request){REQUEST_SEEN, .side = reply->side,
                                             .seen = {reply->frame.tick}});
    }
}

static void on_line(struct link *link, const char *line, size_t length)
{
    struct caller *caller = call_of(link)->caller;
    struct subject *subject = caller->subject;
    struct reply reply;
    struct failure why;
    SOAK_REQUIRE(subject, reply_decode(line, length, &reply, &why) == DECODED, "%s: %s", why.text,
                 line);
    SOAK_REQUIRE(subject, reply.type != REPLY_ERROR || !caller->manner.honest, "%s is refused: %s",
                 caller->name, line);
    subject->replies++;
    happenings_note(subject->happenings, &reply);
    if (reply.type == REPLY_WELCOME) {
        take_welcome(call_of(link), &reply);
    } else if (reply.type == REPLY_FRAME) {
        take_frame(caller, &reply, line);
    }
    if (reply.side) {
        follow_side_board(caller, &reply);
    } else {
        if (!subject->shows_replay) { /* whose one round ends as often as its viewers like */
            follow_rounds(caller, &reply);
        }
        caller->hear(caller, &reply);
    }
    reply_free(&reply);
}

static void on_ended(struct link *link, int status)
{
    (void)status;
    caller_cut(call_of(link)->caller);
}

static void on_closed(struct link *link)
{
    struct call *call = call_of(link);
    buffer_free(&call->websocket.received);
    buffer_free(&call->held);
    free(call);
}

static void flush_frames(struct call *call)
{
    if (call->websocket.upgraded && call->held.length > 0) {
        buffer_append(&call->link.output, call->held.bytes, call->held.length);
        buffer_truncate(&call->held, 0);
        link_flush(&call->link);
    }
}

static void on_frame_space(uv_handle_t *handle, size_t suggested, uv_buf_t *space)
{
    static char shared[64 * 1024];
    (void)handle, (void)suggested;
    *space = uv_buf_init(shared, sizeof shared);
}

/* A WebSocket is read here instead of by its link. */
static void on_frames(uv_stream_t *stream, ssize_t count, const uv_buf_t *space)
{
    struct call *call = CONTAINER_OF(stream, struct call, link.tcp);
    if (count < 0) {
        caller_cut(call->caller);
        return;
    }
    buffer_append(&call->websocket.received, space->base, (size_t)count);
    websocket_unwrap(&call->websocket, &call->link.framing.input);
    SOAK_REQUIRE(call->caller->subject, !call->websocket.split_a_line,
                 "a WebSocket message ends in mid-line");
    for (; call->websocket.pings_due > 0; call->websocket.pings_due--) {
        websocket_frame(WEBSOCKET_FINAL | WEBSOCKET_PONG, "", 0, &call->held);
    }
    flush_frames(call);
    const char *line = NULL;
    for (size_t length = 0; call->link.state == LINK_OPEN &&
                            framing_next(&call->link.framing, &line, &length) == FRAMING_LINE;) {
        on_line(&call->link, line, length);
    }
}

void caller_stall(struct caller *caller, bool stalled)
{
    uv_stream_t *stream = (uv_stream_t *)&caller->link->tcp;
    if (stalled) {
        uv_read_stop(stream);
    } else if (caller->manner.websocket) {
        uv_read_start(stream, on_frame_space, on_frames);
    } else {
        link_resume(caller->link);
    }
}

void caller_dial(struct caller *caller, const char *name, bool resume)
{
    static const struct link_hooks hooks = {
        .line = on_line, .ended = on_ended, .closed = on_closed};
    const struct manner *manner = &caller->manner;
    struct call *call = must_alloc(1, sizeof *call);
    call->caller = caller;
    call->gave_token = resume && caller->token[0];
    caller->link = &call->link;
    caller->stay = (struct stay){0};
    caller->warming_up = false;
    caller_await(caller, "a first round");
    link_init(caller->link, uv_default_loop(), &hooks, SERVER_LINE_MAX);
    uv_tcp_open(&caller->link->tcp, subject_connect(caller->subject, manner->small_buffer));
    caller_stall(caller, false);
    if (manner->websocket) {
        buffer_append(&caller->link->output, WEBSOCKET_REQUEST, strlen(WEBSOCKET_REQUEST));
        link_flush(caller->link);
    }
    caller_send(
        caller,
        (struct request){REQUEST_HELLO, .hello = {.protocol = PROTOCOL_VERSION,
                                                  .name = name,
                                                  .resume = call->gave_token ? caller->token : NULL,
                                                  .identity = manner->identity,
                                                  .organiser_key = manner->organiser_key,
                                                  .predicts = manner->predicts,
                                                  .forecasts = manner->unpacks,
                                                  .unpacks = manner->unpacks}});
}

void caller_cut(struct caller *caller)
{
    if (caller->link) {
        link_close(caller->link);
        caller->link = NULL;
    }
}

void caller_send(struct caller *caller, struct request request)
{
    struct call *call = call_of(caller->link);
    if (caller->manner.websocket) {
        struct buffer line = {0};
        request_encode(&request, &line);
        websocket_frame(WEBSOCKET_FINAL | WEBSOCKET_TEXT, line.bytes, line.length, &call->held);
        buffer_free(&line);
        flush_frames(call);
    } else {
        request_encode(&request, &call->link.output);
        link_flush(&call->link);
    }
    caller->subject->requests++;
}

void caller_await(struct caller *caller, const char *what)
{
    caller->awaited = what;
    caller->beats_waiting = 0;
}

void caller_require_served(struct caller *caller)
{
    SOAK_REQUIRE(caller->subject, caller->link, "%s has lost their link", caller->name);
    SOAK_REQUIRE(caller->subject, ++caller->beats_waiting < PATIENCE_BEATS,
                 "%s waits too long for %s", caller->name, caller->awaited);
}
