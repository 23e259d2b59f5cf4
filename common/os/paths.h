/* Where Linefall keeps its files, by the XDG base directory rules. Nothing here touches the
 * disk. */
#ifndef COMMON_OS_PATHS_H
#define COMMON_OS_PATHS_H

#include "common/util/base.h"

enum {
    PATH_SIZE = 4097 /* more than any system takes, so a path that has been cut is refused */
};

#define ORGANISER_KEY_FILE "organiser.key" /* in a server's data directory */

enum path_home {
    PATH_CONFIG, /* $XDG_CONFIG_HOME/linefall: config.json */
    PATH_DATA,   /* $XDG_DATA_HOME/linefall: standings.db, replays/ */
    PATH_STATE,  /* $XDG_STATE_HOME/linefall: identity, known servers, seat tokens, logs */
};

/* It is passed by value, as words are. */
struct path {
    char text[PATH_SIZE];
};

struct path path_of(const char *format, ...) PRINTF_LIKE(1, 2);
#define PATH_IN(directory, name) path_of("%s/%s", directory, name).text

/* A file in that folder, or the folder itself for "". It is "" if the environment names no home. */
struct path path_home(enum path_home home, const char *name, struct failure *why);

#endif
