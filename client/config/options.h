/* The client's command line. */
#ifndef CLIENT_CONFIG_OPTIONS_H
#define CLIENT_CONFIG_OPTIONS_H

#include "client/config/solo_games.h"
#include "client/system/launcher.h"
#include "common/bot_offers.h"
#include "common/os/address.h"
#include "common/os/flags.h"

enum subcommand {
    SUBCOMMAND_MENU,
    SUBCOMMAND_HOST,
    SUBCOMMAND_JOIN,
    SUBCOMMAND_WATCH,
    SUBCOMMAND_SOLO,
    SUBCOMMAND_LIST,
    SUBCOMMAND_STANDINGS,
    SUBCOMMAND_HISTORY,
    SUBCOMMAND_TOURNAMENT,
    SUBCOMMAND_REPLAY,
    SUBCOMMAND_DEMO,
    SUBCOMMAND_SIGN_IN,
    SUBCOMMAND_EXPORT,
    SUBCOMMAND_BACKUP,
    SUBCOMMAND_RESTORE,
    SUBCOMMAND_COUNT
};

/* Texts point into argv, and are NULL unless given. Names have been checked. */
struct options {
    enum subcommand subcommand;
    bool has_address; /* join, watch, list, standings, history, tournament */
    struct address address;
    enum solo_game solo;
    int32_t goal;                   /* 0 unless given */
    struct settings_patch practice; /* what --board, --page, --queue and --gravity ask for */
    const char *path;               /* replay, export, backup, restore */

    const char *name;
    const char *room; /* never NULL: "main" unless given */
    bool has_room;
    char invited_room[NAME_BYTES_MAX + 1];
    const char *config, *language;
    struct hosting hosting;
    int32_t port, ssh_port;   /* -1 unless given */
    struct flag_words bots;   /* each NAME=COMMAND */
    struct bot_offers offers; /* those, taken apart */
    const char *transcript;
    bool ready, replace, ascii, json, ssh, plain;
    /* For someone who came by the SSH door: touch no file, start no process, and dial nothing. The
     * address is then only a name for the server. */
    bool guest;
    bool delayed_keys;
    char password[PASSWORD_BYTES_MAX + 1]; /* from their files; "" unless given */
    char room_password[PASSWORD_BYTES_MAX + 1];
    char organiser_key[TOKEN_BYTES_MAX + 1];

    const char *password_file, *room_password_file, *organiser_key_file;
    const char *board, *queue;
    int32_t page;    /* 0 unless given */
    int32_t gravity; /* -1 unless given */
    bool help, version;
};

/* Returns true if there is something to run. Otherwise it has printed the help, the version or
 * one line of complaint, and the program should exit with `*status`. */
bool options_read(int argc, char *const *argv, struct options *options, enum exit_status *status);

/* The command as it is typed. */
const char *options_command(const struct options *options);

/* Prints "linefall: " and the text on standard error, as one harmless line. */
void options_complain(const char *text);

#endif
