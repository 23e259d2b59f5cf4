/* The few kinds of file access that both programs need. These calls block. */
#ifndef COMMON_OS_DISK_H
#define COMMON_OS_DISK_H

#include "common/limits.h"
#include "common/os/paths.h"
#include "common/util/buffer.h"
#include <sys/types.h>

/* Appends a text file to `out` as UTF-8, however it was saved. The path "-" is standard input.
 * The failure gives the cause without the path. */
bool disk_read_text(const char *path, size_t limit, struct buffer *out, struct failure *why);

/* The same for a file that need not be in memory whole. After each run has been appended to `out`,
 * it calls `take`, which may empty `out`, and stops if that fails. */
bool disk_stream_text(const char *path, size_t limit, struct buffer *out,
                      bool (*take)(void *context, struct failure *why), void *context,
                      struct failure *why);

/* A password file holds the password on its first line. */
bool disk_read_password(const char *path, char out[PASSWORD_BYTES_MAX + 1], struct failure *why);

/* Makes each missing directory that a slash follows in `path`, for this user alone. */
bool disk_make_parents(const char *path, struct failure *why);

/* Takes away others' rights to a file that holds secrets, if it is there and has any. */
void disk_make_private(const char *path);

/* These leave the cause of a failure in errno. `flags` and `mode` are as for open(). A file that is
 * replaced is for this user alone, and is never there in part. */
bool disk_write_all(int descriptor, const struct buffer *contents);
bool disk_write_file(const char *path, int flags, mode_t mode, const struct buffer *contents);
bool disk_replace(const char *path, int flags, const struct buffer *contents);

#endif
