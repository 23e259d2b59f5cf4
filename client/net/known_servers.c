#include "client/net/known_servers.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "common/os/paths.h"

#define BLANKS " \t\r\n"

enum {
    FILE_BYTES_MAX = 4 * 1024 * 1024
};

enum acquaintance known_servers_look_up(const char *address, const char *key,
                                        struct failure *trouble)
{
    const struct path path = path_home(PATH_STATE, "known-servers", NULL);
    struct failure why;
    struct buffer text = {0};
    if (access(path.text, F_OK) != 0) {
        return SERVER_IS_NEW;
    }
    const bool is_read = disk_read_text(path.text, FILE_BYTES_MAX, &text, &why) ||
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
    const struct path path = path_home(PATH_STATE, "known-servers", NULL);
    if (!path.text[0] || !disk_make_parents(path.text, NULL)) {
        return;
    }
    struct buffer line = {0};
    buffer_print(&line, "\n%s %s", address, key);
    const int error = disk_write_file(path.text, O_APPEND | O_CREAT, 0600, &line) ? 0 : errno;
    if (error && access(path.text, F_OK) == 0) {
        failure_set(trouble, "known-servers cannot be written: %s", strerror(error));
    }
    buffer_free(&line);
}
