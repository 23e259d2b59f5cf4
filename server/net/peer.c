#include "server/net/peer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/os/address.h"
#include "common/util/hash.h"
#include "server/people/person.h"
#include "server/requests/dispatch.h"
#include "server/room/room.h"
#include "server/runtime/lobby.h"
#include "server/support/limits.h"

enum {
    CREDIT_PER_MESSAGE = 1000
};

static struct peer *peer_of(struct link *link)
{
    return CONTAINER_OF(link, struct peer, link);
}

static void set_lagging(struct peer *peer, bool lagging)
{
    if (peer->lagging != lagging && peer->person && peer->person->room) {
        room_changed(peer->person->room);
    }
    peer->lagging = lagging;
}

/* Parts the peer from its person, and sends what is left. */
static void begin_closing(struct peer *peer, const char *reason)
{
    struct lobby *lobby = peer->lobby;
    if (peer->closing) {
        return;
    }
    peer->closing = true;
    if (peer->awaiting) {
        *peer->awaiting = NULL;
    }
    peer->since = lobby->now;
    lobby->open_peers--;
    lobby->lingering_peers++;
    if (peer->person) {
        log_note(lobby->log, "%s (%d) is gone: %s", peer->person->name, peer->person->id, reason);
        person_lose_link(peer->person);
    }
    link_finish(&peer->link);
    if (lobby->lingering_peers > lobby->lingering_max) {
        link_close(&peer->link);
    }
}

static void top_up_credit(struct peer *peer)
{
    const int64_t earned = (peer->lobby->now - peer->credit_at) * MESSAGES_PER_SECOND;
    const int64_t room = MESSAGES_BURST * CREDIT_PER_MESSAGE - peer->credit;
    peer->credit += (int32_t)(earned < room ? earned : room);
    peer->credit_at = peer->lobby->now;
}

static bool may_read(struct peer *peer)
{
    top_up_credit(peer);
    return peer->credit >= CREDIT_PER_MESSAGE && !peer->postponed && !peer->awaiting;
}

static void on_line(struct link *link, const char *line, size_t length)
{
    struct peer *peer = peer_of(link);
    peer_charge(peer, 1);
    if (length > 0) {
        dispatch_line(peer, line, length);
    }
    if (peer->person) {
        peer->since = peer->lobby->now;
        set_lagging(peer, false);
    }
    if (!may_read(peer)) {
        link_pause(link);
    }
}

static void on_ended(struct link *link, int status)
{
    struct peer *peer = peer_of(link);
    if (status == UV_E2BIG) {
        peer_fail(peer, ERROR_TOO_LONG, "a line may have at most %d bytes", CLIENT_LINE_MAX);
    } else {
        begin_closing(peer, status == UV_EOF ? "the connection closed" : uv_strerror(status));
    }
}

static void on_closed(struct link *link)
{
    struct peer *peer = peer_of(link);
    *(peer->closing ? &peer->lobby->lingering_peers : &peer->lobby->open_peers) -= 1;
    list_remove(&peer->in_lobby);
    list_remove(&peer->in_unflushed);
    list_remove(&peer->in_unhurried);
    free(peer->postponed);
    free(peer);
}

struct peer *peer_create(struct lobby *lobby)
{
    static const struct link_hooks hooks = {
        .line = on_line, .ended = on_ended, .closed = on_closed};
    struct peer *peer = must_alloc(1, sizeof *peer);
    link_init(&peer->link, lobby->loop, &hooks, CLIENT_LINE_MAX);
    peer->lobby = lobby;
    peer->since = peer->credit_at = lobby->now;
    peer->credit = MESSAGES_BURST * CREDIT_PER_MESSAGE;
    list_append(&lobby->peers, &peer->in_lobby);
    lobby->open_peers++;
    return peer;
}

/* Connections that never speak must not keep people out. */
static bool evict_squatter(struct lobby *lobby)
{
    LIST_EACH (peer, &lobby->peers, struct peer, in_lobby) {
        if (!peer->person && !peer->closing && lobby->now - peer->since > SQUATTER_MS) {
            peer_fail(peer, ERROR_TIMEOUT, "no hello came, and the server is full");
            return true;
        }
    }
    return false;
}

