#include "server/runtime/options.h"

#include <string.h>

#include "common/name.h"
#include "server/replays/replay_budget.h"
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
    {"--public-url", "URL", "the address that invitations show",
     AT(public_url), .type = FLAG_TEXT},
    {"--trusted-proxy", "ADDR", "believe X-Forwarded-* from it; may be repeated",
     AT(trusted_proxies), .type = FLAG_LIST},
    {"--tls-cert", "FILE", "serve https too, with this certificate",
     AT(tls_cert), .type = FLAG_TEXT},
    {"--tls-key", "FILE", "its private key (in the same file)",
     AT(tls_key), .type = FLAG_TEXT},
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
    {"--transcript", "FILE", "add all that outside bots hear and say to FILE",
     AT(transcript), .type = FLAG_TEXT},
    {"--data-dir", "DIR", "where standings and replays are kept",
     AT(data_dir), .type = FLAG_TEXT},
    {"--replay-budget", "MIB", "space for replays; 0: none (as last given, or 1024)",
     AT(replay_budget), FLAG_NUMBER, 0, REPLAY_BUDGET_MAX_MIB},
    {"--replay", "FILE", "show a replay to spectators, and host no games",
     AT(replay), .type = FLAG_TEXT},
    {"--verify", "FILE", "check a replay, print its ranking and exit",
     AT(verify), .type = FLAG_TEXT},
    {"--analyse", "FILE", "print a replay's accuracies and mistakes, and exit",
     AT(analyse), .type = FLAG_TEXT},
    {"--fumen", "FILE", "print a replay's placements as a fumen and exit",
     AT(fumen), .type = FLAG_TEXT},
    {"--seat", "N", "whose placements, counted from 0 (0)",
     AT(seat), FLAG_NUMBER, 0, ROOM_PLAYERS_MAX - 1},
    {"--export", "DIR", "write the results there, for any browser, and exit",
     AT(export_to), .type = FLAG_TEXT},
    {"--backup", "FILE", "copy the club's data into FILE and exit",
     AT(backup), .type = FLAG_TEXT},
    {"--restore", "FILE", "make the data directory from a backup and exit",
     AT(restore), .type = FLAG_TEXT},
    {"--replace", NULL, "restore: set aside a club that is there",
     AT(replace), .type = FLAG_SWITCH},
    {"--arena", NULL, "play bots A and B against each other and exit",
     AT(arena), .type = FLAG_SWITCH},
    {"--rules", "NAME", "arena: modern, league or classic (modern)",
     AT(rules), .type = FLAG_TEXT},
    {"--rounds", "N", "arena: how many (100)",
     AT(terms.rounds), FLAG_NUMBER, 1, ARENA_ROUNDS_MAX},
    {"--seed", "N", "arena: the first rounds' seed (1)",
     AT(seed), .type = FLAG_TEXT},
    {"--think", "MS", "arena: an outside bot's time for a move (10)",
     AT(terms.think_ms), FLAG_NUMBER, 0, ARENA_THINK_MS_MAX},
    {"--pace", "N", "arena: pieces a minute of game time (240)",
     AT(terms.pace), FLAG_NUMBER, BOT_PACE_MIN, BOT_PACE_MAX},
    {"--jobs", "N", "arena: rounds at once (one for each core)",
     AT(terms.jobs), FLAG_NUMBER, 1, ARENA_JOBS_MAX},
    {"--replays", "DIR", "arena: keep each round's replay there",
     AT(terms.replay_dir), .type = FLAG_TEXT},
    {"--json", NULL, "arena, analyse: print the result as JSON",
     AT(terms.json), .type = FLAG_SWITCH},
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
        .terms = {.rounds = -1, .think_ms = -1, .pace = -1, .seed = 1},
    };
}

static void default_to(int32_t *number, int32_t usual)
{
    *number = *number < 0 ? usual : *number;
}

