#include "server/web/sniffer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "common/os/link.h"
#include "server/net/tcp_transport.h"
#include "server/support/limits.h"
#include "server/web/http_request.h"
#include "server/web/http_response.h"

enum {
    METHOD_BYTES_MAX = 16,
    TLS_HANDSHAKE = 0x16,
    READ_COST = 4, /* messages: enough for passing the connection on, or serving a file */
};

enum arrival_state {
    ARRIVAL_UNKNOWN,
    ARRIVAL_HTTP,
    ARRIVAL_REFUSED, /* closing at once could reset the connection and lose the refusal */
};

struct arrival {
    uv_tcp_t tcp;
    struct sniffer *sniffer;
    struct list in_arrivals;
    enum arrival_state state;
    int64_t since; /* when it entered that state */
    struct buffer received;
    bool ended; /* nothing more will come */
    struct turn turn;
};

static struct peers *peers_of(const struct arrival *arrival)
{
    return arrival->sniffer->web->peers;
}

static void enter_state(struct arrival *arrival, enum arrival_state state)
{
    arrival->state = state;
    arrival->since = peers_of(arrival)->clock->now;
}

static void on_closed(uv_handle_t *handle)
{
    struct arrival *arrival = CONTAINER_OF(handle, struct arrival, tcp);
    buffer_free(&arrival->received);
    free(arrival);
}

static void drop(struct arrival *arrival)
{
    turns_leave(&arrival->turn);
    counted_list_remove(&arrival->sniffer->arrivals, &arrival->in_arrivals);
    uv_close((uv_handle_t *)&arrival->tcp, on_closed);
}

static int socket_of(const struct arrival *arrival)
{
    uv_os_fd_t socket = -1;
    uv_fileno((const uv_handle_t *)&arrival->tcp, &socket);
    return socket;
}

/* libuv cannot let go of a socket, so the next owner gets a copy. Returns it, or -1. */
static int release_socket(struct arrival *arrival)
{
    const int copy = fcntl(socket_of(arrival), F_DUPFD_CLOEXEC, 0);
    drop(arrival);
    return copy;
}

static void pass_to_game(struct arrival *arrival)
{
    const int socket = release_socket(arrival);
    if (socket >= 0) {
        struct peer *peer = tcp_transport_adopt(peers_of(arrival), arrival->tcp.loop, socket);
        if (!peer->closing) {
            peer->since = arrival->since; /* the time to say hello has been running */
            tcp_transport_feed(peer, &arrival->received);
        }
    }
}

