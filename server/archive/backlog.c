#include "server/archive/backlog.h"

#include <stdlib.h>
#include <string.h>

#include "server/support/limits.h"

/* All that was in the backlog when the job began goes in one transaction. The changes stay in the
 * backlog until they are stored; the worker never touches their links. */
struct store_job {
    struct job job;
    struct archive *archive;
    bool stored;
    struct failure why;
    int32_t count;
    struct db_change *changes[];
};

struct statement {
    struct db_change change;
    const char *sql;
    char types[STATEMENT_VALUES_MAX + 1];
    const char *values[STATEMENT_VALUES_MAX];
    char texts[];
};

static void store_changes(struct job *job)
{
    struct store_job *store = CONTAINER_OF(job, struct store_job, job);
    struct database *database = &store->archive->database;
    for (int i = 0; i < store->count; i++) {
        if (store->changes[i]->prepare) {
            store->changes[i]->prepare(store->changes[i]);
        }
    }
    database_begin(database, true);
    for (int i = 0; i < store->count; i++) {
        store->changes[i]->write(store->changes[i], database);
    }
    store->stored = database_end(database, &store->why);
}

static void report_emptying(struct archive *archive)
{
    if (archive->database.was_emptied) {
        archive->database.was_emptied = false;
        archive_report_loss(archive, "%s is empty, so standings, bans and kept rooms begin afresh",
                            archive->database.path);
    }
}

void backlog_note_use(struct archive *archive, const struct failure *why)
{
    report_emptying(archive);
    if (why || (archive->backlog.count == 0 && !archive->closing)) {
        archive_report(archive, STORE_DATABASE, why);
    }
}

static void on_stored(struct job *job)
{
    struct store_job *store = CONTAINER_OF(job, struct store_job, job);
    struct archive *archive = store->archive;
    report_emptying(archive);
    archive->dropped_changes |= archive->closing && !store->stored;
    archive_report(archive, STORE_DATABASE, store->stored ? NULL : &store->why);
    for (int i = 0; (store->stored || archive->closing) && i < store->count; i++) {
        struct db_change *change = store->changes[i];
        if (change->stored && !archive->closing) {
            change->stored(change, archive);
        }
        counted_list_remove(&archive->backlog, &change->in_backlog);
        free(change);
    }
    archive->retry_at = store->stored ? 0 : archive->options.clock->now + DISK_RETRY_MS;
    archive->writing_backlog = false;
    free(store);
    backlog_sweep(archive);
}

void backlog_sweep(struct archive *archive)
{
    if (archive && archive->writing_backlog &&
        archive->options.clock->now - archive->write_began_at > WRITE_TIMEOUT_MS) {
        archive_report(archive, STORE_DATABASE, &(struct failure){"the disk does not answer"});
    }
    if (!archive || archive->writing_backlog || archive->backlog.count == 0 ||
        (archive->options.clock->now < archive->retry_at && !archive->closing)) {
        return;
    }
    struct store_job *store =
        must_alloc(1, sizeof *store + (size_t)archive->backlog.count * sizeof(struct db_change *));
    store->job = (struct job){.work = store_changes, .done = on_stored};
    store->archive = archive;
    LIST_EACH (change, &archive->backlog.head, struct db_change, in_backlog) {
        store->changes[store->count++] = change;
    }
    archive->writing_backlog = true;
    archive->write_began_at = archive->options.clock->now;
    worker_write(&archive->standings.worker, &store->job);
}

void backlog_add(struct archive *archive, struct db_change *change)
{
    if (!archive || archive->backlog.count == STANDINGS_BACKLOG_MAX) {
        free(change);
        return;
    }
    archive->changes_added++;
    counted_list_append(&archive->backlog, &change->in_backlog);
    if (archive->backlog.count == STANDINGS_BACKLOG_MAX) {
        archive_report_loss(archive, "%d changes wait for the database, and any more are lost",
                            STANDINGS_BACKLOG_MAX);
    }
    backlog_sweep(archive);
}

int64_t backlog_end(const struct archive *archive)
{
    return archive ? archive->changes_added : 0;
}

int64_t backlog_settled(const struct archive *archive)
{
    const bool is_awaited = archive && !archive->is_troubled[STORE_DATABASE];
    return backlog_end(archive) - (is_awaited ? archive->backlog.count : 0);
}

static void write_statement(struct db_change *change, struct database *database)
{
    const struct statement *statement = CONTAINER_OF(change, struct statement, change);
    const char *const *values = statement->values;
    database_run(database, statement->sql, statement->types, values[0], values[1], values[2],
                 values[3], values[4], values[5]);
}

void backlog_add_statement(struct archive *archive, const char *sql, const char *const *values)
{
    size_t size = sizeof(struct statement);
    for (int i = 0; values[i]; i++) {
        size += strlen(values[i]) + 1;
    }
    struct statement *statement = must_alloc(1, size);
    statement->change.write = write_statement;
    statement->sql = sql;
    char *text = statement->texts;
    for (int i = 0; values[i]; i++) {
        statement->types[i] = 't';
        statement->values[i] = text;
        text = stpcpy(text, values[i]) + 1;
    }
    backlog_add(archive, &statement->change);
}

void backlog_close(struct archive *archive)
{
    if (archive) {
        archive->closing = true;
        backlog_sweep(archive);
        archive_free_unused(archive);
        name_roll_free(&archive->roll);
    }
}
