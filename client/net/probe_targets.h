/* Where a LAN search sends its probes. */
#ifndef CLIENT_NET_PROBE_TARGETS_H
#define CLIENT_NET_PROBE_TARGETS_H

#include <netinet/in.h>

#include "common/util/base.h"

enum {
    PROBE_TARGETS_MAX = 64
};

struct probe_targets {
    struct sockaddr_in addresses[PROBE_TARGETS_MAX]; /* each once */
    int count;
};

/* Lists the addresses in LINEFALL_DISCOVERY, or else the directed broadcast address of each IPv4
 * interface, loopback included. Unlike 255.255.255.255, those need no default route. Fails only
 * on a malformed variable. */
bool probe_targets_list(struct probe_targets *targets, struct failure *why);

#endif
