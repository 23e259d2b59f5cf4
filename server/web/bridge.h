/* Carries a browser's TLS connection to a plain socket, so that libwebsockets needs to know nothing
 * of certificates, however it was built. */
#ifndef SERVER_WEB_BRIDGE_H
#define SERVER_WEB_BRIDGE_H

#include "common/os/link.h"
#include "common/util/list.h"

/* Takes the link over, and returns the plain socket or -1. The bridge is in `bridges` while it
 * lasts. */
int bridge_open(struct list *bridges, struct link *secure);

/* Closes those whose plain end has been gone for a while. */
void bridges_sweep(struct list *bridges, int64_t now);

/* They are freed as the loop runs. */
void bridges_close(struct list *bridges);

#endif
