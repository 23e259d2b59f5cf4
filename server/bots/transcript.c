#include "server/bots/transcript.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "common/util/text.h"

enum {
    WAITING_BYTES_MAX = 4 * 1024 * 1024
};

bool transcript_open(struct transcript *transcript, uv_loop_t *loop, const char *path,
                     struct failure *why)
{
    if (!path) {
        return true;
    }
    const int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (fd < 0) {
        return FAIL(why, "cannot open the transcript %s: %s", path, strerror(errno));
    }
    transcript->file = (struct appender){.loop = loop, .fd = fd, .waiting_max = WAITING_BYTES_MAX};
    transcript->opened_at = uv_hrtime();
    return true;
}

struct transcript transcript_share(const struct transcript *transcript, uv_loop_t *loop)
{
    struct transcript shared = *transcript;
    shared.file.loop = transcript->file.loop ? loop : NULL;
    return shared;
}

void transcript_add(struct transcript *transcript, const char *bot, enum transcript_mark mark,
                    const char *text, size_t length)
{
    struct appender *file = &transcript->file;
    if (!file->loop) {
        return;
    }
    struct buffer lines = {0};
    if (file->lost > 0) {
        buffer_print(&lines, "(%d lines were dropped)\n", file->lost);
    }
    buffer_print(&lines, "%.3f %s %c ", (double)(uv_hrtime() - transcript->opened_at) / 1e9, bot,
                 mark);
    char *safe = buffer_reserve(&lines, length + 1);
    text_copy_safe(safe, length + 1, text);
    buffer_commit(&lines, strlen(safe));
    buffer_append_text(&lines, "\n");
    file->lost = appender_add(file, lines.bytes, lines.length) ? 0 : file->lost + 1;
    buffer_free(&lines);
}

void transcript_close(struct transcript *transcript)
{
    if (transcript->file.loop) {
        close(transcript->file.fd);
    }
}
