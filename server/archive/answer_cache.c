#include "server/archive/answer_cache.h"

#include <stdlib.h>
#include <uv.h>

#include "common/os/paths.h"
#include "common/util/hash.h"

/* A file system's clock moves in steps, so two changes can get the same timestamp. */
enum {
    FINE_STEP_MS = 12,
    COARSE_STEP_MS = 2100, /* where timestamps are whole seconds */
    NO_STAMP = 0,
};

static int64_t milliseconds_since(uv_timespec_t then)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ((int64_t)now.tv_sec - then.tv_sec) * 1000 + (now.tv_nsec - then.tv_nsec) / 1000000;
}

/* Adds a file's state to a stamp, such that any change after the return gives another. A fine step
 * is waited out for that, and within a coarse one there is no stamp. */
static uint64_t stamp_with(uint64_t stamp, const char *path)
{
    uv_fs_t request;
    const bool exists = uv_fs_stat(NULL, &request, path, NULL) == 0;
    const uv_stat_t status = request.statbuf;
    uv_fs_req_cleanup(&request);
    if (!exists || stamp == NO_STAMP) {
        return stamp;
    }
    const int64_t age = llabs(milliseconds_since(status.st_mtim));
    if (status.st_mtim.tv_nsec == 0 && age < COARSE_STEP_MS) {
        return NO_STAMP;
    }
    if (age < FINE_STEP_MS) {
        uv_sleep(FINE_STEP_MS);
    }
    stamp = hash_number(stamp, status.st_ino);
    stamp = hash_number(stamp, (uint64_t)status.st_mtim.tv_sec);
    return hash_number(stamp, (uint64_t)status.st_mtim.tv_nsec);
}

/* If somebody has put the database in WAL mode, its changes go to a second file. */
static uint64_t stamp_of(struct answer_sources sources)
{
    const uint64_t stamp = stamp_with(stamp_with(HASH_START, sources.database),
                                      path_of("%s-wal", sources.database).text);
    return sources.folder ? stamp_with(stamp, sources.folder) : stamp;
}

static bool same_key(struct answer_key a, struct answer_key b)
{
    return a.type == b.type && a.room_key == b.room_key;
}

static struct cached_answer *entry_for(struct answer_cache *cache, struct answer_key key)
{
    struct cached_answer *oldest = &cache->answers[0];
    for (int i = 0; i < CACHED_ANSWERS_MAX; i++) {
        struct cached_answer *answer = &cache->answers[i];
        if (same_key(answer->key, key)) {
            return answer;
        }
        oldest = answer->used_by < oldest->used_by ? answer : oldest;
    }
    buffer_free(&oldest->line);
    *oldest = (struct cached_answer){.key = key};
    return oldest;
}

struct cached_answer *answer_cache_get(struct answer_cache *cache, const struct worker *worker,
                                       struct answer_key key, struct answer_sources sources,
                                       int64_t now, bool *stale)
{
    struct cached_answer *answer = entry_for(cache, key);
    answer->used_by = worker->running->number;
    *stale = false;
    if (answer->used_by <= answer->last_job) {
        return answer;
    }
    const uint64_t stamp = stamp_of(sources);
    *stale = stamp == NO_STAMP || stamp != answer->stamp || answer->failed ||
             now - answer->read_at > CACHED_ANSWER_MS;
    if (*stale) {
        cache->reads++;
        answer->stamp = stamp;
        answer->read_at = now;
        buffer_truncate(&answer->line, 0);
    }
    answer->last_job = worker->added_at_start;
    return answer;
}

void answer_cache_free(struct answer_cache *cache)
{
    for (int i = 0; i < CACHED_ANSWERS_MAX; i++) {
        buffer_free(&cache->answers[i].line);
    }
    *cache = (struct answer_cache){0};
}
