/* Stands in for a disk that does not answer, in a world that keeps records. */
#ifndef TESTS_SUPPORT_STUCK_DISK_H
#define TESTS_SUPPORT_STUCK_DISK_H

#include "server/archive/worker.h"

/* Gives the worker a job that lasts until stuck_disk_recover(). world_settle() would wait for it,
 * so use client_sync() and client_await() meanwhile. */
void stuck_disk_hold(struct worker *worker);

/* Frees every worker that is held. */
void stuck_disk_recover(void);

#endif
