/* The part of a frame that only a client that predicts is sent, about its own piece and keys. */
#ifndef PROTOCOL_WIRE_STEERING_H
#define PROTOCOL_WIRE_STEERING_H

#include "common/forecast.h"
#include "common/round.h"
#include "protocol/schema/schema.h"

/* A zeroed one says nothing, and is not sent. */
struct steering {
    const struct moves *moves;       /* replaces the last table; or NULL */
    const struct forecast *forecast; /* likewise */
    bool confirm;                    /* the piece is about to lock: answer with `seen` */
    bool locked;            /* it has locked by itself, so inputs still on their way are lost */
    int32_t discarded;      /* how many of the inputs that this frame answers came too late */
    struct figures figures; /* so far, after each lock in a race; with no keys it says nothing */
};

extern const struct field steering_fields[];

static inline bool steering_says_anything(const struct steering *steering)
{
    return steering->moves || steering->forecast || steering->confirm || steering->locked ||
           steering->discarded > 0 || steering->figures.keys > 0;
}

/* Appends its object. */
void steering_encode(const struct steering *steering, struct buffer *out);

#endif
