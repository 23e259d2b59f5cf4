/* Counts of what a soak has exercised. Each goes up on the server's evidence, never on sending a
 * request, so a feature that is always refused stays at zero. */
#ifndef TESTS_SOAK_HAPPENINGS_H
#define TESTS_SOAK_HAPPENINGS_H

#include "protocol/wire/reply.h"

enum happening {
    SAW_WEBSOCKET_FRAME,
    SAW_PAGE,
    SAW_SSH_ROUND,
    SAW_RESUME,
    SAW_RETURN_BY_IDENTITY,
    SAW_ANNOUNCEMENT,
    SAW_BAN,
    SAW_QUEUED_PLAYER,
    SAW_WATCHER,
    SAW_OVERVIEW,
    SAW_PROJECTED_MATCH,
    SAW_MOVES,
    SAW_CONFIRM,
    SAW_PACKED_FRAME,
    SAW_SIDE_FRAME,
    SAW_REVIEW,
    SAW_DIG,
    SAW_BEST,
    SAW_PACE,
    SAW_HISTORY,
    SAW_RATINGS,
    SAW_HINT,
    SAW_FUMEN,
    SAW_UNDO,
    SAW_DOWNLOAD,
    SAW_SEEK,
    SAW_PLAY_ON,
    SAW_TOURNAMENT, /* the first of FORMAT_COUNT: one that has finished, by its format */
    HAPPENING_COUNT = SAW_TOURNAMENT + FORMAT_COUNT
};

struct happenings {
    long counts[HAPPENING_COUNT];
};

/* Counts what a message proves by itself, whoever gets it. */
void happenings_note(struct happenings *happenings, const struct reply *reply);

/* The name of something that has not happened yet, or NULL. A short run has time for only the first
 * format of tournament. */
const char *happenings_missing(const struct happenings *happenings, bool every_format);

void happenings_print(const struct happenings *happenings);

#endif
