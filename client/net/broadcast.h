/* Where a LAN search sends its probes. */
#ifndef CLIENT_NET_BROADCAST_H
#define CLIENT_NET_BROADCAST_H

#include <netinet/in.h>

#include "common/base.h"

enum {
    BROADCAST_TARGETS_MAX = 64
};

struct broadcast_targets {
    struct sockaddr_in addresses[BROADCAST_TARGETS_MAX]; /* each once */
    int count;
};

/* Lists the addresses in LINEFALL_DISCOVERY, or else the directed broadcast address of each IPv4
 * interface, loopback included. Unlike 255.255.255.255, those need no default route. Fails only
 * on a malformed variable. */
bool broadcast_list(struct broadcast_targets *targets, struct failure *why);

#endif
