/* Keeps a live list of the LAN's servers. It probes each interface's broadcast address and
 * loopback, or the addresses in LINEFALL_DISCOVERY if that is set. */
#ifndef CLIENT_NET_FINDER_H
#define CLIENT_NET_FINDER_H

#include "common/os/address.h"
#include "protocol/wire/discovery.h"

enum {
    FINDER_SERVERS_MAX = 64,
    FINDER_SETTLE_MS = 600, /* by then, every server has had several chances to answer */
    FINDER_PROBE_MS = 1000,
    FINDER_MISSES_MAX = 4, /* a server that misses more probes in a row is dropped */
};

struct found_server {
    struct discovery answer; /* its last */
    struct address address;  /* loopback for a server on this machine */
    int32_t ping_us;
    int64_t probe;         /* the number of the last that it answered */
    int64_t address_probe; /* the same, from the address that is shown */
};

/* Either may be NULL, and either may call finder_stop(). */
struct finder_callbacks {
    void (*changed)(void *context); /* an answer came, or a server was dropped */
    void (*settled)(void *context); /* once, after FINDER_SETTLE_MS */
};

struct finder;

/* Fails on a malformed LINEFALL_DISCOVERY, or if no socket can be had. `callbacks` must outlive
 * the finder. */
struct finder *finder_start(uv_loop_t *loop, const struct finder_callbacks *callbacks,
                            void *context, struct failure *why);

/* Makes no more callbacks. The memory goes once the loop has run again. */
void finder_stop(struct finder *finder);

int finder_count(const struct finder *finder);

/* Servers keep the order in which they were found. The pointer is good until the loop next runs. */
const struct found_server *finder_server(const struct finder *finder, int index);

#endif