static bool read_arena(const struct flag_words *sides, struct server_options *options,
                       struct failure *why)
{
    struct arena_terms *terms = &options->terms;
    if (sides->count != ARENA_SIDES) {
        return FAIL(why, "--arena needs two bots, as in --arena 3 2");
    }
    if (options->seed && !decimal_parse(options->seed, &terms->seed)) {
        return FAIL(why, "--seed takes a whole number below 2^64, not '%s'", options->seed);
    }
    const int rules = options->rules ? names_find(rules_names, options->rules) : RULES_MODERN;
    if (rules < 0) {
        return FAIL(why, "--rules takes %s, not '%s'", names_join(rules_names).text,
                    options->rules);
    }
    terms->rules = (enum rules)rules;
    default_to(&terms->rounds, DEFAULT_ARENA_ROUNDS);
    default_to(&terms->think_ms, DEFAULT_ARENA_THINK_MS);
    default_to(&terms->pace, DEFAULT_ARENA_PACE);
    terms->transcript = options->transcript;
    for (int side = 0; side < ARENA_SIDES; side++) {
        if (!arena_side_find(sides->words[side], &options->offers, &terms->sides[side], why)) {
            return false;
        }
        if (terms->sides[side].command &&
            !settings_suit_outside_bots(&(struct settings){.rules = terms->rules})) {
            return FAIL(why, "an outside bot cannot play the %s rules", options->rules);
        }
    }
    return true;
}

/* Without this, a forgotten --arena would start a server. */
static bool check_no_arena(const struct flag_words *operands, const struct server_options *options,
                           struct failure *why)
{
    const struct arena_terms *terms = &options->terms;
    if (operands->count > 0) {
        return FAIL(why, "unexpected argument '%s'", operands->words[0]);
    }
    if (options->rules || options->seed || terms->rounds >= 0 || terms->think_ms >= 0 ||
        terms->pace >= 0 || terms->jobs || terms->replay_dir ||
        (terms->json && !options->analyse)) {
        return FAIL(why, "--rules, --rounds, --seed, --think, --pace, --jobs and --replays go with "
                         "--arena only, "
                         "and --json with that or --analyse");
    }
    return true;
}

static bool read_web_flags(struct server_options *options, struct failure *why)
{
    for (int i = 0; i < options->trusted_proxies.count; i++) {
        const char *proxy = options->trusted_proxies.words[i];
        if (!address_normalise(proxy, (char[HOST_SIZE]){0})) {
            return FAIL(why, "--trusted-proxy takes an IP address, not '%s'", proxy);
        }
    }
    if (options->tls_key && !options->tls_cert) {
        return FAIL(why, "--tls-key goes with --tls-cert only");
    }
    options->tls_key = options->tls_key ? options->tls_key : options->tls_cert;
    if (!options->public_url) {
        return true;
    }
    if (!url_parse(options->public_url, &options->url, why)) {
        return FAIL_IN(why, "--public-url: ");
    }
    return (strlen(options->public_url) < NAME_BYTES_MAX && !strpbrk(options->public_url, "?#") &&
            name_check(options->public_url, NAME_BYTES_MAX, why)) ||
           FAIL(why, "--public-url takes under %d characters, and no query", NAME_BYTES_MAX);
}

bool server_options_parse(int argc, char *const *argv, struct server_options *options,
                          struct failure *why)
{
    struct flag_words operands = {0};
    *options = server_options_default();
    if (!flags_parse(server_flags, argc, argv, options, &operands, why)) {
        return false;
    }
    if (options->seat >= 0 && !options->fumen) {
        return FAIL(why, "--seat goes with --fumen only");
    }
    if (options->replace && !options->restore) {
        return FAIL(why, "--replace goes with --restore only");
    }
    if (options->name && !name_check(options->name, SERVER_NAME_COLUMNS_MAX, why)) {
        return FAIL_IN(why, "--name: ");
    }
    if (!bot_offers_read(&options->offers, options->bots.words, options->bots.count, why) ||
        !read_web_flags(options, why)) {
        return false;
    }
    if (options->private_child) {
        options->bind = "127.0.0.1";
        options->port = 0;
        options->no_discovery = true;
        options->no_web = true;
    }
    return options->arena && !options->help ? read_arena(&operands, options, why)
                                            : check_no_arena(&operands, options, why);
}

void server_options_help(struct buffer *out)
{
    buffer_append_text(out,
                       "Usage: linefall-server [FLAGS]\n"
                       "       linefall-server --arena A B [FLAGS]\n"
                       "Hosts Linefall games, or tries two bots against each other: each is a\n"
                       "level from 1 to 5, or a name from --bot.\n"
                       "Defaults are in brackets.\n\n");
    flags_describe(server_flags, out);
}
