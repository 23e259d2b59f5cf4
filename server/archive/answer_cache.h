/* Answers that many clients ask for, kept until the file or folder that they came from changes,
 * whichever process changes it. A cache is for the jobs of one worker. Start zeroed. */
#ifndef SERVER_ARCHIVE_ANSWER_CACHE_H
#define SERVER_ARCHIVE_ANSWER_CACHE_H

#include "common/util/base.h"
#include "common/util/buffer.h"
#include "server/archive/worker.h"

enum {
    CACHED_ANSWERS_MAX = 16,
    /* Some changes touch no timestamp that is watched, such as the end of an evening. */
    CACHED_ANSWER_MS = 60 * 1000,
};

/* Everything that an answer depends on, apart from the disk. */
struct answer_key {
    int type;
    uint64_t room_key;
};

/* The paths that it comes from. */
struct answer_sources {
    const char *database;
    const char *folder; /* or NULL */
};

struct cached_answer {
    struct answer_key key;
    uint64_t stamp; /* of its source, from before it was read */
    int64_t read_at;
    int64_t last_job; /* it answers this job and earlier ones, whatever has changed since */
    int64_t used_by;  /* the last job that wanted it */
    bool failed;
    struct failure why;
    struct buffer line;
};

struct answer_cache {
    struct cached_answer answers[CACHED_ANSWERS_MAX];
    int64_t reads; /* how many answers have been worked out */
};

/* Returns the key's entry, which takes the place of the longest unused if there is none. Sets
 * `stale` if it will not do for the worker's running job: the caller then fills in its `line`, or
 * `failed` and `why`. A failure is shared only with the jobs that were waiting already. */
struct cached_answer *answer_cache_get(struct answer_cache *cache, const struct worker *worker,
                                       struct answer_key key, struct answer_sources sources,
                                       int64_t now, bool *stale);

void answer_cache_free(struct answer_cache *cache);

#endif
