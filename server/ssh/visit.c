#include "server/ssh/visit.h"

#include <unistd.h>

#include "common/os/flags.h"
#include "common/os/resource_limits.h"
#include "common/os/uptime.h"
#include "server/ssh/relay.h"
#include "server/ssh/report.h"
#include "server/support/limits.h"

enum {
    HANG_UP_WAIT_MS = 1000
};

struct visit {
    const struct visit_terms *terms;
    const char *host;
    char server_address[ADDRESS_TEXT_SIZE]; /* the game's port, as this guest would reach it */
    struct wire wire;
};

static void name_server(struct visit *visit, int socket)
{
    struct sockaddr_storage local = {0};
    socklen_t size = sizeof local;
    getsockname(socket, (struct sockaddr *)&local, &size);
    struct address address = address_of_socket((struct sockaddr *)&local);
    address.port = visit->terms->game_port;
    COPY_TEXT(visit->server_address, address_format(&address).text);
}

/* Returns whether the guest got as far as asking for something. */
static bool await_wish(struct visit *visit)
{
    const int seconds = visit->terms->timeout_seconds * SSH_LOGIN_TIMEOUTS;
    const int64_t deadline = uptime_ms() + (int64_t)seconds * 1000;
    struct pollfd lifeline = {.fd = GATEWAY_LIFELINE, .events = POLLIN};
    while (visit->wire.wish == WIRE_WISH_NONE && !lifeline.revents) {
        if (!wire_is_open(&visit->wire)) {
            report_note("%s did not log in: %s", visit->host, wire_failure(&visit->wire));
            return false;
        }
        if (uptime_ms() >= deadline) {
            report_note("dropped %s: no game was asked for within %d s", visit->host, seconds);
            return false;
        }
        wire_wait(&visit->wire, &lifeline, 1, (int)(deadline - uptime_ms()));
    }
    return !lifeline.revents;
}

static bool check_wish(const struct wire *wire, struct failure *why)
{
    if (wire->wish == WIRE_WISH_COMMAND) {
        return FAIL(why, "this is a game, and runs no commands");
    }
    if (wire->wish == WIRE_WISH_SUBSYSTEM) {
        return FAIL(why, "this is a game, and transfers no files");
    }
    return wire->has_pty || FAIL(why, "playing needs a terminal; try ssh -t");
}

static bool claim_place(const struct visit *visit, int acceptor, struct failure *why)
{
    char granted = 0;
    if (write(acceptor, &granted, 1) != 1 || read(acceptor, &granted, 1) != 1) {
        return FAIL(why, "the SSH door has closed");
    }
    return granted ||
           FAIL(why, "the SSH door is full (limit %d); try again later", visit->terms->guests_max);
}

/* PuTTY reports an error unless it is the one to hang up. */
static void say_goodbye(struct wire *wire, int status)
{
    const int64_t deadline = uptime_ms() + HANG_UP_WAIT_MS;
    wire_finish(wire, status);
    while (wire_is_connected(wire) && uptime_ms() < deadline) {
        wire_wait(wire, NULL, 0, (int)(deadline - uptime_ms()));
    }
}

static void play(struct visit *visit, struct game_process *game)
{
    static const char *const reasons_to_drop[] = {
        [RELAY_GUEST_SILENT] = "their ssh stopped answering",
        [RELAY_GUEST_NOT_READING] = "they stopped reading",
        [RELAY_GUEST_FLOODING] = "they sent more than the game could read",
    };
    struct wire *wire = &visit->wire;
    report_note("%s comes from %s with %s", wire->guest.name, visit->host,
                wire->key[0] ? wire->key : "no key");
    const enum relay_end end =
        relay_run(wire, game, visit->host, visit->terms->timeout_seconds * 1000);
    const int status = game_process_end(game);
    if (reasons_to_drop[end]) {
        report_note("dropped %s at %s: %s", wire->guest.name, visit->host, reasons_to_drop[end]);
    } else if (wire_is_connected(wire)) {
        say_goodbye(wire, status);
    }
}

void visit_run(const struct visit_terms *terms, int socket, const char *host, int acceptor)
{
    struct visit visit = {.terms = terms, .host = host};
    struct game_process game;
    struct failure why;
    resource_limits_for_guest();
    name_server(&visit, socket);
    wire_open(&visit.wire, terms->bind, socket);
    if (!await_wish(&visit)) {
        return;
    }
    if (check_wish(&visit.wire, &why) && claim_place(&visit, acceptor, &why) &&
        game_process_start(&game, terms->client, &visit.wire.guest, visit.server_address, &why)) {
        play(&visit, &game);
    } else {
        report_note("refused %s at %s: %s", visit.wire.guest.name, host, why.text);
        wire_say(&visit.wire, why.text);
        say_goodbye(&visit.wire, EXIT_FAILED);
    }
}
