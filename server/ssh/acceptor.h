/* The gateway's first process. It reads nothing from the network: it starts a process for each
 * connection, and keeps their number within the limits. */
#ifndef SERVER_SSH_ACCEPTOR_H
#define SERVER_SSH_ACCEPTOR_H

#include "server/ssh/visit.h"

/* Returns once the server has gone and every visit has ended. */
void acceptor_run(const struct visit_terms *terms);

#endif
