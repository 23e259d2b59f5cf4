/* Goals, pace, history, the replays of bests, and restarting, through a server. */
#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/replays/replay_runner.h"
#include "server/support/limits.h"
#include "tests/support/greedy.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

static struct client *start(const char *settings)
{
    world_start();
    world_keep_records();
    return client_join(client_hello(world_connect(), "ada"), "main", "player", settings);
}

static const struct reply *ask(struct client *client, const char *type, enum reply_type answer)
{
    client_say(client, "{'type':'%s'}", type);
    return client_await(client, answer);
}

/* Waits `ticks`, and then plays at once. Its pieces are random, so it may need another go. */
static void sprint(struct client *client, int ticks)
{
    do {
        world_jump(1000);
        client_ready(client);
        world_tick(ticks);
        struct greedy greedy = {0};
        while (client_view(client, client->id)->ended == 0) {
            client_play(client,
                        action_names[greedy_next(&greedy, client_view(client, client->id))]);
            world_jump(2);
        }
        world_tick(1);
    } while (client->last[REPLY_RESULT].result.reason != END_GOAL);
    world_settle();
}

static const struct {
    const char *patch;
    int32_t goal;
} goal_steps[] = {
    {"'mode':'sprint'", 40},
    {"'goal':100", 100},
    {"'mode':'sprint','first_to':2", 100},
    {"'mode':'dig'", 10},
    {"'mode':'sprint','goal':20", 20},
    {"'mode':'ultra'", 0},
    {"'goal':20", 0},
};

TEST(a_goal_goes_with_its_mode_and_a_bad_one_is_refused)
{
    struct client *ada = start("");
    for (int i = 0; i < COUNT_OF(goal_steps); i++) {
        client_say(ada, "{'type':'configure','settings':{%s}}", goal_steps[i].patch);
        world_settle();
        ck_assert_int_eq(client_room(ada)->settings.goal, goal_steps[i].goal);
    }
    static const char *const bad[] = {"0", "1001", "'40'", "2.5"};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        client_say(ada, "{'type':'configure','settings':{'mode':'dig','goal':%s}}", bad[i]);
        client_expect_error(ada, ERROR_BAD_FIELD, false, "goal: must be a whole number from 1 to");
    }
}

TEST(another_goal_is_never_taken_for_a_sprint_of_40_lines)
{
    struct client *ada = start("'mode':'sprint','goal':20");
    sprint(ada, 5);
    const struct reply *standings = ask(ada, "list_standings", REPLY_STANDINGS);
    ck_assert(standings->standings.best_count == 0 && standings->standings.goal_best_count == 1);
    ck_assert(standings->standings.goal_bests[0].goal == 20);
}

TEST(a_runner_alone_is_sent_the_splits_of_their_best_for_that_goal)
{
    struct client *ada = start("'mode':'sprint','goal':10");
    struct client *fan = client_join(client_hello(world_connect(), "fan"), "main", "spectator", "");
    sprint(ada, 7);
    ck_assert_int_eq(ada->counts[REPLY_BEST_SPLITS], 0);
    const struct figures figures = ada->last[REPLY_RESULT].result.ranking[0].figures;
    sprint(ada, 9);
    const struct reply *pace = client_await(ada, REPLY_BEST_SPLITS);
    ck_assert(pace->best_splits.best.ticks == 7 && pace->best_splits.best.goal == 10);
    ck_assert_int_eq(pace->best_splits.split_count, SPLITS_MAX);
    ck_assert_mem_eq(pace->best_splits.splits, figures.splits, sizeof figures.splits);
    ck_assert_int_eq(fan->counts[REPLY_BEST_SPLITS], 0);
    ck_assert_int_eq(ask(ada, "get_history", REPLY_HISTORY)->history.games[0].runs, 2);
    ck_assert_int_eq(ask(fan, "get_history", REPLY_HISTORY)->history.game_count, 0);

    const int paces = ada->counts[REPLY_BEST_SPLITS];
    client_say(ada, "{'type':'configure','settings':{'goal':1}}");
    sprint(ada, 1);
    ck_assert_int_eq(ada->counts[REPLY_BEST_SPLITS], paces);
}

/* The path of a replay that starts a minute from now, and so is newer than any other. */
static const char *newest_replay(int millisecond)
{
    static char path[PATH_SIZE];
    snprintf(
        path, sizeof path, "data/linefall/replays/%s",
        replay_dir_make_name((struct timespec){time(NULL) + 60, millisecond * 1000000L}, OPEN_ROOM)
            .text);
    return path;
}

/* Puts the folder over a budget of 1 MiB with a replay that is newer than any other. */
static void overfill(void)
{
    const char *path = scratch_write(newest_replay(0), "");
    ck_assert_int_eq(truncate(path, 2L * 1024 * 1024), 0);
    scratch_write("data/linefall/replay-budget", "1\n");
    world_room("main")->rooms->archive->replay_dir.counted_at = 0;
}

