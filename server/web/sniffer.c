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

enum newcomer_state {
    ARRIVAL_UNKNOWN,
    ARRIVAL_HANDSHAKE,
    ARRIVAL_HTTP,
    ARRIVAL_ANSWERED, /* closing at once could reset the connection and lose the answer */
};

struct newcomer {
    struct link link;
    struct sniffer *sniffer;
    struct list in_newcomers;
    enum newcomer_state state;
    int64_t since;    /* when it entered that state */
    uint64_t network; /* see network.h */
    SSL *handshake; /* each step of it waits for a turn, so the link gets it only when it is done */
    struct turn turn;
    bool has_turn;
};

static struct buffer *input_of(struct newcomer *newcomer)
{
    return &newcomer->link.framing.input;
}

static void enter_state(struct newcomer *newcomer, enum newcomer_state state)
{
    newcomer->state = state;
    newcomer->since = newcomer->sniffer->peers->clock->now;
}

/* For one whose link is closing or about to. */
static void forget(struct newcomer *newcomer)
{
    turns_leave(&newcomer->turn);
    counted_list_remove(&newcomer->sniffer->newcomers, &newcomer->in_newcomers);
}

static void drop(struct newcomer *newcomer)
{
    forget(newcomer);
    link_close(&newcomer->link);
}

static void pass_to_game(struct newcomer *newcomer)
{
    forget(newcomer);
    tcp_transport_take_over(newcomer->sniffer->peers, &newcomer->link, newcomer->since);
}

