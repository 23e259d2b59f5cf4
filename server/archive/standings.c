#include "server/archive/standings.h"

#include <stdlib.h>

#include "server/archive/standings_db.h"
#include "server/support/limits.h"

enum {
    RETRY_MS = 1000
};

/* All that was in the backlog when the job began goes in one transaction. The tallies stay in the
 * backlog until they are stored; the worker never touches their links. */
struct store_job {
    struct job job;
    struct archive *archive;
    bool stored;
    struct failure why;
    int32_t count;
    struct tally *tallies[];
};

static void store_tallies(struct job *job)
{
    struct store_job *store = CONTAINER_OF(job, struct store_job, job);
    struct database *database = &store->archive->database;
    database_begin(database, true);
    for (int i = 0; i < store->count; i++) {
        standings_db_add(database, store->tallies[i]);
    }
    store->stored = database_end(database, &store->why);
}

static void announce_bests(struct archive *archive, const struct tally *tally)
{
    for (const struct tally_line *line = tally->lines; line < tally->lines + tally->count; line++) {
        if (line->set_best) {
            const struct reply news = {
                .type = REPLY_BEST,
                .best = {line->seat.id, tally_best(tally, line), line->previous}};
            archive->options.best_set(archive, &news);
        }
    }
}

static void discard_tallies(const struct store_job *store)
{
    for (int i = 0; i < store->count; i++) {
        counted_list_remove(&store->archive->backlog, &store->tallies[i]->in_backlog);
        free(store->tallies[i]);
    }
}

static void on_stored(struct job *job)
{
    struct store_job *store = CONTAINER_OF(job, struct store_job, job);
    struct archive *archive = store->archive;
    archive->writing_backlog = false;
    archive_report(archive, &archive->standings, store->stored ? NULL : &store->why);
    for (int i = 0; store->stored && i < store->count; i++) {
        announce_bests(archive, store->tallies[i]);
    }
    if (store->stored || archive->closing) {
        discard_tallies(store);
    } else {
        archive->retry_at = archive->options.clock->now + RETRY_MS;
    }
    free(store);
    standings_sweep(archive);
}

void standings_sweep(struct archive *archive)
{
    if (!archive || archive->writing_backlog || archive->backlog.count == 0 ||
        (archive->options.clock->now < archive->retry_at && !archive->closing)) {
        return;
    }
    struct store_job *store =
        must_alloc(1, sizeof *store + (size_t)archive->backlog.count * sizeof(struct tally *));
    store->job = (struct job){.work = store_tallies, .done = on_stored};
    store->archive = archive;
    LIST_EACH (tally, &archive->backlog.head, struct tally, in_backlog) {
        store->tallies[store->count++] = tally;
    }
    archive->writing_backlog = true;
    worker_write(&archive->standings.worker, &store->job);
}

void standings_add(struct archive *archive, const struct setup *setup, const struct result *result)
{
    if (!archive || archive->backlog.count == STANDINGS_BACKLOG_MAX) {
        return;
    }
    struct tally *tally = tally_of(setup, result);
    if (tally) {
        counted_list_append(&archive->backlog, &tally->in_backlog);
        standings_sweep(archive);
    }
}

void standings_close(struct archive *archive)
{
    if (archive) {
        archive->closing = true;
        standings_sweep(archive);
    }
}
