#include "server/database/database.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/name.h"
#include "common/os/disk.h"

enum {
    APPLICATION_ID = 0x4C6E466C, /* "LnFl" */
    LOCK_WAIT_MS = 300,          /* ample for another server's write */
};

/* Entry n takes a database from schema version n to n + 1. Add to the end; never edit one that
 * has been released. */
static const char *const migrations[] = {
    "CREATE TABLE players ("
    "  key TEXT PRIMARY KEY, name TEXT NOT NULL, rating REAL NOT NULL,"
    "  rounds INTEGER NOT NULL, wins INTEGER NOT NULL,"
    "  pieces INTEGER NOT NULL, attack INTEGER NOT NULL, ticks INTEGER NOT NULL);"
    "CREATE TABLE bests ("
    "  key TEXT NOT NULL, rules TEXT NOT NULL, mode TEXT NOT NULL, name TEXT NOT NULL,"
    "  score INTEGER NOT NULL, lines INTEGER NOT NULL, ticks INTEGER NOT NULL,"
    "  PRIMARY KEY (key, rules, mode));",

    "CREATE TABLE owners (likeness TEXT PRIMARY KEY, name TEXT NOT NULL, identity TEXT NOT NULL);"
    "CREATE TABLE tonight ("
    "  key TEXT PRIMARY KEY, name TEXT NOT NULL, rounds INTEGER NOT NULL, wins INTEGER NOT NULL,"
    "  change INTEGER NOT NULL, played INTEGER NOT NULL);"
    "CREATE TABLE tournaments ("
    "  key TEXT PRIMARY KEY, name TEXT NOT NULL, format TEXT NOT NULL, winner TEXT NOT NULL,"
    "  entrants INTEGER NOT NULL, ended TEXT NOT NULL);"
    "CREATE TABLE bans ("
    "  name TEXT NOT NULL, identity TEXT NOT NULL, address TEXT NOT NULL,"
    "  by_address INTEGER NOT NULL);"
    "CREATE TABLE rooms ("
    "  key TEXT PRIMARY KEY, name TEXT NOT NULL, password TEXT NOT NULL, settings TEXT NOT NULL);",

    /* Until now a sprint was always 40 lines, and only a sprint was ranked by time. */
    "ALTER TABLE bests RENAME TO old_bests;"
    "CREATE TABLE bests ("
    "  key TEXT NOT NULL, rules TEXT NOT NULL, mode TEXT NOT NULL, name TEXT NOT NULL,"
    "  score INTEGER NOT NULL, lines INTEGER NOT NULL, ticks INTEGER NOT NULL,"
    "  goal INTEGER NOT NULL, splits TEXT, replay TEXT, PRIMARY KEY (key, rules, mode, goal));"
    "INSERT INTO bests"
    "  SELECT *, CASE mode WHEN 'sprint' THEN 40 ELSE 0 END, NULL, NULL FROM old_bests;"
    "DROP TABLE old_bests;"
    "CREATE TABLE histories ("
    "  id INTEGER PRIMARY KEY, key TEXT NOT NULL, rules TEXT NOT NULL, mode TEXT NOT NULL,"
    "  goal INTEGER NOT NULL, unranked INTEGER NOT NULL, name TEXT NOT NULL, played REAL NOT NULL,"
    "  UNIQUE (key, rules, mode, goal, unranked));"
    "CREATE TABLE runs ("
    "  history INTEGER NOT NULL, number INTEGER NOT NULL, ended INTEGER,"
    "  result INTEGER NOT NULL, total INTEGER NOT NULL, best INTEGER NOT NULL,"
    "  score INTEGER NOT NULL, lines INTEGER NOT NULL, ticks INTEGER NOT NULL,"
    "  pieces INTEGER, attack INTEGER, keys INTEGER, finesse_faults INTEGER, quads INTEGER,"
    "  t_spins INTEGER, longest_combo INTEGER, splits TEXT,"
    "  PRIMARY KEY (history, number)) WITHOUT ROWID;"
    "INSERT INTO histories SELECT rowid, key, rules, mode, goal, 0, name, 0 FROM bests;"
    "INSERT INTO runs (history, number, result, total, best, score, lines, ticks)"
    "  SELECT id, 1, result, result, result, score, lines, ticks FROM ("
    "    SELECT rowid AS id, CASE mode WHEN 'sprint' THEN ticks ELSE score END AS result, *"
    "    FROM bests);",

    /* The rooms move to fresh pages, so that no stale copy of a password is left in the old. */
    "ALTER TABLE bans ADD asked TEXT; ALTER TABLE owners ADD server_key TEXT;"
    "ALTER TABLE rooms RENAME TO old_rooms;"
    "CREATE TABLE rooms ("
    "  key TEXT PRIMARY KEY, name TEXT NOT NULL, password TEXT NOT NULL, settings TEXT NOT NULL,"
    "  replay_key TEXT, password_hash TEXT);"
    "INSERT INTO rooms SELECT *, NULL, NULL FROM old_rooms ORDER BY rowid;"
    "DROP TABLE old_rooms;",

    "CREATE TABLE seasons (id INTEGER PRIMARY KEY, name TEXT NOT NULL);"
    "INSERT INTO seasons VALUES (1, 'Season 1');"
    "ALTER TABLE tournaments ADD season INTEGER;"
    "CREATE TABLE event_records (tournament TEXT PRIMARY KEY, record TEXT NOT NULL);"
    "CREATE TABLE event_places ("
    "  tournament TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL, place INTEGER NOT NULL,"
    "  points INTEGER NOT NULL, PRIMARY KEY (tournament, key)) WITHOUT ROWID;"
    "CREATE TABLE event_replays ("
    "  tournament TEXT NOT NULL, replay TEXT NOT NULL, PRIMARY KEY (tournament, replay))"
    "  WITHOUT ROWID;"
    "CREATE TABLE proofs ("
    "  likeness TEXT NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL, value TEXT NOT NULL);",

    "ALTER TABLE runs ADD replay TEXT;"
    "CREATE TABLE puzzles ("
    "  key TEXT NOT NULL, puzzle TEXT NOT NULL, UNIQUE (key, puzzle));",
};

