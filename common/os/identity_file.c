#include "common/os/identity_file.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "common/os/secret_file.h"

static bool path_in(enum path_home home, char path[PATH_SIZE])
{
    struct failure ignored;
    return path_home(home, path, &ignored) && path_join(path, path, "identity", &ignored);
}

/* The two may be on different file systems. */
static bool move(const char *from, const char *to)
{
    char secret[TOKEN_BYTES_MAX + 1];
    struct failure ignored;
    if (!disk_make_parents(to, &ignored)) {
        return false;
    }
    if (rename(from, to) != 0 && secret_file_read(from, secret, &ignored) &&
        secret_file_create(to, secret, &(bool){false}, &ignored)) {
        unlink(from);
    }
    return access(to, F_OK) == 0;
}

bool identity_file_locate(char path[PATH_SIZE])
{
    char former[PATH_SIZE];
    const bool has_place = path_in(PATH_STATE, path);
    const bool is_left_behind = path_in(PATH_DATA, former) && access(former, F_OK) == 0 &&
                                (!has_place || access(path, F_OK) != 0);
    if (is_left_behind && !(has_place && move(former, path))) {
        memcpy(path, former, PATH_SIZE);
    }
    return has_place || is_left_behind;
}
