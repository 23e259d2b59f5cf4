#include "tests/fuzz/support/faulty_disk.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdarg.h>
#include <unistd.h>

#include "tests/fuzz/support/fuzz.h"

static enum {
    WORKING,
    FILLING,
    DYING
} state;
static int left;
static int64_t changes;

ssize_t faulty_write(int file, const void *bytes, size_t size) STANDS_IN_FOR(write);
ssize_t real_write(int file, const void *bytes, size_t size) IS_THE_REAL(write);
int faulty_open(const char *path, int flags, ...) STANDS_IN_FOR(open);
int real_open(const char *path, int flags, ...) IS_THE_REAL(open);
int faulty_rename(const char *from, const char *to) STANDS_IN_FOR(rename);
int real_rename(const char *from, const char *to) IS_THE_REAL(rename);
int faulty_unlink(const char *path) STANDS_IN_FOR(unlink);
int real_unlink(const char *path) IS_THE_REAL(unlink);

/* How much of a write goes through. With none, it has failed. */
static size_t share_of(size_t size)
{
    changes++;
    errno = ENOSPC;
    if (state == WORKING || --left >= 0) {
        return size;
    }
    return left == -1 ? size / 2 : 0;
}

static bool may_change_names(void)
{
    changes++;
    errno = EIO;
    return state != DYING || --left >= 0;
}

ssize_t faulty_write(int file, const void *bytes, size_t size)
{
    const size_t share = share_of(size);
    return share > 0 ? real_write(file, bytes, share) : -1;
}

static ssize_t faulty_pwrite(int file, const void *bytes, size_t size, off_t offset)
{
    const size_t share = share_of(size);
    return share > 0 ? pwrite(file, bytes, share, offset) : -1;
}

static int faulty_ftruncate(int file, off_t size)
{
    return may_change_names() ? ftruncate(file, size) : -1;
}

int faulty_open(const char *path, int flags, ...)
{
    if (!(flags & O_CREAT)) {
        return real_open(path, flags);
    }
    va_list arguments;
    va_start(arguments, flags);
    const int mode = va_arg(arguments, int);
    va_end(arguments);
    return may_change_names() ? real_open(path, flags, mode) : -1;
}

int faulty_rename(const char *from, const char *to)
{
    return may_change_names() ? real_rename(from, to) : -1;
}

int faulty_unlink(const char *path)
{
    return may_change_names() ? real_unlink(path) : -1;
}

/* SQLite makes its calls through a table, which the linker cannot reach. */
__attribute__((constructor)) static void stand_in_for_sqlite(void)
{
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    system->xSetSystemCall(system, "write", (sqlite3_syscall_ptr)faulty_write);
    system->xSetSystemCall(system, "pwrite", (sqlite3_syscall_ptr)faulty_pwrite);
    system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)faulty_pwrite);
    system->xSetSystemCall(system, "ftruncate", (sqlite3_syscall_ptr)faulty_ftruncate);
    system->xSetSystemCall(system, "unlink", (sqlite3_syscall_ptr)faulty_unlink);
}

void faulty_disk_fill_after(int writes)
{
    state = FILLING;
    left = writes;
}

void faulty_disk_die_after(int calls)
{
    left = state == FILLING ? min_int(left, calls) : calls;
    state = DYING;
}

void faulty_disk_mend(void)
{
    state = WORKING;
}

int64_t faulty_disk_changes(void)
{
    return changes;
}
