#include "server/web/bridge.h"

#include <poll.h>
#include <stdlib.h>

#include "server/support/limits.h"

struct bank {
    struct link link;
    struct bank *other;
    struct bridge *bridge;
};

struct bridge {
    struct list in_bridges;
    struct bank banks[2];
    int open_banks;
    int64_t whole_at; /* when neither end was last seen to have ended */
};

static struct link *other_link(struct link *link)
{
    return &CONTAINER_OF(link, struct bank, link)->other->link;
}

static void on_bytes(struct link *link)
{
    struct link *other = other_link(link);
    if (other->state < LINK_FINISHING) {
        buffer_append(&other->output, link->framing.input.bytes, link->framing.input.length);
        link_flush(other);
    }
    buffer_free(&link->framing.input);
    if (other->writing) {
        link_pause(link);
    }
}

static void on_drained(struct link *link)
{
    if (!link->writing) {
        link_resume(other_link(link));
    }
}

static void on_ended(struct link *link, int status)
{
    (void)status;
    link_finish(other_link(link));
    link_close(link);
}

static void on_closed(struct link *link)
{
    struct bridge *bridge = CONTAINER_OF(link, struct bank, link)->bridge;
    if (--bridge->open_banks == 0) {
        list_remove(&bridge->in_bridges);
        free(bridge);
    }
}

static void close_bridge(struct bridge *bridge)
{
    link_close(&bridge->banks[0].link);
    link_close(&bridge->banks[1].link);
}

int bridge_open(struct list *bridges, struct link *secure)
{
    static const struct link_hooks hooks = {
        .bytes = on_bytes, .ended = on_ended, .drained = on_drained, .closed = on_closed};
    struct bridge *bridge = must_alloc(1, sizeof *bridge);
    list_append(bridges, &bridge->in_bridges);
    for (struct bank *bank = bridge->banks; bank < bridge->banks + 2; bank++) {
        link_init(&bank->link, secure->tcp.loop, &hooks, OUTPUT_SOFT_LIMIT);
        bank->other = &bridge->banks[bank == bridge->banks];
        bank->bridge = bridge;
        bridge->open_banks++;
    }
    int ends[2];
    if (!link_take_over(&bridge->banks[0].link, secure) ||
        uv_socketpair(SOCK_STREAM, 0, ends, 0, UV_NONBLOCK_PIPE) != 0) {
        close_bridge(bridge);
        return -1;
    }
    uv_tcp_open(&bridge->banks[1].link.tcp, ends[0]);
    uv_send_buffer_size((uv_handle_t *)&bridge->banks[0].link.tcp, &(int){KERNEL_SEND_BUFFER});
    link_start(&bridge->banks[0].link);
    link_start(&bridge->banks[1].link);
    return ends[1];
}

void bridges_sweep(struct list *bridges, int64_t now)
{
    LIST_EACH (bridge, bridges, struct bridge, in_bridges) {
        const struct link *plain = &bridge->banks[1].link;
        uv_os_fd_t socket = -1;
        uv_fileno((const uv_handle_t *)&plain->tcp, &socket);
        /* A paused end would not notice that it has been hung up on. */
        struct pollfd events = {.fd = socket};
        const bool is_whole =
            plain->state == LINK_OPEN && (!plain->paused || poll(&events, 1, 0) == 0);
        if (is_whole || bridge->whole_at == 0) {
            bridge->whole_at = now;
        } else if (now - bridge->whole_at > LINGER_MS) {
            close_bridge(bridge);
        }
    }
}

void bridges_close(struct list *bridges)
{
    LIST_EACH (bridge, bridges, struct bridge, in_bridges) {
        close_bridge(bridge);
    }
}
