#include "server/runtime/listener.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/net/peer.h"

enum {
    BACKLOG = 4096,
    /* For lingering peers, the database, replays, outside bots and libuv itself. */
    SPARE_DESCRIPTORS = 160,
};

static void on_connection(uv_stream_t *stream, int status)
{
    const struct listener *listener = CONTAINER_OF(stream, struct listener, tcp);
    if (status < 0) {
        log_problem(listener->lobby->log, "cannot accept a connection: %s", uv_strerror(status));
        return;
    }
    struct peer *peer = peer_create(listener->lobby);
    if (uv_accept(stream, (uv_stream_t *)&peer->link.tcp) == 0) {
        peer_start(peer);
    } else {
        link_close(&peer->link);
    }
}

/* At the descriptor limit libuv drops connections without a word, so we stay under it. */
static void fit_descriptor_limit(struct lobby *lobby)
{
    const rlim_t wanted = (rlim_t)lobby->options->max_clients + SPARE_DESCRIPTORS;
    struct rlimit limit = {wanted, wanted};
    getrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_cur < wanted) {
        limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : wanted;
        setrlimit(RLIMIT_NOFILE, &limit);
        getrlimit(RLIMIT_NOFILE, &limit);
    }
    const int available = (int)(limit.rlim_cur < wanted ? limit.rlim_cur : wanted);
    const int spare = available == (int)wanted ? SPARE_DESCRIPTORS
                                               : min_int(SPARE_DESCRIPTORS, available * 2 / 3);
    lobby->peers_max = min_int(available - spare, lobby->options->max_clients);
    lobby->lingering_max = spare / 3;
    if (lobby->peers_max < lobby->options->max_clients) {
        log_note(lobby->log, "the limit of %d open files allows only %d connections", available,
                 lobby->peers_max);
    }
}

static int bind_to(struct listener *listener, const char *host, int port)
{
    struct sockaddr_storage socket;
    if (uv_ip4_addr(host, port, (struct sockaddr_in *)&socket) != 0 &&
        uv_ip6_addr(host, port, (struct sockaddr_in6 *)&socket) != 0) {
        return UV_EAI_NONAME;
    }
    return uv_tcp_bind(&listener->tcp, (struct sockaddr *)&socket, 0);
}

static bool has_ipv6(void)
{
    const int probe = socket(AF_INET6, SOCK_STREAM, 0);
    return probe >= 0 && close(probe) == 0;
}

static void share(struct listener *listener, struct address address)
{
    struct lobby *lobby = listener->lobby;
    if (lobby->address_count < LISTED_ADDRESSES_MAX) {
        address.port = listener->address.port;
        address_format(&address, listener->shared[lobby->address_count]);
        lobby->addresses[lobby->address_count] = listener->shared[lobby->address_count];
        lobby->address_count++;
    }
}

/* IPv4 comes first, as it is quicker to type. A link-local IPv6 address is of no use to a guest
 * without the name of their own interface. */
static void share_interfaces(struct listener *listener)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0) {
        return;
    }
    for (int ipv6 = 0; ipv6 <= (strcmp(listener->address.host, "::") == 0); ipv6++) {
        for (int i = 0; i < count; i++) {
            const struct sockaddr *socket = (const struct sockaddr *)&interfaces[i].address;
            const struct address address = address_of_socket(socket);
            if (socket->sa_family == (ipv6 ? AF_INET6 : AF_INET) && !interfaces[i].is_internal &&
                strncmp(address.host, "fe80:", 5) != 0) {
                share(listener, address);
            }
        }
    }
    uv_free_interface_addresses(interfaces, count);
}

bool listener_open(struct listener *listener, struct lobby *lobby, struct failure *why)
{
    const struct server_options *options = lobby->options;
    const char *everywhere = has_ipv6() ? "::" : "0.0.0.0";
    const char *host = options->bind ? options->bind : everywhere;
    listener->lobby = lobby;
    uv_tcp_init(lobby->loop, &listener->tcp);
    int status =
        bind_to(listener, strcmp(host, "localhost") == 0 ? "127.0.0.1" : host, options->port);
    if (status == 0) {
        status = uv_listen((uv_stream_t *)&listener->tcp, BACKLOG, on_connection);
    }
    if (status != 0) {
        return FAIL(why, "cannot listen on %s port %d: %s", host, options->port,
                    status == UV_EAI_NONAME ? "that is not an IP address" : uv_strerror(status));
    }
    struct sockaddr_storage bound;
    int size = sizeof bound;
    uv_tcp_getsockname(&listener->tcp, (struct sockaddr *)&bound, &size);
    listener->address = address_of_socket((struct sockaddr *)&bound);
    if (listener_is_everywhere(listener)) {
        share_interfaces(listener);
    }
    if (lobby->address_count == 0 && !options->private_child) {
        const struct address loopback = {.host = "127.0.0.1"};
        share(listener, listener_is_everywhere(listener) ? loopback : listener->address);
    }
    fit_descriptor_limit(lobby);
    return true;
}

bool listener_is_everywhere(const struct listener *listener)
{
    return strcmp(listener->address.host, "::") == 0 ||
           strcmp(listener->address.host, "0.0.0.0") == 0;
}
