#include "server/bots/search_queue.h"

#include <stdlib.h>
#include <unistd.h>

#include "server/support/pool.h"

struct search_job {
    uv_work_t work;
    struct list in_queue;
    struct search_queue *searches;
    struct search_job **slot; /* NULL once cancelled */
    int64_t turn;

    /* The pool thread touches only these. */
    struct search search;
    struct placement placement;
};

void search_queue_init(struct search_queue *searches, uv_loop_t *loop)
{
    const int cores = (int)sysconf(_SC_NPROCESSORS_ONLN);
    *searches = (struct search_queue){.loop = loop,
                                      .running_max = clamp_int(cores - 1, 1, POOL_SEARCH_THREADS)};
    list_init(&searches->waiting);
}

static void think(uv_work_t *work)
{
    struct search_job *job = CONTAINER_OF(work, struct search_job, work);
    pool_give_way();
    job->placement = planner_think(&job->search.position, &job->search.level, job->search.seed);
}

static void on_searched(uv_work_t *work, int status);

static void run_next(struct search_queue *searches)
{
    struct search_job *job = LIST_FIRST(&searches->waiting, struct search_job, in_queue);
    if (job && searches->running < searches->running_max) {
        list_remove(&job->in_queue);
        searches->turn = job->turn;
        searches->running++;
        uv_queue_work(searches->loop, &job->work, think, on_searched);
    }
}

static void on_searched(uv_work_t *work, int status)
{
    (void)status;
    struct search_job *job = CONTAINER_OF(work, struct search_job, work);
    if (job->slot) {
        *job->slot = NULL;
        job->search.found(job->search.asker, job->placement);
    }
    job->searches->running--;
    run_next(job->searches);
    free(job);
}

static struct search_job *job_at(struct list *entry)
{
    return CONTAINER_OF(entry, struct search_job, in_queue);
}

/* A turn counts the work that a room will have had once the search is done. A room with nothing
 * waiting counts from the present turn, so it saves nothing up and waits behind no backlog. */
static int64_t turn_for(const struct search_queue *searches, const struct search *search)
{
    const int64_t work = (int64_t)search->level.depth * search->level.width;
    for (struct list *at = searches->waiting.previous; at != &searches->waiting;
         at = at->previous) {
        if (job_at(at)->search.room == search->room) {
            return job_at(at)->turn + work;
        }
    }
    return searches->turn + work;
}

void search_queue_ask(struct search_queue *searches, const struct search *search,
                      struct search_job **slot)
{
    struct search_job *job = must_alloc(1, sizeof *job);
    job->searches = searches;
    job->slot = slot;
    job->turn = turn_for(searches, search);
    job->search = *search;
    *slot = job;

    struct list *next = &searches->waiting;
    while (next->previous != &searches->waiting && job_at(next->previous)->turn > job->turn) {
        next = next->previous;
    }
    list_append(next, &job->in_queue); /* which puts it just before `next` */
    run_next(searches);
}

void search_queue_cancel(struct search_job *job)
{
    if (job && job->in_queue.next) {
        list_remove(&job->in_queue);
        free(job);
    } else if (job) {
        job->slot = NULL;
    }
}
