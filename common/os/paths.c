#include "common/os/paths.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *variable;
    const char *under_home;
} homes[] = {
    [PATH_CONFIG] = {"XDG_CONFIG_HOME", ".config/linefall"},
    [PATH_DATA] = {"XDG_DATA_HOME", ".local/share/linefall"},
    [PATH_STATE] = {"XDG_STATE_HOME", ".local/state/linefall"},
};

struct path path_of(const char *format, ...)
{
    struct path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

struct path path_home(enum path_home home, const char *name, struct failure *why)
{
    const char *base = getenv(homes[home].variable);
    const char *slash = *name ? "/" : "";
    if (base && base[0] == '/') { /* XDG says to ignore a relative path */
        return path_of("%s/linefall%s%s", base, slash, name);
    }
    base = getenv("HOME");
    if (!base || !base[0]) {
        failure_set(why, "neither %s nor HOME is set", homes[home].variable);
        return (struct path){""};
    }
    return path_of("%s/%s%s%s", base, homes[home].under_home, slash, name);
}
