#include "server/bots/search_queue.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/support/pool.h"

struct search_job {
    uv_work_t work;
    struct list in_queue;
    struct search_queue *searches;
    struct search_job **slot; /* NULL once cancelled */
    int64_t turn;
    struct search_task task;
    max_align_t data[]; /* the pool thread changes only this */
};

struct planning {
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
    job->task.think(job->data);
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
        job->task.found(job->task.asker, job->data);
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
static int64_t turn_for(const struct search_queue *searches, const struct search_task *task)
{
    for (struct list *at = searches->waiting.previous; at != &searches->waiting;
         at = at->previous) {
        if (job_at(at)->task.room == task->room) {
            return job_at(at)->turn + task->work;
        }
    }
    return searches->turn + task->work;
}

void search_queue_add(struct search_queue *searches, const struct search_task *task,
                      struct search_job **slot)
{
    struct search_job *job = must_alloc(1, sizeof *job + task->size);
    job->searches = searches;
    job->slot = slot;
    job->turn = turn_for(searches, task);
    job->task = *task;
    memcpy(job->data, task->data, task->size);
    *slot = job;

    struct list *next = &searches->waiting;
    while (next->previous != &searches->waiting && job_at(next->previous)->turn > job->turn) {
        next = next->previous;
    }
    list_append(next, &job->in_queue); /* which puts it just before `next` */
    run_next(searches);
}

static void plan(void *data)
{
    struct planning *planning = data;
    const struct search *search = &planning->search;
    planning->placement = planner_think(&search->position, &search->level, search->seed);
}

static void on_planned(void *asker, const void *data)
{
    const struct planning *planning = data;
    planning->search.found(asker, planning->placement);
}

void search_queue_ask(struct search_queue *searches, const struct search *search,
                      struct search_job **slot)
{
    const struct planning planning = {.search = *search};
    search_queue_add(searches,
                     &(struct search_task){search->room, bot_level_work(&search->level), plan,
                                           on_planned, search->asker, &planning, sizeof planning},
                     slot);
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
