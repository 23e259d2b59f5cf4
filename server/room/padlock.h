/* A password. After a restart only a room's hash is known, which is slow to check, so guesses
 * go to a worker until one has been right. Start zeroed, for no password. */
#ifndef SERVER_ROOM_PADLOCK_H
#define SERVER_ROOM_PADLOCK_H

#include "common/limits.h"
#include "server/archive/worker.h"
#include "server/support/secret.h"

enum {
    WRONG_GUESSES_KEPT = 8
};

enum password_check {
    PASSWORD_RIGHT,
    PASSWORD_MISSING,
    PASSWORD_WRONG,
    PASSWORD_POSTPONED, /* ask again in a moment */
};

struct padlock {
    bool is_set;
    char password[PASSWORD_BYTES_MAX + 1]; /* "" while it is not known */
    char hash[PASSWORD_HASH_SIZE];         /* "" while it is not known */
    struct guess *guess;                   /* the job that the worker has, or NULL */
    uint64_t wrong[WRONG_GUESSES_KEPT];    /* a ring of digests of those that it has refused */
    uint32_t wrong_count;
};

/* Each does nothing with NULL or "". */
void padlock_set_password(struct padlock *lock, const char *password);
void padlock_set_hash(struct padlock *lock, const char *hash);

/* For a lock that is set. `worker` is used only if the password is not known. */
enum password_check padlock_try(struct padlock *lock, const char *attempt, struct worker *worker);

/* Whether it can be stored: it is not set, or has its hash. If not, `worker` sets about that. */
bool padlock_has_hash(struct padlock *lock, struct worker *worker);

/* Makes sure of that at once, which blocks. */
void padlock_hash_now(struct padlock *lock);

/* Call before its memory goes. */
void padlock_close(struct padlock *lock);

#endif
