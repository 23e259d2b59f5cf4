#include "common/os/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/util/encoding.h"
#include "common/util/text.h"

enum {
    READ_SIZE = 64 * 1024,
    PASSWORD_FILE_BYTES_MAX = 4096,
};

static bool read_run(FILE *file, size_t limit, size_t *total, struct buffer *raw,
                     struct failure *why)
{
    const size_t length = fread(buffer_reserve(raw, READ_SIZE), 1, READ_SIZE, file);
    buffer_commit(raw, length);
    *total += length;
    if (ferror(file)) {
        return FAIL(why, "%s", strerror(errno));
    }
    /* A file that is known to be too large is refused for that, and not for what it holds. */
    struct stat status;
    const bool known_too_large = fstat(fileno(file), &status) == 0 && status.st_size > (off_t)limit;
    return (*total <= limit && !known_too_large) || FAIL(why, "it is larger than %zu bytes", limit);
}

bool disk_stream_text(const char *path, size_t limit, struct buffer *out,
                      bool (*take)(void *context, struct failure *why), void *context,
                      struct failure *why)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) {
        return FAIL(why, "%s", strerror(errno));
    }
    const char *encoding = NULL;
    struct buffer raw = {0};
    size_t total = 0;
    bool read = true;
    do {
        read = read_run(file, limit, &total, &raw, why) &&
               encoding_convert(&encoding, &raw, feof(file) != 0, out, why) &&
               (!take || take(context, why));
    } while (read && !feof(file));
    if (file != stdin) {
        fclose(file);
    }
    buffer_free(&raw);
    return read;
}

bool disk_read_text(const char *path, size_t limit, struct buffer *out, struct failure *why)
{
    return disk_stream_text(path, limit, out, NULL, NULL, why);
}

static bool take_password(const char *text, char out[PASSWORD_BYTES_MAX + 1], struct failure *why)
{
    const size_t length = strcspn(text, "\r\n");
    if (length == 0) {
        return FAIL(why, "its first line is empty");
    }
    if (length > PASSWORD_BYTES_MAX) {
        return FAIL(why, "a password may have at most %d bytes", PASSWORD_BYTES_MAX);
    }
    snprintf(out, PASSWORD_BYTES_MAX + 1, "%.*s", (int)length, text);
    return text_is_utf8(text, length) || FAIL(why, "it is not valid UTF-8");
}

bool disk_read_password(const char *path, char out[PASSWORD_BYTES_MAX + 1], struct failure *why)
{
    struct buffer text = {0};
    const bool read = disk_read_text(path, PASSWORD_FILE_BYTES_MAX, &text, why) &&
                      take_password(text.bytes, out, why);
    if (!read) {
        failure_prefix(why, "cannot read a password from %s: ", path);
    }
    buffer_free(&text);
    return read;
}

bool disk_make_parents(const char *path, struct failure *why)
{
    if (strlen(path) >= PATH_SIZE - 1) {
        return FAIL(why, "a path is longer than %d bytes", PATH_SIZE - 2);
    }
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        struct stat status;
        const struct path parent = path_of("%.*s/", (int)(slash - path), path);
        if (stat(parent.text, &status) != 0 && mkdir(parent.text, S_IRWXU) != 0 &&
            errno != EEXIST) {
            return FAIL(why, "cannot create %s: %s", parent.text, strerror(errno));
        }
    }
    return true;
}

void disk_make_private(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && (status.st_mode & (S_IRWXG | S_IRWXO))) {
        chmod(path, status.st_mode & S_IRWXU);
    }
}

bool disk_write_all(int descriptor, const struct buffer *contents)
{
    for (size_t at = 0; at < contents->length;) {
        const ssize_t written = write(descriptor, contents->bytes + at, contents->length - at);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        at += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool disk_write_file(const char *path, int flags, mode_t mode, const struct buffer *contents)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC | flags, mode);
    const bool is_written = file >= 0 && disk_write_all(file, contents);
    return (file < 0 || close(file) == 0) && is_written;
}

bool disk_replace(const char *path, int flags, const struct buffer *contents)
{
    const struct path draft = path_of("%s.new", path);
    return disk_write_file(draft.text, O_CREAT | O_TRUNC | flags, 0600, contents) &&
           rename(draft.text, path) == 0;
}