static void fail(struct database *database, const char *cause)
{
    if (!database->failed) {
        database->failed = true;
        failure_set(&database->cause, "%s", cause);
    }
}

static void note(struct database *database, int status)
{
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE) {
        fail(database, sqlite3_errmsg(database->handle));
    }
}

static void drop_statements(struct database *database)
{
    for (sqlite3_stmt **each = database->statements; *each; each++) {
        sqlite3_finalize(*each);
        *each = NULL;
    }
}

static void execute(struct database *database, const char *sql)
{
    drop_statements(database);
    if (!database->failed) {
        note(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
    }
}

static int bind_next(sqlite3_stmt *statement, int index, char type, va_list *arguments)
{
    if (type == 'i') {
        return sqlite3_bind_int(statement, index, va_arg(*arguments, int32_t));
    }
    if (type == 'd') {
        return sqlite3_bind_double(statement, index, va_arg(*arguments, double));
    }
    const char *text = va_arg(*arguments, const char *);
    return sqlite3_bind_text(statement, index, must_copy(type == 'k' ? name_fold(text).text : text),
                             -1, free);
}

sqlite3_stmt *database_query(struct database *database, const char *sql, const char *types, ...)
{
    sqlite3_stmt **place = database->statements;
    while (*place && strcmp(sqlite3_sql(*place), sql) != 0) {
        place++;
    }
    assert(place + 1 < database->statements + DATABASE_STATEMENTS_MAX);
    sqlite3_reset(*place);
    if (!*place && !database->failed) {
        note(database, sqlite3_prepare_v2(database->handle, sql, -1, place, NULL));
    }
    sqlite3_stmt *statement = database->failed ? NULL : *place;
    va_list arguments;
    va_start(arguments, types);
    for (int i = 0; statement && types[i]; i++) {
        note(database, bind_next(statement, i + 1, types[i], &arguments));
    }
    va_end(arguments);
    return statement;
}

bool database_step(struct database *database, sqlite3_stmt *statement)
{
    const int status = database->failed ? SQLITE_DONE : sqlite3_step(statement);
    note(database, status);
    return status == SQLITE_ROW;
}

const char *database_text(sqlite3_stmt *row, int column)
{
    const unsigned char *text = sqlite3_column_text(row, column);
    return text ? (const char *)text : "";
}

static int ask_number(struct database *database, const char *sql)
{
    sqlite3_stmt *statement = database_query(database, sql, "");
    return database_step(database, statement) ? sqlite3_column_int(statement, 0) : 0;
}

static void check_integrity(struct database *database, enum database_check wanted)
{
    static const char *const counts_of_faults[] = {
        [CHECKED_BUT_FOR_BULK] =
            "SELECT count(*) FROM sqlite_master, pragma_quick_check(name)"
            " WHERE type = 'table' AND name != 'runs' AND name NOT GLOB 'event_*'"
            " AND quick_check != 'ok'",
        [CHECKED_ALL] = "SELECT count(*) FROM pragma_quick_check WHERE quick_check != 'ok'",
    };
    if (database->checked < wanted) {
        database->checked = wanted; /* database_end() takes this back after any failure */
        if (ask_number(database, counts_of_faults[wanted]) > 0) {
            fail(database, "it is damaged");
        }
    }
}

bool database_exists(struct database *database)
{
    struct stat status;
    const bool exists = stat(database->path, &status) == 0;
    database->was_emptied |= exists && status.st_size == 0 && database->expects_content;
    database->expects_content &= exists && status.st_size > 0;
    return exists;
}

static void open_file(struct database *database, bool writing)
{
    const bool exists = database_exists(database);
    if (!exists && !writing) {
        note(database, sqlite3_open(":memory:", &database->handle));
        return;
    }
    if (!exists && !disk_make_parents(database->path, &database->cause)) {
        database->failed = true;
        return;
    }
    note(database, sqlite3_open(database->path, &database->handle));
    disk_make_private(database->path);
    sqlite3_busy_timeout(database->handle, LOCK_WAIT_MS);
    check_integrity(database, writing ? CHECKED_ALL : CHECKED_BUT_FOR_BULK);
    execute(database, "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON");
}

/* From here on the handle is a copy in memory. */
static void switch_to_copy(struct database *database)
{
    sqlite3 *copy = NULL;
    sqlite3_open(":memory:", &copy);
    drop_statements(database);
    sqlite3_backup *backup = sqlite3_backup_init(copy, "main", database->handle, "main");
    const bool copied = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    sqlite3_backup_finish(backup);
    sqlite3_close(database->handle);
    database->handle = copy;
    if (!copied) {
        fail(database, "it could not be read into memory");
    }
    execute(database, "BEGIN");
}

/* A reader migrates a copy, so that an older file opens even where it cannot be written. */
static void migrate(struct database *database, bool writing)
{
    const int version = ask_number(database, "PRAGMA user_version");
    const bool ours = ask_number(database, "PRAGMA application_id") == APPLICATION_ID;
    if (version < 0 || (!ours && ask_number(database, "SELECT count(*) FROM sqlite_master") > 0)) {
        fail(database, "it is not a Linefall database");
    } else if (version > COUNT_OF(migrations)) {
        fail(database, "its schema is from a newer release");
    } else if (version < COUNT_OF(migrations) && !writing && !database->failed) {
        switch_to_copy(database);
    }
    for (int step = version; !database->failed && step < COUNT_OF(migrations); step++) {
        execute(database, migrations[step]);
        execute(database, FORMAT("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                 APPLICATION_ID, step + 1));
    }
}

void database_begin(struct database *database, bool writing)
{
    database->failed = false;
    open_file(database, writing);
    execute(database, writing ? "BEGIN IMMEDIATE" : "BEGIN");
    migrate(database, writing);
}

/* The file is closed between uses, so that the operator can move or mend it at any time. */
bool database_end(struct database *database, struct failure *why)
{
    execute(database, "COMMIT");
    sqlite3_close(database->handle); /* which rolls back */
    database->handle = NULL;
    if (database->failed) {
        database->checked = CHECKED_NOTHING;
    }
    struct stat status;
    database->expects_content |=
        !database->failed && stat(database->path, &status) == 0 && status.st_size > 0;
    return !database->failed || FAIL(why, "%s: %s", database->path, database->cause.text);
}