/* Nothing has been written yet, so the kernel takes it whole. */
static void refuse(struct arrival *arrival, char *bytes, size_t length)
{
    const uv_buf_t refusal = uv_buf_init(bytes, (unsigned)length);
    uv_try_write((uv_stream_t *)&arrival->tcp, &refusal, 1);
    shutdown(socket_of(arrival), SHUT_WR);
    buffer_free(&arrival->received);
    enter_state(arrival, ARRIVAL_REFUSED);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void refuse_http(struct arrival *arrival, enum http_code status, const char *why)
{
    struct buffer response = {0};
    http_response_refusal(status, why, starts_with(arrival->received.bytes, "HEAD "), &response);
    refuse(arrival, response.bytes, response.length);
    buffer_free(&response);
}

/* A browser that tries https first falls back to http at this alert. */
static void refuse_tls(struct arrival *arrival)
{
    char handshake_failure[] = {0x15, 0x03, 0x01, 0x00, 0x02, 0x02, 0x28};
    refuse(arrival, handshake_failure, sizeof handshake_failure);
}

static void pass_to_web(struct arrival *arrival)
{
    struct buffer request = {0};
    if (!http_request_reduce(&arrival->received, &request)) {
        refuse_http(arrival, HTTP_NOT_FOUND, HTTP_NO_SUCH_PAGE);
        return;
    }
    link_tune_socket(&arrival->tcp);
    const int socket = release_socket(arrival);
    if (socket >= 0) {
        web_adopt(arrival->sniffer->web, socket, &request);
    }
    buffer_free(&request);
}

static void examine_http(struct arrival *arrival)
{
    const char *head = arrival->received.bytes;
    const char *line_end = strchr(head, '\n');
    const char *version = strstr(head, " HTTP/1.");
    const bool is_whole = strstr(head, "\r\n\r\n") != NULL;
    if (!starts_with(head, "GET ") && !starts_with(head, "HEAD ")) {
        refuse_http(arrival, HTTP_BAD_METHOD, "Only GET and HEAD are served.");
    } else if (line_end && (!version || version > line_end || line_end[-1] != '\r')) {
        refuse_http(arrival, HTTP_BAD_REQUEST, "That is not an HTTP/1 request line.");
    } else if (is_whole) {
        pass_to_web(arrival);
    } else if (strlen(head) < arrival->received.length) {
        refuse_http(arrival, HTTP_BAD_REQUEST, "The request holds a zero byte.");
    } else if (arrival->received.length == HTTP_HEAD_BYTES_MAX) {
        refuse_http(arrival, HTTP_TOO_LARGE, "The request is too large. Try clearing cookies.");
    }
}

/* HTTP starts with a word in capitals and a space, which no JSON does. */
static void examine_opening(struct arrival *arrival)
{
    const char *bytes = arrival->received.bytes;
    const size_t capitals = strspn(bytes, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const bool may_be_method = capitals > 0 && capitals <= METHOD_BYTES_MAX;
    if (bytes[0] == TLS_HANDSHAKE) {
        refuse_tls(arrival);
    } else if (may_be_method && bytes[capitals] == ' ') {
        enter_state(arrival, ARRIVAL_HTTP);
        examine_http(arrival);
    } else if (!may_be_method || capitals < arrival->received.length) {
        pass_to_game(arrival);
    }
}

static void on_alloc(uv_handle_t *handle, size_t suggested, uv_buf_t *space)
{
    (void)suggested;
    static char shared[CLIENT_LINE_MAX];
    const struct arrival *arrival = CONTAINER_OF(handle, struct arrival, tcp);
    const int left = HTTP_HEAD_BYTES_MAX - (int)arrival->received.length;
    *space = uv_buf_init(shared, (unsigned)min_int(left, (int)sizeof shared));
}

static void examine(struct arrival *arrival)
{
    peers_of(arrival)->turns.spent += READ_COST;
    if (arrival->ended) {
        drop(arrival);
    } else if (arrival->state == ARRIVAL_HTTP) {
        examine_http(arrival);
    } else if (arrival->state == ARRIVAL_UNKNOWN) {
        examine_opening(arrival);
    }
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *space)
{
    struct arrival *arrival = CONTAINER_OF(stream, struct arrival, tcp);
    struct turns *turns = &peers_of(arrival)->turns;
    if (count == 0) {
        return;
    }
    arrival->ended = count < 0;
    if (count > 0 && arrival->state != ARRIVAL_REFUSED) {
        buffer_append(&arrival->received, space->base, (size_t)count);
    }
    if (turns_have_budget(turns)) {
        examine(arrival);
    } else {
        uv_read_stop(stream);
        turns_join(turns, &arrival->turn);
    }
}

static void take_turn(struct turn *turn)
{
    struct arrival *arrival = CONTAINER_OF(turn, struct arrival, turn);
    uv_read_start((uv_stream_t *)&arrival->tcp, on_alloc, on_read);
    examine(arrival);
}

/* In a burst of connections, a player's first bytes may be waiting unread or unexamined. */
static bool has_begun_json(const struct arrival *arrival)
{
    if (arrival->received.length > 0) {
        return arrival->received.bytes[0] == '{';
    }
    char first = 0;
    return recv(socket_of(arrival), &first, 1, MSG_PEEK) == 1 && first == '{';
}

/* Each holds a descriptor. A player's is left to the limits on peers. */
static void make_space(struct sniffer *sniffer)
{
    const struct peers *peers = sniffer->web->peers;
    if (sniffer->arrivals.count <= peers->open_max - peers->open.count + sniffer->spare) {
        return;
    }
    struct arrival *oldest = LIST_FIRST(&sniffer->arrivals.head, struct arrival, in_arrivals);
    if (oldest->state == ARRIVAL_UNKNOWN && has_begun_json(oldest)) {
        pass_to_game(oldest);
    } else {
        drop(oldest);
    }
}

void sniffer_init(struct sniffer *sniffer, struct web *web, int32_t spare)
{
    *sniffer = (struct sniffer){.web = web, .spare = spare};
    counted_list_init(&sniffer->arrivals);
}

void sniffer_accept(struct sniffer *sniffer, uv_stream_t *listener)
{
    struct arrival *arrival = must_alloc(1, sizeof *arrival);
    arrival->sniffer = sniffer;
    arrival->turn.take = take_turn;
    enter_state(arrival, ARRIVAL_UNKNOWN);
    uv_tcp_init(listener->loop, &arrival->tcp);
    counted_list_append(&sniffer->arrivals, &arrival->in_arrivals);
    if (uv_accept(listener, (uv_stream_t *)&arrival->tcp) != 0 ||
        uv_read_start((uv_stream_t *)&arrival->tcp, on_alloc, on_read) != 0) {
        drop(arrival);
    }
    make_space(sniffer);
}

/* One that has said nothing is told nothing. A browser opens sockets ahead, and would take whatever
 * it found in one for the answer to its next request. */
void sniffer_sweep(struct sniffer *sniffer)
{
    static const int64_t allowed_ms[] = {
        [ARRIVAL_UNKNOWN] = HELLO_TIMEOUT_MS,
        [ARRIVAL_HTTP] = HTTP_HEAD_TIMEOUT_MS,
        [ARRIVAL_REFUSED] = LINGER_MS,
    };
    LIST_EACH (arrival, &sniffer->arrivals.head, struct arrival, in_arrivals) {
        if (peers_of(arrival)->clock->now - arrival->since <= allowed_ms[arrival->state]) {
            continue;
        }
        if (arrival->state == ARRIVAL_HTTP) {
            refuse_http(arrival, HTTP_TIMEOUT, "The request did not arrive in time.");
        } else {
            drop(arrival);
        }
    }
}

void sniffer_close(struct sniffer *sniffer)
{
    LIST_EACH (arrival, &sniffer->arrivals.head, struct arrival, in_arrivals) {
        drop(arrival);
    }
}
