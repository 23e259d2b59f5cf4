/* A real server with its SSH door open, and the real OpenSSH client to come in with. That ssh
 * reads none of the user's own files. A test must see the end of each ssh that it starts. */
#ifndef TESTS_SUPPORT_DOOR_H
#define TESTS_SUPPORT_DOOR_H

#include "tests/support/player.h"

enum {
    DOOR_WORDS_MAX = 40,
    DOOR_PROCESSES_MAX = 256,
};

struct door {
    struct process *server;
    int port;
    char fingerprint[FINGERPRINT_BYTES_MAX + 1];
};

struct door_command {
    const char *words[DOOR_WORDS_MAX];
    char port[8];
};

/* `flags` are for the server, and may be NULL. */
struct door door_open(const char *const *flags);

/* Makes a key pair in the scratch directory, and returns the private half's path. */
const char *door_make_key(const char *name);

/* Spells `PROGRAM OPTIONS ARGUMENTS`, for ssh, scp or sftp, and returns the words. */
const char *const *door_command(struct door_command *command, const char *program, int port,
                                const char *const *arguments);

/* Runs ssh on a terminal. `options.argv` is ignored. */
struct screen *door_ssh(int port, struct screen_options options, const char *const *arguments);

/* The same on a plain terminal, and waits for the lobby or the round. */
struct screen *door_enter(int port, const char *const *arguments);

/* Presses Ctrl-C, and expects ssh to end well and leave the terminal as it was. */
void door_quit(struct screen *guest);

/* The processes below the server, parents first: the gateway, its visits, and their games. Returns
 * how many there are. */
int door_processes(const struct door *door, pid_t found[DOOR_PROCESSES_MAX]);

/* The contents of /proc/PID/NAME, with a newline for each NUL. Valid until the next call. */
const char *door_process_file(pid_t pid, const char *name);

/* Waits until the log has this text, and meanwhile lets screens and clients read. */
void door_wait_for_log(const struct door *door, const char *text);

#endif
