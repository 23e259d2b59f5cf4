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
#include "server/support/limits.h"

#define FILE_NAME "tournament.jsonl"

struct journal_job {
    struct job job;
    struct journal *journal;
    struct buffer bytes;
    int64_t offset; /* in the file; at 0 it is replaced */
    int64_t end;    /* the position after the bytes */
    int error;      /* an errno, or 0 */
};

/* These two leave the cause of a failure in errno. */

static bool write_and_sync(const char *path, int flags, const struct journal_job *write)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC | flags, 0600);
    if (file < 0) {
        return false;
    }
    errno = ESTALE; /* if somebody else has changed its length */
    const bool written = lseek(file, 0, SEEK_END) == write->offset &&
                         disk_write_all(file, &write->bytes) && fsync(file) == 0;
    const int error = errno;
    close(file);
    errno = error;
    return written;
}

static bool replace_file(const struct journal_job *write)
{
    const struct journal *journal = write->journal;
    char fresh[PATH_SIZE + 8];
    struct failure ignored;
    snprintf(fresh, sizeof fresh, "%s.new", journal->path);
    disk_make_parents(fresh, &ignored);
    if (!write_and_sync(fresh, O_CREAT | O_TRUNC, write) || rename(fresh, journal->path) != 0) {
        return false;
    }
    fsync(journal->directory); /* for the new name, where the file system can */
    return true;
}

static void write_job(struct job *job)
{
    struct journal_job *write = CONTAINER_OF(job, struct journal_job, job);
    const bool written =
        write->offset == 0 ? replace_file(write) : write_and_sync(write->journal->path, 0, write);
    write->error = written ? 0 : errno;
}

static int64_t end_of(const struct journal *journal)
{
    return journal->start + (int64_t)journal->text.length;
}

/* `trouble` has been filled in. */
static void go_on_from_memory(struct journal *journal)
{
    if (!journal->troubled) {
        log_problem(journal->archive->options.log,
                    "the tournament is not being saved, and goes on: %s", journal->trouble.text);
    }
    journal->troubled = true;
    journal->settled = end_of(journal);
}

static void on_written(struct job *job)
{
    struct journal_job *write = CONTAINER_OF(job, struct journal_job, job);
    struct journal *journal = write->journal;
    if (write->error) {
        failure_set(&journal->trouble, FILE_NAME ": %s", strerror(write->error));
        journal->rewrite = true;
        go_on_from_memory(journal);
    } else if (write->end >= journal->settled) {
        if (journal->troubled) {
            log_note(journal->archive->options.log, "the tournament is being saved again");
        }
        journal->troubled = false;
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
                                  .end = end_of(journal)};
    buffer_append(&write->bytes, journal->text.bytes + write->offset,
                  journal->text.length - (size_t)write->offset);
    journal->sent = write->end;
    journal->sent_at = journal->archive->options.clock->now;
    journal->rewrite = false;
    worker_write(&journal->worker, &write->job);
}

void journal_sweep(struct journal *journal)
{
    if (!journal->locked) {
        return;
    }
    const int64_t waited = journal->archive->options.clock->now - journal->sent_at;
    if (journal->worker.unfinished > 0 && waited > JOURNAL_PATIENCE_MS) {
        failure_set(&journal->trouble, "the disk does not answer");
        go_on_from_memory(journal);
    } else if (journal->worker.unfinished == 0 &&
               (journal->troubled && journal->rewrite ? waited > DISK_RETRY_MS
                                                      : journal->sent < end_of(journal))) {
        send_to_disk(journal);
    }
}

int64_t journal_add(struct journal *journal, const struct buffer *line)
{
    buffer_append(&journal->text, line->bytes, line->length);
    if (!journal->archive) {
        journal->settled = end_of(journal);
        return journal->settled;
    }
    if (journal->troubled || !journal->locked) {
        go_on_from_memory(journal);
    }
    journal_sweep(journal);
    return end_of(journal);
}

static bool lock_directory(struct journal *journal, struct failure *why)
{
    if (!path_join(journal->path, journal->archive->directory, FILE_NAME, why) ||
        !disk_make_parents(journal->path, why)) {
        return false;
    }
    journal->directory = open(journal->archive->directory, O_RDONLY | O_CLOEXEC);
    if (journal->directory < 0) {
        return FAIL(why, "the data directory: %s", strerror(errno));
    }
    /* Any other failure is of a file system that has no locks. */
    if (flock(journal->directory, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(journal->directory);
        return FAIL(why, "another server was started first in this data directory");
    }
    return true;
}

int64_t journal_open(struct journal *journal, struct archive *archive)
{
    journal->archive = archive;
    journal->rewrite = true;
    worker_init(&journal->worker, archive->options.loop);
    journal->locked = lock_directory(journal, &journal->trouble);
    struct stat status;
    if (!journal->locked || stat(journal->path, &status) != 0) {
        return 0;
    }
    struct failure why;
    if (!disk_read_text(journal->path, JOURNAL_BYTES_MAX, &journal->text, &why)) {
        log_problem(archive->options.log, "%s: %s", journal->path, why.text);
        journal_cut_at(journal, 0);
    }
    if (journal->text.length > 0 && journal->text.bytes[journal->text.length - 1] != '\n') {
        buffer_append_text(&journal->text, "\n");
    }
    journal->sent = journal->settled = end_of(journal);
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
    char aside[PATH_SIZE + 8];
    snprintf(aside, sizeof aside, "%s.damaged", journal->path);
    unlink(aside);
    if (link(journal->path, aside) != 0) {
        rename(journal->path, aside);
    }
    buffer_truncate(&journal->text, (size_t)(position - journal->start));
    journal->sent = journal->settled = position;
}

void journal_close(struct journal *journal)
{
    if (journal->locked && (journal->troubled || journal->sent < end_of(journal))) {
        journal->rewrite = true;
        send_to_disk(journal);
    }
    journal->locked = false;
    buffer_free(&journal->text);
}
