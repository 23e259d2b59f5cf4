/* Which connections count together against the limits for one address. */
#ifndef SERVER_NET_NETWORK_H
#define SERVER_NET_NETWORK_H

#include "common/util/base.h"

/* A digest of a numeric host, or for IPv6 of its /64, all of which one customer gets. It is 0, for
 * no limit, if the host is of a private range and the server does not face the internet. */
uint64_t network_of(const char *host, bool faces_internet);

#endif
