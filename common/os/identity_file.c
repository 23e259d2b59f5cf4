#include "common/os/identity_file.h"

#include <stdio.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "common/os/secret_file.h"

/* The two may be on different file systems. */
static bool move(const char *from, const char *to)
{
    char secret[TOKEN_BYTES_MAX + 1];
    if (!disk_make_parents(to, NULL)) {
        return false;
    }
    if (rename(from, to) != 0 && secret_file_read(from, secret, NULL) &&
        secret_file_create(to, secret, &(bool){false}, NULL)) {
        unlink(from);
    }
    return access(to, F_OK) == 0;
}

struct path identity_file_locate(void)
{
    const struct path path = path_home(PATH_STATE, "identity", NULL);
    const struct path former = path_home(PATH_DATA, "identity", NULL);
    const bool is_left_behind = access(former.text, F_OK) == 0 && access(path.text, F_OK) != 0;
    return is_left_behind && !(path.text[0] && move(former.text, path.text)) ? former : path;
}
