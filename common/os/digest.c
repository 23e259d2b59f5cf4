#include "common/os/digest.h"

#include <openssl/hmac.h>
#include <stdlib.h>
#include <string.h>

#include "common/util/buffer.h"

struct words digest_in_hex(const uint8_t *bytes, size_t count)
{
    struct words hex;
    for (size_t i = 0; i < 2 * count; i++) {
        hex.text[i] = "0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    }
    hex.text[2 * count] = '\0';
    return hex;
}

/* SHA-1's weakness is that someone can make two inputs of their own agree. That does not help to
 * match another person's hash, and stored identities depend on it. */
struct words digest_for_storing(uint8_t kind, const char *shown)
{
    struct buffer input = {0};
    buffer_append(&input, &kind, 1);
    buffer_append_text(&input, shown);
    uint8_t digest[DIGEST_STORED_SIZE / 2];
    if (!EVP_Digest(input.bytes, input.length, digest, NULL, EVP_sha1(), NULL)) {
        abort(); /* going on would give everybody one identity */
    }
    buffer_free(&input);
    return digest_in_hex(digest, sizeof digest);
}

struct words digest_for_server(const char *secret, const char *server_key)
{
    uint8_t digest[DIGEST_BOUND_SIZE / 2];
    if (!HMAC(EVP_sha256(), secret, (int)strlen(secret), (const uint8_t *)server_key,
              strlen(server_key), digest, NULL)) {
        abort(); /* likewise */
    }
    return digest_in_hex(digest, sizeof digest);
}
