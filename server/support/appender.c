#include "server/support/appender.h"

static void on_written(uv_fs_t *request);

static void write_waiting(struct appender *appender)
{
    if (appender->writing.length == 0 && appender->waiting.length > 0) {
        appender->writing = appender->waiting;
        appender->waiting = (struct buffer){0};
        const uv_buf_t all =
            uv_buf_init(appender->writing.bytes, (unsigned)appender->writing.length);
        uv_fs_write(appender->loop, &appender->request, appender->fd, &all, 1, -1, on_written);
    }
}

static void on_written(uv_fs_t *request)
{
    struct appender *appender = CONTAINER_OF(request, struct appender, request);
    const size_t written = request->result > 0 ? (size_t)request->result : 0;
    for (size_t at = written; at < appender->writing.length; at++) {
        appender->lost += appender->writing.bytes[at] == '\n';
    }
    uv_fs_req_cleanup(request);
    buffer_free(&appender->writing);
    write_waiting(appender);
}

bool appender_add(struct appender *appender, const char *lines, size_t length)
{
    if (appender->waiting.length >= appender->waiting_max) {
        return false;
    }
    buffer_append(&appender->waiting, lines, length);
    write_waiting(appender);
    return true;
}
