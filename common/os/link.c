#include "common/os/link.h"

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

void link_feed(struct link *link, const char *bytes, size_t length)
{
    if (link->state == LINK_OPEN && length > 0) {
        buffer_append(&link->framing.input, bytes, length);
        deliver_lines(link);
    }
}

/* Takes a finishing link as far as it can go now. */
static void wind_down(struct link *link)
{
    uv_os_fd_t socket = -1;
    if (link->state != LINK_FINISHING || link->writing) {
        return;
    }
    if (link->heard_end || uv_fileno((uv_handle_t *)&link->tcp, &socket) != 0 ||
        shutdown(socket, SHUT_WR) != 0) {
        link_close(link);
    }
}

/* Links read into the same space, and keep only the bytes that came. A read is no longer than a
 * line may be, which bounds what a paused link holds. */
static void on_alloc(uv_handle_t *handle, size_t suggested, uv_buf_t *space)
{
    (void)suggested;
    static char shared[LINK_READ_SIZE];
    const struct link *link = link_of(handle);
    const size_t limit = link->framing.limit;
    *space = uv_buf_init(link->read_space ? link->read_space : shared,
                         (unsigned)(limit < sizeof shared ? limit : sizeof shared));
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *space)
{
    struct link *link = link_of(stream);
    if (count < 0) {
        link->heard_end = true;
        wind_down(link);
        end(link, (int)count);
    } else {
        link_feed(link, space->base, (size_t)count);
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
    link->hooks->closed(link);
}

void link_init(struct link *link, uv_loop_t *loop, const struct link_hooks *hooks,
               size_t line_limit)
{
    *link = (struct link){.hooks = hooks, .framing.limit = line_limit};
    uv_tcp_init(loop, &link->tcp);
}

void link_tune_socket(uv_tcp_t *tcp)
{
    uv_tcp_nodelay(tcp, 1);
    uv_tcp_keepalive(tcp, 1, KEEPALIVE_SECONDS);
}

void link_start(struct link *link)
{
    link_tune_socket(&link->tcp);
    uv_read_start(stream_of(link), on_alloc, on_read);
}

/* Hands the output, from `offset` on, to libuv. If the socket is broken, reading reports it. */
static void write_later(struct link *link, size_t offset)
{
    struct link_write *later = must_alloc(1, sizeof *later);
    const uv_buf_t rest =
        uv_buf_init(link->output.bytes + offset, (unsigned)(link->output.length - offset));
    if (uv_write(&later->request, stream_of(link), &rest, 1, on_written) != 0) {
        free(later);
        return;
    }
    later->bytes = link->output;
    link->output = (struct buffer){0};
    link->writing = later;
}

void link_flush(struct link *link)
{
    if (link->writing || link->output.length == 0 || link->state == LINK_CLOSING) {
        return;
    }
    const uv_buf_t all = uv_buf_init(link->output.bytes, (unsigned)link->output.length);
    const int written = uv_try_write(stream_of(link), &all, 1);
    if (written == UV_EAGAIN || (written >= 0 && (size_t)written < all.len)) {
        write_later(link, (size_t)max_int(written, 0));
    }
    if (link->output.capacity > KEPT_OUTPUT_MAX) {
        buffer_free(&link->output);
    }
    buffer_truncate(&link->output, 0);
}

size_t link_backlog(const struct link *link)
{
    return link->output.length + link->tcp.write_queue_size;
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
