#include "common/util/buffer.h"
#include "server/bots/search_queue.h"
#include "tests/support/rig.h"
#include "tests/support/wait.h"

static struct search_queue searches;
static struct search_job *jobs[300];
static int job_count;
static struct buffer served; /* the letter of each finished search's room */

static void on_found(void *room, struct placement placement)
{
    (void)placement;
    buffer_append(&served, room, 1);
}

static void begin(void)
{
    search_queue_init(&searches, wait_loop());
    searches.running_max = 1;
}

static void ask(char letter, int level, int count)
{
    static char rooms[] = "abc";
    char *room = strchr(rooms, letter);
    const struct engine engine = rig_engine(RULES_MODERN, MODE_VERSUS);
    const struct search search = {room, bot_position_of(&engine), *bot_level(level), 1, on_found,
                                  room};
    for (int i = 0; i < count; i++) {
        search_queue_ask(&searches, &search, &jobs[job_count++]);
    }
}

static const char *serve(size_t count)
{
    while (served.length < count) {
        uv_run(searches.loop, UV_RUN_ONCE);
    }
    return served.bytes;
}

static void cancel_the_rest(void)
{
    for (int i = 0; i < job_count; i++) {
        search_queue_cancel(jobs[i]);
    }
    const size_t count = served.length;
    uv_run(searches.loop, UV_RUN_DEFAULT);
    ck_assert_uint_eq(served.length, count);
}

TEST(rooms_take_turns_at_searching_however_many_bots_each_has)
{
    begin();
    ask('a', 1, 255);
    ask('b', 1, 2);
    ask('c', 1, 1);
    ck_assert(strncmp(serve(8), "aabcabaa", 8) == 0);
    cancel_the_rest();
}

TEST(a_room_of_quick_searches_gets_as_much_work_as_one_of_slow_searches)
{
    begin();
    ask('a', 3, 4); /* 15 boards each */
    ask('b', 2, 5); /* 6 each */
    ck_assert_str_eq(serve(9), "abbabbaba");
}

TEST(a_room_that_was_idle_has_saved_up_no_turns)
{
    begin();
    ask('a', 1, 3);
    serve(3);
    ask('a', 1, 3);
    ask('b', 1, 3);
    ck_assert_str_eq(serve(9) + 3, "aababb");
}
