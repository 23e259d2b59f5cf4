/* SSH keys: the host's own, and the fingerprint of any. */
#ifndef SERVER_SSH_KEYS_H
#define SERVER_SSH_KEYS_H

#include "common/limits.h"
#include "common/util/base.h"
#include "server/ssh/libssh.h"

/* Makes the host key's file if it is missing. `path` is "" where there is no data directory. */
bool keys_keep_host(const char *path, struct failure *why);

/* A host key that lasts only as long as this process. */
bool keys_make_temporary(ssh_key *key, struct failure *why);

/* Loads the host key. The file is left readable by this
 * user alone. A damaged one is never replaced, as returning guests would be warned off. */
bool keys_load_host(const char *path, ssh_key *key, struct failure *why);

/* As `ssh` prints it; "" if it cannot be worked out. */
void keys_fingerprint(ssh_key key, char out[FINGERPRINT_BYTES_MAX + 1]);

#endif
