#include "server/support/pool.h"
#include "common/util/base.h"

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    NICENESS = 5, /* a quarter of a contested core; any less, and bots stall on a busy machine */
    LARGE_BLOCK_BYTES = 128 * 1024,
    SPARE_HEAP_BYTES = 64 * 1024 * 1024,
};

void pool_prepare(void)
{
    setenv("UV_THREADPOOL_SIZE", FORMAT("%d", POOL_SEARCH_THREADS + POOL_DISK_THREADS), true);
#ifdef __GLIBC__
    /* A large block goes back to the system when it is freed. Left alone, glibc raises its idea of
     * "large" as it goes, and each thread then keeps room for the biggest job that it ever had. */
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
    /* Small ones are kept: giving back a crowd's last frames at once takes milliseconds. */
    mallopt(M_TRIM_THRESHOLD, SPARE_HEAP_BYTES);
#endif
}

void pool_give_way(void)
{
#ifdef SCHED_BATCH /* Linux */
    static _Thread_local bool lowered;
    if (!lowered) {
        lowered = true;
        /* A batch thread that wakes does not take the core of whoever woke it. */
        pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    }
#endif
}
