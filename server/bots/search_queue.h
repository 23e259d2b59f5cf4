/* Runs the planner off the loop. Only a few searches run at once, however many bots there are, so
 * that the loop keeps a core. Rooms take turns, and each that has searches waiting gets an equal
 * share of the work. */
#ifndef SERVER_BOTS_SEARCH_QUEUE_H
#define SERVER_BOTS_SEARCH_QUEUE_H

#include <uv.h>

#include "common/bot/planner.h"
#include "common/util/list.h"

struct search_job;

struct search {
    const void *room;             /* the same for all of one room's searches, such as its match */
    struct bot_position position; /* these three are for planner_think() */
    struct bot_level level;
    uint64_t seed;
    void (*found)(void *asker, struct placement placement); /* called on the loop */
    void *asker;
};

struct search_queue {
    uv_loop_t *loop;
    struct list waiting; /* in the order of their turns */
    int64_t turn;        /* of the search that began last */
    int running, running_max;
};

void search_queue_init(struct search_queue *searches, uv_loop_t *loop);

/* Calls `found`, later. `*slot` holds the job until then, and is NULL afterwards. */
void search_queue_ask(struct search_queue *searches, const struct search *search,
                      struct search_job **slot);

/* After this the job touches neither its asker nor its slot. It may be NULL. */
void search_queue_cancel(struct search_job *job);

#endif
