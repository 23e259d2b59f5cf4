#include "server/support/identity.h"

#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/util/buffer.h"

/* SHA-1's weakness is that someone can make two inputs of their own agree. That does not help to
 * match another person's hash, and stored identities depend on it. */
struct identity identity_from(enum proof proof, const char *shown)
{
    struct identity identity = {.proof = proof};
    struct buffer input = {0};
    buffer_append(&input, &(uint8_t){(uint8_t)proof}, 1); /* a secret cannot pose as a key */
    buffer_append_text(&input, shown);
    uint8_t digest[IDENTITY_HASH_SIZE / 2];
    if (!EVP_Digest(input.bytes, input.length, digest, NULL, EVP_sha1(), NULL)) {
        abort(); /* going on would give everybody one identity */
    }
    for (size_t i = 0; i < sizeof digest; i++) {
        snprintf(identity.hash + 2 * i, 3, "%02x", digest[i]);
    }
    buffer_free(&input);
    return identity;
}

bool identity_is_firm(const struct identity *identity)
{
    return identity->proof >= PROOF_SECRET;
}

bool identity_is_same(const struct identity *one, const struct identity *other)
{
    return one->proof != PROOF_NONE && strcmp(one->hash, other->hash) == 0;
}

bool mark_is_same(const struct mark *one, const struct mark *other)
{
    if (identity_is_firm(&one->identity) || identity_is_firm(&other->identity)) {
        return identity_is_same(&one->identity, &other->identity);
    }
    return one->address == other->address &&
           (one->likeness == other->likeness || (one->asked && one->asked == other->asked));
}
