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
#include "server/archive/worker.h"
#include "server/database/database.h"
#include "server/database/name_roll.h"
#include "server/replays/replay_dir.h"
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
    const char *server_key; /* its fingerprint, on which terminals' identities depend */
    /* For the room with that key: a `best` or `ratings` once a round is stored, or a `pace`. */
    void (*stored)(struct archive *archive, uint64_t room_key, const struct reply *news);
    /* Something has just stopped being saved, or has been found lost. The log has it already. */
    void (*troubled)(struct archive *archive, const char *trouble);
};

/* What can stop being saved. */
enum store {
    STORE_DATABASE,
    STORE_TOURNAMENT,
    STORE_REPLAYS,
    STORE_ROOMS,
    STORE_COUNT
};

enum {
    LOSSES_KEPT = 4
};

/* The jobs for one worker. */
struct archive_queue {
    struct worker worker;
    int queries;               /* that have not been answered */
    struct answer_cache cache; /* only their jobs touch it */
};

struct archive {
    struct archive_options options;
    struct archive_queue replays, standings, downloads;
    struct worker room_files;
    struct worker guesses;        /* at stored passwords */
    struct replay_dir replay_dir; /* only the replays worker's jobs change it */
    struct database database;     /* and only the standings worker's touch this */

    struct name_roll roll;
    char directory[PATH_SIZE];

    const struct event_db_reader *unread; /* while it waits for the next try at loading, or NULL */
    int64_t load_at;
    bool has_just_loaded; /* bans and owners that have yet to be applied to those who are here */

    struct counted_list backlog; /* of changes that are not in the database yet, oldest first */
    int64_t changes_added;       /* to the backlog, ever */
    bool writing_backlog;
    int64_t write_began_at, retry_at;

    bool is_troubled[STORE_COUNT];
    struct failure causes[STORE_COUNT];
    struct failure losses[LOSSES_KEPT]; /* the first of this run */
    int loss_count;
    bool dropped_changes; /* its last try at the backlog failed */
    bool closing;
};

/* Fails only if there is no telling where the data directory is. */
bool archive_init(struct archive *archive, const struct archive_options *options,
                  struct failure *why);

/* Once it is closing, frees the shared answers that no query can still want. */
void archive_free_unused(struct archive *archive);

/* Tells of trouble when it begins, and logs when it ends. `why` is NULL after a write that went
 * well. */
void archive_report(struct archive *archive, enum store store, const struct failure *why);

/* Tells of something that is gone, and that no later write will bring back. */
void archive_add_loss(struct archive *archive, struct words loss);
#define archive_report_loss(archive, ...) archive_add_loss(archive, words_of(__VA_ARGS__))

/* The rest take a NULL archive, which has no troubles. */

/* Calls `tell` for each loss, and for each trouble that still holds. */
void archive_list_troubles(const struct archive *archive,
                           void (*tell)(void *context, const char *trouble), void *context);

/* Says in one sentence what is not being saved, and returns false if everything is. */
bool archive_sum_up_troubles(const struct archive *archive, struct failure *summary);

/* Whether stopping would lose results or an organiser's changes; or after closing, whether it has.
 */
bool archive_has_unsaved(const struct archive *archive);

#endif
