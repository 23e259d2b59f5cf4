#include "client/config/options.h"

#include <stdio.h>
#include <string.h>

#include "client/config/practice_options.h"
#include "common/name.h"
#include "common/os/disk.h"
#include "common/os/secret_file.h"
#include "common/os/url.h"
#include "common/util/text.h"
#include "common/version.h"

enum operand {
    OPERAND_NONE,
    OPERAND_ADDRESS, /* the only one that may be left out */
    OPERAND_GAME,
    OPERAND_FILE,
    OPERAND_FOLDER,
};

static const char *const operand_names[] = {"", "[HOST[:PORT]]", "GAME", "FILE", "DIR"};

static const struct {
    const char *name;
    const char *help; /* NULL: the list of solo games */
    enum operand operand;
    bool json;
} subcommands[SUBCOMMAND_COUNT] = {
    [SUBCOMMAND_MENU] = {"", "open the menu", OPERAND_NONE, false},
    [SUBCOMMAND_HOST] = {"host", "start a server for the LAN and join it", OPERAND_NONE, false},
    [SUBCOMMAND_JOIN] = {"join", "play; without HOST, search the LAN", OPERAND_ADDRESS, false},
    [SUBCOMMAND_WATCH] = {"watch", "spectate", OPERAND_ADDRESS, true},
    [SUBCOMMAND_SOLO] = {"solo", NULL, OPERAND_GAME, false},
    [SUBCOMMAND_LIST] = {"list", "print servers and their rooms", OPERAND_ADDRESS, true},
    [SUBCOMMAND_STANDINGS] = {"standings", "print ratings and personal bests", OPERAND_ADDRESS,
                              true},
    [SUBCOMMAND_HISTORY] = {"history", "print your progress, here or on HOST", OPERAND_ADDRESS,
                            true},
    [SUBCOMMAND_TOURNAMENT] = {"tournament", "print the entrants and matches", OPERAND_ADDRESS,
                               true},
    [SUBCOMMAND_REPLAY] = {"replay", "watch a recorded round", OPERAND_FILE, false},
    [SUBCOMMAND_DEMO] = {"demo", "watch four bots battle", OPERAND_NONE, false},
    [SUBCOMMAND_SIGN_IN] = {"sign-in", "print a code for organising from a browser",
                            OPERAND_ADDRESS, true},
    [SUBCOMMAND_EXPORT] = {"export", "write the club's results, for any browser", OPERAND_FOLDER,
                           false},
    [SUBCOMMAND_BACKUP] = {"backup", "copy the club's data into one file", OPERAND_FILE, false},
    [SUBCOMMAND_RESTORE] = {"restore", "bring a club back from such a file", OPERAND_FILE, false},
};

#define FLAG(kind, member) .offset = offsetof(struct options, member), .type = FLAG_##kind

static const struct flag flags[] = {
    {"--name", "NAME", "your name (default: from the settings)", FLAG(TEXT, name)},
    {"--room", "ROOM", "the room to enter (default: main)", FLAG(TEXT, room)},
    {"--ready", NULL, "be ready at once", FLAG(SWITCH, ready)},
    {"--goal", "N", "solo: lines in sprint, or rows in dig", FLAG(NUMBER, goal), .min = 1,
     .max = GOAL_MAX},
    {"--board", "FUMEN_OR_FILE", "solo practice: the board, or a lesson's name", FLAG(TEXT, board)},
    {"--page", "N", "solo practice: which page of that board", FLAG(NUMBER, page), .min = 1,
     .max = START_PAGES_MAX},
    {"--queue", "PIECES", "solo practice: the first pieces; [T]IO holds a T", FLAG(TEXT, queue)},
    {"--gravity", "LEVEL", "solo practice: how fast pieces fall (default: 0)",
     FLAG(NUMBER, gravity), .max = PRACTICE_LEVEL_MAX},
    {"--config", "FILE", "use this file instead of config.json", FLAG(TEXT, config)},
    {"--language", "TAG", "the language of the screens: en, es, ja or zh-CN", FLAG(TEXT, language)},
    {"--ascii", NULL, "draw with ASCII only", FLAG(SWITCH, ascii)},
    {"--json", NULL, "watch and the commands that print: print JSON", FLAG(SWITCH, json)},
    {"--password-file", "FILE", "the server's password; - reads standard input",
     FLAG(TEXT, password_file)},
    {"--room-password-file", "FILE", "the room's password", FLAG(TEXT, room_password_file)},
    {"--organiser-key", "FILE", "join, watch: a copy of the server's organiser.key",
     FLAG(TEXT, organiser_key_file)},
    {"--plain", NULL, "no TLS, and so no identity, seat or organiser's key", FLAG(SWITCH, plain)},
    {"--port", "PORT", "host: listen on this port; 0 picks a free one", FLAG(NUMBER, port),
     .max = UINT16_MAX},
    {"--bind", "ADDR", "host: listen on this address only", FLAG(TEXT, hosting.bind)},
    {"--data-dir", "DIR", "where the club's files are; join: be its host",
     FLAG(TEXT, hosting.data_dir)},
    {"--replace", NULL, "restore: set aside a club that is there", FLAG(SWITCH, replace)},
    {"--web-host", "NAME", "host: browsers may also use this name; may be repeated",
     FLAG(LIST, hosting.web_hosts)},
    {"--public-url", "URL", "host: the address that invitations show",
     FLAG(TEXT, hosting.public_url)},
    {"--trusted-proxy", "ADDR", "host: believe this proxy's headers; may be repeated",
     FLAG(LIST, hosting.trusted_proxies)},
    {"--tls-cert", "FILE", "host: a certificate for https", FLAG(TEXT, hosting.tls_cert)},
    {"--tls-key", "FILE", "host: that certificate's key", FLAG(TEXT, hosting.tls_key)},
    {"--ssh", NULL, "host: let guests in by ssh too, on port 7720", FLAG(SWITCH, ssh)},
    {"--ssh-port", "PORT", "host: the same on this port; 0 picks a free one",
     FLAG(NUMBER, ssh_port), .max = UINT16_MAX},
    {"--bot", "NAME=COMMAND", "menu, host: offer an outside bot; may be repeated",
     FLAG(LIST, bots)},
    {"--transcript", "FILE", "add all that outside bots hear and say to FILE",
     FLAG(TEXT, transcript)},
    {"--guest", NULL, "join: as the SSH gateway runs it for a guest", FLAG(SWITCH, guest)},
    {"--delayed-keys", NULL, "join: show how to stop OpenSSH delaying keys",
     FLAG(SWITCH, delayed_keys)},
    {"--help", NULL, "print this help", FLAG(SWITCH, help)},
    {"--version", NULL, "print the version", FLAG(SWITCH, version)},
    {0},
};

