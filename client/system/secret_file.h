/* A file whose first line is a secret: an identity or an organiser's key. These calls block. */
#ifndef CLIENT_SYSTEM_SECRET_FILE_H
#define CLIENT_SYSTEM_SECRET_FILE_H

#include "common/limits.h"
#include "common/util/base.h"

/* Spaces around the secret are dropped. The failure gives the cause without the path. */
bool secret_file_read(const char *path, char out[TOKEN_BYTES_MAX + 1], struct failure *why);

#endif
