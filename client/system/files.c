#include "client/system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/disk.h"

enum {
    LINKS_MAX = 32,
    NUMBERED_COPIES_MAX = 999,
};

/* Closes the descriptor, whatever happens. A failure leaves its cause in errno. */
static bool write_and_close(int descriptor, const struct buffer *contents)
{
    const bool stored = disk_write_all(descriptor, contents) && fsync(descriptor) == 0;
    return close(descriptor) == 0 && stored;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static bool follow_links(char path[PATH_SIZE], struct failure *why)
{
    for (int i = 0; i < LINKS_MAX; i++) {
        char target[PATH_SIZE] = "";
        if (readlink(path, target, sizeof target - 1) < 0) {
            return true;
        }
        char *slash = strrchr(path, '/');
        if (target[0] == '/' || !slash) {
            memcpy(path, target, sizeof target);
        } else {
            copy_text(slash + 1, PATH_SIZE - (size_t)(slash + 1 - path), target);
        }
    }
    return FAIL(why, "cannot write %s: %s", path, strerror(ELOOP));
}

static bool fail_to_write(const char *path, struct failure *why)
{
    return FAIL(why, "cannot write %s: %s", path, strerror(errno));
}

bool files_replace(const char *path, const struct buffer *contents, struct failure *why)
{
    char target[PATH_SIZE];
    char draft[PATH_SIZE + 8];
    COPY_TEXT(target, path);
    if (!*path || !follow_links(target, why) || !disk_make_parents(target, why)) {
        return false;
    }
    struct stat status;
    const bool exists = stat(target, &status) == 0;
    if (exists && (!S_ISREG(status.st_mode) || !(status.st_mode & S_IWUSR))) {
        return FAIL(why, "cannot write %s: it is read-only or not a plain file", path);
    }
    snprintf(draft, sizeof draft, "%s.XXXXXX", target);
    const int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        return fail_to_write(path, why);
    }
    if (exists) {
        fchmod(descriptor, status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    if (!write_and_close(descriptor, contents) || rename(draft, target) != 0) {
        fail_to_write(path, why);
        unlink(draft);
        return false;
    }
    return true;
}

/* Returns a descriptor, or -1 with the cause in errno. */
static int open_unused(char path[PATH_SIZE])
{
    char wanted[PATH_SIZE];
    COPY_TEXT(wanted, path);
    const char *dot = strrchr(wanted, '.');
    const int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - wanted) : strlen(wanted));
    for (int copy = 2;; copy++) {
        const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST || copy > NUMBERED_COPIES_MAX ||
            snprintf(path, PATH_SIZE, "%.*s-%d%s", stem, wanted, copy, wanted + stem) >=
                PATH_SIZE) {
            return descriptor;
        }
    }
}

bool files_create(char path[PATH_SIZE], const struct buffer *contents, struct failure *why)
{
    if (!disk_make_parents(path, why)) {
        return false;
    }
    const int descriptor = open_unused(path);
    if (descriptor < 0) {
        return fail_to_write(path, why);
    }
    if (!write_and_close(descriptor, contents)) {
        fail_to_write(path, why);
        unlink(path);
        return false;
    }
    return true;
}
