/* A client's end of a connection, and the transport that joins it to a lobby in memory. */
#ifndef TESTS_FUZZ_SUPPORT_WIRE_H
#define TESTS_FUZZ_SUPPORT_WIRE_H

#include "common/util/framing.h"
#include "server/net/peer.h"

/* Start zeroed, and end with wire_free(). */
struct wire {
    struct buffer said;   /* by the client, and not yet carried */
    struct framing heard; /* from the server */
    bool stalled;         /* the client is not reading */
    bool ended;           /* it has stopped sending */
    bool closed;          /* the server has hung up */
    void *server_end;     /* the carrier's */
};

/* How bytes get from one end of a wire to the other. */
struct carrier {
    void (*open)(struct wire *wire, struct peers *peers, int number);
    bool (*carry)(struct wire *wire); /* returns whether anything happened */
    void (*cut)(struct wire *wire);
    void (*run)(void); /* optional: lets the server read and write */
};

/* Even numbers share one address, and odd numbers another. */
extern const struct carrier wire_in_memory;

void wire_free(struct wire *wire);

#endif
