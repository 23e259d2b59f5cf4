/* Tokens, seeds and passwords: making them, comparing them, and slowing those who guess. */
#ifndef SERVER_SUPPORT_SECRET_H
#define SERVER_SUPPORT_SECRET_H

#include "common/util/base.h"

enum {
    GUESSER_SLOTS = 1024,
    PASSWORD_HASH_SIZE = 128,
};

/* Wrong guesses by address. Addresses that share a slot are slowed together, which bounds the
 * memory. Start zeroed. */
struct guessers {
    struct guesser {
        int64_t last_wrong;
        int32_t wrong;
    } slots[GUESSER_SLOTS];
};

/* From the system's secure source. */
uint64_t secret_number(void);

/* Fills `out` with `size` - 1 random hex digits and a NUL. */
void secret_token(char *out, size_t size);

/* Takes a time that tells nothing of how much of `secret` was right. */
bool secret_matches(const char *secret, const char *attempt);

/* A salted hash that is slow to guess at. Each of these takes about a tenth of a second. */
void secret_hash_password(const char *password, char out[PASSWORD_HASH_SIZE]);
bool secret_hash_matches(const char *hash, const char *attempt);

/* Whether a password from this address may be checked now. It is the check that waits, and not
 * the answer, or a guesser could take a slow answer for "no" and try again in parallel. */
bool guessers_allow(const struct guessers *guessers, uint64_t address, int64_t now);
void guessers_note_wrong(struct guessers *guessers, uint64_t address, int64_t now);

#endif
