#include "client/net/channel.h"

#include <stdlib.h>

#include "client/net/lookup.h"
#include "common/limits.h"
#include "common/os/guest_link.h"
#include "common/os/link.h"

enum stage {
    STAGE_LOOKING_UP,
    STAGE_CONNECTING,
    STAGE_SECURING,
    STAGE_OPEN,
    STAGE_IDLE, /* neither the look-up nor the link is in use */
};

struct channel {
    const struct channel_hooks *hooks;
    void *context;
    enum stage stage;
    bool closed; /* by its owner */
    bool secure;
    int error; /* of the last attempt */
    const char *tls_trouble;
    int32_t spare_port; /* still to be tried */
    struct addrinfo *addresses;
    const struct addrinfo *untried;
    struct lookup *lookup;
    uv_connect_t attempt;
    uv_timer_t timer;
    struct link link;
};

static void on_timer_closed(uv_handle_t *timer)
{
    struct channel *channel = CONTAINER_OF(timer, struct channel, timer);
    uv_freeaddrinfo(channel->addresses);
    free(channel);
}

static void try_next_address(struct channel *channel);

static void abandon_attempt(struct channel *channel, int error)
{
    if (channel->stage == STAGE_SECURING) {
        channel->tls_trouble = error == UV_EPROTO ? channel->link.tls_trouble : uv_strerror(error);
        error = UV_EPROTO;
    }
    channel->error = error;
    uv_timer_stop(&channel->timer);
    link_close(&channel->link);
}

static void on_timer(uv_timer_t *timer)
{
    struct channel *channel = CONTAINER_OF(timer, struct channel, timer);
    if (channel->stage == STAGE_IDLE) {
        try_next_address(channel);
    } else {
        abandon_attempt(channel, UV_ETIMEDOUT);
    }
}

static void on_line(struct link *link, const char *line, size_t length)
{
    struct channel *channel = CONTAINER_OF(link, struct channel, link);
    if (length > 0) {
        channel->hooks->line(channel->context, line, length);
    }
}

static void on_ended(struct link *link, int status)
{
    struct channel *channel = CONTAINER_OF(link, struct channel, link);
    if (channel->stage == STAGE_SECURING) {
        abandon_attempt(channel, status);
        return;
    }
    link_close(link);
    channel->hooks->ended(channel->context, status, link->tls_trouble);
}

static void become_open(struct channel *channel, const char *key)
{
    uv_timer_stop(&channel->timer);
    channel->stage = STAGE_OPEN;
    channel->hooks->opened(channel->context, key);
}

static void on_secured(struct link *link)
{
    struct channel *channel = CONTAINER_OF(link, struct channel, link);
    X509 *certificate = SSL_get0_peer_certificate(link->tls);
    if (certificate && tls_is_for_game(link->tls)) {
        become_open(channel, tls_fingerprint(X509_get0_pubkey(certificate)).text);
    } else {
        link->tls_trouble = "it is a web server";
        abandon_attempt(channel, UV_EPROTO);
    }
}

static void on_link_closed(struct link *link)
{
    struct channel *channel = CONTAINER_OF(link, struct channel, link);
    const bool was_open = channel->stage == STAGE_OPEN;
    channel->stage = STAGE_IDLE;
    if (channel->closed || !was_open) {
        try_next_address(channel);
    }
}

static void begin_attempt(struct channel *channel)
{
    static const struct link_hooks hooks = {
        .line = on_line, .secured = on_secured, .ended = on_ended, .closed = on_link_closed};
    channel->stage = STAGE_CONNECTING;
    link_init(&channel->link, channel->timer.loop, &hooks, SERVER_LINE_MAX);
}

static void on_connected(uv_connect_t *attempt, int status)
{
    struct channel *channel = CONTAINER_OF(attempt, struct channel, attempt);
    if (channel->link.state == LINK_CLOSING) {
        return;
    }
    if (status < 0) {
        abandon_attempt(channel, status);
        return;
    }
    link_start(&channel->link);
    if (channel->secure) {
        channel->stage = STAGE_SECURING;
        uv_timer_start(&channel->timer, on_timer, CHANNEL_HANDSHAKE_MS, 0);
        link_secure(&channel->link);
    } else {
        become_open(channel, "");
    }
}

