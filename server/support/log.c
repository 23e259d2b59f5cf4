#include "server/support/log.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/support/limits.h"

enum {
    KEPT_LOG_BYTES_MAX = 1024 * 1024,
    WAITING_BYTES_MAX = 64 * 1024,
};

void log_write_off_loop(struct log *log, uv_loop_t *loop)
{
    log->file = (struct appender){.loop = loop, .fd = log->fd, .waiting_max = WAITING_BYTES_MAX};
}

static bool write_line(struct log *log, const char *level, const char *text)
{
    char stamp[32];
    char line[sizeof(struct failure) + 64];
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y-%m-%d %H:%M:%S", localtime_r(&log->second, &parts));
    const int length = snprintf(line, sizeof line, "%s %s%s\n", stamp, level, text);
    if (log->file.loop) {
        return appender_add(&log->file, line, (size_t)length);
    }
    struct pollfd target = {.fd = log->fd, .events = POLLOUT};
    return poll(&target, 1, 0) == 1 && write(log->fd, line, (size_t)length) == length;
}

void log_add(struct log *log, bool problem, const char *text)
{
    if (log->problems_only && !problem) {
        return;
    }
    const time_t now = time(NULL);
    if (now != log->second) {
        log->second = now;
        log->lines_this_second = 0;
    }
    /* Problems have an allowance of their own, so that a flood of notes cannot hide one. */
    if (log->lines_this_second >= LOG_LINES_PER_SECOND * (problem ? 2 : 1)) {
        log->dropped++;
        return;
    }
    log->lines_this_second++;
    log->dropped += log->file.lost;
    log->file.lost = 0;

    if (log->dropped > 0 && write_line(log, "", FORMAT("(%d lines were dropped)", log->dropped))) {
        log->dropped = 0;
    }
    struct failure safe;
    failure_put(&safe, text);
    if (!write_line(log, problem ? "problem: " : "", safe.text)) {
        log->dropped++;
    }
}

bool log_redirect(const char *path, struct failure *why)
{
    struct stat status;
    const bool large = stat(path, &status) == 0 && status.st_size > KEPT_LOG_BYTES_MAX;
    const int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | (large ? O_TRUNC : 0), 0600);
    if (fd < 0) {
        return FAIL(why, "cannot open the log %s: %s", path, strerror(errno));
    }
    dup2(fd, STDERR_FILENO);
    close(fd);
    return true;
}
