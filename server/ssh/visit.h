/* One connection to the SSH port, from the login to the last words, in a process of its own. */
#ifndef SERVER_SSH_VISIT_H
#define SERVER_SSH_VISIT_H

#include "common/os/paths.h"
#include "server/ssh/libssh.h"

/* The same for every visit. */
struct visit_terms {
    ssh_bind bind;          /* holds the host key */
    char client[PATH_SIZE]; /* the program to run */
    int32_t game_port;
    int32_t guests_max;
    int32_t timeout_seconds;
};

/* Before it starts a game, a visit sends one byte on `acceptor`. The answer is one byte too, which
 * is 0 if there is no place for another guest. `host` is where the guest is. */
void visit_run(const struct visit_terms *terms, int socket, const char *host, int acceptor);

#endif
