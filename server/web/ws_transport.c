#include "server/web/ws_transport.h"

#include <stdlib.h>
#include <string.h>

#include "common/util/framing.h"
#include "server/support/limits.h"

enum {
    KEPT_OUTPUT_MAX = 1024 /* a larger buffer is released after use, to keep idle peers small */
};

struct ws_peer {
    struct peer peer; /* first, so that a peer's address is its ws_peer's */
    struct lws *connection;
    struct framing input;
    struct buffer output;
    size_t last_written; /* the size of the message that the library may still be sending */
    bool ping_due, said_close;
};

static struct ws_peer *ws_of(struct peer *peer)
{
    return (struct ws_peer *)peer;
}

static void deliver_lines(struct ws_peer *ws)
{
    while (!ws->peer.closing && !ws->peer.paused) {
        const char *line = NULL;
        size_t length = 0;
        const enum framing_status status = framing_next(&ws->input, &line, &length);
        if (status == FRAMING_NEED_MORE) {
            return;
        }
        if (status == FRAMING_TOO_LONG) {
            peer_take_overlong_line(&ws->peer);
        } else {
            peer_take_line(&ws->peer, line, length);
        }
    }
}

void ws_transport_receive(struct ws_peer *ws, const char *bytes, size_t length)
{
    if (lws_frame_is_binary(ws->connection)) {
        peer_fail(&ws->peer, PHRASE(not_text));
    } else if (lws_get_reserved_bits(ws->connection)) {
        /* The library checks this itself only if it was built with extensions. */
        peer_fail(&ws->peer, PHRASE(reserved_bit));
    }
    if (ws->peer.closing) {
        return;
    }
    /* JSON may be spread over lines. It reads a CR just as it does an LF, and framing does not. */
    char *copy = buffer_reserve(&ws->input.input, length);
    for (size_t i = 0; i < length; i++) {
        copy[i] = (char)(bytes[i] == '\n' ? '\r' : bytes[i]);
    }
    buffer_commit(&ws->input.input, length);
    if (lws_is_final_fragment(ws->connection)) {
        buffer_append_text(&ws->input.input, "\n");
    }
    deliver_lines(ws);
}

/* Like a blank line, a pong is a sign of life and counts as a message. */
void ws_transport_take_pong(struct ws_peer *ws)
{
    if (!ws->peer.closing && !ws->peer.paused) {
        ws->peer.has_pinged = true;
        peer_take_line(&ws->peer, "", 0);
    }
}

/* The library needs room for a frame's header in front of the bytes. */
static bool write_frame(struct ws_peer *ws, const char *bytes, size_t length,
                        enum lws_write_protocol kind)
{
    static unsigned char usual[LWS_PRE + WS_MESSAGE_BYTES];
    unsigned char *frame = length <= WS_MESSAGE_BYTES ? usual : must_alloc(1, LWS_PRE + length);
    memcpy(frame + LWS_PRE, bytes, length);
    const int written = lws_write(ws->connection, frame + LWS_PRE, length, kind);
    if (frame != usual) {
        free(frame);
    }
    ws->last_written = length;
    return written >= 0;
}

/* As many whole lines as fit a message, or else the first line, however long. */
static size_t next_message_length(const struct buffer *output)
{
    if (output->length <= WS_MESSAGE_BYTES) {
        return output->length;
    }
    for (size_t length = WS_MESSAGE_BYTES; length > 0; length--) {
        if (output->bytes[length - 1] == '\n') {
            return length;
        }
    }
    const char *end = strchr(output->bytes, '\n');
    return end ? (size_t)(end + 1 - output->bytes) : output->length;
}

static bool write_message(struct ws_peer *ws)
{
    const size_t length = next_message_length(&ws->output);
    const bool written = write_frame(ws, ws->output.bytes, length, LWS_WRITE_TEXT);
    buffer_consume(&ws->output, length);
    if (ws->output.length == 0 && ws->output.capacity > KEPT_OUTPUT_MAX) {
        buffer_free(&ws->output);
    }
    return written;
}

