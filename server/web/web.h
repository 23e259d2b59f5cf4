/* The page and the WebSocket, served by libwebsockets on our loop. It has no listener of its own:
 * the sniffer hands it connections. Nothing here reads the disk. */
#ifndef SERVER_WEB_WEB_H
#define SERVER_WEB_WEB_H

#include "server/net/peer.h"
#include "server/web/web_hosts.h"

/* Start zeroed. */
struct web {
    struct lws_context *context; /* NULL unless it is open */
    struct lws_vhost *vhost;     /* ours; the library may make others for itself */
    struct peers *peers;
    struct web_hosts hosts;
    struct buffer about; /* the body of /about.json, which the owner fills in */
    void *loops[1];
};

bool web_open(struct web *web, uv_loop_t *loop, struct peers *peers,
              const struct flag_words *extra_hosts, struct failure *why);

/* Takes over a socket from which a request's whole head has been read, and reduced as
 * http_request.h says. */
void web_adopt(struct web *web, int socket, const struct buffer *received);

/* Closes every connection. Then run the loop until it ends, and call web_free(). Both are harmless
 * if it never opened. */
void web_close(struct web *web);
void web_free(struct web *web);

#endif
