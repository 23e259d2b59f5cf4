/* The rooms folder: a file for each room that has people in it, so that it outlasts a restart. The
 * folder's own time says when a server last had these rooms. These calls block. */
#ifndef SERVER_ARCHIVE_ROOM_FILES_H
#define SERVER_ARCHIVE_ROOM_FILES_H

#include "common/settings.h"
#include "common/util/buffer.h"
#include "server/support/identity.h"

struct saved_seat {
    const char *name;
    struct person_key key;
    const char *token; /* its hash */
    int32_t wins, team, handicap, form;
    bool in_series;
    int32_t level, pace; /* of a bot */
    const char *offer;   /* an outside bot's name, or NULL */
};

struct saved_room {
    const char *name, *password_hash;
    uint64_t key;
    struct settings settings;
    int32_t round;
    bool series_under_way, series_is_duel, held;
    const struct saved_seat *seats;
    int32_t seat_count;
};

/* This one only appends the text of its file. */
void room_files_encode(const struct saved_room *room, struct buffer *out);

/* Replaces the file of the room with that key, or with no `text` removes it. */
bool room_files_write(const char *directory, uint64_t key, const struct buffer *text,
                      struct failure *why);

/* Sets the folder's time. */
void room_files_touch(const char *directory);

/* Passes on each room, unless the folder is over `age_max` seconds old. A file that is not passed
 * on, or that `take` does not want, is removed. Fails, at the end, if one could not be read. */
bool room_files_read(const char *directory, int64_t age_max,
                     bool (*take)(void *context, const struct saved_room *room), void *context,
                     struct failure *why);

#endif
