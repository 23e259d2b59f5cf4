/* Runs the planner on libuv's thread pool. Only a few searches run at once, however many bots
 * there are, so that the loop keeps a core and the archive keeps its threads. */
#ifndef SERVER_BOTS_SEARCH_QUEUE_H
#define SERVER_BOTS_SEARCH_QUEUE_H

#include <uv.h>

#include "common/bot/pilot.h"
#include "common/util/list.h"

struct search_job;

struct search_queue {
    uv_loop_t *loop;
    struct list waiting;
    int running, running_max;
};

void search_queue_init(struct search_queue *searches, uv_loop_t *loop);

/* Answers the pilot's open question, later. `*slot` holds the job until then, and is NULL
 * afterwards. */
void search_queue_ask(struct search_queue *searches, struct pilot *pilot,
                      const struct engine *engine, struct search_job **slot);

/* After this the job touches neither its pilot nor its slot. It may be NULL. */
void search_queue_cancel(struct search_job *job);

#endif
