/* Where Linefall keeps its files, by the XDG base directory rules. Nothing here touches the
 * disk. */
#ifndef COMMON_OS_PATHS_H
#define COMMON_OS_PATHS_H

#include "common/util/base.h"

enum {
    PATH_SIZE = 4096
};

#define ORGANISER_KEY_FILE "organiser.key" /* in a server's data directory */

enum path_home {
    PATH_CONFIG, /* $XDG_CONFIG_HOME/linefall: config.json */
    PATH_DATA,   /* $XDG_DATA_HOME/linefall: standings.db, replays/ */
    PATH_STATE,  /* $XDG_STATE_HOME/linefall: identity, known servers, seat tokens, logs */
};

/* Fails when the environment names no home. */
bool path_home(enum path_home home, char out[PATH_SIZE], struct failure *why);

/* Writes "directory/name". `out` may be `directory`. Fails if the result is too long. */
bool path_join(char out[PATH_SIZE], const char *directory, const char *name, struct failure *why);

#endif
