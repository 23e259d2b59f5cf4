/* Decodes a client's line, checks that the client may send it, and calls its handler. */
#ifndef SERVER_REQUESTS_DISPATCH_H
#define SERVER_REQUESTS_DISPATCH_H

#include "server/requests/services.h"

/* A NUL must follow the line. */
void dispatch_line(const struct services *services, struct peer *peer, const char *line,
                   size_t length);

#endif
