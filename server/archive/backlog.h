/* Changes on their way into the database, in order. They wait while it is locked or the disk is
 * full, and go in when it next works. Every function does nothing with a NULL archive. */
#ifndef SERVER_ARCHIVE_BACKLOG_H
#define SERVER_ARCHIVE_BACKLOG_H

#include "server/archive/archive.h"

enum {
    STATEMENT_VALUES_MAX = 6
};

/* Put it first in one allocation that holds all that the change needs. The backlog frees that. */
struct db_change {
    void (*prepare)(struct db_change *change); /* optional: on a pool thread, before each try */
    void (*write)(struct db_change *change, struct database *database); /* on a pool thread */
    /* Optional: on the loop, once it has been committed. */
    void (*stored)(struct db_change *change, struct archive *archive);
    struct list in_backlog;
};

/* Drops the change, and says so, if the backlog is full. */
void backlog_add(struct archive *archive, struct db_change *change);

/* Adds one SQL statement, which must be a constant. `values` fill its parameters, and end with
 * NULL. */
void backlog_add_statement(struct archive *archive, const char *sql, const char *const *values);

/* Positions count the changes that have ever been added. Up to the second they are stored, or
 * nobody is to wait for that. */
int64_t backlog_end(const struct archive *archive);
int64_t backlog_settled(const struct archive *archive);

/* For the end of any other job that used the database. `why` is NULL if it went well. */
void backlog_note_use(struct archive *archive, const struct failure *why);

/* Tries the backlog again if that is due, and stops waiting for a write that is overdue. */
void backlog_sweep(struct archive *archive);

/* Gives the backlog one last try. */
void backlog_close(struct archive *archive);

#define VALUES(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
