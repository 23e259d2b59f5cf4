/* A file whose first line is a secret: an identity or an organiser's key. These calls block. */
#ifndef COMMON_OS_SECRET_FILE_H
#define COMMON_OS_SECRET_FILE_H

#include "common/limits.h"
#include "common/util/base.h"

/* Spaces around the secret are dropped. The failure gives the cause without the path. */
bool secret_file_read(const char *path, char out[TOKEN_BYTES_MAX + 1], struct failure *why);

/* Makes the file, for this user alone, unless it has something in it. Of programs that do so
 * together, only the first has its secret stored. `was_empty` says that it took the place of an
 * empty file. The failure names the path. */
bool secret_file_create(const char *path, const char *secret, bool *was_empty, struct failure *why);

#endif
