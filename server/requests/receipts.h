/* The answers to an organiser's requests that change what is stored. Each waits until that change
 * is on disk, or until the organiser has been told that it cannot be. */
#ifndef SERVER_REQUESTS_RECEIPTS_H
#define SERVER_REQUESTS_RECEIPTS_H

#include "server/requests/services.h"

/* For the line being handled, whose row in the table of rules needs NEED_IN_ORDER. */
void receipts_add(const struct services *services, struct peer *peer);

/* Sends those that are due. */
void receipts_flush(const struct services *services);

/* For when every peer has gone. */
void receipts_free(const struct services *services);

#endif
