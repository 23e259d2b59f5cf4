#include "client/net/known_servers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "common/os/paths.h"

#define BLANKS " \t\r\n"

enum {
    FILE_BYTES_MAX = 4 * 1024 * 1024
};

static bool find_file(char path[PATH_SIZE], struct failure *why)
{
    return path_home(PATH_STATE, path, why) && path_join(path, path, "known-servers", why);
}

enum acquaintance known_servers_look_up(const char *address, const char *key,
                                        struct failure *trouble)
{
    char path[PATH_SIZE];
    struct failure why;
    struct buffer text = {0};
    if (!find_file(path, &why) || access(path, F_OK) != 0) {
        return SERVER_IS_NEW;
    }
    const bool is_read = disk_read_text(path, FILE_BYTES_MAX, &text, &why) ||
                         FAIL(trouble, "known-servers cannot be read: %s", why.text);
    enum acquaintance found = is_read ? SERVER_IS_NEW : SERVER_HAS_CHANGED;
    char *rest = NULL;
    const char *before = "";
    for (const char *word = is_read && text.length > 0 ? strtok_r(text.bytes, BLANKS, &rest) : NULL;
         word; word = strtok_r(NULL, BLANKS, &rest)) {
        if (strcasecmp(before, address) == 0) {
            found = strcmp(word, key) == 0 ? SERVER_IS_KNOWN : SERVER_HAS_CHANGED;
        }
        before = word;
    }
    buffer_free(&text);
    return found;
}

/* The line ending comes first, as an editor may have left the last line without one. */
void known_servers_remember(const char *address, const char *key, struct failure *trouble)
{
    char path[PATH_SIZE];
    struct failure ignored;
    if (!find_file(path, &ignored) || !disk_make_parents(path, &ignored)) {
        return;
    }
    const int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    const int error = file < 0 || dprintf(file, "\n%s %s", address, key) < 0 ? errno : 0;
    if (error && access(path, F_OK) == 0) {
        failure_set(trouble, "known-servers cannot be written: %s", strerror(error));
    }
    if (file >= 0) {
        close(file);
    }
}