/* On libuv, version 4.1 of the library hangs up without sending its own close frame. We send one,
 * and wait for the client to hang up, as closing first could lose the last words. */
static void say_close(struct ws_peer *ws)
{
    static const char normal_closure[] = {(char)0x88, 2, 0x03, (char)0xE8};
    write_frame(ws, normal_closure, sizeof normal_closure,
                LWS_WRITE_HTTP); /* which adds no header */
    shutdown(lws_get_socket_fd(ws->connection), SHUT_WR);
    ws->said_close = true;
}

bool ws_transport_write(struct ws_peer *ws)
{
    bool healthy = true;
    if (ws->ping_due) {
        ws->ping_due = false;
        healthy = write_frame(ws, "?", 1, LWS_WRITE_PING); /* an empty pong is not reported */
    } else if (ws->output.length > 0) {
        healthy = write_message(ws);
    } else if (ws->peer.closing && !ws->said_close) {
        say_close(ws);
    }
    if (ws->output.length > 0 || (ws->peer.closing && !ws->said_close)) {
        lws_callback_on_writable(ws->connection);
    }
    return healthy;
}

void ws_transport_closed(struct ws_peer *ws)
{
    peer_release(&ws->peer);
    framing_free(&ws->input);
    buffer_free(&ws->output);
    free(ws);
}

/* Asking to be called when the socket is writable costs two system calls and a turn of the loop.
 * The library keeps whatever a write leaves over, so while it holds nothing we write at once. If
 * the socket is broken, reading reports it. */
static void flush(struct peer *peer)
{
    struct ws_peer *ws = ws_of(peer);
    if (ws->output.length > 0 && !lws_partial_buffered(ws->connection)) {
        write_message(ws);
    }
    if (ws->output.length > 0) {
        lws_callback_on_writable(ws->connection);
    }
}

static size_t backlog(const struct peer *peer)
{
    const struct ws_peer *ws = (const struct ws_peer *)peer;
    return ws->output.length + (lws_partial_buffered(ws->connection) ? ws->last_written : 0);
}

static void pause_reading(struct peer *peer)
{
    lws_rx_flow_control(ws_of(peer)->connection, 0);
}

/* The library hands over what it has held back only when it next wakes, so we also wake it. */
static void read_on(struct peer *peer)
{
    lws_rx_flow_control(ws_of(peer)->connection, 1);
    lws_callback_on_writable(ws_of(peer)->connection);
}

static void resume_reading(struct peer *peer)
{
    deliver_lines(ws_of(peer));
    if (!peer->paused) {
        read_on(peer);
    }
}

/* The library finds the socket dead when it next wakes, and tells us from the loop. */
static void close_now(struct peer *peer)
{
    shutdown(lws_get_socket_fd(ws_of(peer)->connection), SHUT_RDWR);
    read_on(peer);
}

static void probe(struct peer *peer)
{
    ws_of(peer)->ping_due = true;
    lws_callback_on_writable(ws_of(peer)->connection);
}

struct ws_peer *ws_transport_open(struct peers *peers, struct lws *connection, const char *host,
                                  bool in_clear)
{
    static const struct transport transport = {
        .flush = flush,
        .backlog = backlog,
        .pause = pause_reading,
        .resume = resume_reading,
        .finish = read_on, /* ws_transport_write() closes once the output has gone */
        .close = close_now,
        .probe = probe,
    };
    const int socket = lws_get_socket_fd(connection);
    const int send_buffer = KERNEL_SEND_BUFFER;
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &send_buffer, sizeof send_buffer);

    struct ws_peer *ws = must_alloc(1, sizeof *ws);
    ws->peer.in_clear = in_clear;
    ws->connection = connection;
    ws->input.limit = CLIENT_LINE_MAX;
    peer_open(&ws->peer, peers, &transport, &ws->output, host);
    return ws;
}
