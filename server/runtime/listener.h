/* The listening socket: hands new connections to the lobby, and knows the addresses to reach it
 * by. */
#ifndef SERVER_RUNTIME_LISTENER_H
#define SERVER_RUNTIME_LISTENER_H

#include "common/os/address.h"
#include "server/runtime/lobby.h"

struct listener {
    uv_tcp_t tcp; /* the owner closes it, even if opening failed */
    struct lobby *lobby;
    struct address address;
    char shared[LISTED_ADDRESSES_MAX][ADDRESS_TEXT_SIZE];
};

/* Listens as the options say, and sets the lobby's addresses and connection limits. */
bool listener_open(struct listener *listener, struct lobby *lobby,
                   const struct server_options *options, struct failure *why);

/* Whether it listens on every interface. */
bool listener_is_everywhere(const struct listener *listener);

#endif
