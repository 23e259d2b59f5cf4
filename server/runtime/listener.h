/* The listening sockets: hands new connections on, and knows the addresses to reach it
 * by. */
#ifndef SERVER_RUNTIME_LISTENER_H
#define SERVER_RUNTIME_LISTENER_H

#include "common/os/address.h"
#include "server/runtime/server.h"
#include "server/web/sniffer.h"

struct listener {
    /* Some systems let no socket take both IPv4 and IPv6, so listening everywhere takes two. */
    uv_tcp_t sockets[2];
    struct sniffer *sniffer; /* the owner's, or NULL if every connection is a game client's */
    int32_t spare_arrivals;  /* that the limit on open files leaves room for */
    struct server *server;
    bool has_caller[2]; /* a connection to that socket waits for the turn */
    struct turn turn;
    struct address address;
    char shared[LISTED_ADDRESSES_MAX][ADDRESS_TEXT_SIZE];
};

/* Listens as the options say, and sets the server's addresses and connection limits. */
bool listener_open(struct listener *listener, struct server *server,
                   const struct server_options *options, struct failure *why);

/* Closes the sockets that were opened, even if listener_open() failed. */
void listener_close(struct listener *listener);

/* Whether it listens on every interface. */
bool listener_is_everywhere(const struct listener *listener);

#endif
