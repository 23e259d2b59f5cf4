/* Knowing somebody again without an account. Only a hash of what they show is ever kept. */
#ifndef SERVER_SUPPORT_IDENTITY_H
#define SERVER_SUPPORT_IDENTITY_H

#include "common/util/base.h"

enum {
    IDENTITY_HASH_SIZE = 41
};

enum proof {
    PROOF_NONE,
    /* An SSH guest without a key has nowhere to keep a secret. Their address is good enough to hold
     * a place in a tournament, but not to own a name. */
    PROOF_ADDRESS,
    PROOF_SECRET,
    PROOF_SSH_KEY,
};

/* A zeroed one is nobody's. */
struct identity {
    enum proof proof;
    char hash[IDENTITY_HASH_SIZE];
};

/* What a kick, a mute or a ban knows somebody by. */
struct mark {
    struct identity identity;
    uint64_t address;  /* a digest of their host, or 0 if that is not known */
    uint64_t likeness; /* of their name */
    uint64_t asked;    /* the same of the name that they asked for, or 0 to leave it out */
};

/* `shown` is the secret, the key's fingerprint or the address. */
struct identity identity_from(enum proof proof, const char *shown);

/* Whether it rests on something that only its holder has. */
bool identity_is_firm(const struct identity *identity);

/* Never true of nobody's. */
bool identity_is_same(const struct identity *one, const struct identity *other);

/* Whoever has a firm identity is known by that alone. Others are known by their address, together
 * with the name that they have or the one that they asked for. */
bool mark_is_same(const struct mark *one, const struct mark *other);

#endif
