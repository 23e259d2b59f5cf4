/* Calls a function 60 times a second, on absolute deadlines so that errors do not add up. */
#ifndef SERVER_RUNTIME_TICKER_H
#define SERVER_RUNTIME_TICKER_H

#include <stdbool.h>
#include <uv.h>

struct ticker {
    uv_timer_t timer; /* the owner closes it */
    void (*tick)(struct ticker *ticker);
    uint64_t origin; /* ns */
    uint64_t done;   /* ticks since the origin */
    bool running;
};

void ticker_init(struct ticker *ticker, uv_loop_t *loop, void (*tick)(struct ticker *ticker));

/* Starts or stops it. Asking for the state that it is in changes nothing. */
void ticker_run(struct ticker *ticker, bool running);

#endif