TEST(the_replay_of_a_best_is_marked_and_outlasts_the_budget_until_it_is_beaten)
{
    struct client *ada = start("'mode':'sprint','goal':1");
    char first[PATH_SIZE];
    sprint(ada, 5);
    snprintf(first, sizeof first, "%s", records_replay(records_count() - 1));
    sprint(ada, 6);
    overfill();
    sprint(ada, 7);
    ck_assert_int_eq(records_count(), 2);
    const struct replay_summary *replays = ask(ada, "list_replays", REPLY_REPLAYS)->replays.replays;
    ck_assert(!replays[0].best && replays[1].best && replays[1].goal == 1);
    assert_contains(first, replays[1].name);

    sprint(ada, 4);
    overfill();
    sprint(ada, 8);
    ck_assert_int_ne(access(first, F_OK), 0);
    replays = ask(ada, "list_replays", REPLY_REPLAYS)->replays.replays;
    ck_assert(replays[1].best && replays[1].ticks == 5);
}

TEST(nothing_is_trimmed_while_the_database_cannot_say_which_replays_are_of_bests)
{
    struct client *ada = start("'mode':'sprint','goal':1");
    sprint(ada, 5);
    const int count = records_count();
    sqlite3 *lock = records_run_sql("BEGIN EXCLUSIVE");
    overfill();
    sprint(ada, 7);
    ck_assert_int_eq(records_count(), count + 2);
    sqlite3_close(lock);
}

TEST(a_best_stays_in_the_list_of_replays_however_many_are_newer)
{
    struct client *ada = start("'mode':'sprint','goal':1");
    sprint(ada, 5);
    const char *best = scratch_read(records_replay(records_count() - 1));
    for (int i = 0; i < LISTED_REPLAYS_MAX + 10; i++) {
        scratch_write(newest_replay(i), best);
    }
    const struct reply *list = ask(ada, "list_replays", REPLY_REPLAYS);
    ck_assert_int_eq(list->replays.count, LISTED_REPLAYS_MAX);
    assert_contains(list->replays.replays[0].name, "-059-");
    assert_contains(list->replays.replays[LISTED_REPLAYS_MAX - 2].name, "-011-");
    ck_assert(list->replays.replays[LISTED_REPLAYS_MAX - 1].best);
}

TEST(a_bot_digs_past_the_first_rows_to_the_goal_and_the_replay_verifies)
{
    struct client *ada = start("'mode':'dig','max_players':2,'goal':12,'seed':'1'");
    client_say(ada, "{'type':'add_bot','level':4}");
    client_ready(ada);
    world_top_out(ada);
    while (ada->counts[REPLY_RESULT] == 0) {
        world_tick(10);
    }
    const struct placing *bot = &ada->last[REPLY_RESULT].result.ranking[0];
    ck_assert(bot->id != ada->id && bot->finished && bot->won);
    ck_assert_int_eq(client_view(ada, bot->id)->garbage_left, 0);
    struct replay replay;
    struct failure why;
    ck_assert_msg(replay_runner_load(records_replay(0), &replay, &why), "%s", why.text);
    ck_assert_int_gt(replay.end_line, 0);
    replay_free(&replay);
    ck_assert_int_eq(ask(ada, "get_history", REPLY_HISTORY)->history.game_count, 0);
}

static int files_in_replay_folder(void)
{
    int count = 0;
    DIR *folder = opendir(test_path("data/linefall/replays"));
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
    }
    if (folder) {
        closedir(folder);
    }
    return count;
}

/* With another person, a restart is an ordinary abort, and the countdown the usual one. */
TEST_EACH(a_restart_is_quick_and_leaves_nothing_behind_only_for_someone_alone, 3)
{
    static const char *const rooms[] = {"'mode':'endless'", "", "'mode':'endless','max_players':2"};
    struct client *ada = start(rooms[index]);
    struct client *lin = index == 2 ? world_player("lin", "") : ada;
    if (index == 1) {
        client_say(ada, "{'type':'add_bot','level':1}");
    }
    client_ready(ada);
    client_ready(lin);
    for (int i = 0; i < 150; i++) { /* enough for a part of the replay to reach the disk */
        client_play(ada, "left right");
    }
    client_play(ada, "drop");
    world_jump(1000);
    world_room("main")->rooms->countdown_seconds = 3;
    client_say(ada, "{'type':'abort','restart':true}\n{'type':'ready','ready':true,'quick':true}");
    client_sync(ada);
    client_ready(lin);
    world_settle();
    ck_assert_int_eq(client_room(ada)->starts_in_ms.value, lin == ada ? 500 : 3000);
    ck_assert_int_eq(files_in_replay_folder(), lin == ada ? 0 : 1);
    ck_assert_int_eq(ask(ada, "get_history", REPLY_HISTORY)->history.game_count, 0);
}
