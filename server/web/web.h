/* The WebSocket, served by libwebsockets on our loop. It has no listener of its own: the sniffer
 * hands it connections. */
#ifndef SERVER_WEB_WEB_H
#define SERVER_WEB_WEB_H

#include "common/os/link.h"
#include "server/net/peer.h"
#include "server/web/site.h"

/* Start zeroed. */
struct web {
    struct site site;            /* the owner fills it in */
    struct lws_context *context; /* NULL unless it is open */
    struct lws_vhost *vhost;     /* ours; the library may make others for itself */
    struct peers *peers;
    struct list bridges;
    void *loops[1];
};

bool web_open(struct web *web, uv_loop_t *loop, struct peers *peers, struct failure *why);

/* Takes over a link whose input is the whole head of a request that site_answer() has let through.
 * `host` is where the browser really is. */
void web_adopt(struct web *web, struct link *link, const struct visitor *visitor);

void web_sweep(struct web *web);

/* Closes every connection. On a loop that is not its own the library needs a second call, once the
 * loop has ended. It is harmless if the web never opened. */
void web_close(struct web *web);

#endif
