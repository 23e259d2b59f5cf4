#include "server/archive/standings.h"

#include <stdlib.h>

#include "server/archive/standings_db.h"
#include "server/room/room.h"
#include "server/runtime/lobby.h"

enum {
    RETRY_MS = 1000
};

/* The whole backlog goes in one transaction. */
struct entry_job {
    struct job job;
    struct archive *archive;
    struct list tallies;
    bool stored;
    struct failure why;
};

static void move_all(struct list *from, struct list *to)
{
    LIST_EACH (tally, from, struct tally, in_backlog) {
        list_remove(&tally->in_backlog);
        list_append(to, &tally->in_backlog);
    }
}

static void store_tallies(struct job *job)
{
    struct entry_job *entry = CONTAINER_OF(job, struct entry_job, job);
    struct database *database = &entry->archive->database;
    database_begin(database, true);
    LIST_EACH (tally, &entry->tallies, struct tally, in_backlog) {
        standings_db_add(database, tally);
    }
    entry->stored = database_end(database, &entry->why);
}

static void announce_bests(struct lobby *lobby, const struct tally *tally)
{
    for (const struct tally_line *line = tally->lines; line < tally->lines + tally->count; line++) {
        const struct person *person = line->set_best ? person_find(lobby, line->seat.id) : NULL;
        if (person && person->room) {
            room_announce(
                person->room,
                &(struct reply){.type = REPLY_BEST,
                                .best = {person->id, tally_best(tally, line), line->previous}});
        }
    }
}

static void discard(struct archive *archive, struct tally *tally)
{
    list_remove(&tally->in_backlog);
    archive->backlog_count--;
    free(tally);
}

static void on_stored(struct job *job)
{
    struct entry_job *entry = CONTAINER_OF(job, struct entry_job, job);
    struct archive *archive = entry->archive;
    archive->writing_backlog = false;
    archive_report(archive, &archive->standings, entry->stored ? NULL : &entry->why);
    if (!entry->stored && !archive->closing) {
        move_all(&archive->backlog, &entry->tallies); /* so that the order holds */
        move_all(&entry->tallies, &archive->backlog);
        archive->retry_at = archive->lobby->now + RETRY_MS;
    }
    LIST_EACH (tally, &entry->tallies, struct tally, in_backlog) {
        if (entry->stored) {
            announce_bests(archive->lobby, tally);
        }
        discard(archive, tally);
    }
    free(entry);
    standings_sweep(archive);
}

void standings_sweep(struct archive *archive)
{
    if (!archive || archive->writing_backlog || list_is_empty(&archive->backlog) ||
        (archive->lobby->now < archive->retry_at && !archive->closing)) {
        return;
    }
    struct entry_job *entry = must_alloc(1, sizeof *entry);
    entry->job = (struct job){.work = store_tallies, .done = on_stored};
    entry->archive = archive;
    list_init(&entry->tallies);
    move_all(&archive->backlog, &entry->tallies);
    archive->writing_backlog = true;
    worker_write(&archive->standings.worker, &entry->job);
}

void standings_add(struct archive *archive, const struct setup *setup, const struct result *result)
{
    struct tally *tally =
        archive && archive->backlog_count < STANDINGS_BACKLOG_MAX ? tally_of(setup, result) : NULL;
    if (tally) {
        list_append(&archive->backlog, &tally->in_backlog);
        archive->backlog_count++;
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
