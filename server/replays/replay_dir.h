/* The replays folder. These calls block, and one thread at a time may make them.
 *
 * A replay's name is its start time and a random part, and for a locked room that room's key. No
 * player's text is in it. Files with any other name are never listed, served or dropped. */
#ifndef SERVER_REPLAYS_REPLAY_DIR_H
#define SERVER_REPLAYS_REPLAY_DIR_H

#include <time.h>

#include "common/os/paths.h"
#include "protocol/wire/reply.h"
#include "server/replays/replay_budget.h"

enum {
    REPLAY_NAME_SIZE = 64,
    OPEN_ROOM = 0, /* the key of any room without a password */
};

struct replay_dir {
    char directory[PATH_SIZE];
    const char *database_path; /* which says whose replays are of bests */
    struct replay_budget budget;
    int64_t allowed;   /* bytes, as of the last count */
    int64_t used;      /* as of the last count, plus what has been written since */
    time_t counted_at; /* 0: never */
};

/* For a header's `started`. */
struct words replay_dir_format_time(time_t moment);

struct words replay_dir_make_name(struct timespec started, uint64_t room_key);

/* Whether this is a finished replay's name, which someone in the room with this key may have. */
bool replay_dir_offers(const char *name, uint64_t room_key);

/* Adds to an unfinished replay, and drops the oldest others, apart from those of bests, until all
 * fit the budget. If the write fails, what the file has so far stays, as a cut replay. */
bool replay_dir_append(struct replay_dir *dir, const char *name, bool is_first,
                       const struct buffer *bytes, struct failure *why);

/* Gives a replay its final name. */
bool replay_dir_finish(struct replay_dir *dir, const char *name, struct failure *why);

/* Deletes an unfinished replay. */
void replay_dir_discard(struct replay_dir *dir, const char *name);

/* These append a `replays` and a `replay_part` message. */
void replay_dir_list(const struct replay_dir *dir, uint64_t room_key, struct buffer *out);
bool replay_dir_read_part(const struct replay_dir *dir, const char *name, int32_t offset,
                          struct buffer *out, struct failure *why);

/* Whether a file has the name of a round that is still being recorded. */
bool replay_dir_is_unfinished(const char *path);

#endif
