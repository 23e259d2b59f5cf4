#include "server/web/sniffer.h"

#include <stdlib.h>
#include <string.h>

#include "server/net/network.h"
#include "server/net/tcp_transport.h"
#include "server/support/limits.h"
#include "server/web/http_response.h"

enum {
    METHOD_BYTES_MAX = 16,
    READ_WORK = 80,       /* enough for passing the connection on, or serving a file */
    HANDSHAKE_WORK = 480, /* for the step that proves the key */
};

enum arrival_state {
    ARRIVAL_UNKNOWN,
    ARRIVAL_HANDSHAKE,
    ARRIVAL_HTTP,
    ARRIVAL_ANSWERED, /* closing at once could reset the connection and lose the answer */
};

struct arrival {
    struct link link;
    struct sniffer *sniffer;
    struct list in_arrivals;
    enum arrival_state state;
    int64_t since;    /* when it entered that state */
    uint64_t network; /* see network.h */
    SSL *handshake; /* each step of it waits for a turn, so the link gets it only when it is done */
    struct turn turn;
    bool has_turn;
};

static struct buffer *input_of(struct arrival *arrival)
{
    return &arrival->link.framing.input;
}

static void enter_state(struct arrival *arrival, enum arrival_state state)
{
    arrival->state = state;
    arrival->since = arrival->sniffer->peers->clock->now;
}

/* For one whose link is closing or about to. */
static void forget(struct arrival *arrival)
{
    turns_leave(&arrival->turn);
    counted_list_remove(&arrival->sniffer->arrivals, &arrival->in_arrivals);
}

static void drop(struct arrival *arrival)
{
    forget(arrival);
    link_close(&arrival->link);
}

static void pass_to_game(struct arrival *arrival)
{
    forget(arrival);
    tcp_transport_take_over(arrival->sniffer->peers, &arrival->link, arrival->since);
}

