/* Stands in for the date and for files' timestamps, so that a seed gives the same bytes on any
 * day and at any speed. */
#include <sqlite3.h>
#include <sys/stat.h>
#include <time.h>
#include <uv.h>

#include "tests/fuzz/support/faulty_disk.h"
#include "tests/fuzz/support/fuzz.h"

enum {
    FIRST_SECOND = 1000 * 1000 * 1000
};

static const int64_t unix_epoch_as_julian_ms = INT64_C(210866760000000);

time_t read_date(time_t *out) STANDS_IN_FOR(time);
int read_fine_date(clockid_t clock, struct timespec *out) STANDS_IN_FOR(clock_gettime);
int look_at_file(uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done)
    STANDS_IN_FOR(uv_fs_stat);
int real_stat(uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done)
    IS_THE_REAL(uv_fs_stat);
int look_at_status(const char *path, struct stat *status) STANDS_IN_FOR(stat);
int real_status(const char *path, struct stat *status) IS_THE_REAL(stat);

/* Each change to the disk takes a second. */
static time_t now(void)
{
    return FIRST_SECOND + (time_t)faulty_disk_changes();
}

time_t read_date(time_t *out)
{
    if (out) {
        *out = now();
    }
    return now();
}

int read_fine_date(clockid_t clock, struct timespec *out)
{
    (void)clock;
    *out = (struct timespec){.tv_sec = now()};
    return 0;
}

int look_at_file(uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done)
{
    const int status = real_stat(loop, request, path, done);
    request->statbuf.st_mtim = (uv_timespec_t){now() - 1, 1};
    return status;
}

int look_at_status(const char *path, struct stat *status)
{
    const int result = real_status(path, status);
    status->st_mtime = now();
    return result;
}

static int read_julian_date(sqlite3_vfs *system, sqlite3_int64 *milliseconds)
{
    (void)system;
    *milliseconds = unix_epoch_as_julian_ms + (int64_t)now() * 1000;
    return SQLITE_OK;
}

__attribute__((constructor)) static void stand_in_for_sqlite(void)
{
    sqlite3_vfs_find(NULL)->xCurrentTimeInt64 = read_julian_date;
}
