#include "tests/fuzz/support/stand_ins.h"

#include <stdlib.h>
#include <string.h>

#include "common/bot/planner.h"
#include "common/game/rng.h"
#include "common/util/hash.h"
#include "common/util/list.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/json_arena.h"

enum {
    READING_NS = 100 * 1000, /* from one reading of the fine clock to the next */
};

struct queued_work {
    struct list in_queue;
    uv_work_t *request;
    uv_work_cb work; /* NULL once it is done */
    uv_after_work_cb done;
};

static uv_loop_t loop;
static struct list queue;
static struct rng chance;
static bool is_seeded;
static uint64_t now_ms, now_ns;

int queue_work(uv_loop_t *owner, uv_work_t *request, uv_work_cb work, uv_after_work_cb done)
    STANDS_IN_FOR(uv_queue_work);
int make_random(uv_loop_t *owner, uv_random_t *request, void *bytes, size_t size, unsigned flags,
                uv_random_cb done) STANDS_IN_FOR(uv_random);
int real_random(uv_loop_t *owner, uv_random_t *request, void *bytes, size_t size, unsigned flags,
                uv_random_cb done) IS_THE_REAL(uv_random);
int hash_quickly(const char *password, size_t length, const uint8_t *salt, size_t salt_length,
                 uint64_t cost, uint64_t block, uint64_t lanes, uint64_t memory, uint8_t *out,
                 size_t size) STANDS_IN_FOR(EVP_PBE_scrypt);
void keep_priority(void) STANDS_IN_FOR(pool_give_way);
uint64_t read_clock(const uv_loop_t *owner) STANDS_IN_FOR(uv_now);
uint64_t read_fine_clock(void) STANDS_IN_FOR(uv_hrtime);
struct placement think_briefly(const struct bot_position *position, const struct bot_level *level,
                               uint64_t seed) STANDS_IN_FOR(planner_think);
struct placement real_think(const struct bot_position *position, const struct bot_level *level,
                            uint64_t seed) IS_THE_REAL(planner_think);

int queue_work(uv_loop_t *owner, uv_work_t *request, uv_work_cb work, uv_after_work_cb done)
{
    struct queued_work *queued = must_alloc(1, sizeof *queued);
    *queued = (struct queued_work){.request = request, .work = work, .done = done};
    request->loop = owner;
    list_append(&queue, &queued->in_queue);
    return 0;
}

int hash_quickly(const char *password, size_t length, const uint8_t *salt, size_t salt_length,
                 uint64_t cost, uint64_t block, uint64_t lanes, uint64_t memory, uint8_t *out,
                 size_t size)
{
    (void)salt, (void)salt_length, (void)cost, (void)block, (void)lanes, (void)memory;
    const uint64_t digest = hash_text(hash_number(HASH_START, length), password);
    memset(out, 0, size);
    memcpy(out, &digest, sizeof digest);
    return 1;
}

void keep_priority(void)
{
}

int make_random(uv_loop_t *owner, uv_random_t *request, void *bytes, size_t size, unsigned flags,
                uv_random_cb done)
{
    if (size != sizeof(uint64_t) && !is_seeded) {
        return real_random(owner, request, bytes, size, flags, done);
    }
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        memcpy((char *)bytes + at, &(uint64_t){rng_next(&chance)},
               (size_t)min_int((int)(size - at), sizeof(uint64_t)));
    }
    return 0;
}

uint64_t read_clock(const uv_loop_t *owner)
{
    (void)owner;
    return now_ms;
}

uint64_t read_fine_clock(void)
{
    now_ns += READING_NS;
    return now_ns;
}

struct placement think_briefly(const struct bot_position *position, const struct bot_level *level,
                               uint64_t seed)
{
    struct bot_level shallow = *level;
    shallow.depth = shallow.width = 1;
    return real_think(position, &shallow, seed);
}

uv_loop_t *stand_ins_begin(void)
{
    if (!queue.next) {
        uv_loop_init(&loop);
        list_init(&queue);
    }
    json_arena_reset();
    chance = (struct rng){0};
    now_ms = now_ns = 0;
    return &loop;
}

void stand_ins_end(void)
{
    FUZZ_REQUIRE(list_is_empty(&queue), "a job was left undone");
    json_arena_reset();
}

void stand_ins_seed(uint64_t seed)
{
    chance = (struct rng){seed};
    is_seeded = true;
}

static void do_work(struct queued_work *queued)
{
    if (queued->work) {
        queued->work(queued->request);
        queued->work = NULL;
    }
}

static void finish(struct queued_work *queued)
{
    do_work(queued);
    list_remove(&queued->in_queue);
    queued->done(queued->request, 0);
    free(queued);
}

bool stand_ins_have_jobs(void)
{
    return !list_is_empty(&queue);
}

bool stand_ins_run_job(void)
{
    const bool has_job = stand_ins_have_jobs();
    if (has_job) {
        finish(LIST_FIRST(&queue, struct queued_work, in_queue));
    }
    return has_job;
}

void stand_ins_advance_job(int choice)
{
    struct queued_work *chosen = NULL;
    LIST_EACH (queued, &queue, struct queued_work, in_queue) {
        chosen = choice-- >= 0 ? queued : chosen;
    }
    if (chosen && chosen->work) {
        do_work(chosen);
    } else if (chosen) {
        finish(chosen);
    }
}

void stand_ins_work_unheard(void)
{
    LIST_EACH (queued, &queue, struct queued_work, in_queue) {
        do_work(queued);
    }
}

static void make_due(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (handle->type == UV_TIMER && uv_is_active(handle)) {
        uv_timer_t *timer = (uv_timer_t *)handle;
        uv_timer_start(timer, timer->timer_cb, 0, uv_timer_get_repeat(timer));
    }
}

void stand_ins_pass_time(int milliseconds)
{
    now_ms += (uint64_t)milliseconds;
    if (milliseconds >= 1000) {
        uv_walk(&loop, make_due, NULL);
        uv_run(&loop, UV_RUN_NOWAIT);
    }
}

static void count_handle(uv_handle_t *handle, void *count)
{
    (void)handle;
    ++*(int *)count;
}

int stand_ins_turn_loop(void)
{
    int count = 0;
    uv_run(&loop, UV_RUN_NOWAIT);
    uv_walk(&loop, count_handle, &count);
    return count;
}
