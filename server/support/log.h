/* The server's log: one line an entry, with people's text made harmless. It never blocks: lines
 * that the reader has no room for, or that come too fast, are dropped and counted. */
#ifndef SERVER_SUPPORT_LOG_H
#define SERVER_SUPPORT_LOG_H

#include <time.h>
#include <uv.h>

#include "common/util/base.h"
#include "common/util/buffer.h"

struct log {
    int fd;
    bool problems_only;
    time_t second;
    int lines_this_second;
    int dropped;

    /* A file is always ready for writing, and can block all the same. Set `loop` for one, and it is
     * written on the thread pool. */
    uv_loop_t *loop;
    uv_fs_t request;
    struct buffer writing, waiting;
};

void log_note(struct log *log, const char *format, ...) PRINTF_LIKE(2, 3);
void log_problem(struct log *log, const char *format, ...) PRINTF_LIKE(2, 3);

/* Points standard error at the end of a file, which starts afresh if it has grown large. */
bool log_redirect(const char *path, struct failure *why);

#endif