static void turn_to_spare_port(struct channel *channel)
{
    for (struct addrinfo *each = channel->addresses; each; each = each->ai_next) {
        /* The port is at the same place in both families. */
        ((struct sockaddr_in *)(void *)each->ai_addr)->sin_port =
            htons((uint16_t)channel->spare_port);
    }
    channel->untried = channel->addresses;
    channel->spare_port = 0;
}

/* Takes an idle channel to its next step: another attempt, failure, or its end. */
static void try_next_address(struct channel *channel)
{
    if (channel->closed) {
        uv_close((uv_handle_t *)&channel->timer, on_timer_closed);
        return;
    }
    if (!channel->untried && channel->spare_port) {
        turn_to_spare_port(channel);
    }
    if (!channel->untried) {
        channel->hooks->ended(channel->context, channel->error, channel->tls_trouble);
        return;
    }
    const struct sockaddr *address = channel->untried->ai_addr;
    channel->untried = channel->untried->ai_next;
    begin_attempt(channel);
    uv_timer_start(&channel->timer, on_timer, CHANNEL_CONNECT_MS, 0);
    const int status = uv_tcp_connect(&channel->attempt, &channel->link.tcp, address, on_connected);
    if (status < 0) {
        abandon_attempt(channel, status);
    }
}

static void on_looked_up(void *context, int status, struct addrinfo *addresses)
{
    struct channel *channel = context;
    channel->stage = STAGE_IDLE;
    channel->error = status;
    channel->addresses = addresses;
    channel->untried = addresses;
    try_next_address(channel);
}

static struct channel *create(uv_loop_t *loop, const struct channel_hooks *hooks, void *context)
{
    struct channel *channel = must_alloc(1, sizeof *channel);
    channel->hooks = hooks;
    channel->context = context;
    uv_timer_init(loop, &channel->timer);
    return channel;
}

struct channel *channel_open(uv_loop_t *loop, const struct address *address, bool secure,
                             const struct channel_hooks *hooks, void *context)
{
    struct channel *channel = create(loop, hooks, context);
    channel->secure = secure;
    channel->spare_port = address->spare_port;
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST};
    uv_getaddrinfo_t numeric;
    /* A numeric address needs no thread, and is read here and now. */
    if (uv_getaddrinfo(loop, &numeric, NULL, address->host, FORMAT("%d", address->port), &hints) ==
        0) {
        channel->addresses = numeric.addrinfo;
        channel->untried = channel->addresses;
        channel->stage = STAGE_IDLE;
        uv_timer_start(&channel->timer, on_timer, 0, 0);
    } else {
        channel->lookup = lookup_start(loop, address, on_looked_up, channel);
    }
    return channel;
}

static void ask_gateway(uv_timer_t *timer)
{
    struct channel *channel = CONTAINER_OF(timer, struct channel, timer);
    const int socket = guest_link_open();
    begin_attempt(channel);
    on_connected(&channel->attempt, socket < 0 ? socket : uv_tcp_open(&channel->link.tcp, socket));
}

struct channel *channel_open_as_guest(uv_loop_t *loop, const struct channel_hooks *hooks,
                                      void *context)
{
    struct channel *channel = create(loop, hooks, context);
    channel->stage = STAGE_IDLE;
    uv_timer_start(&channel->timer, ask_gateway, 0, 0);
    return channel;
}

void channel_send(struct channel *channel, const struct request *request)
{
    request_encode(request, &channel->link.output);
    link_flush(&channel->link);
}

void channel_close(struct channel *channel)
{
    channel->closed = true;
    switch (channel->stage) {
    case STAGE_LOOKING_UP:
        lookup_abandon(channel->lookup);
        try_next_address(channel);
        break;
    case STAGE_CONNECTING:
    case STAGE_SECURING:
        link_close(&channel->link);
        break;
    case STAGE_OPEN:
        link_finish(&channel->link);
        uv_timer_start(&channel->timer, on_timer, CHANNEL_LINGER_MS, 0);
        break;
    case STAGE_IDLE:
        try_next_address(channel);
        break;
    }
}
