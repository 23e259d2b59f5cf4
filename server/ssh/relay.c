#include "server/ssh/relay.h"

#include <errno.h>
#include <unistd.h>

#include "common/os/guest_link.h"
#include "common/os/uptime.h"
#include "server/ssh/report.h"
#include "server/support/limits.h"

/* Time is counted in beats, so that a host who was suspended does not wake up and drop everyone. */
enum {
    BEAT_MS = 500,
    OUTPUT_CHUNK = 16 * 1024,
};

enum watched {
    WATCH_TERMINAL,
    WATCH_LINKS,
    WATCH_COUNT
};

struct relay {
    struct wire *wire;
    const struct game_process *game;
    const char *host;
    int timeout_beats;
    struct pollfd watched[WATCH_COUNT];
    int64_t beat_at;
    uint64_t packets_heard;
    int silent_beats, blocked_beats;
};

static void pass_input(struct relay *relay)
{
    struct wire *wire = relay->wire;
    if (wire->resized) {
        wire->resized = false;
        game_process_resize(relay->game, &wire->guest);
    }
    if (wire->input.length > 0) {
        const ssize_t length = write(relay->game->terminal, wire->input.bytes, wire->input.length);
        buffer_consume(&wire->input, length > 0 ? (size_t)length : 0);
    }
}

/* Reads no more than the guest has room for. Returns false at the end of the game's output. */
static bool pass_output(struct relay *relay)
{
    char bytes[OUTPUT_CHUNK];
    const size_t space = wire_space(relay->wire);
    if (space == 0) {
        return true;
    }
    const ssize_t length =
        read(relay->game->terminal, bytes, space < sizeof bytes ? space : sizeof bytes);
    if (length > 0) {
        wire_write(relay->wire, bytes, (size_t)length);
    }
    return length > 0 || (length < 0 && (errno == EAGAIN || errno == EINTR));
}

static void pass_link(struct relay *relay)
{
    const int link = guest_link_accept(relay->game->links);
    if (link < 0) {
        relay->watched[WATCH_LINKS].fd = -1;
        return;
    }
    report_link(link, relay->host, relay->wire->key);
    close(link);
}

static enum relay_end beat(struct relay *relay)
{
    const uint64_t packets = relay->wire->traffic.in_packets;
    relay->beat_at = uptime_ms() + BEAT_MS;
    relay->silent_beats = packets == relay->packets_heard ? relay->silent_beats + 1 : 0;
    relay->packets_heard = packets;
    relay->blocked_beats++;
    if (relay->silent_beats > relay->timeout_beats) {
        return RELAY_GUEST_SILENT;
    }
    if (relay->blocked_beats > relay->timeout_beats) {
        return RELAY_GUEST_NOT_READING;
    }
    if (relay->silent_beats > 0) {
        wire_ping(relay->wire);
    }
    return RELAY_GOING;
}

/* A terminal whose game has ended is always ready, so it is left out while the guest is behind. */
static void wait_for_work(struct relay *relay)
{
    struct pollfd *terminal = &relay->watched[WATCH_TERMINAL];
    terminal->fd = -1;
    if (wire_space(relay->wire) > 0) {
        relay->blocked_beats = 0;
        terminal->fd = relay->game->terminal;
        terminal->events = relay->wire->input.length > 0 ? POLLIN | POLLOUT : POLLIN;
    }
    wire_wait(relay->wire, relay->watched, WATCH_COUNT, (int)(relay->beat_at - uptime_ms()));
}

static enum relay_end take_turn(struct relay *relay)
{
    wait_for_work(relay);
    if (!wire_is_open(relay->wire)) {
        return RELAY_GUEST_LEFT;
    }
    if (relay->wire->input.length > SSH_UNREAD_INPUT_MAX) {
        return RELAY_GUEST_FLOODING;
    }
    pass_input(relay);
    if (relay->watched[WATCH_TERMINAL].revents && !pass_output(relay)) {
        return RELAY_GAME_ENDED;
    }
    if (relay->watched[WATCH_LINKS].revents) {
        pass_link(relay);
    }
    return uptime_ms() >= relay->beat_at ? beat(relay) : RELAY_GOING;
}

enum relay_end relay_run(struct wire *wire, const struct game_process *game, const char *host,
                         int timeout_ms)
{
    struct relay relay = {
        .wire = wire,
        .game = game,
        .host = host,
        .timeout_beats = timeout_ms / BEAT_MS,
        .watched = {[WATCH_LINKS] = {.fd = game->links, .events = POLLIN}},
        .beat_at = uptime_ms() + BEAT_MS,
    };
    enum relay_end end = RELAY_GOING;
    while (end == RELAY_GOING) {
        end = take_turn(&relay);
    }
    return end;
}
