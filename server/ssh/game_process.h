/* The client that one guest plays on: `linefall --guest`, on a pty of its own, with nothing of the
 * host's environment. It confines itself once it has loaded the terminal's description. */
#ifndef SERVER_SSH_GAME_PROCESS_H
#define SERVER_SSH_GAME_PROCESS_H

#include <sys/types.h>

#include "server/ssh/guest.h"

struct game_process {
    pid_t pid;
    int terminal; /* the pty's master side, non-blocking */
    int links;    /* for guest_link_accept() */
};

/* `address` is what the client calls the server in its messages. */
bool game_process_start(struct game_process *game, const char *program, const struct guest *guest,
                        const char *address, struct failure *why);

void game_process_resize(const struct game_process *game, const struct guest *guest);

/* Kills it if it still runs, and returns its exit status, or 128 plus the signal. */
int game_process_end(struct game_process *game);

#endif
