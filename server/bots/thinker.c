#include "server/bots/thinker.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    THREADS_MAX = 2 /* of the pool's four */
};

struct thought {
    uv_work_t work;
    struct list in_queue;
    struct thinker *thinker;
    struct pilot *pilot; /* NULL once cancelled */
    struct thought **slot;

    /* The pool thread touches only these. */
    struct bot_position position;
    const struct bot_level *level;
    uint64_t seed;
    struct placement placement;
};

void thinker_init(struct thinker *thinker, uv_loop_t *loop)
{
    const int cores = (int)sysconf(_SC_NPROCESSORS_ONLN);
    *thinker = (struct thinker){.loop = loop, .running_max = clamp_int(cores - 1, 1, THREADS_MAX)};
    list_init(&thinker->queue);
}

static void think(uv_work_t *work)
{
    struct thought *thought = CONTAINER_OF(work, struct thought, work);
    thought->placement = planner_think(&thought->position, thought->level, thought->seed);
}

static void on_thought(uv_work_t *work, int status);

static void run_next(struct thinker *thinker)
{
    struct thought *thought = LIST_FIRST(&thinker->queue, struct thought, in_queue);
    if (thought && thinker->running < thinker->running_max) {
        list_remove(&thought->in_queue);
        thinker->running++;
        uv_queue_work(thinker->loop, &thought->work, think, on_thought);
    }
}

static void on_thought(uv_work_t *work, int status)
{
    (void)status;
    struct thought *thought = CONTAINER_OF(work, struct thought, work);
    if (thought->pilot) {
        *thought->slot = NULL;
        pilot_decide(thought->pilot, thought->placement);
    }
    thought->thinker->running--;
    run_next(thought->thinker);
    free(thought);
}

void thinker_ask(struct thinker *thinker, struct pilot *pilot, const struct engine *engine,
                 struct thought **slot)
{
    struct thought *thought = must_alloc(1, sizeof *thought);
    thought->thinker = thinker;
    thought->pilot = pilot;
    thought->slot = slot;
    thought->position = bot_position_of(engine);
    thought->level = pilot->level;
    thought->seed = pilot_seed(pilot);
    *slot = thought;
    list_append(&thinker->queue, &thought->in_queue);
    run_next(thinker);
}

void thinker_cancel(struct thought *thought)
{
    if (thought && thought->in_queue.next) {
        list_remove(&thought->in_queue);
        free(thought);
    } else if (thought) {
        thought->pilot = NULL;
    }
}
