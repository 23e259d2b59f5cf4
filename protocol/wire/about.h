/* /about.json: what the page needs before it has said hello, and the tables that the terminal
 * client has compiled in. docs/protocol.md describes it. */
#ifndef PROTOCOL_WIRE_ABOUT_H
#define PROTOCOL_WIRE_ABOUT_H

#include "common/util/base.h"
#include "common/util/buffer.h"

struct about {
    const char *server;
    bool locked;
    const char *const *addresses; /* HOST:PORT, the best first */
    int32_t address_count;
    const char *url;  /* of the page, to go with the first; NULL for the one at that address */
    const char *room; /* that the invitations lead into, or NULL */
    int32_t ssh_port; /* or 0 */
};

void about_encode(const struct about *about, struct buffer *out);

#endif
