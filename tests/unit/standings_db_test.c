/* What the standings make of several rounds, whose figures the test chooses. */
#include "server/records/standings_db.h"

#include <stdio.h>
#include <stdlib.h>

#include "tests/support/test.h"

static struct database database;

static void add_round(enum mode mode, const struct placing *placings, int count)
{
    struct seat seats[2] = {0};
    for (int i = 0; i < count; i++) {
        seats[i].id = placings[i].id;
        snprintf(seats[i].name, sizeof seats[i].name, "%s", placings[i].name);
    }
    struct setup setup = {RULES_VERSION, settings_default(), 0, seats, count};
    setup.settings.mode = mode;
    struct round_record *record =
        round_record_of(&setup, &(struct result){.ranking = placings, .ranking_count = count});
    struct failure why;
    snprintf(database.path, sizeof database.path, "%s", test_path("standings.db"));
    database_begin(&database, true);
    standings_db_add(&database, record);
    ck_assert_msg(database_end(&database, &why), "%s", why.text);
    free(record);
}

/* Valid until the next call. */
static const char *listed(void)
{
    static struct buffer line;
    struct failure why;
    buffer_free(&line);
    database_begin(&database, false);
    standings_db_list(&database, &line);
    ck_assert_msg(database_end(&database, &why), "%s", why.text);
    return line.bytes;
}

TEST(rates_are_taken_over_all_of_a_players_rounds)
{
    struct placing duel[] = {
        {.id = 1, .name = "ada", .place = 1, .won = true, .pieces = 10, .attack = 1, .ticks = 600},
        {.id = 2, .name = "lin", .place = 2, .ticks = 600},
    };
    add_round(MODE_VERSUS, duel, 2);
    duel[0].pieces = 50;
    duel[0].attack = 5;
    duel[0].ticks = duel[1].ticks = 1200;
    add_round(MODE_VERSUS, duel, 2);
    /* 60 pieces and 6 rows in 30 s */
    assert_contains(listed(), "\"rounds\":2,\"wins\":2,\"pps_x100\":200,\"apm_x10\":120}");
}

/* Ranked by score or by time, neither order is that of the names. */
static const struct placing runs[] = {
    {.id = 1, .name = "ada", .finished = true, .score = 200, .ticks = 2000},
    {.id = 2, .name = "kim", .finished = true, .score = 300, .ticks = 3000},
    {.id = 3, .name = "lin", .finished = true, .score = 100, .ticks = 1000},
};

static const struct {
    enum mode mode;
    const char *order[COUNT_OF(runs)];
} races[] = {
    {MODE_SPRINT, {"lin", "ada", "kim"}},
    {MODE_MARATHON, {"kim", "ada", "lin"}},
    {MODE_ULTRA, {"kim", "ada", "lin"}},
    {MODE_ENDLESS, {"kim", "ada", "lin"}},
};

TEST_EACH(bests_are_listed_from_the_best_down, COUNT_OF(races))
{
    for (int i = 0; i < COUNT_OF(runs); i++) {
        add_round(races[index].mode, &runs[i], 1);
    }
    const char *rest = listed();
    for (int i = 0; i < COUNT_OF(runs); i++) {
        assert_contains(rest, races[index].order[i]);
        rest = strstr(rest, races[index].order[i]);
    }
}
