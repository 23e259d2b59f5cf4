/* Looks a host's name up on a thread of its own. A look-up cannot be interrupted, and libuv's
 * would keep the program from ending until the name server had answered. This one can be left. */
#ifndef CLIENT_NET_LOOKUP_H
#define CLIENT_NET_LOOKUP_H

#include "common/os/address.h"

/* `status` is 0 or a UV_EAI_ error. The callee frees `addresses` with uv_freeaddrinfo(). */
typedef void lookup_callback(void *context, int status, struct addrinfo *addresses);

struct lookup;

/* Calls back once, from the loop, after which the look-up is gone. */
struct lookup *lookup_start(uv_loop_t *loop, const struct address *address,
                            lookup_callback *callback, void *context);

/* Makes no callback, and keeps neither the loop nor the process alive. */
void lookup_abandon(struct lookup *lookup);

#endif
