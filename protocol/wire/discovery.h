/* The UDP packets of a LAN search. A client broadcasts a probe to DISCOVERY_PORT, and each server
 * answers by unicast. A probe is padded to the largest answer's size, so that a forged sender
 * cannot turn servers into amplifiers. */
#ifndef PROTOCOL_WIRE_DISCOVERY_H
#define PROTOCOL_WIRE_DISCOVERY_H

#include "protocol/wire/reply.h"

enum {
    DISCOVERY_PORT = DEFAULT_PORT,
    DISCOVERY_PACKET_SIZE = 1200, /* under any LAN's MTU */
    DISCOVERY_ROOMS_MAX = 8,
};

enum discovery_type {
    DISCOVERY_PROBE,
    DISCOVERY_ANSWER
};

struct discovery {
    enum discovery_type type;
    int32_t nonce; /* the prober's choice, echoed in the answer */
    /* In a probe, the prober's highest version, or 0 from a version 1 client. In an answer, the
     * version that the two have in common. */
    int32_t protocol;

    /* The rest is the answer's. */
    const char *id; /* random for each run of a server, which may answer from many addresses */
    const char *name;
    const char *host; /* where to connect, if not the answer's source; or NULL */
    int32_t port;
    int32_t people;      /* connected to the server */
    int32_t rooms_total; /* `rooms` holds the busiest that fit, and none if the server is locked */
    const struct room_summary *rooms;
    int32_t room_count;
    bool locked;

    struct message_memory memory;
};

/* Replaces `out` with the packet. Rooms that do not fit are left out. */
void discovery_encode(const struct discovery *packet, struct buffer *out);

/* Fails on anything but a well-formed packet. Call discovery_free() whatever the outcome. */
bool discovery_decode(const char *bytes, size_t length, struct discovery *packet);
void discovery_free(struct discovery *packet);

#endif
