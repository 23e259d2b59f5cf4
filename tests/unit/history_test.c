/* What histories make of runs whose figures the test chooses, and how one is drawn. */
#include <stdio.h>
#include <stdlib.h>

#include "client/commands/history_report.h"
#include "server/records/history_db.h"
#include "server/records/standings_db.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static struct database database;

static void begin(bool writing)
{
    snprintf(database.path, sizeof database.path, "%s", test_path("standings.db"));
    database_begin(&database, writing);
}

static void end(void)
{
    struct failure why;
    ck_assert_msg(database_end(&database, &why), "%s", why.text);
}

static struct settings game(enum mode mode, int32_t goal)
{
    struct settings settings = settings_default();
    settings.mode = mode;
    settings.goal = goal;
    return settings;
}

static void add(struct settings settings, struct placing placing)
{
    struct seat seat = {.id = 1};
    snprintf(seat.name, sizeof seat.name, "%s", placing.name ? placing.name : "ada");
    placing.id = placing.place = 1;
    const struct setup setup = {
        .rules_version = RULES_VERSION, .settings = settings, .seats = &seat, .seat_count = 1};
    struct round_record *record =
        round_record_of(&setup, &(struct result){.ranking = &placing, .ranking_count = 1});
    if (record) {
        standings_db_add(&database, record);
        history_db_add(&database, record);
    }
    free(record);
}

static void add_sprint(int32_t goal, int32_t ticks)
{
    add(game(MODE_SPRINT, goal), (struct placing){.ticks = ticks, .pieces = 100, .finished = true});
}

/* Valid until the next call. */
static const struct reply *listed(const char *name)
{
    static struct reply reply;
    struct buffer line = {0};
    struct failure why;
    reply_free(&reply);
    begin(false);
    history_db_list(&database, name, true, &line);
    end();
    ck_assert_msg(reply_decode(line.bytes, line.length, &reply, &why) == DECODED, "%s", why.text);
    buffer_free(&line);
    return &reply;
}

static const struct history_game *find(const struct reply *reply, const char *mode, int32_t goal)
{
    for (int i = 0; i < reply->history.game_count; i++) {
        const struct history_game *found = &reply->history.games[i];
        if (strcmp(found->mode, mode) == 0 && found->goal == goal) {
            return found;
        }
    }
    ck_abort_msg("no history of %s %d", mode, goal);
}

TEST(every_finished_run_is_kept_with_its_figures_and_each_goal_has_its_own_best)
{
    const struct figures figures = {310, 7, 5, 2, 3, {400, 800}, 2};
    begin(true);
    add_sprint(40, 3000);
    add_sprint(20, 900);
    add_sprint(0, 2000);
    add(game(MODE_SPRINT, 40), (struct placing){.ticks = 5, .pieces = 9}); /* topped out */
    add(game(MODE_ULTRA, 0), (struct placing){.score = 9, .pieces = 9, .forfeit = true});
    add(game(MODE_PRACTICE, 0), (struct placing){.score = 9, .pieces = 9});
    add(game(MODE_SPRINT, 40),
        (struct placing){
            .name = "ADA", .ticks = 4000, .pieces = 101, .finished = true, .figures = figures});
    end();
    const struct reply *reply = listed("Ada");
    ck_assert_int_eq(reply->history.game_count, 2);
    ck_assert(find(reply, "sprint", 20)->runs == 1 && find(reply, "sprint", 20)->best == 900);
    const struct history_game *forty = find(reply, "sprint", 40);
    ck_assert(forty->runs == 3 && forty->best == 2000 && forty->average == 3000);
    const struct history_point points[] = {{1, 3000, 3000}, {2, 2000, 2000}, {3, 4000, 2000}};
    ck_assert_int_eq(forty->point_count, COUNT_OF(points));
    /* Not ck_assert_mem_eq(): clang-tidy 14 crashes on its hex dump of this array. */
    ck_assert(memcmp(forty->points, points, sizeof points) == 0);
    ck_assert(!forty->recent[0].best && forty->recent[1].best && !forty->recent[2].best);
    ck_assert(memcmp(&forty->recent[0].figures, &figures, sizeof figures) == 0);
    ck_assert_int_eq(listed("lin")->history.game_count, 0);
    ck_assert_str_eq(listed("lin")->history.names[0], "ADA");
}

TEST(the_last_game_played_is_listed_first_even_if_the_clock_has_not_moved_on)
{
    begin(true);
    add_sprint(40, 3000);
    database_run(&database, "UPDATE histories SET played = played + ?", "i", 1);
    add_sprint(20, 900);
    end();
    ck_assert_int_eq(listed("ada")->history.games[0].goal, 20);
    begin(true);
    add_sprint(40, 2000);
    end();
    ck_assert_int_eq(listed("ada")->history.games[0].goal, 40);
}

