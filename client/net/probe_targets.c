#include "client/net/probe_targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/os/address.h"
#include "protocol/wire/discovery.h"

static void add(struct probe_targets *targets, in_addr_t host, int port)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = host};
    for (int i = 0; i < targets->count; i++) {
        if (targets->addresses[i].sin_addr.s_addr == host &&
            targets->addresses[i].sin_port == address.sin_port) {
            return;
        }
    }
    if (targets->count < PROBE_TARGETS_MAX) {
        targets->addresses[targets->count++] = address;
    }
}

static bool add_listed(struct probe_targets *targets, const char *list, struct failure *why)
{
    for (list += strspn(list, ", "); *list; list += strspn(list, ", ")) {
        struct address address;
        struct in_addr host;
        const size_t length = strcspn(list, ", ");
        const struct words word = words_of("%.*s", (int)length, list);
        if (!address_parse(word.text, &address, why) ||
            uv_inet_pton(AF_INET, address.host, &host)) {
            return FAIL(why, "LINEFALL_DISCOVERY lists '%s', which is not an IPv4 address",
                        word.text);
        }
        add(targets, host.s_addr, address.port);
        list += length;
    }
    return true;
}

static void add_interfaces(struct probe_targets *targets)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0) {
        return;
    }
    for (int i = 0; i < count; i++) {
        const struct sockaddr_in *address = &interfaces[i].address.address4;
        if (address->sin_family == AF_INET) {
            add(targets, address->sin_addr.s_addr | ~interfaces[i].netmask.netmask4.sin_addr.s_addr,
                DISCOVERY_PORT);
        }
    }
    uv_free_interface_addresses(interfaces, count);
}

bool probe_targets_list(struct probe_targets *targets, struct failure *why)
{
    const char *list = getenv("LINEFALL_DISCOVERY");
    targets->count = 0;
    if (list && list[0]) {
        return add_listed(targets, list, why);
    }
    add(targets, htonl(INADDR_LOOPBACK), DISCOVERY_PORT); /* not every loopback can broadcast */
    add_interfaces(targets);
    return true;
}