void peer_start(struct peer *peer)
{
    struct lobby *lobby = peer->lobby;
    struct sockaddr_storage remote = {0};
    int size = sizeof remote;
    uv_tcp_getpeername(&peer->link.tcp, (struct sockaddr *)&remote, &size);
    const struct address address = address_of_socket((struct sockaddr *)&remote);
    peer->address = hash_text(HASH_START, address.host);

    size = KERNEL_SEND_BUFFER;
    uv_send_buffer_size((uv_handle_t *)&peer->link.tcp, &size);
    link_start(&peer->link);
    if (lobby->open_peers > lobby->peers_max && !evict_squatter(lobby)) {
        peer_fail(peer, ERROR_SERVER_FULL, "the server is full: it takes %d connections",
                  lobby->peers_max);
    }
}

struct buffer *peer_output(struct peer *peer)
{
    list_append(&peer->lobby->unflushed, &peer->in_unflushed);
    return &peer->link.output;
}

struct buffer *peer_output_unhurried(struct peer *peer, int ticks)
{
    if (!peer->in_unhurried.next) {
        peer->write_by = peer->lobby->ticks + ticks;
        list_append(&peer->lobby->unhurried, &peer->in_unhurried);
    }
    return &peer->link.output;
}

void peer_send(struct peer *peer, const struct reply *reply)
{
    reply_encode(reply, peer_output(peer));
}

PRINTF_LIKE(4, 0)
static struct failure send_error(struct peer *peer, enum error_code code, bool fatal,
                                 const char *format, va_list arguments)
{
    struct failure words;
    vsnprintf(words.text, sizeof words.text, format, arguments);
    failure_set(&words, "%s", words.text); /* which makes it safe to show */
    peer_send(peer, &(struct reply){.type = REPLY_ERROR, .error = {code, words.text, fatal}});
    return words;
}

void peer_refuse(struct peer *peer, enum error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_error(peer, code, false, format, arguments);
    va_end(arguments);
}

void peer_fail(struct peer *peer, enum error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!peer->closing) {
        const struct failure words = send_error(peer, code, true, format, arguments);
        begin_closing(peer, words.text);
    }
    va_end(arguments);
}

void peer_charge(struct peer *peer, int messages)
{
    top_up_credit(peer);
    peer->credit -= messages * CREDIT_PER_MESSAGE;
}

void peer_postpone(struct peer *peer, const char *line)
{
    peer->postponed = must_copy(line);
}

void peer_resume(struct peer *peer)
{
    if (peer->link.paused && !peer->closing && may_read(peer)) {
        link_resume(&peer->link);
    }
}

bool peer_is_congested(const struct peer *peer)
{
    return link_backlog(&peer->link) > OUTPUT_SOFT_LIMIT;
}

void peer_flush(struct peer *peer)
{
    list_remove(&peer->in_unflushed);
    list_remove(&peer->in_unhurried);
    link_flush(&peer->link);
    if (link_backlog(&peer->link) > OUTPUT_HARD_LIMIT) {
        begin_closing(peer, "it stopped reading");
        link_close(&peer->link);
    }
}

static void retry_postponed(struct peer *peer)
{
    char *line = peer->postponed;
    peer->postponed = NULL;
    dispatch_line(peer, line, strlen(line));
    free(line);
}

void peer_sweep(struct peer *peer)
{
    if (peer->link.paused && !peer->closing) {
        if (peer->postponed) {
            retry_postponed(peer);
        }
        if (peer->person) {
            peer->since = peer->lobby->now; /* the silence is of our making */
        }
        peer_resume(peer);
    }
    const int64_t waited = peer->lobby->now - peer->since;
    if (peer->closing) {
        if (waited > LINGER_MS) {
            link_close(&peer->link);
        }
    } else if (!peer->person && waited > HELLO_TIMEOUT_MS) {
        peer_fail(peer, ERROR_TIMEOUT, "no hello came within %d s", HELLO_TIMEOUT_MS / 1000);
    } else if (peer->has_pinged && waited > SILENCE_TIMEOUT_MS) {
        peer_fail(peer, ERROR_TIMEOUT, "nothing came for %d s", SILENCE_TIMEOUT_MS / 1000);
    } else if (peer->has_pinged && waited > LAGGING_AFTER_MS) {
        set_lagging(peer, true);
    }
}
