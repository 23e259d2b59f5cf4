/* The transport that carries lines over TCP, in TLS or not. */
#ifndef SERVER_NET_TCP_TRANSPORT_H
#define SERVER_NET_TCP_TRANSPORT_H

#include "common/os/link.h"
#include "server/net/peer.h"

/* Accepts a waiting connection as a new peer. */
void tcp_transport_accept(struct peers *peers, uv_stream_t *listener);

/* Takes over a connected stream socket, for a client who is really at `host` unless that is NULL.
 * The peer may already have been refused. */
struct peer *tcp_transport_adopt(struct peers *peers, uv_loop_t *loop, int socket,
                                 const char *host);

/* Takes over a link, and handles what it had read. The time to say hello runs from `since`. */
void tcp_transport_take_over(struct peers *peers, struct link *from, int64_t since);

#endif
