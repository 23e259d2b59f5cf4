/* Starts linefall-server, from beside this program or else from PATH. Either kind of server runs
 * in a session of its own, out of reach of the terminal's Ctrl-C and Ctrl-Z.
 *
 * A private server listens on loopback, for solo games, bots and replays, and ends with its
 * launcher or with this process. A hosted one serves the LAN, logs to a file if it can, and lives
 * on until it has been empty for LAUNCHER_EMPTY_SECONDS. */
#ifndef CLIENT_SYSTEM_LAUNCHER_H
#define CLIENT_SYSTEM_LAUNCHER_H

#include "common/os/address.h"
#include "common/os/flags.h"
#include "common/util/maybe.h"

enum {
    LAUNCHER_EMPTY_SECONDS = 300,
    LAUNCHER_TIMEOUT_MS = 30 * 1000, /* for a server to start, or a private one to stop */
};

/* The server's flags that a host gives on the command line, and that are passed on as they are. */
struct hosting {
    const char *bind, *data_dir, *tls_cert, *tls_key, *public_url;
    struct flag_words web_hosts, trusted_proxies;
};

/* Any pointer may be NULL. None is needed after launcher_start(). */
struct launcher_options {
    bool hosted;
    struct flag_words bots; /* each NAME=COMMAND */
    const char *transcript;
    const char *replay; /* private: the file to play */
    struct maybe port;  /* this and the rest are for a hosted server */
    struct maybe ssh_port;
    const struct hosting *hosting;
    const char *name;
    const char *password; /* "" is none too */
};

/* They come only from the loop, and may call any launcher_ function. */
struct launcher_callbacks {
    /* The server accepts connections from this machine at `address`. */
    void (*started)(void *context, const struct address *address);

    /* It could not start, or has ended since. `reason` is one line for a person. */
    void (*ended)(void *context, const char *reason);

    /* Optional: a running private server reports a problem, such as a full disk. */
    void (*complained)(void *context, const char *line);
};

struct launcher;

/* Fails if the program cannot be run. `callbacks` must outlive the launcher. The process must
 * ignore SIGPIPE. */
struct launcher *launcher_start(uv_loop_t *loop, const struct launcher_options *options,
                                const struct launcher_callbacks *callbacks, void *context,
                                struct failure *why);

/* Asks the server to shut down. `ended` follows, unless the launcher is closed first. */
void launcher_stop(struct launcher *launcher);

/* Makes no more callbacks. A hosted server that has started runs on. Any other is ended, and the
 * loop stays alive until it has been reaped. */
void launcher_close(struct launcher *launcher);

#endif
