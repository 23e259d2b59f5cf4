/* One of a soak's clients, over one connection after another. It requires that every line decodes,
 * and that each round of which it sees a frame has one result, with no frame after it. */
#ifndef TESTS_BENCH_SOAK_CALLER_H
#define TESTS_BENCH_SOAK_CALLER_H

#include "common/os/link.h"
#include "protocol/message.h"
#include "tests/bench/soak/subject.h"

/* Set the first two members, and zero the rest. */
struct caller {
    struct subject *subject;
    /* It may take over the reply's memory. */
    void (*hear)(struct caller *caller, struct reply *reply);

    struct link *link; /* NULL while it is not connected */
    int32_t id;
    char token[TOKEN_BYTES_MAX + 1];
    struct stay {
        char room[NAME_BYTES_MAX + 1]; /* "": none */
        int32_t round;                 /* as of the last `room` */
        int32_t open_round;            /* has had a frame and no result; or 0 */
        int32_t closed_round;
    } stay;
};

/* Connects and says hello, with the last token if it is to `resume`. A small receive buffer lets a
 * stall reach the server soon. */
void caller_dial(struct caller *caller, const char *name, bool resume, bool small_buffer);

/* Closes the link, if there is one, without a word. */
void caller_cut(struct caller *caller);

void caller_send(struct caller *caller, struct request request);

#endif
