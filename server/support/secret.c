#include "server/support/secret.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "server/support/limits.h"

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
