/* A file of all that outside bots hear and say, for their authors. docs/bots.md shows one. */
#ifndef SERVER_BOTS_TRANSCRIPT_H
#define SERVER_BOTS_TRANSCRIPT_H

#include "server/support/appender.h"

enum transcript_mark {
    TRANSCRIPT_TO_BOT = '>',
    TRANSCRIPT_FROM_BOT = '<',
    TRANSCRIPT_STDERR = '!',
    TRANSCRIPT_NOTE = '#',
};

/* A zeroed one keeps nothing. */
struct transcript {
    struct appender file;
    uint64_t opened_at; /* by uv_hrtime() */
};

/* Adds to the end of the file. With a NULL path, it leaves the transcript as it is. */
bool transcript_open(struct transcript *transcript, uv_loop_t *loop, const char *path,
                     struct failure *why);

/* A transcript with the same file, for another thread's loop. Close only the first. */
struct transcript transcript_share(const struct transcript *transcript, uv_loop_t *loop);

/* A NUL must follow the text. */
void transcript_add(struct transcript *transcript, const char *bot, enum transcript_mark mark,
                    const char *text, size_t length);

/* Every loop that it was used on must have run out. */
void transcript_close(struct transcript *transcript);

#endif
