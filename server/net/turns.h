/* Shares the loop among those who have work for it, so that keys never wait long to be read.
 *
 * Between two polls there is a budget of work, in the unit of limits.h. Whoever finds
 * it spent joins a queue, and so does every job that can wait. The queue is served in order, one
 * budget at a time. */
#ifndef SERVER_NET_TURNS_H
#define SERVER_NET_TURNS_H

#include "common/util/list.h"

/* Embed it in whatever may have to wait, and set `take`. */
struct turn {
    struct list in_queue;
    void (*take)(struct turn *turn); /* it has left the queue by then, and may join it again */
};

struct turns {
    struct list queue;
    int32_t spent;   /* of the present budget. Add to it for any work that is not a key's. */
    uint32_t number; /* changes with each new budget */
};

void turns_init(struct turns *turns);

/* Whether work may be done now, without joining the queue. */
bool turns_have_budget(const struct turns *turns);

/* Joining again keeps the earlier place, and leaving is harmless to one that is not queued. */
void turns_join(struct turns *turns, struct turn *turn);
void turns_leave(struct turn *turn);

/* Begins a new budget, and spends it on the queue first. */
void turns_serve(struct turns *turns);

bool turns_are_waiting(const struct turns *turns);

#endif
