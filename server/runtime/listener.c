#include "server/runtime/listener.h"

#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/net/tcp_transport.h"

enum {
    BACKLOG = 4096,
    ACCEPT_WORK = 40,
    SPARE_ARRIVALS = 128,
    BRIDGED_DESCRIPTORS = 3, /* for a browser on https */
    /* For lingering peers, the database, replays, outside bots and libuv itself. */
    SPARE_DESCRIPTORS = 160 + SPARE_ARRIVALS,
};

static void accept_caller(const struct listener *listener, uv_stream_t *stream)
{
    listener->server->peers.turns.spent += ACCEPT_WORK;
    if (listener->sniffer) {
        sniffer_accept(listener->sniffer, stream);
    } else {
        tcp_transport_accept(&listener->server->peers, stream);
    }
}

static void take_turn(struct turn *turn)
{
    struct listener *listener = CONTAINER_OF(turn, struct listener, turn);
    for (int i = 0; i < COUNT_OF(listener->sockets); i++) {
        if (listener->has_caller[i]) {
            listener->has_caller[i] = false;
            accept_caller(listener, (uv_stream_t *)&listener->sockets[i]);
        }
    }
}

/* libuv offers no more connections while one is left unaccepted. */
static void on_connection(uv_stream_t *stream, int status)
{
    struct listener *listener = stream->data;
    struct turns *turns = &listener->server->peers.turns;
    if (status < 0) {
        log_problem(listener->server->services.log, "cannot accept a connection: %s",
                    uv_strerror(status));
    } else if (turns_have_budget(turns)) {
        accept_caller(listener, stream);
    } else {
        listener->has_caller[(uv_tcp_t *)stream - listener->sockets] = true;
        turns_join(turns, &listener->turn);
    }
}

/* Linux doubles a process's table of descriptors when it fills, and with several threads that stops
 * the caller for some 20 ms. Using a high number once makes it large from the start. */
static void grow_descriptor_table(int count)
{
    const int highest = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, count - 1);
    if (highest >= 0) {
        close(highest);
    }
}

/* At the descriptor limit libuv drops connections without a word, so we stay under it. */
static void fit_descriptor_limit(struct listener *listener, const struct server_options *options)
{
    struct server *server = listener->server;
    const int32_t max_clients = options->max_clients;
    const int each = options->tls_cert ? BRIDGED_DESCRIPTORS : 1;
    const rlim_t wanted = (rlim_t)max_clients * (rlim_t)each + SPARE_DESCRIPTORS;
    struct rlimit limit = {wanted, wanted};
    getrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_cur < wanted) {
        limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : wanted;
        setrlimit(RLIMIT_NOFILE, &limit);
        getrlimit(RLIMIT_NOFILE, &limit);
    }
    const int available = (int)(limit.rlim_cur < wanted ? limit.rlim_cur : wanted);
    grow_descriptor_table(available);
    const int spare = available == (int)wanted ? SPARE_DESCRIPTORS
                                               : min_int(SPARE_DESCRIPTORS, available * 2 / 3);
    server->peers.open_max = min_int((available - spare) / each, max_clients);
    server->peers.lingering_max = min_int(LINGERING_PEERS_MAX, spare / 3);
    listener->spare_arrivals = min_int(SPARE_ARRIVALS, max_int(spare / 2 - 16, 1));
    if (server->peers.open_max < max_clients) {
        log_note(server->services.log, "the limit of %d open files allows only %d connections",
                 available, server->peers.open_max);
    }
}

/* Listens on one more socket, and if that works makes it the listener's address. */
static int listen_on(struct listener *listener, uv_tcp_t *tcp, const char *host, int port)
{
    struct sockaddr_storage socket;
    const bool ipv4 = uv_ip4_addr(host, port, (struct sockaddr_in *)&socket) == 0;
    if (!ipv4 && uv_ip6_addr(host, port, (struct sockaddr_in6 *)&socket) != 0) {
        return UV_EAI_NONAME;
    }
    uv_tcp_init(listener->server->loop, tcp);
    tcp->data = listener;
    int status = uv_tcp_bind(tcp, (struct sockaddr *)&socket, ipv4 ? 0 : UV_TCP_IPV6ONLY);
    if (status == 0) {
        status = uv_listen((uv_stream_t *)tcp, BACKLOG, on_connection);
    }
    if (status == 0) {
        int size = sizeof socket;
        uv_tcp_getsockname(tcp, (struct sockaddr *)&socket, &size);
        listener->address = address_of_socket((struct sockaddr *)&socket);
    }
    return status;
}

/* It does without IPv6, unless another program has the very port that was asked for there. */
static int listen_everywhere(struct listener *listener, int port)
{
    int status = listen_on(listener, &listener->sockets[0], "0.0.0.0", port);
    if (status != 0) {
        return status;
    }
    status = listen_on(listener, &listener->sockets[1], "::", listener->address.port);
    return status == UV_EADDRINUSE && port != 0 ? status : 0;
}

static void share(struct listener *listener, struct address address)
{
    struct services *services = &listener->server->services;
    if (services->address_count < LISTED_ADDRESSES_MAX) {
        address.port = address.port ? address.port : listener->address.port;
        COPY_TEXT(listener->shared[services->address_count], address_format(&address).text);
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

bool listener_open(struct listener *listener, struct server *server,
                   const struct server_options *options, struct failure *why)
{
    const char *host = options->bind ? options->bind : "::";
    const char *numeric = strcmp(host, "localhost") == 0 ? "127.0.0.1" : host;
    listener->server = server;
    listener->turn.take = take_turn;
    const int status = strcmp(host, "::") == 0
                           ? listen_everywhere(listener, options->port)
                           : listen_on(listener, &listener->sockets[0], numeric, options->port);
    if (status != 0) {
        return FAIL(why, "cannot listen on %s port %d: %s", host, options->port,
                    status == UV_EAI_NONAME ? "that is not an IP address" : uv_strerror(status));
    }
    if (options->public_url) {
        const bool is_by_proxy = !options->url.has_port || options->trusted_proxies.count > 0;
        server->services.public_url = options->public_url;
        share(listener, site_game_address(&options->url, is_by_proxy, listener->address.port));
    }
    if (listener_is_everywhere(listener)) {
        share_interfaces(listener);
    }
    if (server->services.address_count == 0 && !options->private_child) {
        const struct address loopback = {.host = "127.0.0.1"};
        share(listener, listener_is_everywhere(listener) ? loopback : listener->address);
    }
    fit_descriptor_limit(listener, options);
    return true;
}

void listener_close(struct listener *listener)
{
    turns_leave(&listener->turn);
    for (int i = 0; i < COUNT_OF(listener->sockets); i++) {
        if (listener->sockets[i].loop) {
            uv_close((uv_handle_t *)&listener->sockets[i], NULL);
        }
    }
}

bool listener_is_everywhere(const struct listener *listener)
{
    return strcmp(listener->address.host, "::") == 0 ||
           strcmp(listener->address.host, "0.0.0.0") == 0;
}
