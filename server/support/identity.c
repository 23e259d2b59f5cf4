#include "server/support/identity.h"

#include <string.h>

const char *const proof_names[] = {"none", "address", "secret", "ssh_key", NULL};

struct identity identity_from(enum proof proof, const char *shown)
{
    struct identity identity = {.proof = proof};
    COPY_TEXT(identity.hash, digest_for_storing((uint8_t)proof, shown).text);
    return identity;
}

void identity_bind(struct identity *identity, const char *server_key)
{
    if (identity->proof == PROOF_SECRET) {
        COPY_TEXT(
            identity->bound_hash,
            digest_for_storing(PROOF_SECRET, digest_for_server(identity->hash, server_key).text)
                .text);
    }
}

struct identity identity_from_hash(const char *hash, const char *server_key)
{
    struct identity identity = {.proof = PROOF_SECRET};
    COPY_TEXT(identity.hash, hash);
    identity_bind(&identity, server_key);
    return identity;
}

bool identity_is_firm(const struct identity *identity)
{
    return identity->proof >= PROOF_SECRET;
}

bool identity_is_same(const struct identity *one, const struct identity *other)
{
    return one->proof != PROOF_NONE && other->proof != PROOF_NONE &&
           (strcmp(one->hash, other->hash) == 0 || strcmp(one->bound_hash, other->hash) == 0 ||
            strcmp(one->hash, other->bound_hash) == 0);
}

bool person_key_matches(const struct person_key *one, const struct person_key *other)
{
    if (identity_is_firm(&one->identity) || identity_is_firm(&other->identity)) {
        return identity_is_same(&one->identity, &other->identity);
    }
    return one->address == other->address &&
           (one->skeleton == other->skeleton || (one->asked && one->asked == other->asked));
}
