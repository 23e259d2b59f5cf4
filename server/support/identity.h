/* Knowing somebody again without an account. Only a hash of what they show is ever kept. */
#ifndef SERVER_SUPPORT_IDENTITY_H
#define SERVER_SUPPORT_IDENTITY_H

#include "common/os/digest.h"

enum {
    IDENTITY_HASH_SIZE = DIGEST_STORED_SIZE
};

enum proof {
    PROOF_NONE,
    /* An SSH guest without a key has nowhere to keep a secret. Their address is good enough to hold
     * a place in a tournament, but not to own a name. */
    PROOF_ADDRESS,
    PROOF_SECRET = DIGEST_KIND_SECRET,
    PROOF_SSH_KEY,
};

extern const char *const proof_names[];

/* A zeroed one is nobody's. */
struct identity {
    enum proof proof;
    char hash[IDENTITY_HASH_SIZE];
    char bound_hash[IDENTITY_HASH_SIZE]; /* see identity_bind(); or "" */
};

/* What a kick, a mute or a ban knows somebody by. */
struct person_key {
    struct identity identity;
    uint64_t address;  /* a digest of their host, or 0 if that is not known */
    uint64_t skeleton; /* of their name */
    uint64_t asked;    /* the same of the name that they asked for, or 0 to leave it out */
};

/* The rows of a schema that store one. Call identity_bind() after reading. */
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a member's name
#define PERSON_KEY_FIELDS(key) \
    {IN(key.identity, proof, choice), .names = proof_names}, \
    {FIELD_NAMED("identity", key.identity.hash, chars), .max = IDENTITY_HASH_SIZE - 1}, \
    {IN(key, asked, seed)}, {IN(key, address, seed), OPTIONAL}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

/* `shown` is the secret, the key's fingerprint or the address. */
struct identity identity_from(enum proof proof, const char *shown);

/* The terminal client never shows its secret, but only a digest of the secret's hash and this
 * server's key. This works out the hash of that digest, so that somebody who was stored by the
 * secret itself is known by either. */
void identity_bind(struct identity *identity, const char *server_key);

/* One of which only the hash was kept, ready to be compared. */
struct identity identity_from_hash(const char *hash, const char *server_key);

/* Whether it rests on something that only its holder has. */
bool identity_is_firm(const struct identity *identity);

/* Never true of nobody's. */
bool identity_is_same(const struct identity *one, const struct identity *other);

/* Whoever has a firm identity is known by that alone. Others are known by their address, together
 * with the name that they have or the one that they asked for. */
bool person_key_matches(const struct person_key *one, const struct person_key *other);

#endif
