#include "server/support/secret.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/limits.h"
#include "common/os/digest.h"
#include "server/support/limits.h"

#define HASH_SCHEME "scrypt-15-8-1$"

enum {
    SALT_DIGITS = 32,
    SALTED_LENGTH = sizeof HASH_SCHEME - 1 + SALT_DIGITS,
    SCRYPT_COST = 1 << 15,
    SCRYPT_BLOCK = 8,
    SCRYPT_BYTES_MAX = 64 * 1024 * 1024,
};

static void fill(void *bytes, size_t size)
{
    if (uv_random(NULL, NULL, bytes, size, 0, NULL) != 0) {
        abort(); /* going on would hand out guessable tokens */
    }
}

uint64_t secret_number(void)
{
    uint64_t number = 0;
    fill(&number, sizeof number);
    return number;
}

void secret_token(char *out, size_t size)
{
    fill(out, size);
    for (size_t i = 0; i + 1 < size; i++) {
        out[i] = "0123456789abcdef"[out[i] & 15];
    }
    out[size - 1] = '\0';
}

bool secret_matches(const char *secret, const char *attempt)
{
    const size_t length = strlen(secret);
    size_t difference = length ^ strlen(attempt);
    for (size_t i = 0; attempt[i]; i++) {
        difference |= (uint8_t)(attempt[i] ^ secret[i % (length + 1)]);
    }
    return difference == 0;
}

/* `hash` holds the scheme and the salt, and gets the rest. */
static void finish_hash(const char *password, char hash[PASSWORD_HASH_SIZE])
{
    uint8_t digest[32];
    if (!EVP_PBE_scrypt(password, strlen(password),
                        (const uint8_t *)hash + SALTED_LENGTH - SALT_DIGITS, SALT_DIGITS,
                        SCRYPT_COST, SCRYPT_BLOCK, 1, SCRYPT_BYTES_MAX, digest, sizeof digest)) {
        abort(); /* it is out of memory */
    }
    copy_text(hash + SALTED_LENGTH, PASSWORD_HASH_SIZE - SALTED_LENGTH,
              FORMAT("$%s", digest_in_hex(digest, sizeof digest).text));
}

void secret_hash_password(const char *password, char out[PASSWORD_HASH_SIZE])
{
    secret_token(stpcpy(out, HASH_SCHEME), SALT_DIGITS + 1);
    finish_hash(password, out);
}

bool secret_hash_matches(const char *hash, const char *attempt)
{
    char again[PASSWORD_HASH_SIZE] = "";
    COPY_TEXT(again, hash);
    finish_hash(attempt, again);
    return secret_matches(hash, again);
}

bool guessers_allow(const struct guessers *guessers, uint64_t address, int64_t now)
{
    const struct guesser *guesser = &guessers->slots[address % GUESSER_SLOTS];
    return guesser->wrong < FREE_GUESSES || now - guesser->last_wrong > GUESS_INTERVAL_MS;
}

void guessers_note_wrong(struct guessers *guessers, uint64_t address, int64_t now)
{
    struct guesser *guesser = &guessers->slots[address % GUESSER_SLOTS];
    const bool forgotten = now - guesser->last_wrong > GUESSES_FORGOTTEN_MS;
    guesser->wrong = forgotten ? 1 : min_int(guesser->wrong + 1, FREE_GUESSES);
    guesser->last_wrong = now;
}

void code_issue(struct one_time_code *code, int64_t now)
{
    COPY_TEXT(code->digits, FORMAT("%08d", (int)(secret_number() % 100000000)));
    code->until = now + (int64_t)CODE_SECONDS * 1000;
}

struct words code_words(const struct one_time_code *code, int64_t now)
{
    return now < code->until ? words_of("%.4s %s", code->digits, code->digits + 4)
                             : (struct words){""};
}

struct words code_tidy(const char *typed)
{
    struct words tidy = {""};
    for (size_t length = 0; *typed && length < PASSWORD_BYTES_MAX; typed++) {
        if (*typed != ' ' && *typed != '-') {
            tidy.text[length++] = *typed;
        }
    }
    return tidy;
}