/* Sends what is in the link's output, and hangs up. */
static void answer(struct arrival *arrival)
{
    turns_leave(&arrival->turn);
    buffer_free(input_of(arrival));
    enter_state(arrival, ARRIVAL_ANSWERED);
    link_finish(&arrival->link);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void refuse_http(struct arrival *arrival, enum http_code status, const char *why)
{
    http_response_refusal(status, why, starts_with(input_of(arrival)->bytes, "HEAD "),
                          &arrival->link.output);
    answer(arrival);
}

static void serve_http(struct arrival *arrival)
{
    struct web *web = arrival->sniffer->web;
    struct link *link = &arrival->link;
    struct visitor visitor;
    if (site_answer(&web->site, input_of(arrival)->bytes, link_far_end(link).host,
                    link->tls != NULL, &visitor, &link->output)) {
        forget(arrival);
        web_adopt(web, link, visitor.host);
    } else {
        answer(arrival);
    }
}

static void examine_http(struct arrival *arrival)
{
    const struct buffer *input = input_of(arrival);
    const char *head = input->bytes;
    const char *line_end = strchr(head, '\n');
    const char *version = strstr(head, " HTTP/1.");
    const char *blank = strstr(head, "\r\n\r\n");
    if (!starts_with(head, "GET ") && !starts_with(head, "HEAD ")) {
        refuse_http(arrival, HTTP_BAD_METHOD, "Only GET and HEAD are served.");
    } else if (line_end && (!version || version > line_end || line_end[-1] != '\r')) {
        refuse_http(arrival, HTTP_BAD_REQUEST, "That is not an HTTP/1 request line.");
    } else if (input->length >= HTTP_HEAD_BYTES_MAX) {
        refuse_http(arrival, HTTP_TOO_LARGE, "The request is too large. Try clearing cookies.");
    } else if (blank) {
        serve_http(arrival);
    } else if (strlen(head) < input->length) {
        refuse_http(arrival, HTTP_BAD_REQUEST, "The request holds a zero byte.");
    }
}

/* HTTP starts with a word in capitals and a space, which no JSON does. */
static void examine_opening(struct arrival *arrival)
{
    const struct buffer *input = input_of(arrival);
    const size_t capitals = strspn(input->bytes, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const bool may_be_method =
        arrival->sniffer->web && capitals > 0 && capitals <= METHOD_BYTES_MAX;
    if (may_be_method && input->bytes[capitals] == ' ') {
        enter_state(arrival, ARRIVAL_HTTP);
    } else if (input->bytes[0] == TLS_FIRST_BYTE && !arrival->link.tls) {
        arrival->handshake = tls_accept(arrival->sniffer->key->context);
        enter_state(arrival, ARRIVAL_HANDSHAKE);
    } else if (!may_be_method || capitals < input->length) {
        pass_to_game(arrival);
    }
}

static void log_handshake(const struct arrival *arrival, const char *trouble)
{
    log_note(arrival->sniffer->log, "a TLS handshake from %s failed: %s",
             link_far_end(&arrival->link).host, trouble);
}

static void shake_hands(struct arrival *arrival)
{
    struct link *link = &arrival->link;
    struct buffer sealed = *input_of(arrival);
    *input_of(arrival) = (struct buffer){0};
    const uint64_t start = uv_hrtime();
    const enum tls_status status = tls_receive(arrival->handshake, sealed.bytes, sealed.length,
                                               input_of(arrival), &link->output);
    buffer_free(&sealed);
    arrival->sniffer->handshake_ns += uv_hrtime() - start;
    arrival->sniffer->peers->turns.spent += link->output.length > 0 ? HANDSHAKE_WORK : 0;
    if (status == TLS_BROKEN) {
        const char *trouble = tls_trouble();
        const bool wants_https = strcmp(trouble, "callback failed") == 0;
        log_handshake(arrival,
                      wants_https ? "it is for https, and there is no --tls-cert" : trouble);
        answer(arrival);
        return;
    }
    link_flush(link);
    if (SSL_is_init_finished(arrival->handshake)) {
        link->tls = arrival->handshake;
        arrival->handshake = NULL;
        enter_state(arrival, ARRIVAL_UNKNOWN);
    }
}

/* One read can take it through several states. */
static void examine(struct arrival *arrival)
{
    static void (*const steps[])(struct arrival *) = {
        [ARRIVAL_UNKNOWN] = examine_opening,
        [ARRIVAL_HANDSHAKE] = shake_hands,
        [ARRIVAL_HTTP] = examine_http,
    };
    arrival->sniffer->peers->turns.spent += READ_WORK;
    enum arrival_state before = ARRIVAL_ANSWERED;
    while (arrival->state != before && input_of(arrival)->length > 0) {
        before = arrival->state;
        steps[before](arrival);
    }
}

static void on_bytes(struct link *link)
{
    struct arrival *arrival = CONTAINER_OF(link, struct arrival, link);
    struct turns *turns = &arrival->sniffer->peers->turns;
    if (arrival->has_turn || turns_have_budget(turns)) {
        examine(arrival);
    } else {
        link_pause(link);
        turns_join(turns, &arrival->turn);
    }
}

static void take_turn(struct turn *turn)
{
    struct arrival *arrival = CONTAINER_OF(turn, struct arrival, turn);
    arrival->has_turn = true;
    link_resume(&arrival->link);
    arrival->has_turn = false;
}

static void on_ended(struct link *link, int status)
{
    (void)status;
    drop(CONTAINER_OF(link, struct arrival, link));
}

static void on_closed(struct link *link)
{
    struct arrival *arrival = CONTAINER_OF(link, struct arrival, link);
    forget(arrival);
    SSL_free(arrival->handshake);
    free(arrival);
}

/* In a burst of connections, a player's first bytes may be waiting unread or unexamined. */
static bool has_begun_json(struct arrival *arrival)
{
    if (input_of(arrival)->length > 0) {
        return input_of(arrival)->bytes[0] == '{';
    }
    char first = 0;
    uv_os_fd_t socket = -1;
    uv_fileno((uv_handle_t *)&arrival->link.tcp, &socket);
    return recv(socket, &first, 1, MSG_PEEK) == 1 && first == '{';
}

/* The oldest of its network, if that has more than its share; else the oldest of all, if there are
 * too many; else NULL. */
static struct arrival *find_excess(struct sniffer *sniffer, uint64_t network)
{
    struct arrival *oldest = NULL;
    int count = 0;
    if (network && sniffer->arrivals.count > ARRIVALS_PER_ADDRESS) {
        LIST_EACH (arrival, &sniffer->arrivals.head, struct arrival, in_arrivals) {
            oldest = !oldest && arrival->network == network ? arrival : oldest;
            count += arrival->network == network;
        }
    }
    if (count > ARRIVALS_PER_ADDRESS) {
        return oldest;
    }
    const int free_places = sniffer->peers->open_max - sniffer->peers->open.count;
    return sniffer->arrivals.count > free_places + sniffer->spare
               ? LIST_FIRST(&sniffer->arrivals.head, struct arrival, in_arrivals)
               : NULL;
}

/* Each holds a descriptor. A player's is left to the limits on peers. */
static void make_space(struct sniffer *sniffer, uint64_t network)
{
    struct arrival *excess = find_excess(sniffer, network);
    if (excess && excess->state == ARRIVAL_UNKNOWN && has_begun_json(excess)) {
        pass_to_game(excess);
    } else if (excess) {
        drop(excess);
    }
}

void sniffer_init(struct sniffer *sniffer)
{
    counted_list_init(&sniffer->arrivals);
}

void sniffer_accept(struct sniffer *sniffer, uv_stream_t *listener)
{
    static const struct link_hooks hooks = {
        .bytes = on_bytes, .ended = on_ended, .closed = on_closed};
    struct arrival *arrival = must_alloc(1, sizeof *arrival);
    arrival->sniffer = sniffer;
    arrival->turn.take = take_turn;
    enter_state(arrival, ARRIVAL_UNKNOWN);
    link_init(&arrival->link, listener->loop, &hooks, CLIENT_LINE_MAX);
    if (uv_accept(listener, (uv_stream_t *)&arrival->link.tcp) != 0) {
        drop(arrival);
        return;
    }
    const struct address address = link_far_end(&arrival->link);
    if (!sniffer->web || !visitor_is_from_proxy(&sniffer->web->site.terms, address.host)) {
        arrival->network = network_of(address.host, sniffer->peers->faces_internet);
    }
    counted_list_append(&sniffer->arrivals, &arrival->in_arrivals);
    link_start(&arrival->link);
    make_space(sniffer, arrival->network);
}

/* One that has said nothing is told nothing. A browser opens sockets ahead, and would take whatever
 * it found in one for the answer to its next request. */
void sniffer_sweep(struct sniffer *sniffer)
{
    static const int64_t allowed_ms[] = {
        [ARRIVAL_UNKNOWN] = HELLO_TIMEOUT_MS,
        [ARRIVAL_HANDSHAKE] = TLS_HANDSHAKE_TIMEOUT_MS,
        [ARRIVAL_HTTP] = HTTP_HEAD_TIMEOUT_MS,
        [ARRIVAL_ANSWERED] = LINGER_MS,
    };
    LIST_EACH (arrival, &sniffer->arrivals.head, struct arrival, in_arrivals) {
        const int64_t allowed =
            arrival->link.writing ? HTTP_ANSWER_TIMEOUT_MS : allowed_ms[arrival->state];
        if (sniffer->peers->clock->now - arrival->since <= allowed) {
            continue;
        }
        if (arrival->state == ARRIVAL_HTTP) {
            refuse_http(arrival, HTTP_TIMEOUT, "The request did not arrive in time.");
            continue;
        }
        if (arrival->state == ARRIVAL_HANDSHAKE) {
            log_handshake(arrival, "it stalled");
        }
        drop(arrival);
    }
    if (sniffer->web) {
        web_sweep(sniffer->web);
    }
}

void sniffer_close(struct sniffer *sniffer)
{
    LIST_EACH (arrival, &sniffer->arrivals.head, struct arrival, in_arrivals) {
        drop(arrival);
    }
}
