/* One-way forms of secrets, as both programs make them. Each is written in hex. */
#ifndef COMMON_OS_DIGEST_H
#define COMMON_OS_DIGEST_H

#include "common/util/base.h"

enum {
    DIGEST_STORED_SIZE = 41,
    DIGEST_BOUND_SIZE = 65,
    DIGEST_KIND_SECRET = 2,
    DIGEST_KIND_TOKEN = 16,
};

/* What a server stores of an identity or a token. `kind` keeps a secret from posing as anything
 * else. */
struct words digest_for_storing(uint8_t kind, const char *shown);

/* What to show in place of a secret to the server that has proved this key. It is of no use at any
 * other server, and does not give the secret away. */
struct words digest_for_server(const char *secret, const char *server_key);

struct words digest_in_hex(const uint8_t *bytes, size_t count);

#endif
