#include "common/os/secret_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/disk.h"

enum {
    SECRET_FILE_BYTES_MAX = 4096
};

static bool take_secret(const char *text, char out[TOKEN_BYTES_MAX + 1], struct failure *why)
{
    text += strspn(text, " \t\r\n");
    size_t length = 0;
    while (text[length] > ' ' && text[length] <= '~') {
        length++;
    }
    const char *rest = text + length + strspn(text + length, " \t");
    if (*rest && *rest != '\r' && *rest != '\n') {
        return FAIL(why, "its first line must be one word in ASCII");
    }
    if (length == 0) {
        return FAIL(why, "it is empty");
    }
    if (length > TOKEN_BYTES_MAX) {
        return FAIL(why, "its first line is longer than %d characters", TOKEN_BYTES_MAX);
    }
    snprintf(out, TOKEN_BYTES_MAX + 1, "%.*s", (int)length, text);
    return true;
}

bool secret_file_read(const char *path, char out[TOKEN_BYTES_MAX + 1], struct failure *why)
{
    struct buffer text = {0};
    const bool read = disk_read_text(path, SECRET_FILE_BYTES_MAX, &text, why) &&
                      take_secret(text.bytes, out, why);
    buffer_free(&text);
    return read;
}

static bool has_content(const char *path, bool *exists)
{
    struct stat status;
    *exists = stat(path, &status) == 0;
    return *exists && status.st_size > 0;
}

/* The file appears whole or not at all, so an empty one has been cut. */
bool secret_file_create(const char *path, const char *secret, bool *was_empty, struct failure *why)
{
    bool exists = false;
    *was_empty = false;
    if (has_content(path, &exists)) {
        disk_make_private(path);
        return true;
    }
    if (!disk_make_parents(path, why)) {
        return false;
    }
    const struct path draft = path_of("%s.new", path);
    const int file = open(draft.text, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        return FAIL(why, "%s: %s", path, strerror(errno));
    }
    flock(file, LOCK_EX);
    const bool came_second = has_content(path, &exists);
    const bool stored = came_second ||
                        (ftruncate(file, 0) == 0 && dprintf(file, "%s\n", secret) > 0 &&
                         fsync(file) == 0 && rename(draft.text, path) == 0) ||
                        FAIL(why, "%s: %s", path, strerror(errno));
    if (came_second) {
        unlink(draft.text);
    }
    close(file);
    *was_empty = exists && !came_second;
    return stored;
}
