/* Appends lines to a file on the thread pool, so that a slow disk never holds up the loop. */
#ifndef SERVER_SUPPORT_APPENDER_H
#define SERVER_SUPPORT_APPENDER_H

#include <uv.h>

#include "common/util/base.h"
#include "common/util/buffer.h"

/* Set the first three, and zero the rest. It owns nothing once the loop has run out. */
struct appender {
    uv_loop_t *loop;
    int fd;
    size_t waiting_max; /* bytes that may wait for the disk */

    int lost; /* lines that could not be written; the owner may reset it */
    uv_fs_t request;
    struct buffer writing, waiting;
};

/* Returns false, and takes nothing, if too much is waiting. */
bool appender_add(struct appender *appender, const char *lines, size_t length);

#endif
