/* Browsers that load the page, one request after another. Each must get the right status and then
 * the end of the connection. Some give up in mid-request or mid-answer instead. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/game/rng.h"
#include "tests/soak/part.h"

static const struct route {
    const char *path, *status;
} routes[] = {
    {"/", "HTTP/1.1 200"},        {"/watch", "HTTP/1.1 200"},   {"/about.json", "HTTP/1.1 200"},
    {"/main.js", "HTTP/1.1 200"}, {"/missing", "HTTP/1.1 404"},
};

struct visitor {
    struct subject *subject;
    struct rng rng;
    const struct route *route; /* NULL between requests */
    int socket;
    struct buffer answer;
    int beats_waiting;
};

static void hang_up(struct visitor *visitor)
{
    if (visitor->route) {
        close(visitor->socket);
        buffer_free(&visitor->answer);
        visitor->route = NULL;
    }
}

static void ask(struct visitor *visitor)
{
    struct rng *rng = &visitor->rng;
    struct buffer request = {0};
    visitor->route = &routes[rng_below(rng, COUNT_OF(routes))];
    visitor->socket = subject_connect(visitor->subject, true);
    visitor->beats_waiting = 0;
    buffer_append_text(&request, "GET ");
    buffer_append_text(&request, visitor->route->path);
    buffer_append_text(&request, " HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n");
    buffer_append_text(&request, rng_below(rng, 2) ? "Accept-Encoding: gzip\r\n\r\n" : "\r\n");
    const bool gives_up = rng_below(rng, 5) == 0;
    const size_t length = gives_up && rng_below(rng, 2)
                              ? (size_t)rng_below(rng, (int)request.length)
                              : request.length;
    SOAK_REQUIRE(visitor->subject,
                 send(visitor->socket, request.bytes, length, 0) == (ssize_t)length,
                 "the server takes no request");
    buffer_free(&request);
    if (gives_up) {
        hang_up(visitor);
    }
}

static void read_answer(struct visitor *visitor)
{
    const struct route *route = visitor->route;
    struct buffer *answer = &visitor->answer;
    char bytes[4096];
    ssize_t count = 0;
    while ((count = recv(visitor->socket, bytes, sizeof bytes, MSG_DONTWAIT)) > 0) {
        buffer_append(answer, bytes, (size_t)count);
    }
    if (count < 0 && errno == EAGAIN) {
        SOAK_REQUIRE(visitor->subject, ++visitor->beats_waiting < PATIENCE_BEATS,
                     "a browser waits too long for %s", route->path);
        return;
    }
    SOAK_REQUIRE(
        visitor->subject,
        answer->length > 0 && strncmp(answer->bytes, route->status, strlen(route->status)) == 0,
        "a browser gets \"%.40s\" for %s", answer->length > 0 ? answer->bytes : "", route->path);
    visitor->subject->happenings->counts[SAW_PAGE]++;
    hang_up(visitor);
}

static void *start(struct subject *subject, uint64_t seed)
{
    struct visitor *visitor = must_alloc(1, sizeof *visitor);
    *visitor = (struct visitor){.subject = subject, .rng = {seed}};
    return visitor;
}

static void beat(void *state)
{
    struct visitor *visitor = state;
    if (visitor->route) {
        read_answer(visitor);
    } else {
        ask(visitor);
    }
}

static void stop(void *state)
{
    hang_up(state);
    free(state);
}

const struct part visitors_part = {start, beat, stop};
