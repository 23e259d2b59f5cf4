/* Tells browsers from game clients on the one port, by their first bytes, and those inside TLS
 * likewise. Until then a connection is an *newcomer*, and takes no player's place. A handshake or
 * an HTTP request stays here until it is whole, so that one which is slow or huge costs no more
 * than a silent connection. Only a WebSocket's is passed on; any other is answered here. */
#ifndef SERVER_WEB_SNIFFER_H
#define SERVER_WEB_SNIFFER_H

#include "server/net/server_key.h"
#include "server/web/web.h"

struct sniffer {
    /* Set before sniffer_init(). */
    struct peers *peers;
    const struct server_key *key;
    struct web *web; /* NULL if no page is served */
    struct log *log;
    /* Optional: whether a browser there is to get the server's own key, for want of a certificate.
     */
    bool (*expects_https)(const struct sniffer *sniffer, const char *host);
    int32_t spare; /* newcomers to allow beyond the server's free places */

    struct counted_list newcomers; /* oldest first */
    uint64_t handshake_ns;         /* spent on them, ever */
};

void sniffer_init(struct sniffer *sniffer);

/* Accepts a waiting connection. */
void sniffer_accept(struct sniffer *sniffer, uv_stream_t *listener);

/* Acts on deadlines, by the peers' clock. */
void sniffer_sweep(struct sniffer *sniffer);

/* Closes every newcomer. They are freed as the loop runs. */
void sniffer_close(struct sniffer *sniffer);

#endif
