#include "server/archive/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "server/archive/data_files.h"
#include "server/support/limits.h"

#define DISPLACED ".other"

struct journal_job {
    struct job job;
    struct journal *journal;
    struct buffer bytes;
    int64_t offset; /* in the file; at 0 it is replaced */
    int64_t end;    /* the position after the bytes */
    bool written;
    bool displaced; /* another server's file was set aside */
    struct failure why;
};

/* These two leave the cause of a failure in errno. */
static bool append_to_file(const struct journal_job *write)
{
    struct stat status;
    errno = ESTALE; /* if somebody else has changed its length */
    return stat(write->journal->path, &status) == 0 && status.st_size == write->offset &&
           disk_write_file(write->journal->path, O_APPEND | O_SYNC, 0, &write->bytes);
}

static bool replace_file(const struct journal_job *write)
{
    disk_make_parents(write->journal->path, NULL);
    if (!disk_replace(write->journal->path, O_SYNC, &write->bytes)) {
        return false;
    }
    fsync(write->journal->directory); /* for the new name, where the file system can */
    return true;
}

static bool lock_directory(struct journal *journal, struct failure *why)
{
    COPY_TEXT(journal->path, PATH_IN(journal->archive->directory, JOURNAL_FILE));
    if (!disk_make_parents(journal->path, why)) {
        return false;
    }
    const int directory = open(journal->archive->directory, O_RDONLY | O_CLOEXEC);
    if (directory < 0) {
        return FAIL(why, "the data directory: %s", strerror(errno));
    }
    /* Any other failure is of a file system that has no locks. */
    if (flock(directory, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(directory);
        return FAIL(why, "another server was started first in this data directory");
    }
    journal->directory = directory;
    return true;
}

static void unlock_directory(struct journal *journal)
{
    if (journal->directory >= 0) {
        close(journal->directory);
        journal->directory = -1;
    }
}

/* We have never read the file, so whatever is in it is another server's. */
static bool take_over(struct journal_job *write)
{
    struct journal *journal = write->journal;
    if (!lock_directory(journal, &write->why)) {
        return false;
    }
    write->displaced = rename(journal->path, path_of("%s" DISPLACED, journal->path).text) == 0;
    if (write->displaced || errno == ENOENT) {
        return true;
    }
    failure_set(&write->why, JOURNAL_FILE ": %s", strerror(errno));
    unlock_directory(journal);
    return false;
}

static void write_job(struct job *job)
{
    struct journal_job *write = CONTAINER_OF(job, struct journal_job, job);
    write->written = (write->journal->directory >= 0 || take_over(write)) &&
                     ((write->offset == 0 ? replace_file(write) : append_to_file(write)) ||
                      FAIL(&write->why, JOURNAL_FILE ": %s", strerror(errno)));
}

int64_t journal_end(const struct journal *journal)
{
    return journal->start + (int64_t)journal->text.length;
}

static bool is_troubled(const struct journal *journal)
{
    return journal->archive->is_troubled[STORE_TOURNAMENT];
}

static void go_on_from_memory(struct journal *journal, const struct failure *why)
{
    archive_report(journal->archive, STORE_TOURNAMENT, why);
    journal->settled = journal_end(journal);
}

static void on_written(struct job *job)
{
    struct journal_job *write = CONTAINER_OF(job, struct journal_job, job);
    struct journal *journal = write->journal;
    if (write->displaced) {
        archive_report_loss(
            journal->archive,
            "this tournament replaces another server's, which is now in %s" DISPLACED,
            journal->path);
    }
    if (!write->written) {
        journal->rewrite = true;
        go_on_from_memory(journal, &write->why);
    } else if (write->end >= journal->settled) {
        archive_report(journal->archive, STORE_TOURNAMENT, NULL);
        journal->settled = write->end;
    }
    buffer_free(&write->bytes);
    free(write);
    journal_sweep(journal);
}

static void send_to_disk(struct journal *journal)
{
    struct journal_job *write = must_alloc(1, sizeof *write);
    *write = (struct journal_job){.job = {.work = write_job, .done = on_written},
                                  .journal = journal,
                                  .offset = journal->rewrite ? 0 : journal->sent - journal->start,
                                  .end = journal_end(journal)};
    buffer_append(&write->bytes, journal->text.bytes + write->offset,
                  journal->text.length - (size_t)write->offset);
    journal->sent = write->end;
    journal->sent_at = journal->archive->options.clock->now;
    journal->rewrite = false;
    worker_write(&journal->worker, &write->job);
}

void journal_sweep(struct journal *journal)
{
    if (!journal->archive) {
        return;
    }
    const int64_t waited = journal->archive->options.clock->now - journal->sent_at;
    const bool is_due = is_troubled(journal) && journal->rewrite
                            ? waited > DISK_RETRY_MS
                            : journal->sent < journal_end(journal);
    if (journal->worker.unfinished > 0) {
        if (waited > WRITE_TIMEOUT_MS && !journal->closed) {
            go_on_from_memory(journal, &(struct failure){"the disk does not answer"});
        }
    } else if (journal->closed) {
        unlock_directory(journal);
    } else if (is_due) {
        send_to_disk(journal);
    }
}

int64_t journal_add(struct journal *journal, const struct buffer *line)
{
    buffer_append(&journal->text, line->bytes, line->length);
    if (!journal->archive || is_troubled(journal)) {
        journal->settled = journal_end(journal);
    }
    journal_sweep(journal);
    return journal_end(journal);
}

int64_t journal_open(struct journal *journal, struct archive *archive)
{
    journal->archive = archive;
    journal->directory = -1;
    journal->rewrite = true;
    worker_init(&journal->worker, archive->options.loop);
    struct stat status;
    struct failure why;
    if (!lock_directory(journal, &why) || stat(journal->path, &status) != 0) {
        return 0;
    }
    disk_make_private(journal->path);
    if (!disk_read_text(journal->path, JOURNAL_BYTES_MAX, &journal->text, &why)) {
        archive_report_loss(archive, "%s: %s", journal->path, why.text);
        journal_cut_at(journal, 0);
    } else if (status.st_size == 0) { /* which we never leave it */
        archive_report_loss(archive, "%s is empty, so its tournament is gone", journal->path);
        unlink(journal->path);
    }
    if (journal->text.length > 0 && journal->text.bytes[journal->text.length - 1] != '\n') {
        buffer_append_text(&journal->text, "\n");
    }
    journal->sent = journal->settled = journal_end(journal);
    return time(NULL) - status.st_mtime;
}

void journal_drop_before(struct journal *journal, int64_t position)
{
    buffer_consume(&journal->text, (size_t)(position - journal->start));
    journal->rewrite |= position > journal->start;
    journal->start = position;
}

void journal_cut_at(struct journal *journal, int64_t position)
{
    const struct path aside = path_of("%s.damaged", journal->path);
    unlink(aside.text);
    if (link(journal->path, aside.text) != 0) {
        rename(journal->path, aside.text);
    }
    buffer_truncate(&journal->text, (size_t)(position - journal->start));
    journal->sent = journal->settled = position;
}

void journal_close(struct journal *journal)
{
    /* A write that is under way may yet fail, and there will be no other try. */
    if (journal->archive && (is_troubled(journal) || journal->settled < journal_end(journal))) {
        journal->rewrite = true;
        send_to_disk(journal);
    }
    journal->closed = true;
    buffer_free(&journal->text);
    journal_sweep(journal);
}