/* Sends what is in the link's output, and hangs up. */
static void answer(struct newcomer *newcomer)
{
    turns_leave(&newcomer->turn);
    buffer_free(input_of(newcomer));
    enter_state(newcomer, ARRIVAL_ANSWERED);
    link_finish(&newcomer->link);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void refuse_http(struct newcomer *newcomer, enum http_code status, const char *why)
{
    http_response_refusal(status, why, starts_with(input_of(newcomer)->bytes, "HEAD "),
                          &newcomer->link.output);
    answer(newcomer);
}

static void serve_http(struct newcomer *newcomer)
{
    struct web *web = newcomer->sniffer->web;
    struct link *link = &newcomer->link;
    struct visitor visitor;
    if (site_answer(&web->site, input_of(newcomer)->bytes, link_far_end(link).host,
                    link->tls != NULL, &visitor, &link->output)) {
        forget(newcomer);
        web_adopt(web, link, &visitor);
    } else {
        answer(newcomer);
    }
}

static void examine_http(struct newcomer *newcomer)
{
    const struct buffer *input = input_of(newcomer);
    const char *head = input->bytes;
    const char *line_end = strchr(head, '\n');
    const char *version = strstr(head, " HTTP/1.");
    const char *blank = strstr(head, "\r\n\r\n");
    if (!starts_with(head, "GET ") && !starts_with(head, "HEAD ")) {
        refuse_http(newcomer, HTTP_BAD_METHOD, "Only GET and HEAD are served.");
    } else if (line_end && (!version || version > line_end || line_end[-1] != '\r')) {
        refuse_http(newcomer, HTTP_BAD_REQUEST, "That is not an HTTP/1 request line.");
    } else if (input->length >= HTTP_HEAD_BYTES_MAX) {
        refuse_http(newcomer, HTTP_TOO_LARGE, "The request is too large. Try clearing cookies.");
    } else if (blank) {
        serve_http(newcomer);
    } else if (strlen(head) < input->length) {
        refuse_http(newcomer, HTTP_BAD_REQUEST, "The request holds a zero byte.");
    }
}

/* HTTP starts with a word in capitals and a space, which no JSON does. */
static void examine_opening(struct newcomer *newcomer)
{
    const struct buffer *input = input_of(newcomer);
    const size_t capitals = strspn(input->bytes, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const bool may_be_method =
        newcomer->sniffer->web && capitals > 0 && capitals <= METHOD_BYTES_MAX;
    if (may_be_method && input->bytes[capitals] == ' ') {
        enter_state(newcomer, ARRIVAL_HTTP);
    } else if (input->bytes[0] == TLS_FIRST_BYTE && !newcomer->link.tls) {
        const struct sniffer *sniffer = newcomer->sniffer;
        newcomer->handshake = server_key_accept(
            sniffer->key, sniffer->expects_https &&
                              sniffer->expects_https(sniffer, link_far_end(&newcomer->link).host));
        enter_state(newcomer, ARRIVAL_HANDSHAKE);
    } else if (!may_be_method || capitals < input->length) {
        pass_to_game(newcomer);
    }
}

static void log_handshake(const struct newcomer *newcomer, const char *trouble)
{
    log_note(newcomer->sniffer->log, "a TLS handshake from %s failed: %s",
             link_far_end(&newcomer->link).host, trouble);
}

static void shake_hands(struct newcomer *newcomer)
{
    struct link *link = &newcomer->link;
    struct buffer sealed = *input_of(newcomer);
    *input_of(newcomer) = (struct buffer){0};
    const uint64_t start = uv_hrtime();
    const enum tls_status status = tls_receive(newcomer->handshake, sealed.bytes, sealed.length,
                                               input_of(newcomer), &link->output);
    buffer_free(&sealed);
    newcomer->sniffer->handshake_ns += uv_hrtime() - start;
    newcomer->sniffer->peers->turns.spent += link->output.length > 0 ? HANDSHAKE_WORK : 0;
    if (status == TLS_BROKEN) {
        const char *trouble = tls_trouble();
        const bool wants_https = strcmp(trouble, "callback failed") == 0;
        log_handshake(newcomer,
                      wants_https ? "it is for https, and there is no --tls-cert" : trouble);
        answer(newcomer);
        return;
    }
    link_flush(link);
    if (SSL_is_init_finished(newcomer->handshake)) {
        link->tls = newcomer->handshake;
        newcomer->handshake = NULL;
        enter_state(newcomer, ARRIVAL_UNKNOWN);
    }
}

/* One read can take it through several states. */
static void examine(struct newcomer *newcomer)
{
    static void (*const steps[])(struct newcomer *) = {
        [ARRIVAL_UNKNOWN] = examine_opening,
        [ARRIVAL_HANDSHAKE] = shake_hands,
        [ARRIVAL_HTTP] = examine_http,
    };
    newcomer->sniffer->peers->turns.spent += READ_WORK;
    enum newcomer_state before = ARRIVAL_ANSWERED;
    while (newcomer->state != before && input_of(newcomer)->length > 0) {
        before = newcomer->state;
        steps[before](newcomer);
    }
}

static void on_bytes(struct link *link)
{
    struct newcomer *newcomer = CONTAINER_OF(link, struct newcomer, link);
    struct turns *turns = &newcomer->sniffer->peers->turns;
    if (newcomer->has_turn || turns_have_budget(turns)) {
        examine(newcomer);
    } else {
        link_pause(link);
        turns_join(turns, &newcomer->turn);
    }
}

static void take_turn(struct turn *turn)
{
    struct newcomer *newcomer = CONTAINER_OF(turn, struct newcomer, turn);
    newcomer->has_turn = true;
    link_resume(&newcomer->link);
    newcomer->has_turn = false;
}

static void on_ended(struct link *link, int status)
{
    (void)status;
    drop(CONTAINER_OF(link, struct newcomer, link));
}

static void on_closed(struct link *link)
{
    struct newcomer *newcomer = CONTAINER_OF(link, struct newcomer, link);
    forget(newcomer);
    SSL_free(newcomer->handshake);
    free(newcomer);
}

/* In a burst of connections, a player's first bytes may be waiting unread or unexamined. */
static bool has_begun_json(struct newcomer *newcomer)
{
    if (input_of(newcomer)->length > 0) {
        return input_of(newcomer)->bytes[0] == '{';
    }
    char first = 0;
    uv_os_fd_t socket = -1;
    uv_fileno((uv_handle_t *)&newcomer->link.tcp, &socket);
    return recv(socket, &first, 1, MSG_PEEK) == 1 && first == '{';
}

/* The oldest of its network, if that has more than its share; else the oldest of all, if there are
 * too many; else NULL. */
static struct newcomer *find_excess(struct sniffer *sniffer, uint64_t network)
{
    struct newcomer *oldest = NULL;
    int count = 0;
    if (network && sniffer->newcomers.count > ARRIVALS_PER_ADDRESS) {
        LIST_EACH (newcomer, &sniffer->newcomers.head, struct newcomer, in_newcomers) {
            oldest = !oldest && newcomer->network == network ? newcomer : oldest;
            count += newcomer->network == network;
        }
    }
    if (count > ARRIVALS_PER_ADDRESS) {
        return oldest;
    }
    const int free_places = sniffer->peers->open_max - sniffer->peers->open.count;
    return sniffer->newcomers.count > free_places + sniffer->spare
               ? LIST_FIRST(&sniffer->newcomers.head, struct newcomer, in_newcomers)
               : NULL;
}

/* Each holds a descriptor. A player's is left to the limits on peers. */
static void make_space(struct sniffer *sniffer, uint64_t network)
{
    struct newcomer *excess = find_excess(sniffer, network);
    if (excess && excess->state == ARRIVAL_UNKNOWN && has_begun_json(excess)) {
        pass_to_game(excess);
    } else if (excess) {
        drop(excess);
    }
}

void sniffer_init(struct sniffer *sniffer)
{
    counted_list_init(&sniffer->newcomers);
}

void sniffer_accept(struct sniffer *sniffer, uv_stream_t *listener)
{
    static const struct link_hooks hooks = {
        .bytes = on_bytes, .ended = on_ended, .closed = on_closed};
    struct newcomer *newcomer = must_alloc(1, sizeof *newcomer);
    newcomer->sniffer = sniffer;
    newcomer->turn.take = take_turn;
    enter_state(newcomer, ARRIVAL_UNKNOWN);
    link_init(&newcomer->link, listener->loop, &hooks, CLIENT_LINE_MAX);
    if (uv_accept(listener, (uv_stream_t *)&newcomer->link.tcp) != 0) {
        drop(newcomer);
        return;
    }
    const struct address address = link_far_end(&newcomer->link);
    if (!sniffer->web || !visitor_is_from_proxy(&sniffer->web->site.terms, address.host)) {
        newcomer->network = network_of(address.host, sniffer->peers->faces_internet);
    }
    counted_list_append(&sniffer->newcomers, &newcomer->in_newcomers);
    link_start(&newcomer->link);
    make_space(sniffer, newcomer->network);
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
    LIST_EACH (newcomer, &sniffer->newcomers.head, struct newcomer, in_newcomers) {
        const int64_t allowed =
            newcomer->link.writing ? HTTP_ANSWER_TIMEOUT_MS : allowed_ms[newcomer->state];
        if (sniffer->peers->clock->now - newcomer->since <= allowed) {
            continue;
        }
        if (newcomer->state == ARRIVAL_HTTP) {
            refuse_http(newcomer, HTTP_TIMEOUT, "The request did not arrive in time.");
            continue;
        }
        if (newcomer->state == ARRIVAL_HANDSHAKE) {
            log_handshake(newcomer, "it stalled");
        }
        drop(newcomer);
    }
    if (sniffer->web) {
        web_sweep(sniffer->web);
    }
}

void sniffer_close(struct sniffer *sniffer)
{
    LIST_EACH (newcomer, &sniffer->newcomers.head, struct newcomer, in_newcomers) {
        drop(newcomer);
    }
}
