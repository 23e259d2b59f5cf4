/* The secrets of this user's from which a `hello` is made. These calls block. */
#ifndef CLIENT_NET_CREDENTIALS_H
#define CLIENT_NET_CREDENTIALS_H

#include "common/limits.h"
#include "common/util/base.h"

/* Reads the identity, and makes it if there is none. Clients that start together get the same one.
 * It fails if the file cannot be used, or written to a home that seems writable, and `out` is then
 * good for this run alone; and if it has had to replace an empty file. Any other unusable one is
 * left as it is. */
bool credentials_identity(char out[TOKEN_BYTES_MAX + 1], struct failure *why);

/* The organiser's key in a data folder, or the default one for NULL, if the server that has proved
 * `server_key` runs on that folder. */
bool credentials_own_key(const char *folder, const char *server_key, char out[TOKEN_BYTES_MAX + 1]);

#endif
