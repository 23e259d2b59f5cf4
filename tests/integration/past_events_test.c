/* Finished tournaments: kept whole, scored for the season, and exported. */
#include <unistd.h>

#include "server/export/export.h"
#include "tests/support/cup.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"

static const struct reply *ask_standings(void)
{
    world_settle();
    guest_ask(cup.host, "{'type':'list_standings'}");
    return &cup.host->last[REPLY_STANDINGS];
}

static const struct tournament_info *ask_for_newest(void)
{
    guest_ask(cup.host, "{'type':'get_tournament','key':'%ju'}",
              (uintmax_t)ask_standings()->standings.tournaments[0].key);
    return guest_tournament(cup.host);
}

static void play_round(int winner, int loser)
{
    cup_ready_both(winner, loser);
    cup_lose_round(loser);
    cup_let_rooms_close();
}

TEST(a_tournament_opens_after_the_next_has_begun_with_the_replays_that_stand)
{
    cup_begin("'format':'single'", 3);
    play_round(2, 3);
    play_round(1, 2);
    cup_report(1, "p3");
    ck_assert_int_eq(ask_standings()->standings.tournament_count, 0);
    play_round(3, 1);
    guest_ask(cup.host, "{'type':'tournament_create','name':'Next','format':'swiss'}");
    const struct tournament_info *past = ask_for_newest();
    ck_assert_str_eq(past->name, "Cup");
    ck_assert_str_eq(past->champion, "p3");
    ck_assert_int_eq(past->matches[0].replay_count, 1);
    ck_assert_int_eq(past->matches[1].replay_count, 1);
    ck_assert_str_eq(past->matches[1].replays[0], strrchr(records_replay(2), '/') + 1);
    client_say(cup.host, "{'type':'get_tournament','key':'7'}");
    client_expect_error(cup.host, ERROR_BAD_FIELD, false, "no past tournament");
}

TEST(a_season_gives_points_for_places_follows_a_correction_and_can_begin_again)
{
    cup_begin("'format':'single'", 4);
    guest_ask(cup.players[4], "{'type':'tournament_enter','entered':false}");
    cup_report(2, "p2");
    cup_report(3, "p1");
    cup_report(3, "p2");
    const struct season_info *season = &ask_standings()->standings.season;
    static const struct season_standing expected[] = {
        {"p2", 10, 1, 1}, {"p1", 7, 1, 0}, {"p3", 5, 1, 0}, {"p4", 0, 1, 0}};
    ck_assert_int_eq(season->count, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++) {
        ck_assert_str_eq(season->table[i].name, expected[i].name);
        ck_assert_int_eq(season->table[i].points, expected[i].points);
        ck_assert_int_eq(season->table[i].titles, expected[i].titles);
    }
    guest_ask(cup.host, "{'type':'new_season','name':'Spring'}");
    cup_report(3, "p1");
    ck_assert_int_eq(ask_standings()->standings.season.count, 0);
    guest_ask(cup.host, "{'type':'list_tournaments'}");
    ck_assert_str_eq(cup.host->last[REPLY_TOURNAMENTS].tournaments.all[0].winner, "p1");
}

TEST(a_tournaments_replays_are_never_trimmed)
{
    cup_begin("'format':'single'", 2);
    play_round(1, 2);
    const struct words kept = words_of("%s", records_replay(0));
    struct replay_dir *dir = &cup.world->server.archive.replay_dir;
    const char *casual =
        scratch_write("data/linefall/replays/20200101-000000-000-aaaaaa.jsonl", "");
    ck_assert_int_eq(truncate(casual, 2 << 20), 0);
    ck_assert_int_eq(truncate(kept.text, 2 << 20), 0);
    scratch_write("data/linefall/replay-budget", "1\n");
    dir->counted_at = 0;
    ck_assert(replay_dir_append(dir, "20300101-000000-000-aaaaaa.jsonl", true, &(struct buffer){0},
                                NULL));
    ck_assert_int_eq(records_count(), 1);
    ck_assert_int_eq(access(kept.text, F_OK), 0);
}

TEST(one_of_too_many_matches_for_a_message_opens_with_its_last_and_is_exported_whole)
{
    cup_open_entries("'format':'round_robin'", 2);
    guest_ask(cup.host, "{'type':'tournament_add_bots','level':1,'count':48}");
    guest_ask(cup.host, "{'type':'hold','held':true}");
    guest_ask(cup.host, "{'type':'tournament_start'}");
    for (int entrant = 49; entrant > 0; entrant--) {
        guest_ask(cup.host, "{'type':'tournament_remove','name':'%s'}",
                  contest_name(&cup.world->server.runner.contest, entrant));
    }
    ck_assert_int_eq(guest_tournament(cup.host)->matches[0].id, 1225 - LISTED_MATCHES_MAX + 1);
    const struct tournament_info *past = ask_for_newest();
    ck_assert_int_eq(past->match_total, 1225);
    ck_assert_int_eq(past->matches[LISTED_MATCHES_MAX - 1].id, 1225);
    ck_assert_int_eq(ask_standings()->standings.season.count, 2);
    guest_ask(cup.host, "{'type':'export'}");
    int lines = 0;
    for (const char *at = scratch_read(guest_data_path("export/matches.csv")); *at; at++) {
        lines += *at == '\n';
    }
    ck_assert_int_eq(lines, 1 + 1225);
}

TEST(the_export_has_the_final_alone_as_frames_and_names_that_are_no_formula)
{
    cup_open_entries("'format':'single'", 2);
    cup.players[3] = guest_hello(world_connect(), "=A1,\\\"x\\\"", "p3");
    guest_ask(cup.players[3], "{'type':'tournament_enter','entered':true}");
    guest_ask(cup.host, "{'type':'tournament_start','seeding':'entry'}");
    play_round(3, 2);
    play_round(1, 3);
    const struct path data = path_home(PATH_DATA, "", NULL);
    const struct path folder = path_of("%s", test_path("results"));
    struct failure why;
    ck_assert_msg(export_write(data.text, folder.text, &why), "%s", why.text);
    assert_contains(
        scratch_read(PATH_IN(folder.text, "matches.csv")),
        ",\"Cup\",\"single\",2,\"Final\",\"p1\",\"'=A1,\"\"x\"\"\",1,0,\"p1\",\"\"\r\n");
    for (int round = 0; round < 2; round++) {
        const char *frames = scratch_read(
            path_of("%s/replay-%s.js", folder.text, strrchr(records_replay(round), '/') + 1).text);
        ck_assert_int_eq(strstr(frames, "\"alive\":false") != NULL, round == 1);
    }
    ck_assert(export_write(data.text, folder.text, &why));

    scratch_write("site/index.html", "mine");
    ck_assert(!export_write(data.text, test_path("site"), &why));
    assert_contains(why.text, "neither an empty folder nor an earlier export");
    ck_assert_str_eq(scratch_read(test_path("site/index.html")), "mine");
}
