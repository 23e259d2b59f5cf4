/* Runs the planner on libuv's thread pool. Only a few thoughts run at once, however many bots
 * there are, so that the loop keeps a core and the archive keeps its threads. */
#ifndef SERVER_BOTS_THINKER_H
#define SERVER_BOTS_THINKER_H

#include <uv.h>

#include "common/bot/pilot.h"
#include "common/util/list.h"

struct thought;

struct thinker {
    uv_loop_t *loop;
    struct list queue;
    int running, running_max;
};

void thinker_init(struct thinker *thinker, uv_loop_t *loop);

/* Answers the pilot's open question, later. `*slot` holds the thought until then, and is NULL
 * afterwards. */
void thinker_ask(struct thinker *thinker, struct pilot *pilot, const struct engine *engine,
                 struct thought **slot);

/* After this the thought touches neither its pilot nor its slot. It may be NULL. */
void thinker_cancel(struct thought *thought);

#endif
