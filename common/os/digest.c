#include "common/os/digest.h"

#include <openssl/hmac.h>
#include <stdlib.h>
#include <string.h>

#include "common/util/buffer.h"

void digest_write_hex(const uint8_t *bytes, size_t count, char *out)
{
    for (size_t i = 0; i < count; i++) {
        *out++ = "0123456789abcdef"[bytes[i] >> 4];
        *out++ = "0123456789abcdef"[bytes[i] & 15];
    }
    *out = '\0';
}

/* SHA-1's weakness is that someone can make two inputs of their own agree. That does not help to
 * match another person's hash, and stored identities depend on it. */
void digest_for_storing(uint8_t kind, const char *shown, char out[DIGEST_STORED_SIZE])
{
    struct buffer input = {0};
    buffer_append(&input, &kind, 1);
    buffer_append_text(&input, shown);
    uint8_t digest[DIGEST_STORED_SIZE / 2];
    if (!EVP_Digest(input.bytes, input.length, digest, NULL, EVP_sha1(), NULL)) {
        abort(); /* going on would give everybody one identity */
    }
    digest_write_hex(digest, sizeof digest, out);
    buffer_free(&input);
}

void digest_for_server(const char *secret, const char *server_key, char out[DIGEST_BOUND_SIZE])
{
    uint8_t digest[DIGEST_BOUND_SIZE / 2];
    if (!HMAC(EVP_sha256(), secret, (int)strlen(secret), (const uint8_t *)server_key,
              strlen(server_key), digest, NULL)) {
        abort(); /* likewise */
    }
    digest_write_hex(digest, sizeof digest, out);
}
