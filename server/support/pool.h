/* libuv's thread pool, as the server uses it. Each kind of work keeps to a fixed number of threads,
 * and the pool has enough for all, so that a kind that is stuck holds up no other. */
#ifndef SERVER_SUPPORT_POOL_H
#define SERVER_SUPPORT_POOL_H

enum {
    POOL_SEARCH_THREADS = 2,
    /* The database, replays, downloads, journal, rooms, log, transcript, passwords and certificate.
     */
    POOL_DISK_THREADS = 9,
};

/* Sizes the pool, and bounds the free memory that its threads keep. Call it before first use. */
void pool_prepare(void);

/* For a job to call first: from now on its thread gives way to the loop, on a system where a thread
 * has a priority of its own. */
void pool_give_way(void);

#endif
