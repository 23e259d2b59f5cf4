/* Reads and writes config.json, as docs/config.md describes it. `path` is NULL for the usual
 * file under PATH_CONFIG. A failure names the file, the place in it and the cause. */
#ifndef CLIENT_CONFIG_CONFIG_FILE_H
#define CLIENT_CONFIG_CONFIG_FILE_H

#include "client/config/config.h"

enum {
    CONFIG_FILE_BYTES_MAX = 256 * 1024
};

/* Whatever the file leaves out has its default. The usual file may be missing; one that is named
 * must exist. After a failure, `config` holds the defaults. */
bool config_file_load(const char *path, struct config *config, struct failure *why);

/* Replaces the file in one step, keeping the members that this version does not know. Refuses to
 * touch a file that would not load. */
bool config_file_save(const char *path, const struct config *config, struct failure *why);

#endif
