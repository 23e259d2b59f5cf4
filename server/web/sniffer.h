/* Tells browsers from game clients on the one port, by their first bytes. Until then a connection
 * is an *arrival*: it is sent nothing, and takes no player's place. An HTTP request stays here
 * until its head is whole, so that one which is slow or huge costs no more than a silent
 * connection. */
#ifndef SERVER_WEB_SNIFFER_H
#define SERVER_WEB_SNIFFER_H

#include "server/web/web.h"

struct sniffer {
    struct web *web;
    int32_t spare;                /* arrivals to allow beyond the server's free places */
    struct counted_list arrivals; /* oldest first */
};

void sniffer_init(struct sniffer *sniffer, struct web *web, int32_t spare);

/* Accepts a waiting connection. */
void sniffer_accept(struct sniffer *sniffer, uv_stream_t *listener);

/* Acts on deadlines, by the peers' clock. */
void sniffer_sweep(struct sniffer *sniffer);

/* Closes every arrival. They are freed as the loop runs. */
void sniffer_close(struct sniffer *sniffer);

#endif
