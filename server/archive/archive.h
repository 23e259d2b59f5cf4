/* All that the server keeps on disk: replays and standings. Each has a worker of its own, and so do
 * downloads. So a locked database never holds up a replay, a huge folder never holds up a download,
 * and nothing holds up the loop. The archive knows no room or person: requests come in, and
 * callbacks go out.
 *
 * recorder.h writes replays, standings.h writes standings, and query.h reads both. event_db.h keeps
 * what an organiser decides, and journal.h a tournament. */
#ifndef SERVER_ARCHIVE_ARCHIVE_H
#define SERVER_ARCHIVE_ARCHIVE_H

#include "server/archive/answer_cache.h"
#include "server/archive/database.h"
#include "server/archive/name_roll.h"
#include "server/archive/replay_dir.h"
#include "server/archive/worker.h"
#include "server/support/clock.h"
#include "server/support/log.h"

struct archive;
struct event_db_reader;

struct archive_options {
    uv_loop_t *loop;
    const struct server_clock *clock;
    struct log *log;
    const char *directory; /* or NULL for the XDG default */
    int32_t replay_budget; /* MiB, or REPLAY_BUDGET_NOT_GIVEN */
    bool names_have_owners;
    /* For the room with that key: a `best` or `ratings` once a round is stored, or a `pace`. */
    void (*stored)(struct archive *archive, uint64_t room_key, const struct reply *news);
};

/* The jobs for one worker, and whether they are failing. */
struct archive_queue {
    struct worker worker;
    const char *consequence; /* of its trouble, for the log */
    bool troubled;
    int queries;               /* that have not been answered */
    struct answer_cache cache; /* only their jobs touch it */
};

struct archive {
    struct archive_options options;
    struct archive_queue replays, standings, downloads;
    struct replay_dir replay_dir; /* only the replays worker's jobs change it */
    struct database database;     /* and only the standings worker's touch this */

    struct name_roll roll;
    char directory[PATH_SIZE];

    const struct event_db_reader *unread; /* while it waits for the next try at loading, or NULL */
    int64_t load_at;

    struct counted_list backlog; /* of changes that are not in the database yet, oldest first */
    bool writing_backlog;
    int64_t retry_at;
    bool closing;
};

/* Fails only if there is no telling where the data directory is. */
bool archive_init(struct archive *archive, const struct archive_options *options,
                  struct failure *why);

/* Whether any worker has a job. */
bool archive_is_busy(const struct archive *archive);

/* Once it is closing, frees the shared answers that no query can still want. */
void archive_free_unused(struct archive *archive);

/* Logs trouble when it begins and when it ends, not each time that it shows. `why` is NULL after a
 * write that went well. */
void archive_report(struct archive *archive, struct archive_queue *queue,
                    const struct failure *why);

#endif
