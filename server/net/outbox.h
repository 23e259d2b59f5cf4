/* Output that waits for its turn to be written. A line for a crowd is kept once, and copied for
 * each reader only when that turn comes, so telling thousands takes no time at first. */
#ifndef SERVER_NET_OUTBOX_H
#define SERVER_NET_OUTBOX_H

#include "common/util/buffer.h"

struct shared_line {
    struct buffer text; /* whole lines. It must not change once an outbox holds it. */
    int holders;
};

/* It is empty, and its maker is its first holder. */
struct shared_line *shared_line_create(void);

/* The last holder to call this frees it. NULL is harmless. */
void shared_line_release(struct shared_line *line);

/* Start zeroed. */
struct outbox {
    struct outbox_item *first, *last; /* NULL while it is empty */
    size_t settled;                   /* bytes, up to the end of the last shared line */
};

/* Returns where to append whatever is to follow the line, until the next call. */
struct buffer *outbox_add(struct outbox *outbox, struct shared_line *line);

size_t outbox_length(const struct outbox *outbox);

/* Empties it into `out`, or if that is NULL, drops what it holds. */
void outbox_drain(struct outbox *outbox, struct buffer *out);

#endif
