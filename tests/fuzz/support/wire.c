#include "tests/fuzz/support/wire.h"

#include <stdlib.h>

#include "server/support/limits.h"

enum {
    /* What a stalled client's network is taken to be full of, so that a few frames congest it. */
    STALLED_BYTES = OUTPUT_SOFT_LIMIT - 1024
};

struct memory_peer {
    struct peer peer; /* first, so that a peer's address is its memory_peer's */
    struct wire *wire;
    struct framing input;
    struct buffer output;
    size_t flushed; /* of the output */
    bool paused, ended, finishing, closing;
};

static struct memory_peer *end_of(struct peer *peer)
{
    return (struct memory_peer *)peer;
}

static void deliver_lines(struct memory_peer *end)
{
    while (!end->paused && !end->ended && !end->finishing && !end->closing) {
        const char *line = NULL;
        size_t length = 0;
        const enum framing_status status = framing_next(&end->input, &line, &length);
        if (status == FRAMING_NEED_MORE) {
            return;
        }
        if (status == FRAMING_TOO_LONG) {
            peer_take_overlong_line(&end->peer);
        } else {
            peer_take_line(&end->peer, line, length);
        }
    }
}

static void flush(struct peer *peer)
{
    end_of(peer)->flushed = end_of(peer)->output.length;
}

static size_t backlog(const struct peer *peer)
{
    const struct memory_peer *end = (const struct memory_peer *)peer;
    return end->wire->stalled ? STALLED_BYTES + end->output.length
                              : end->output.length - end->flushed;
}

static void pause_reading(struct peer *peer)
{
    end_of(peer)->paused = true;
}

static void resume_reading(struct peer *peer)
{
    end_of(peer)->paused = false;
    deliver_lines(end_of(peer));
}

static void finish(struct peer *peer)
{
    end_of(peer)->finishing = true;
    flush(peer);
}

static void close_now(struct peer *peer)
{
    end_of(peer)->closing = true;
}

static void open_wire(struct wire *wire, struct peers *peers, int number)
{
    static const struct transport transport = {
        .flush = flush,
        .backlog = backlog,
        .pause = pause_reading,
        .resume = resume_reading,
        .finish = finish,
        .close = close_now,
    };
    struct memory_peer *end = must_alloc(1, sizeof *end);
    end->wire = wire;
    end->input.limit = CLIENT_LINE_MAX;
    wire->server_end = end;
    peer_open(&end->peer, peers, &transport, &end->output, number % 2 ? "192.0.2.1" : "192.0.2.2");
}

static void cut(struct wire *wire)
{
    struct memory_peer *end = wire->server_end;
    if (end) {
        peer_release(&end->peer);
        framing_free(&end->input);
        buffer_free(&end->output);
        free(end);
    }
    wire->server_end = NULL;
    wire->closed = true;
}

static bool carry(struct wire *wire)
{
    struct memory_peer *end = wire->server_end;
    if (!end) {
        return false;
    }
    const bool up = wire->said.length > 0;
    if (up) {
        buffer_append(&end->input.input, wire->said.bytes, wire->said.length);
        buffer_truncate(&wire->said, 0);
        deliver_lines(end);
    }
    const bool ends = wire->ended && !end->ended && !end->paused;
    if (ends) {
        end->ended = true;
        peer_take_end_in_turn(&end->peer, "the connection closed");
    }
    const bool down = end->flushed > 0 && !wire->stalled;
    if (down) {
        buffer_append(&wire->heard.input, end->output.bytes, end->flushed);
        buffer_consume(&end->output, end->flushed);
        end->flushed = 0;
    }
    if (end->closing || (end->finishing && !wire->stalled)) {
        cut(wire);
    }
    return up || ends || down || wire->closed;
}

const struct carrier wire_in_memory = {open_wire, carry, cut};

void wire_free(struct wire *wire)
{
    buffer_free(&wire->said);
    framing_free(&wire->heard);
    *wire = (struct wire){0};
}
