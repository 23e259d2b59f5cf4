/* Whole small files, read and written so that a failure loses nothing. These calls block. */
#ifndef CLIENT_SYSTEM_FILES_H
#define CLIENT_SYSTEM_FILES_H

#include "common/buffer.h"
#include "common/paths.h"

/* Appends a text file to `out` as UTF-8, however it was saved. The failure gives the cause
 * without the path. */
bool files_read_text(const char *path, size_t limit, struct buffer *out, struct failure *why);

/* Makes a directory and its missing parents, for this user alone. */
bool files_make_directory(const char *path, struct failure *why);

/* Creates or replaces a file in one step. A symbolic link is followed, not replaced, and the
 * file's permissions are kept. */
bool files_replace(const char *path, const struct buffer *contents, struct failure *why);

/* Writes a new file. If `path` is taken, "name.ext" becomes "name-2.ext" and so on, in place. */
bool files_create(char path[PATH_SIZE], const struct buffer *contents, struct failure *why);

#endif
