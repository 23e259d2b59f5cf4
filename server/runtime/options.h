/* The server's command line. */
#ifndef SERVER_RUNTIME_OPTIONS_H
#define SERVER_RUNTIME_OPTIONS_H

#include "common/os/flags.h"
#include "common/os/url.h"
#include "server/bot_duels/terms.h"

struct server_options {
    int32_t port;
    const char *bind; /* or NULL for every interface */
    const char *name;
    const char *data_dir; /* or NULL for the XDG default */
    const char *password_file;
    const char *log_file;
    const char *replay;
    const char *export_to, *backup, *restore;
    bool replace;
    const char *verify, *analyse;
    const char *fumen;
    int32_t seat;             /* for `fumen`; -1 unless given */
    struct flag_words bots;   /* each NAME=COMMAND */
    struct bot_offers offers; /* those, taken apart */
    const char *transcript;
    bool arena;
    const char *seed, *rules; /* for `terms` */
    struct arena_terms terms; /* whole only with `arena` */
    int32_t max_clients;
    int32_t ssh_port; /* -1: that door stays shut */
    int32_t ssh_guests;
    int32_t ssh_timeout;     /* seconds */
    int32_t countdown;       /* seconds */
    int32_t grace;           /* seconds */
    int32_t exit_when_empty; /* seconds; 0: never */
    int32_t replay_budget;   /* MiB, or REPLAY_BUDGET_NOT_GIVEN */
    struct flag_words web_hosts, trusted_proxies;
    const char *tls_cert, *tls_key;
    const char *public_url;
    struct url url; /* that, taken apart */
    bool no_discovery, no_web;
    bool private_child;
    bool help, version;
};

extern const struct flag server_flags[];

struct server_options server_options_default(void);

/* Fails on wrong usage. The options point into argv. */
bool server_options_parse(int argc, char *const *argv, struct server_options *options,
                          struct failure *why);

void server_options_help(struct buffer *out);

#endif