TEST(unranked_runs_are_kept_apart_and_a_battle_is_measured_by_attack)
{
    struct settings easy = game(MODE_VERSUS, 0);
    easy.gravity = false;
    begin(true);
    add(easy, (struct placing){.attack = 21, .ticks = 1800, .pieces = 50});
    add(game(MODE_VERSUS, 0), (struct placing){.attack = 5, .ticks = 3600, .pieces = 50});
    end();
    const struct history_game *games = listed("ada")->history.games;
    ck_assert(!games[0].unranked && games[0].measure == MEASURE_APM_X10 && games[0].best == 50);
    ck_assert(games[1].unranked && games[1].best == 420);
}

TEST(a_long_history_is_summed_up_in_means_of_equal_stretches)
{
    begin(true);
    for (int run = 1; run <= 180; run++) {
        add_sprint(40, 1000 - run);
    }
    end();
    const struct history_game *sprint = find(listed("ada"), "sprint", 40);
    ck_assert(sprint->runs == 180 && sprint->best == 820 && sprint->average == 825);
    ck_assert(sprint->point_count == 60 && sprint->recent_count == 10);
    for (int i = 0; i < 60; i++) {
        const struct history_point point = {3 * i + 3, 998 - 3 * i, 997 - 3 * i};
        ck_assert_mem_eq(&sprint->points[i], &point, sizeof point);
    }
}

/* Both files are of released schemas. Never make them again. */
TEST_EACH(an_older_databases_bests_begin_its_histories_and_a_sprint_is_40_lines, 2)
{
    struct buffer old =
        scratch_load(index ? "tests/data/standings-v2.db" : "tests/data/standings-v1.db");
    scratch_write_bytes("standings.db", old.bytes, old.length);
    buffer_free(&old);
    const struct history_game *sprint = find(listed("sam"), "sprint", 40);
    ck_assert(sprint->runs == 1 && sprint->best == 166 && !sprint->recent[0].ended);

    begin(true);
    add(game(MODE_SPRINT, 40), (struct placing){.name = "sam", .ticks = 99999, .finished = true});
    add(game(MODE_SPRINT, 20), (struct placing){.name = "sam", .ticks = 1, .finished = true});
    struct best best = {.name = "sam", .game = {"modern", "sprint"}, .goal = 40};
    ck_assert(standings_db_find_best(&database, &best, &(struct figures){0}));
    end();
    ck_assert_int_eq(best.ticks, 166);
    sprint = find(listed("sam"), "sprint", 40);
    ck_assert(sprint->runs == 2 && sprint->best == 166 && sprint->since);
}

TEST(rows_that_were_edited_by_hand_still_make_a_valid_message)
{
    begin(true);
    for (int run = 0; run < 5; run++) {
        add_sprint(40, 1000);
    }
    database_run(&database, "DELETE FROM runs WHERE number = 2", "");
    database_run(&database,
                 "UPDATE runs SET result = -1, total = 1e300, ended = 'x',"
                 " splits = '-1 99999999999 x' WHERE number = 5",
                 "");
    end();
    const struct history_game *sprint = find(listed("ada"), "sprint", 40);
    ck_assert(sprint->point_count == 4 && sprint->points[1].result == 1000);
    ck_assert(sprint->recent[0].result == 0 && sprint->recent[0].figures.split_count == 2);
}

TEST(the_table_of_runs_is_checked_for_damage_before_a_write_and_not_before_a_read)
{
    begin(true);
    add_sprint(40, 1000);
    sqlite3_stmt *row = database_query(
        &database,
        "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'runs'", "");
    ck_assert(database_step(&database, row));
    const int page_start = (sqlite3_column_int(row, 0) - 1) * sqlite3_column_int(row, 1);
    end();
    struct buffer file = scratch_load(database.path);
    file.bytes[page_start] = 0x7F; /* no page has this type */
    scratch_write_bytes("standings.db", file.bytes, file.length);
    buffer_free(&file);

    database = (struct database){0};
    begin(false);
    end();
    struct failure why;
    begin(true);
    ck_assert(!database_end(&database, &why));
}

TEST(the_plot_puts_each_run_at_its_height_with_lines_for_the_best_and_the_average)
{
    begin(true);
    add_sprint(40, 4080);
    add_sprint(40, 3600);
    add_sprint(40, 3840);
    end();
    struct buffer text = {0};
    history_report(listed("ada"), "den", &text);
    assert_contains(
        text.bytes,
        "History of ada on den\n\nsprint 40\n"
        "Best: 1:00.00   Average of last 3: 1:04.00\n"
        "  1:08.00|*\n         |\n         |\n         |\n"
        "  1:04.00|- - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - -*\n"
        "         |\n         |\n         |\n"
        "  1:00.00|---------------------------------*--------------------------------\n");
    assert_contains(text.bytes, "1:00.00 best  1.7");
    buffer_free(&text);
}
