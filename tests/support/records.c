#include "tests/support/records.h"

#include <glob.h>

#include "tests/support/client.h"

static glob_t found;

int records_count(void)
{
    globfree(&found);
    found = (glob_t){0};
    glob(test_path("data/linefall/replays/*.jsonl"), 0, NULL, &found);
    return (int)found.gl_pathc;
}

const char *records_replay(int index)
{
    CLIENT_WAIT_UNTIL(records_count() > index);
    return found.gl_pathv[index];
}

const char *records_database(void)
{
    return test_path("data/linefall/standings.db");
}

sqlite3 *records_run_sql(const char *sql)
{
    sqlite3 *database = NULL;
    ck_assert_int_eq(sqlite3_open(records_database(), &database), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    return database;
}
