/* Network addresses as people type and read them. */
#ifndef COMMON_OS_ADDRESS_H
#define COMMON_OS_ADDRESS_H

#include <uv.h>

#include "common/util/base.h"

enum {
    HOST_SIZE = 256,
    ADDRESS_TEXT_SIZE = HOST_SIZE + 8,
};

struct address {
    char host[HOST_SIZE]; /* a name or a numeric address, without brackets */
    int32_t port;
    int32_t spare_port; /* for a client to try if `port` has no game server, or 0 */
};

/* Reads HOST, HOST:PORT, [IPV6], [IPV6]:PORT or a bare IPv6 address. The port defaults to
 * DEFAULT_PORT. Names are not looked up. */
bool address_parse(const char *text, struct address *address, struct failure *why);

/* HOST:PORT, with brackets round an IPv6 host. */
struct words address_format(const struct address *address);

/* An IPv4 address that is mapped into IPv6 comes out as plain IPv4. */
struct address address_of_socket(const struct sockaddr *socket);

/* The same for the far end of a connected socket. The host is "" if it has no IP address. */
struct address address_of_far_end(int socket);

/* Writes a numeric host as address_of_socket() would. Fails for any other. */
bool address_normalise(const char *host, char out[HOST_SIZE]);

/* Whether the host is a numeric loopback address. */
bool address_is_loopback(const struct address *address);

#endif
