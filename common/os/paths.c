#include "common/os/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *variable;
    const char *under_home;
} homes[] = {
    [PATH_CONFIG] = {"XDG_CONFIG_HOME", ".config/linefall"},
    [PATH_DATA] = {"XDG_DATA_HOME", ".local/share/linefall"},
    [PATH_STATE] = {"XDG_STATE_HOME", ".local/state/linefall"},
};

bool path_home(enum path_home home, char out[PATH_SIZE], struct failure *why)
{
    const char *base = getenv(homes[home].variable);
    if (base && base[0] == '/') { /* XDG says to ignore a relative path */
        return path_join(out, base, "linefall", why);
    }
    base = getenv("HOME");
    if (!base || !base[0]) {
        return FAIL(why, "neither %s nor HOME is set", homes[home].variable);
    }
    return path_join(out, base, homes[home].under_home, why);
}

bool path_join(char out[PATH_SIZE], const char *directory, const char *name, struct failure *why)
{
    char joined[PATH_SIZE];
    const int length = snprintf(joined, sizeof joined, "%s/%s", directory, name);
    if (length >= PATH_SIZE) {
        return FAIL(why, "the path of %s is longer than %d bytes", name, PATH_SIZE - 1);
    }
    memcpy(out, joined, (size_t)length + 1);
    return true;
}
