/* standings.db as a file: opening it safely, its schema and migrations, and running statements.
 * These calls block, and one thread at a time may make them. */
#ifndef SERVER_DATABASE_DATABASE_H
#define SERVER_DATABASE_DATABASE_H

#include <sqlite3.h>

#include "common/os/paths.h"

/* How much of the file has passed an integrity check. Nothing is written before all of it has.
 * A reader leaves out runs and past events, which grow without end and would hold up every start.
 */
enum database_check {
    CHECKED_NOTHING,
    CHECKED_BUT_FOR_BULK,
    CHECKED_ALL,
};

enum {
    DATABASE_STATEMENTS_MAX = 128 /* more than the program has different ones */
};

struct database {
    char path[PATH_SIZE];
    sqlite3 *handle;                                   /* NULL while closed */
    sqlite3_stmt *statements[DATABASE_STATEMENTS_MAX]; /* those of this transaction, then NULLs */
    enum database_check checked;
    bool expects_content; /* there is a sign that the file, if it exists, has held something */
    bool was_emptied;     /* and yet it was found empty. Whoever tells of that clears this. */
    bool failed;          /* something has gone wrong since database_begin() */
    struct failure cause; /* the first such thing */
};

bool database_exists(struct database *database);

/* Opens the file and begins a transaction. To write, it creates or migrates the file; to a reader,
 * a missing one is empty. A file that is damaged, foreign or of a newer schema is refused
 * untouched. Whatever happens, call database_end(); until then, failures only add up. */
void database_begin(struct database *database, bool writing);

/* Commits, or if anything failed, rolls back and says why. */
bool database_end(struct database *database, struct failure *why);

/* Prepares a statement and binds its parameters, one for each letter of `types`: i for int32_t,
 * d for double, t for text, k for a name's key. Returns NULL once anything has failed. The result
 * is for database_step(), and lasts until the same SQL is asked again or the transaction ends. */
sqlite3_stmt *database_query(struct database *database, const char *sql, const char *types, ...);

/* Whether there is another row. */
bool database_step(struct database *database, sqlite3_stmt *statement);

/* Never NULL, and valid until the next step. Anyone can edit the file, so it may hold anything. */
const char *database_text(sqlite3_stmt *row, int column);

/* Runs a statement that has no rows. It takes what database_query() does. */
#define database_run(database, ...) database_step(database, database_query(database, __VA_ARGS__))

#endif
