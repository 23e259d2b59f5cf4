#include "server/room/padlock.h"

#include <stdlib.h>
#include <string.h>

#include "common/util/hash.h"

struct guess {
    struct job job;
    struct padlock *lock; /* NULL once that has closed */
    char hash[PASSWORD_HASH_SIZE];
    char attempt[PASSWORD_BYTES_MAX + 1];
    bool is_right;
};

void padlock_set_password(struct padlock *lock, const char *password)
{
    if (password && *password) {
        lock->is_set = true;
        COPY_TEXT(lock->password, password);
    }
}

void padlock_set_hash(struct padlock *lock, const char *hash)
{
    if (hash && *hash) {
        lock->is_set = true;
        COPY_TEXT(lock->hash, hash);
    }
}

/* With no hash to go by, the attempt is the password itself, and is hashed. */
static void check(struct job *job)
{
    struct guess *guess = CONTAINER_OF(job, struct guess, job);
    if (guess->hash[0]) {
        guess->is_right = secret_hash_matches(guess->hash, guess->attempt);
    } else {
        secret_hash_password(guess->attempt, guess->hash);
        guess->is_right = true;
    }
}

static void on_checked(struct job *job)
{
    struct guess *guess = CONTAINER_OF(job, struct guess, job);
    struct padlock *lock = guess->lock;
    if (lock && guess->is_right) {
        padlock_set_password(lock, guess->attempt);
        padlock_set_hash(lock, guess->hash);
    } else if (lock) {
        lock->wrong[lock->wrong_count++ % WRONG_GUESSES_KEPT] =
            hash_text(HASH_START, guess->attempt);
    }
    if (lock) {
        lock->guess = NULL;
    }
    free(guess);
}

static void send_guess(struct padlock *lock, const char *attempt, struct worker *worker)
{
    if (!lock->guess) {
        lock->guess = must_alloc(1, sizeof *lock->guess);
        *lock->guess = (struct guess){.job = {.work = check, .done = on_checked}, .lock = lock};
        memcpy(lock->guess->hash, lock->hash, sizeof lock->hash);
        COPY_TEXT(lock->guess->attempt, attempt);
        worker_read(worker, &lock->guess->job);
    }
}

/* One at a time, so that a burst of short-lived rooms leaves no queue behind. */
bool padlock_has_hash(struct padlock *lock, struct worker *worker)
{
    const bool needs_hash = lock->is_set && !lock->hash[0];
    if (needs_hash && !worker->running) {
        send_guess(lock, lock->password, worker);
    }
    return !needs_hash;
}

void padlock_hash_now(struct padlock *lock)
{
    if (lock->is_set && !lock->hash[0]) {
        secret_hash_password(lock->password, lock->hash);
    }
}

enum password_check padlock_try(struct padlock *lock, const char *attempt, struct worker *worker)
{
    if (lock->password[0]) {
        return secret_matches(lock->password, attempt) ? PASSWORD_RIGHT : PASSWORD_WRONG;
    }
    for (int i = 0; i < WRONG_GUESSES_KEPT; i++) {
        if (lock->wrong[i] == hash_text(HASH_START, attempt)) {
            return PASSWORD_WRONG;
        }
    }
    send_guess(lock, attempt, worker);
    return PASSWORD_POSTPONED;
}

void padlock_close(struct padlock *lock)
{
    if (lock->guess) {
        lock->guess->lock = NULL;
    }
}
