/* The transport that carries lines over a WebSocket. A client's message is one line. Ours holds
 * one or more. */
#ifndef SERVER_WEB_WS_TRANSPORT_H
#define SERVER_WEB_WS_TRANSPORT_H

#include <libwebsockets.h>

#include "server/net/peer.h"

enum {
    WS_MESSAGE_BYTES = 32 * 1024 /* we put no more lines than this in one message */
};

struct ws_peer;

/* Makes a peer of a connection whose handshake is done, for a browser that is at `host`. */
struct ws_peer *ws_transport_open(struct peers *peers, struct lws *connection, const char *host,
                                  bool in_clear);

/* Call each from libwebsockets' callback of the same meaning. */
void ws_transport_receive(struct ws_peer *ws, const char *bytes, size_t length);
void ws_transport_take_pong(struct ws_peer *ws);
bool ws_transport_write(struct ws_peer *ws);  /* returns whether the connection stays open */
void ws_transport_closed(struct ws_peer *ws); /* frees it */

#endif
