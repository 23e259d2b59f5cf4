#include "common/os/address.h"

#include <string.h>

#include "common/limits.h"

/* Finds where the host lies in the text, and returns what follows it, or NULL. */
static const char *find_host(const char *text, const char **host, size_t *length)
{
    *host = text;
    if (text[0] == '[') {
        const char *bracket = strchr(text, ']');
        *host = text + 1;
        *length = bracket ? (size_t)(bracket - *host) : 0;
        return bracket ? bracket + 1 : NULL;
    }
    const bool bare_ipv6 = strchr(text, ':') != strrchr(text, ':');
    *length = bare_ipv6 ? strlen(text) : strcspn(text, ":");
    return text + *length;
}

bool address_parse(const char *text, struct address *address, struct failure *why)
{
    const char *host = NULL;
    size_t length = 0;
    const char *rest = find_host(text, &host, &length);
    if (!rest || (*rest && *rest != ':') || length == 0 || length >= HOST_SIZE ||
        strcspn(host, " \t\r\n\x1B/[") < length) {
        return FAIL(why, "'%.80s' is not an address: use HOST, HOST:PORT or [IPV6]:PORT", text);
    }
    uint64_t port = DEFAULT_PORT;
    if (*rest && (!decimal_parse(rest + 1, &port) || port == 0 || port > UINT16_MAX)) {
        return FAIL(why, "the port in '%.80s' must be from 1 to %d", text, UINT16_MAX);
    }
    *address = (struct address){.port = (int32_t)port};
    memcpy(address->host, host, length);
    return true;
}

struct words address_format(const struct address *address)
{
    const bool ipv6 = strchr(address->host, ':');
    return words_of("%s%s%s:%u", ipv6 ? "[" : "", address->host, ipv6 ? "]" : "",
                    (uint16_t)address->port);
}

struct address address_of_socket(const struct sockaddr *socket)
{
    struct address address = {0};
    if (socket->sa_family == AF_INET) {
        const struct sockaddr_in *ipv4 = (const void *)socket;
        uv_ip4_name(ipv4, address.host, sizeof address.host);
        address.port = ntohs(ipv4->sin_port);
    } else if (socket->sa_family == AF_INET6) {
        const struct sockaddr_in6 *ipv6 = (const void *)socket;
        struct in6_addr host = ipv6->sin6_addr; /* a copy, as musl's macro casts const away */
        if (IN6_IS_ADDR_V4MAPPED(&host)) {
            uv_inet_ntop(AF_INET, ipv6->sin6_addr.s6_addr + 12, address.host, sizeof address.host);
        } else {
            uv_ip6_name(ipv6, address.host, sizeof address.host);
        }
        address.port = ntohs(ipv6->sin6_port);
    }
    return address;
}

struct address address_of_far_end(int socket)
{
    struct sockaddr_storage remote = {0};
    socklen_t size = sizeof remote;
    getpeername(socket, (struct sockaddr *)&remote, &size);
    return address_of_socket((struct sockaddr *)&remote);
}

bool address_normalise(const char *host, char out[HOST_SIZE])
{
    struct sockaddr_storage socket;
    if (uv_ip4_addr(host, 0, (struct sockaddr_in *)&socket) != 0 &&
        uv_ip6_addr(host, 0, (struct sockaddr_in6 *)&socket) != 0) {
        return false;
    }
    const struct address address = address_of_socket((struct sockaddr *)&socket);
    memcpy(out, address.host, HOST_SIZE);
    return true;
}

bool address_is_loopback(const struct address *address)
{
    uint8_t ipv4[4];
    return strcmp(address->host, "::1") == 0 ||
           (uv_inet_pton(AF_INET, address->host, ipv4) == 0 && ipv4[0] == 127);
}
