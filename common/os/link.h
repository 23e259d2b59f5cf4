/* One TCP connection, or other stream socket, that carries lines, in TLS or not. Embed a link in
 * your own struct and find that again with CONTAINER_OF. Hooks are called only from the loop or
 * from link_resume(), and any link_ function may be called from a hook. */
#ifndef COMMON_OS_LINK_H
#define COMMON_OS_LINK_H

#include <uv.h>

#include "common/os/address.h"
#include "common/os/tls.h"
#include "common/util/base.h"
#include "common/util/framing.h"

struct link;

struct link_hooks {
    /* A NUL follows the line. A blank line has length 0: it means nothing, but costs its sender
     * like any other. */
    void (*line)(struct link *link, const char *line, size_t length);
    /* In place of `line`, for a link that is not cut into lines: `framing.input` has grown. */
    void (*bytes)(struct link *link);
    /* The handshake that link_secure() began is done. */
    void (*secured)(struct link *link);
    /* Nothing more will be read: UV_EOF, UV_E2BIG for a line over the limit, UV_EPROTO for the
     * cause in `tls_trouble`, or another libuv error. Called at most once, and not after
     * link_finish() or link_close(), one of which must follow. */
    void (*ended)(struct link *link, int status);
    /* Optional: output that had to wait has been written. */
    void (*drained)(struct link *link);
    /* The last call. Only now may the link's memory be freed. */
    void (*closed)(struct link *link);
};

enum link_state {
    LINK_OPEN,
    LINK_ENDED,
    LINK_FINISHING,
    LINK_CLOSING,
};

struct link {
    uv_tcp_t tcp; /* accept or connect on this, between link_init() and link_start() */
    const struct link_hooks *hooks;
    struct framing framing;
    struct buffer output; /* append whole lines to this, then call link_flush() */
    struct link_write *writing;
    SSL *tls;             /* NULL in clear; the link frees it */
    struct buffer sealed; /* what TLS has made of the output */
    const char *tls_trouble;
    enum link_state state;
    bool paused, is_shaking_hands;
    bool heard_end; /* the other side has stopped sending */
};

/* From here on, the link ends only through link_finish() or link_close(). */
void link_init(struct link *link, uv_loop_t *loop, const struct link_hooks *hooks,
               size_t line_limit);

/* An allocator for any of libuv's reads. Each thread has one space, so keep only what came. */
void link_lend_space(uv_handle_t *handle, size_t wanted, uv_buf_t *space);

/* Turns on TCP_NODELAY and keepalive, and starts reading. */
void link_start(struct link *link);

/* Begins a client's handshake on a link that has started. Send nothing until it is done. */
void link_secure(struct link *link);

/* Closes a link and returns a copy of its socket, as libuv cannot let go of one; or -1. */
int link_release_socket(struct link *link);

/* Moves a connection, with its TLS and its unread input, to a link that has just been initialised.
 * `from` is closed whatever happens. Go on with link_start() and link_resume(). */
bool link_take_over(struct link *link, struct link *from);

/* The host is "" if the far end has no IP address. */
struct address link_far_end(const struct link *link);

/* Writes `output` with one system call. What the kernel does not take follows by itself. */
void link_flush(struct link *link);

/* Bytes that have not yet been handed to the kernel. */
size_t link_backlog(const struct link *link);

/* Stops delivering lines and reading, so that TCP pushes back on the sender. */
void link_pause(struct link *link);

/* Delivers the lines that were held, and reads again. Not for use from this link's own hooks. */
void link_resume(struct link *link);

/* Sends what is left, then closes once the other side has. Closing at once could reset the
 * connection and lose the last words. The other side may never close, so the owner sets a
 * deadline for link_close(). */
void link_finish(struct link *link);

/* Closes now and drops unsent output. Calling it again is harmless. */
void link_close(struct link *link);

#endif