static void print_help(void)
{
    puts("Usage: linefall [COMMAND] [FLAGS]\n"
         "A falling-block battle game for terminals on a LAN.\n\nCommands:");
    for (int i = 0; i < SUBCOMMAND_COUNT; i++) {
        printf("  %-26s %s\n",
               FORMAT("%s %s", i == SUBCOMMAND_MENU ? "(none)" : subcommands[i].name,
                      operand_names[subcommands[i].operand]),
               subcommands[i].help ? subcommands[i].help : solo_games_list().text);
    }
    struct buffer text = {0};
    flags_describe(flags, &text);
    printf("\nFlags:\n%s", text.bytes);
    buffer_free(&text);
}

static bool read_subcommand(const char *word, struct options *options, struct failure *why)
{
    for (enum subcommand id = SUBCOMMAND_HOST; id < SUBCOMMAND_COUNT; id++) {
        if (strcmp(word, subcommands[id].name) == 0) {
            options->subcommand = id;
            return true;
        }
    }
    return FAIL(why, "unknown command '%s'", word);
}

/* `word` is NULL if there is none. */
static bool read_game(const char *word, struct options *options, struct failure *why)
{
    if (!word) {
        return FAIL(why, "solo needs a game: %s", solo_games_list().text);
    }
    const int game = solo_game_find(word);
    if (game < 0) {
        return FAIL(why, "solo plays %s, not '%s'", solo_games_list().text, word);
    }
    options->solo = (enum solo_game)game;
    return true;
}

static bool read_operands(const struct flag_words *words, struct options *options,
                          struct failure *why)
{
    if (words->count > 0 && !read_subcommand(words->words[0], options, why)) {
        return false;
    }
    const enum operand operand = subcommands[options->subcommand].operand;
    const int most = operand == OPERAND_NONE ? 1 : 2;
    if (words->count > most) {
        return FAIL(why, "%s has no use for '%s'", words->words[0], words->words[most]);
    }
    const char *word = words->count > 1 ? words->words[1] : NULL;
    if (operand == OPERAND_GAME) {
        return read_game(word, options, why);
    }
    if (operand >= OPERAND_FILE) {
        options->path = word;
        return word || FAIL(why, "%s needs a %s", words->words[0],
                            operand == OPERAND_FILE ? "file" : "folder");
    }
    options->has_address = word != NULL;
    return !word || url_read_invitation(word, &options->address, options->invited_room, why);
}

static bool check_name(const char *flag, const char *name, int columns, struct failure *why)
{
    if (name && !name_check(name, columns, why)) {
        return FAIL_IN(why, "%s: ", flag);
    }
    return true;
}

