#include "server/runtime/options.h"

#include <string.h>

#include "common/name.h"
#include "server/archive/replay_budget.h"
#include "server/support/limits.h"

#define AT(member) .offset = offsetof(struct server_options, member)

// clang-format off
const struct flag server_flags[] = {
    {"--port", "N", "TCP port; 0 picks a free one (7719)",
     AT(port), FLAG_NUMBER, 0, UINT16_MAX},
    {"--bind", "ADDR", "listen on this IP address alone",
     AT(bind), .type = FLAG_TEXT},
    {"--name", "TEXT", "the name in LAN lists (the host name)",
     AT(name), .type = FLAG_TEXT},
    {"--password-file", "FILE", "ask for the password in FILE; - is standard input",
     AT(password_file), .type = FLAG_TEXT},
    {"--no-discovery", NULL, "do not answer LAN searches",
     AT(no_discovery), .type = FLAG_SWITCH},
    {"--no-web", NULL, "do not serve the page to browsers",
     AT(no_web), .type = FLAG_SWITCH},
    {"--web-host", "NAME", "let browsers use this name too; may be repeated",
     AT(web_hosts), .type = FLAG_LIST},
    {"--ssh-port", "N", "let guests in by ssh on this port; 0 picks a free one",
     AT(ssh_port), FLAG_NUMBER, 0, UINT16_MAX},
    {"--ssh-guests", "N", "most guests by ssh at once (256)",
     AT(ssh_guests), FLAG_NUMBER, 1, SSH_GUESTS_MAX},
    {"--ssh-timeout", "SECONDS", "until a silent or stalled ssh is dropped (15)",
     AT(ssh_timeout), FLAG_NUMBER, 2, SSH_TIMEOUT_SECONDS_MAX},
    {"--max-clients", "N", "most connections at once (4096)",
     AT(max_clients), FLAG_NUMBER, 1, 100000},
    {"--countdown", "SECONDS", "before each round (3)",
     AT(countdown), FLAG_NUMBER, 0, 60},
    {"--grace", "SECONDS", "until a lost player forfeits the round (30)",
     AT(grace), FLAG_NUMBER, 0, SEAT_HELD_MS / 1000},
    {"--bot", "NAME=COMMAND", "offer an outside bot; may be repeated",
     AT(bots), .type = FLAG_LIST},
    {"--data-dir", "DIR", "where standings and replays are kept",
     AT(data_dir), .type = FLAG_TEXT},
    {"--replay-budget", "MIB", "space for replays; 0: none (as last given, or 1024)",
     AT(replay_budget), FLAG_NUMBER, 0, REPLAY_BUDGET_MAX_MIB},
    {"--replay", "FILE", "show a replay to spectators, and host no games",
     AT(replay), .type = FLAG_TEXT},
    {"--verify", "FILE", "check a replay, print its ranking and exit",
     AT(verify), .type = FLAG_TEXT},
    {"--fumen", "FILE", "print a replay's placements as a fumen and exit",
     AT(fumen), .type = FLAG_TEXT},
    {"--seat", "N", "whose placements, counted from 0 (0)",
     AT(seat), FLAG_NUMBER, 0, ROOM_PLAYERS_MAX - 1},
    {"--log", "FILE", "log there once started, not to standard error",
     AT(log_file), .type = FLAG_TEXT},
    {"--exit-when-empty", "SECONDS", "stop after this long with nobody here",
     AT(exit_when_empty), FLAG_NUMBER, 1, 7 * 24 * 3600},
    {"--private", NULL, "serve on loopback until standard input closes",
     AT(private_child), .type = FLAG_SWITCH},
    {"--help", NULL, "print this and exit", AT(help), .type = FLAG_SWITCH},
    {"--version", NULL, "print the version and exit", AT(version), .type = FLAG_SWITCH},
    {0},
};
// clang-format on

struct server_options server_options_default(void)
{
    return (struct server_options){
        .port = DEFAULT_PORT,
        .ssh_port = -1,
        .seat = -1,
        .ssh_guests = DEFAULT_SSH_GUESTS,
        .ssh_timeout = DEFAULT_SSH_TIMEOUT_SECONDS,
        .max_clients = DEFAULT_MAX_CLIENTS,
        .countdown = 3,
        .grace = 30,
        .replay_budget = REPLAY_BUDGET_NOT_GIVEN,
    };
}

bool server_options_parse(int argc, char *const *argv, struct server_options *options,
                          struct failure *why)
{
    struct flag_words operands = {0};
    *options = server_options_default();
    if (!flags_parse(server_flags, argc, argv, options, &operands, why)) {
        return false;
    }
    if (operands.count > 0) {
        return FAIL(why, "unexpected argument '%s'", operands.words[0]);
    }
    if (options->seat >= 0 && !options->fumen) {
        return FAIL(why, "--seat goes with --fumen only");
    }
    if (options->name && !name_check(options->name, SERVER_NAME_COLUMNS_MAX, why)) {
        failure_prefix(why, "--name: ");
        return false;
    }
    for (int i = 0; i < options->bots.count; i++) {
        if (!bot_offers_add(&options->offers, options->bots.words[i], why)) {
            failure_prefix(why, "--bot: ");
            return false;
        }
    }
    if (options->private_child) {
        options->bind = "127.0.0.1";
        options->port = 0;
        options->no_discovery = true;
        options->no_web = true;
    }
    return true;
}

void server_options_help(struct buffer *out)
{
    buffer_append_text(out, "Usage: linefall-server [FLAGS]\n"
                            "Hosts Linefall games. Defaults are in brackets.\n\n");
    flags_describe(server_flags, out);
}
