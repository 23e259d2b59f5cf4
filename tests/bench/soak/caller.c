#include "tests/bench/soak/caller.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* It outlives its caller's interest in it, until the link has closed. */
struct call {
    struct link link;
    struct caller *caller;
};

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
}

static void follow_rounds(struct caller *caller, const struct reply *reply)
{
    struct stay *stay = &caller->stay;
    if (reply->type == REPLY_ROOM) {
        follow_room(caller, &reply->room);
    } else if (reply->type == REPLY_LEFT) {
        *stay = (struct stay){0};
    } else if (reply->type == REPLY_FRAME) {
        SOAK_REQUIRE(caller->subject, stay->round != stay->closed_round,
                     "a frame came outside any round, in \"%s\"", stay->room);
        stay->open_round = stay->round;
    } else if (reply->type == REPLY_RESULT) {
        SOAK_REQUIRE(caller->subject, reply->result.round == stay->open_round,
                     "round %d in \"%s\" has a result too many", reply->result.round, stay->room);
        stay->closed_round = stay->open_round;
        stay->open_round = 0;
        buffer_append(&caller->subject->seeds, &reply->result.seed, sizeof reply->result.seed);
    }
}

static void on_line(struct link *link, const char *line, size_t length)
{
    struct caller *caller = CONTAINER_OF(link, struct call, link)->caller;
    struct reply reply;
    struct failure why;
    SOAK_REQUIRE(caller->subject, reply_decode(line, length, &reply, &why) == DECODED, "%s: %s",
                 why.text, line);
    caller->subject->replies++;
    if (reply.type == REPLY_WELCOME) {
        caller->id = reply.welcome.id;
        snprintf(caller->token, sizeof caller->token, "%s", reply.welcome.token);
    }
    follow_rounds(caller, &reply);
    caller->hear(caller, &reply);
    reply_free(&reply);
}

static void on_ended(struct link *link, int status)
{
    (void)status;
    caller_cut(CONTAINER_OF(link, struct call, link)->caller);
}

static void on_closed(struct link *link)
{
    free(CONTAINER_OF(link, struct call, link));
}

static int open_socket(struct subject *subject, bool small_buffer)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", subject->port, &address);
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (small_buffer) {
        setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){8 * 1024}, sizeof(int));
    }
    SOAK_REQUIRE(subject, connect(fd, (struct sockaddr *)&address, sizeof address) == 0,
                 "the server takes no connections");
    subject->connections++;
    return fd;
}

void caller_dial(struct caller *caller, const char *name, bool resume, bool small_buffer)
{
    static const struct link_hooks hooks = {
        .line = on_line, .ended = on_ended, .closed = on_closed};
    struct call *call = must_alloc(1, sizeof *call);
    call->caller = caller;
    caller->link = &call->link;
    caller->stay = (struct stay){0};
    link_init(caller->link, uv_default_loop(), &hooks, SERVER_LINE_MAX);
    uv_tcp_open(&caller->link->tcp, open_socket(caller->subject, small_buffer));
    link_start(caller->link);
    const char *token = resume && caller->token[0] ? caller->token : NULL;
    caller_send(caller,
                (struct request){REQUEST_HELLO, .hello = {PROTOCOL_VERSION, name, NULL, token}});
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
    request_encode(&request, &caller->link->output);
    link_flush(caller->link);
    caller->subject->requests++;
}
