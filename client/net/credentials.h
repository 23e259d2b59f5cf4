/* The secrets in this user's data folder that a `hello` may carry. These calls block. */
#ifndef CLIENT_NET_CREDENTIALS_H
#define CLIENT_NET_CREDENTIALS_H

#include "common/limits.h"
#include "common/util/base.h"

/* Reads the identity, and makes it if there is none. Clients that start together get the same one.
 * Where it cannot be kept, `out` is good for this run alone. That holds too for a file that is
 * there and unusable, which is left as it is and is the only failure. */
bool credentials_identity(char out[TOKEN_BYTES_MAX + 1], struct failure *why);

/* The key of the servers that this user runs with the default data folder, if there is one. */
bool credentials_own_key(char out[TOKEN_BYTES_MAX + 1]);

#endif
