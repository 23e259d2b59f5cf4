#include "tests/support/records.h"

#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <time.h>

#include "tests/support/client.h"
#include "tests/support/scratch.h"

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
    WAIT_UNTIL(records_count() > index);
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

void records_forget_rooms(void)
{
    const struct timespec then = {.tv_sec = time(NULL) - 24L * 60 * 60};
    utimensat(AT_FDCWD, test_path("data/linefall/rooms"), (struct timespec[]){then, then}, 0);
}

const char *records_saved_room(void)
{
    glob_t found;
    const bool exists = glob(test_path("data/linefall/rooms/*.json"), 0, NULL, &found) == 0;
    const char *text = exists ? scratch_read(found.gl_pathv[0]) : "";
    globfree(&found);
    return text;
}
