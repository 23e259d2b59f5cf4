#include "tests/support/stuck_disk.h"

#include <stdlib.h>

struct stuck_job {
    struct job job;
    uv_sem_t recovered;
};

static struct stuck_job *held[8];
static int held_count;

static void wait_for_disk(struct job *job)
{
    uv_sem_wait(&CONTAINER_OF(job, struct stuck_job, job)->recovered);
}

static void release(struct job *job)
{
    struct stuck_job *stuck = CONTAINER_OF(job, struct stuck_job, job);
    uv_sem_destroy(&stuck->recovered);
    free(stuck);
}

void stuck_disk_hold(struct worker *worker)
{
    struct stuck_job *stuck = must_alloc(1, sizeof *stuck);
    stuck->job = (struct job){.work = wait_for_disk, .done = release};
    uv_sem_init(&stuck->recovered, 0);
    held[held_count++] = stuck;
    worker_write(worker, &stuck->job);
}

void stuck_disk_recover(void)
{
    while (held_count > 0) {
        uv_sem_post(&held[--held_count]->recovered);
    }
}
