#include "server/archive/worker.h"

#include "server/support/pool.h"

void worker_init(struct worker *worker, uv_loop_t *loop)
{
    *worker = (struct worker){.loop = loop};
    list_init(&worker->writes);
    list_init(&worker->reads);
}

static void work(uv_work_t *request)
{
    struct job *job = CONTAINER_OF(request, struct worker, request)->running;
    pool_give_way();
    job->work(job);
}

static void on_worked(uv_work_t *request, int status);

static void run_next(struct worker *worker)
{
    struct list *queue = list_is_empty(&worker->writes) ? &worker->reads : &worker->writes;
    if (!worker->running && !list_is_empty(queue)) {
        worker->running = LIST_FIRST(queue, struct job, in_queue);
        list_remove(&worker->running->in_queue);
        worker->added_at_start = worker->added;
        uv_queue_work(worker->loop, &worker->request, work, on_worked);
    }
}

static void on_worked(uv_work_t *request, int status)
{
    (void)status;
    struct worker *worker = CONTAINER_OF(request, struct worker, request);
    worker->unfinished--;
    worker->running->done(worker->running);
    worker->running = NULL;
    run_next(worker);
}

static void add(struct worker *worker, struct list *queue, struct job *job)
{
    list_append(queue, &job->in_queue);
    job->number = ++worker->added;
    worker->unfinished++;
    run_next(worker);
}

void worker_write(struct worker *worker, struct job *job)
{
    add(worker, &worker->writes, job);
}

void worker_read(struct worker *worker, struct job *job)
{
    add(worker, &worker->reads, job);
}
