#include "server/bots/search_queue.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    THREADS_MAX = 2 /* of the pool's four */
};

struct search_job {
    uv_work_t work;
    struct list in_queue;
    struct search_queue *searches;
    struct pilot *pilot; /* NULL once cancelled */
    struct search_job **slot;

    /* The pool thread touches only these. */
    struct bot_position position;
    const struct bot_level *level;
    uint64_t seed;
    struct placement placement;
};

void search_queue_init(struct search_queue *searches, uv_loop_t *loop)
{
    const int cores = (int)sysconf(_SC_NPROCESSORS_ONLN);
    *searches =
        (struct search_queue){.loop = loop, .running_max = clamp_int(cores - 1, 1, THREADS_MAX)};
    list_init(&searches->waiting);
}

static void think(uv_work_t *work)
{
    struct search_job *job = CONTAINER_OF(work, struct search_job, work);
    job->placement = planner_think(&job->position, job->level, job->seed);
}

static void on_searched(uv_work_t *work, int status);

static void run_next(struct search_queue *searches)
{
    struct search_job *job = LIST_FIRST(&searches->waiting, struct search_job, in_queue);
    if (job && searches->running < searches->running_max) {
        list_remove(&job->in_queue);
        searches->running++;
        uv_queue_work(searches->loop, &job->work, think, on_searched);
    }
}

static void on_searched(uv_work_t *work, int status)
{
    (void)status;
    struct search_job *job = CONTAINER_OF(work, struct search_job, work);
    if (job->pilot) {
        *job->slot = NULL;
        pilot_decide(job->pilot, job->placement);
    }
    job->searches->running--;
    run_next(job->searches);
    free(job);
}

void search_queue_ask(struct search_queue *searches, struct pilot *pilot,
                      const struct engine *engine, struct search_job **slot)
{
    struct search_job *job = must_alloc(1, sizeof *job);
    job->searches = searches;
    job->pilot = pilot;
    job->slot = slot;
    job->position = bot_position_of(engine);
    job->level = pilot->level;
    job->seed = pilot_seed(pilot);
    *slot = job;
    list_append(&searches->waiting, &job->in_queue);
    run_next(searches);
}

void search_queue_cancel(struct search_job *job)
{
    if (job && job->in_queue.next) {
        list_remove(&job->in_queue);
        free(job);
    } else if (job) {
        job->pilot = NULL;
    }
}
