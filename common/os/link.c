#include "common/os/link.h"

#include <fcntl.h>
#include <stdlib.h>

enum {
    KEPT_OUTPUT_MAX = 1024, /* a larger buffer is released after use, to keep idle links small */
    KEEPALIVE_SECONDS = 60,
};

struct link_write {
    uv_write_t request;
    struct buffer bytes;
};

static struct link *link_of(void *handle)
{
    return CONTAINER_OF(handle, struct link, tcp);
}

static uv_stream_t *stream_of(struct link *link)
{
    return (uv_stream_t *)&link->tcp;
}

static int socket_of(const struct link *link)
{
    uv_os_fd_t socket = -1;
    uv_fileno((const uv_handle_t *)&link->tcp, &socket);
    return socket;
}

static void end(struct link *link, int status)
{
    if (link->state == LINK_OPEN) {
        link->state = LINK_ENDED;
        uv_read_stop(stream_of(link));
        link->hooks->ended(link, status);
    }
}

static void deliver_lines(struct link *link)
{
    if (link->hooks->bytes) {
        if (link->state == LINK_OPEN && !link->paused && link->framing.input.length > 0) {
            link->hooks->bytes(link);
        }
        return;
    }
    while (link->state == LINK_OPEN && !link->paused) {
        const char *line = NULL;
        size_t length = 0;
        const enum framing_status status = framing_next(&link->framing, &line, &length);
        if (status == FRAMING_NEED_MORE) {
            return;
        }
        if (status == FRAMING_TOO_LONG) {
            end(link, UV_E2BIG);
        } else {
            link->hooks->line(link, line, length);
        }
    }
}

/* Lines that came before a goodbye still count, so a paused link waits for the socket's own end. */
static void take_sealed(struct link *link, const char *bytes, size_t length)
{
    const enum tls_status status =
        tls_receive(link->tls, bytes, length, &link->framing.input, &link->sealed);
    link->tls_trouble = status == TLS_BROKEN ? tls_trouble() : NULL;
    if (link->sealed.length > 0) {
        link_flush(link);
    }
    if (link->is_shaking_hands && SSL_is_init_finished(link->tls)) {
        link->is_shaking_hands = false;
        link->hooks->secured(link);
    }
    deliver_lines(link);
    if (status == TLS_BROKEN || (status == TLS_ENDED && !link->paused)) {
        end(link, status == TLS_BROKEN ? UV_EPROTO : UV_EOF);
    }
}

/* Takes a finishing link as far as it can go now. */
static void wind_down(struct link *link)
{
    if (link->state != LINK_FINISHING || link->writing) {
        return;
    }
    if (link->heard_end || shutdown(socket_of(link), SHUT_WR) != 0) {
        link_close(link);
    }
}

void link_lend_space(uv_handle_t *handle, size_t wanted, uv_buf_t *space)
{
    (void)handle;
    static _Thread_local char shared[64 * 1024];
    *space = uv_buf_init(shared, (unsigned)(wanted < sizeof shared ? wanted : sizeof shared));
}

/* A read is no longer than a line may be, which bounds what a paused link holds. */
static void on_alloc(uv_handle_t *handle, size_t suggested, uv_buf_t *space)
{
    (void)suggested;
    link_lend_space(handle, link_of(handle)->framing.limit, space);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *space)
{
    struct link *link = link_of(stream);
    if (count < 0) {
        link->heard_end = true;
        wind_down(link);
        end(link, (int)count);
    } else if (link->state == LINK_OPEN && link->tls) {
        take_sealed(link, space->base, (size_t)count);
    } else if (link->state == LINK_OPEN && count > 0) {
        buffer_append(&link->framing.input, space->base, (size_t)count);
        deliver_lines(link);
    }
}

static void on_written(uv_write_t *request, int status)
{
    struct link *link = link_of(request->handle);
    buffer_free(&link->writing->bytes);
    free(link->writing);
    link->writing = NULL;
    if (status < 0) {
        buffer_free(&link->output);
        buffer_free(&link->sealed);
        link->heard_end = true;
        wind_down(link);
        end(link, status);
        return;
    }
    link_flush(link);
    wind_down(link);
    if (link->state == LINK_OPEN && link->hooks->drained) {
        link->hooks->drained(link);
    }
}

