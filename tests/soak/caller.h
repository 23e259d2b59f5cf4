/* One of a soak's clients, over one connection after another. It requires that every line decodes,
 * that it gets no steering or packed boards unless it asked, and that each round of which it sees a
 * frame has one result, with no frame after it. It confirms locks and answers pings by itself. */
#ifndef TESTS_SOAK_CALLER_H
#define TESTS_SOAK_CALLER_H

#include "common/os/link.h"
#include "protocol/wire/message.h"
#include "tests/soak/subject.h"

/* How a client connects, and what its `hello` says. */
struct manner {
    bool websocket;
    bool predicts, unpacks;
    bool small_buffer;    /* to receive into, so that a stall reaches the server soon */
    bool honest;          /* it asks only for what is allowed, so any error is a fault */
    const char *identity; /* or NULL */
    const char *organiser_key;
};

/* Set the first three members, and zero the rest. */
struct caller {
    struct subject *subject;
    /* It may take over the reply's memory. Of the side board it hears nothing. */
    void (*hear)(struct caller *caller, struct reply *reply);
    struct manner manner;

    struct link *link; /* NULL while it is not connected */
    int32_t id;
    char name[NAME_BYTES_MAX + 1]; /* as of the last `welcome` */
    char token[TOKEN_BYTES_MAX + 1];
    struct stay {
        bool has_just_resumed;
        char room[NAME_BYTES_MAX + 1]; /* "": none */
        int32_t round;                 /* as of the last `room` */
        int32_t open_round;            /* has had a frame and no result; or 0 */
        int32_t closed_round;
        int32_t tick;      /* of the last frame */
        struct view board; /* its own */
    } stay;
    bool warming_up;
    const char *awaited;
    int beats_waiting;
};

/* Connects and says hello, with the last token if it is to `resume`. */
void caller_dial(struct caller *caller, const char *name, bool resume);

/* Closes the link, if there is one, without a word. */
void caller_cut(struct caller *caller);

/* Stops reading, or reads again. */
void caller_stall(struct caller *caller, bool stalled);

void caller_send(struct caller *caller, struct request request);

/* Starts its patience afresh. `what` completes "waits too long for". */
void caller_await(struct caller *caller, const char *what);

/* For every beat of a client that behaves: requires that it has its link, and patience left. */
void caller_require_served(struct caller *caller);

#endif
