/* Runs searches off the loop. Only a few searches run at once, however many bots there are, so
 * that the loop keeps a core. Rooms take turns, and each that has searches waiting gets an equal
 * share of the work. */
#ifndef SERVER_BOTS_SEARCH_QUEUE_H
#define SERVER_BOTS_SEARCH_QUEUE_H

#include <uv.h>

#include "common/bot/planner.h"
#include "common/util/list.h"

struct search_job;

/* Any search. It works on a copy of `data`, which holds both its question and its answer. */
struct search_task {
    const void *room;          /* the same for all of one room's searches, such as its match */
    int64_t work;              /* about how many boards it expands */
    void (*think)(void *data); /* on a pool thread */
    void (*found)(void *asker, const void *data); /* on the loop */
    void *asker;
    const void *data;
    size_t size;
};

/* A bot's. */
struct search {
    const void *room;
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

/* Each calls `found`, later. `*slot` holds the job until then, and is NULL afterwards. */
void search_queue_add(struct search_queue *searches, const struct search_task *task,
                      struct search_job **slot);
void search_queue_ask(struct search_queue *searches, const struct search *search,
                      struct search_job **slot);

/* After this the job touches neither its asker nor its slot. It may be NULL. */
void search_queue_cancel(struct search_job *job);

#endif
