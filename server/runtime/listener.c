#include "server/runtime/listener.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/net/tcp_transport.h"

enum {
    BACKLOG = 4096,
    /* For lingering peers, the database, replays, outside bots and libuv itself. */
    SPARE_DESCRIPTORS = 160,
};

static void on_connection(uv_stream_t *stream, int status)
{
    const struct listener *listener = CONTAINER_OF(stream, struct listener, tcp);
    if (status < 0) {
        log_problem(listener->lobby->services.log, "cannot accept a connection: %s",
                    uv_strerror(status));
    } else {
        tcp_transport_accept(&listener->lobby->peers, stream);
    }
}

/* At the descriptor limit libuv drops connections without a word, so we stay under it. */
static void fit_descriptor_limit(struct lobby *lobby, int32_t max_clients)
{
    const rlim_t wanted = (rlim_t)max_clients + SPARE_DESCRIPTORS;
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
    lobby->peers.open_max = min_int(available - spare, max_clients);
    lobby->peers.lingering_max = min_int(LINGERING_PEERS_MAX, spare / 3);
    if (lobby->peers.open_max < max_clients) {
        log_note(lobby->services.log, "the limit of %d open files allows only %d connections",
                 available, lobby->peers.open_max);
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
    struct services *services = &listener->lobby->services;
    if (services->address_count < LISTED_ADDRESSES_MAX) {
        address.port = listener->address.port;
        address_format(&address, listener->shared[services->address_count]);
        services->addresses[services->address_count] = listener->shared[services->address_count];
        services->address_count++;
    }
}

/* A link-local IPv6 address is of no use to a guest without the name of their own interface. */
static void share_family(struct listener *listener, const uv_interface_address_t *interfaces,
                         int count, int family)
{
    for (int i = 0; i < count; i++) {
        const struct sockaddr *socket = (const struct sockaddr *)&interfaces[i].address;
        const struct address address = address_of_socket(socket);
        if (socket->sa_family == family && !interfaces[i].is_internal &&
            strncmp(address.host, "fe80:", 5) != 0) {
            share(listener, address);
        }
    }
}

/* IPv4 comes first, as it is quicker to type. */
static void share_interfaces(struct listener *listener)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0) {
        return;
    }
    share_family(listener, interfaces, count, AF_INET);
    if (strcmp(listener->address.host, "::") == 0) {
        share_family(listener, interfaces, count, AF_INET6);
    }
    uv_free_interface_addresses(interfaces, count);
}

bool listener_open(struct listener *listener, struct lobby *lobby,
                   const struct server_options *options, struct failure *why)
{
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
    if (lobby->services.address_count == 0 && !options->private_child) {
        const struct address loopback = {.host = "127.0.0.1"};
        share(listener, listener_is_everywhere(listener) ? loopback : listener->address);
    }
    fit_descriptor_limit(lobby, options->max_clients);
    return true;
}

bool listener_is_everywhere(const struct listener *listener)
{
    return strcmp(listener->address.host, "::") == 0 ||
           strcmp(listener->address.host, "0.0.0.0") == 0;
}