static void on_closed(uv_handle_t *handle)
{
    struct link *link = link_of(handle);
    framing_free(&link->framing);
    buffer_free(&link->output);
    buffer_free(&link->sealed);
    SSL_free(link->tls);
    link->hooks->closed(link);
}

void link_init(struct link *link, uv_loop_t *loop, const struct link_hooks *hooks,
               size_t line_limit)
{
    *link = (struct link){.hooks = hooks, .framing.limit = line_limit};
    uv_tcp_init(loop, &link->tcp);
}

void link_start(struct link *link)
{
    uv_tcp_nodelay(&link->tcp, 1);
    uv_tcp_keepalive(&link->tcp, 1, KEEPALIVE_SECONDS);
    uv_read_start(stream_of(link), on_alloc, on_read);
}

void link_secure(struct link *link)
{
    link->tls = tls_connect();
    link->is_shaking_hands = true;
    take_sealed(link, NULL, 0);
}

int link_release_socket(struct link *link)
{
    const int copy = fcntl(socket_of(link), F_DUPFD_CLOEXEC, 0);
    link_close(link);
    return copy;
}

bool link_take_over(struct link *link, struct link *from)
{
    link->tls = from->tls;
    link->framing.input = from->framing.input;
    from->tls = NULL;
    from->framing.input = (struct buffer){0};
    const int socket = link_release_socket(from);
    return socket >= 0 && uv_tcp_open(&link->tcp, socket) == 0;
}

struct address link_far_end(const struct link *link)
{
    return address_of_far_end(socket_of(link));
}

/* Hands the bytes, from `offset` on, to libuv. If the socket is broken, reading reports it. */
static void write_later(struct link *link, struct buffer *bytes, size_t offset)
{
    struct link_write *later = must_alloc(1, sizeof *later);
    const uv_buf_t rest = uv_buf_init(bytes->bytes + offset, (unsigned)(bytes->length - offset));
    if (uv_write(&later->request, stream_of(link), &rest, 1, on_written) != 0) {
        free(later);
        return;
    }
    later->bytes = *bytes;
    *bytes = (struct buffer){0};
    link->writing = later;
}

static void empty(struct buffer *bytes)
{
    if (bytes->capacity > KEPT_OUTPUT_MAX) {
        buffer_free(bytes);
    }
    buffer_truncate(bytes, 0);
}

static void seal_output(struct link *link)
{
    if (link->tls && link->output.length > 0) {
        tls_send(link->tls, &link->output, &link->sealed);
        empty(&link->output);
    }
}

void link_flush(struct link *link)
{
    if (link->writing || link->state == LINK_CLOSING) {
        return;
    }
    seal_output(link);
    struct buffer *bytes = link->tls ? &link->sealed : &link->output;
    if (bytes->length == 0) {
        return;
    }
    const uv_buf_t all = uv_buf_init(bytes->bytes, (unsigned)bytes->length);
    const int written = uv_try_write(stream_of(link), &all, 1);
    if (written == UV_EAGAIN || (written >= 0 && (size_t)written < all.len)) {
        write_later(link, bytes, (size_t)max_int(written, 0));
    }
    empty(bytes);
}

size_t link_backlog(const struct link *link)
{
    return link->output.length + link->sealed.length + link->tcp.write_queue_size;
}

void link_pause(struct link *link)
{
    if (link->state == LINK_OPEN) {
        link->paused = true;
        uv_read_stop(stream_of(link));
    }
}

void link_resume(struct link *link)
{
    link->paused = false;
    deliver_lines(link);
    if (link->state == LINK_OPEN && !link->paused) {
        uv_read_start(stream_of(link), on_alloc, on_read);
    }
}

void link_finish(struct link *link)
{
    if (link->state >= LINK_FINISHING) {
        return;
    }
    link->state = LINK_FINISHING;
    if (link->tls && SSL_is_init_finished(link->tls)) {
        seal_output(link);
        tls_say_goodbye(link->tls, &link->sealed);
    }
    link_flush(link);
    if (!link->heard_end) {
        uv_read_start(stream_of(link), on_alloc, on_read);
    }
    wind_down(link);
}

void link_close(struct link *link)
{
    if (link->state != LINK_CLOSING) {
        link->state = LINK_CLOSING;
        uv_close((uv_handle_t *)&link->tcp, on_closed);
    }
}
