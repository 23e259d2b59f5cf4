/* Whole small files, written so that a failure loses nothing. Missing directories are made.
 * These calls block. */
#ifndef CLIENT_SYSTEM_FILES_H
#define CLIENT_SYSTEM_FILES_H

#include "common/os/paths.h"
#include "common/util/buffer.h"

/* Creates or replaces a file in one step. A symbolic link is followed, not replaced, and the
 * file's permissions are kept. */
bool files_replace(const char *path, const struct buffer *contents, struct failure *why);

/* Writes a new file. If `path` is taken, "name.ext" becomes "name-2.ext" and so on, in place. */
bool files_create(char path[PATH_SIZE], const struct buffer *contents, struct failure *why);

#endif
