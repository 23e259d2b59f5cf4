#include "server/net/tcp_transport.h"

#include <stdlib.h>

#include "server/support/limits.h"

struct tcp_peer {
    struct peer peer; /* first, so that a peer's address is its tcp_peer's */
    struct link link;
};

static struct link *link_of(struct peer *peer)
{
    return &((struct tcp_peer *)peer)->link;
}

static struct peer *peer_of(struct link *link)
{
    return &CONTAINER_OF(link, struct tcp_peer, link)->peer;
}

static void flush(struct peer *peer)
{
    link_flush(link_of(peer));
}

static size_t backlog(const struct peer *peer)
{
    return link_backlog(&((const struct tcp_peer *)peer)->link);
}

static void pause_reading(struct peer *peer)
{
    link_pause(link_of(peer));
}

static void resume_reading(struct peer *peer)
{
    link_resume(link_of(peer));
}

static void finish(struct peer *peer)
{
    link_finish(link_of(peer));
}

static void close_now(struct peer *peer)
{
    link_close(link_of(peer));
}

static void on_line(struct link *link, const char *line, size_t length)
{
    peer_take_line(peer_of(link), line, length);
}

static void on_ended(struct link *link, int status)
{
    if (status == UV_E2BIG) {
        peer_take_overlong_line(peer_of(link));
    } else {
        peer_take_end_in_turn(peer_of(link),
                              status == UV_EOF ? "the connection closed" : uv_strerror(status));
    }
}

static void on_closed(struct link *link)
{
    struct peer *peer = peer_of(link);
    if (peer->peers) {
        peer_release(peer);
    }
    free(peer);
}

static struct link *create(uv_loop_t *loop)
{
    static const struct link_hooks hooks = {
        .line = on_line, .ended = on_ended, .closed = on_closed};
    struct tcp_peer *tcp_peer = must_alloc(1, sizeof *tcp_peer);
    link_init(&tcp_peer->link, loop, &hooks, CLIENT_LINE_MAX);
    return &tcp_peer->link;
}

/* `host` is NULL for the socket's own remote address. */
static void start(struct link *link, struct peers *peers, const char *host)
{
    static const struct transport transport = {
        .flush = flush,
        .backlog = backlog,
        .pause = pause_reading,
        .resume = resume_reading,
        .finish = finish,
        .close = close_now,
    };
    const struct address address = link_far_end(link);
    int size = KERNEL_SEND_BUFFER;
    uv_send_buffer_size((uv_handle_t *)&link->tcp, &size);
    link_start(link);
    peer_of(link)->in_clear = !host && !link->tls && !address_is_loopback(&address);
    peer_open(peer_of(link), peers, &transport, &link->output, host ? host : address.host);
}

void tcp_transport_accept(struct peers *peers, uv_stream_t *listener)
{
    struct link *link = create(listener->loop);
    if (uv_accept(listener, (uv_stream_t *)&link->tcp) == 0) {
        start(link, peers, NULL);
    } else {
        link_close(link);
    }
}

struct peer *tcp_transport_adopt(struct peers *peers, uv_loop_t *loop, int socket, const char *host)
{
    struct link *link = create(loop);
    uv_tcp_open(&link->tcp, socket);
    start(link, peers, host);
    return peer_of(link);
}

void tcp_transport_take_over(struct peers *peers, struct link *from, int64_t since)
{
    struct link *link = create(from->tcp.loop);
    if (!link_take_over(link, from)) {
        link_close(link);
        return;
    }
    start(link, peers, NULL);
    if (!peer_of(link)->closing) {
        peer_of(link)->since = since;
        link_resume(link);
    }
}
