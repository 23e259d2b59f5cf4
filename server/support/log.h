/* The server's log: one line an entry, with people's text made harmless. It never blocks: lines
 * that the reader has no room for, or that come too fast, are dropped and counted. */
#ifndef SERVER_SUPPORT_LOG_H
#define SERVER_SUPPORT_LOG_H

#include <time.h>

#include "server/support/appender.h"

struct log {
    int fd;
    bool problems_only;
    time_t second;
    int lines_this_second;
    int dropped;
    struct appender file; /* zeroed until log_write_off_loop() */
};

/* A file is always ready for writing, and can block all the same. Call this if `fd` is one. */
void log_write_off_loop(struct log *log, uv_loop_t *loop);

void log_add(struct log *log, bool problem, const char *text);
#define log_note(log, ...) log_add(log, false, FORMAT(__VA_ARGS__))
#define log_problem(log, ...) log_add(log, true, FORMAT(__VA_ARGS__))

/* Points standard error at the end of a file, which starts afresh if it has grown large. */
bool log_redirect(const char *path, struct failure *why);

#endif