static bool check_hosting_flags(const struct options *options, struct failure *why)
{
    if (options->subcommand == SUBCOMMAND_HOST || options->subcommand == SUBCOMMAND_MENU) {
        return true;
    }
    const struct hosting *hosting = &options->hosting;
    if (hosting->tls_cert || hosting->tls_key || hosting->public_url ||
        hosting->web_hosts.count + hosting->trusted_proxies.count > 0) {
        return FAIL(why, "--web-host, --public-url, --trusted-proxy, --tls-cert and "
                         "--tls-key are for hosting");
    }
    if (options->port >= 0 || hosting->bind) {
        return FAIL(why, "--port and --bind are for hosting; give a server's address as HOST:PORT");
    }
    if (options->ssh || options->ssh_port >= 0) {
        return FAIL(why, "--ssh and --ssh-port are for hosting");
    }
    if (options->bots.count > 0 || options->transcript) {
        return FAIL(why, "--bot and --transcript go with host and the menu only");
    }
    return true;
}

static bool check_flags(const struct options *options, struct failure *why)
{
    if (options->json && !subcommands[options->subcommand].json) {
        return FAIL(
            why, "--json goes with list, standings, history, tournament, sign-in and watch only");
    }
    if (options->replace && options->subcommand != SUBCOMMAND_RESTORE) {
        return FAIL(why, "--replace goes with restore only");
    }
    if (options->goal > 0 && (options->subcommand != SUBCOMMAND_SOLO ||
                              !mode_offers_goals(solo_games[options->solo].mode))) {
        return FAIL(why, "--goal goes with solo sprint and solo dig only");
    }
    const bool practises = options->subcommand == SUBCOMMAND_SOLO &&
                           mode_table[solo_games[options->solo].mode].practice;
    if (!practises &&
        (options->board || options->queue || options->page || options->gravity >= 0)) {
        return FAIL(why, "--board, --page, --queue and --gravity go with solo practice only");
    }
    if (!check_hosting_flags(options, why)) {
        return false;
    }
    if (options->guest && (options->subcommand != SUBCOMMAND_JOIN || !options->has_address)) {
        return FAIL(why, "--guest goes with join HOST only");
    }
    const bool visits =
        options->subcommand == SUBCOMMAND_JOIN || options->subcommand == SUBCOMMAND_WATCH;
    if (options->organiser_key_file &&
        (!visits || options->guest || options->json || options->plain)) {
        return FAIL(why, "--organiser-key goes with join and watch only, and not with --json, "
                         "--plain or --guest");
    }
    return check_name("--name", options->name, PLAYER_NAME_COLUMNS_MAX, why) &&
           check_name("--room", options->room, ROOM_NAME_COLUMNS_MAX, why);
}

static bool read_password(const char *path, char out[PASSWORD_BYTES_MAX + 1], struct failure *why)
{
    return !path || disk_read_password(path, out, why);
}

static bool read_organiser_key(struct options *options, struct failure *why)
{
    const char *path = options->organiser_key_file;
    if (path && !secret_file_read(path, options->organiser_key, why)) {
        return FAIL_IN(why, "cannot read the organiser's key from %s: ", path);
    }
    return true;
}

const char *options_command(const struct options *options)
{
    return subcommands[options->subcommand].name;
}

void options_complain(const char *text)
{
    char safe[sizeof(struct failure)];
    text_copy_safe(safe, sizeof safe, text);
    fprintf(stderr, "linefall: %s\n", safe);
}

static bool refuse(const struct failure *why, enum exit_status *status, enum exit_status value)
{
    options_complain(
        FORMAT("%s%s", why->text, value == EXIT_USAGE ? " (see linefall --help)" : ""));
    *status = value;
    return false;
}

bool options_read(int argc, char *const *argv, struct options *options, enum exit_status *status)
{
    struct flag_words words = {0};
    struct failure why;
    *options = (struct options){.port = -1, .ssh_port = -1, .gravity = -1};
    *status = EXIT_OK;
    if (!flags_parse(flags, argc, argv, options, &words, &why)) {
        return refuse(&why, status, EXIT_USAGE);
    }
    if (options->help || (words.count == 1 && strcmp(words.words[0], "help") == 0)) {
        print_help();
        return false;
    }
    if (options->version) {
        puts("linefall " LINEFALL_VERSION);
        return false;
    }
    if (!read_operands(&words, options, &why)) {
        return refuse(&why, status, EXIT_USAGE);
    }
    options->has_room = options->room || options->invited_room[0];
    if (!options->room) {
        options->room = options->has_room ? options->invited_room : "main";
    }
    if (!check_flags(options, &why) ||
        !bot_offers_read(&options->offers, options->bots.words, options->bots.count, &why)) {
        return refuse(&why, status, EXIT_USAGE);
    }
    return (read_password(options->password_file, options->password, &why) &&
            read_password(options->room_password_file, options->room_password, &why) &&
            read_organiser_key(options, &why) &&
            practice_options_read(options->board, options->queue, options->page, options->gravity,
                                  &options->practice, &why)) ||
           refuse(&why, status, EXIT_FAILED);
}
