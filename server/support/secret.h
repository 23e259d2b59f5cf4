/* Tokens, seeds and passwords: making them, comparing them, and slowing those who guess. */
#ifndef SERVER_SUPPORT_SECRET_H
#define SERVER_SUPPORT_SECRET_H

#include "common/util/base.h"

enum {
    GUESSER_SLOTS = 1024,
    PASSWORD_HASH_SIZE = 128,
    CODE_SECONDS = 10 * 60,
};

/* Wrong guesses by address. Addresses that share a slot are slowed together, which bounds the
 * memory. Start zeroed. */
struct guessers {
    struct guesser {
        int64_t last_wrong;
        int32_t wrong;
    } slots[GUESSER_SLOTS];
};

/* Eight digits to be typed on another device, once. Start zeroed, for none. */
struct one_time_code {
    char digits[9];
    int64_t until;
};

void code_issue(struct one_time_code *code, int64_t now);

/* Such as "1234 5678", or "" if it has been used or has run out. */
struct words code_words(const struct one_time_code *code, int64_t now);

/* A PIN or a code as it was typed, without spaces and dashes. */
struct words code_tidy(const char *typed);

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
