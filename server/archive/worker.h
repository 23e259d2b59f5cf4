/* Runs jobs on libuv's thread pool, one at a time, so that they can share state without locks.
 * Writes keep their order and go before any reads. */
#ifndef SERVER_ARCHIVE_WORKER_H
#define SERVER_ARCHIVE_WORKER_H

#include <uv.h>

#include "common/util/list.h"

/* Embed it in a struct with the job's inputs and outputs. */
struct job {
    void (*work)(struct job *job); /* on a pool thread */
    void (*done)(struct job *job); /* afterwards, on the loop; it frees the job */
    struct list in_queue;
    int64_t number; /* counts up, as jobs are added */
};

struct worker {
    uv_work_t request;
    uv_loop_t *loop;
    struct job *running;
    struct list writes, reads;
    int unfinished; /* jobs */
    int64_t added;  /* the newest job's number */
    /* `added`, as of when the running job began. If that is a read, then what it finds is new
     * enough for every read up to this number. */
    int64_t added_at_start;
};

void worker_init(struct worker *worker, uv_loop_t *loop);
void worker_write(struct worker *worker, struct job *job);
void worker_read(struct worker *worker, struct job *job);

#endif
