/* A tournament on a server: entering, the matches' rooms, no-shows, corrections and the arena. */
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/cup.h"
#include "tests/support/scratch.h"
#include "tests/support/stuck_disk.h"

TEST(a_knockout_seats_its_players_needs_one_ready_a_match_and_ends_in_the_records)
{
    cup_begin("'format':'single','settings':{'first_to':2}", 3);
    ck_assert_int_eq(cup.players[1]->counts[REPLY_ROOM], 0); /* a bye */
    ck_assert_int_eq(client_room(cup.players[2])->match, 1);
    ck_assert_int_eq(client_room(cup.players[2])->owner, 0);
    ck_assert_str_eq(guest_match(cup.host, 1)->room, client_room(cup.players[3])->name);
    cup_ready_both(2, 3);
    cup_lose_round(2);
    ck_assert(!cup.players[2]->last[REPLY_RESULT].result.series_over);
    ck_assert_int_eq(guest_match(cup.host, 1)->wins[1], 1);
    world_tick(REST_MS * TICKS_PER_SECOND / 1000);
    cup_lose_round(2);
    ck_assert(cup.players[2]->last[REPLY_RESULT].result.series_over);
    ck_assert_int_eq(client_player(cup.players[2], cup.players[3]->id)->wins, 2);
    ck_assert_str_eq(guest_match(cup.host, 2)->players[1], "p3");
    cup_ready_both(2, 3);
    ck_assert_int_eq(client_room(cup.players[2])->state, ROOM_WAITING);

    cup_let_rooms_close();
    ck_assert_int_eq(cup.players[2]->counts[REPLY_LEFT], 1);
    ck_assert_str_eq(client_room(cup.players[1])->stage, "Final");
    ck_assert_int_eq(client_room(cup.players[3])->match, 2);
    cup_report(2, "p3");
    ck_assert_int_eq(guest_tournament(cup.players[2])->state, TOURNAMENT_FINISHED);
    ck_assert_int_eq(guest_entrant(cup.host, "p3")->place, 1);
    client_say(cup.host, "{'type':'list_standings'}");
    const struct past_tournament *past =
        client_await(cup.host, REPLY_STANDINGS)->standings.tournaments;
    ck_assert_str_eq(past->name, "Cup");
    ck_assert_str_eq(past->winner, "p3");
    ck_assert_int_eq(past->entrants, 3);
}

TEST(only_its_two_players_may_sit_in_a_match_and_the_score_survives_their_coming_and_going)
{
    cup_begin("'format':'single','settings':{'first_to':3}", 2);
    struct client *eve = guest_hello(world_connect(), "eve", "e");
    client_say(eve, "{'type':'join','room':'Match 1','role':'player'}");
    client_expect_error(eve, ERROR_ROOM_FULL, false, "is for p1 and p2");
    client_join(eve, "Match 1", "spectator", "");
    client_say(cup.host, "{'type':'add_bot','room':'Match 1','level':1}");
    client_expect_error(cup.host, ERROR_NOT_ALLOWED, false, "tournament's match");
    cup_ready_both(1, 2);
    client_say(cup.players[1], "{'type':'abort'}");
    client_expect_error(cup.players[1], ERROR_NOT_ALLOWED, false, "owner");
    cup_lose_round(1);
    guest_ask(cup.players[2], "{'type':'leave'}");
    client_close(cup.players[2]);
    world_jump(20000);
    cup.players[2] = guest_hello(world_connect(), "p2", "p2");
    world_settle();
    ck_assert_str_eq(cup.players[2]->last[REPLY_WELCOME].welcome.room, "Match 1");
    ck_assert_int_eq(client_player(eve, cup.players[2]->id)->wins, 1);
}

static const struct {
    const char *request;
    enum error_code code;
    const char *words;
} mistakes[] = {
    {"'tournament_create','name':'Two','format':'arena'", ERROR_NOT_ALLOWED, "one tournament at"},
    {"'tournament_create','name':' ','format':'arena'", ERROR_BAD_NAME, "is empty"},
    {"'tournament_start'", ERROR_NOT_ALLOWED, "started already"},
    {"'tournament_add_bots','level':1,'count':1", ERROR_NOT_ALLOWED, "no more entries"},
    {"'tournament_enter','entered':true", ERROR_NOT_ALLOWED, "has an identity"},
    {"'tournament_report','match':9,'winner':'p1'", ERROR_BAD_FIELD, "no match 9"},
    {"'tournament_report','match':-1,'winner':'p1','preview':true", ERROR_BAD_FIELD, "no match -1"},
    {"'tournament_report','match':1,'winner':'p1'", ERROR_BAD_FIELD, "p1 is not in match 1"},
    {"'tournament_report','match':1,'winner':'\\u001b'", ERROR_BAD_FIELD, "has not entered"},
    {"'tournament_report','match':2,'winner':'p1'", ERROR_NOT_ALLOWED, "not due"},
    {"'tournament_remove','name':'eve'", ERROR_BAD_FIELD, "eve has not entered"},
};

TEST(each_mistaken_request_is_refused_with_its_cause_and_changes_nothing)
{
    cup_begin("'format':'single'", 3);
    const size_t heard = cup.players[1]->bytes;
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        client_say(cup.host, "{'type':%s}", mistakes[i].request);
        client_expect_error(cup.host, mistakes[i].code, false, mistakes[i].words);
    }
    world_jump(2000);
    ck_assert_uint_eq(cup.players[1]->bytes, heard);
}

TEST(practice_cannot_be_a_tournaments_game)
{
    world_start();
    world_keep_records();
    cup.host = guest_organiser(world_connect());
    client_say(cup.host, "{'type':'tournament_create','name':'Cup','format':'single',"
                         "'settings':{'mode':'practice'}}");
    client_expect_error(cup.host, ERROR_NOT_ALLOWED, false, "practice never ends");
}

TEST(a_start_needs_two_entrants_and_bots_can_fill_places_and_play_unwatched)
{
    cup_open_entries("'format':'single','settings':{'sudden_death':1}", 2);
    guest_ask(cup.players[2], "{'type':'tournament_enter','entered':false}");
    client_say(cup.host, "{'type':'tournament_start'}");
    client_expect_error(cup.host, ERROR_NOT_ALLOWED, false, "at least 2 entrants");
    client_say(cup.host, "{'type':'tournament_add_bots','level':1,'count':256}");
    client_expect_error(cup.host, ERROR_NOT_ALLOWED, false, "places left in Cup: 255");
    guest_ask(cup.host, "{'type':'tournament_add_bots','level':1,'count':2}");
    guest_ask(cup.host, "{'type':'tournament_start'}");
    ck_assert_int_eq(guest_entrant(cup.host, "p1")->seed, 1);
    for (int seconds = 0; !guest_match(cup.host, 1)->winner; seconds++) {
        ck_assert_int_lt(seconds, 600);
        world_tick(TICKS_PER_SECOND);
    }
    ck_assert(!guest_match(cup.host, 1)->awarded);
    cup_let_rooms_close();
    ck_assert(client_room(cup.players[1])->players[1].bot);
}

TEST(the_default_seeding_is_by_rating)
{
    cup_open_entries("'format':'single'", 3);
    client_join(cup.players[1], "main", "player", "");
    client_join(cup.players[3], "main", "player", "");
    cup_ready_both(1, 3);
    cup_lose_round(1);
    guest_ask(cup.host, "{'type':'tournament_start'}");
    ck_assert(guest_entrant(cup.host, "p3")->seed == 1 && guest_entrant(cup.host, "p1")->seed == 3);
}

TEST(a_no_show_loses_when_the_timer_runs_out_and_is_withdrawn_at_the_second)
{
    cup_begin("'format':'round_robin','no_show':10", 4);
    ck_assert_int_eq(client_room(cup.players[4])->no_show_ms.value, 10000);
    const int32_t id = client_room(cup.players[4])->match;
    client_ready(cup.players[4]);
    guest_ask(cup.host, "{'type':'hold','held':true}");
    world_jump(60000);
    ck_assert(!client_room(cup.players[4])->no_show_ms.given);
    guest_ask(cup.host, "{'type':'hold','held':false}");
    world_jump(9999);
    ck_assert(!guest_match(cup.host, id)->winner);
    world_jump(1);
    ck_assert_str_eq(guest_match(cup.host, id)->winner, "p4");
    ck_assert(guest_match(cup.host, id)->awarded && !guest_entrant(cup.host, "p1")->withdrawn);

    cup_let_rooms_close();
    client_close(cup.players[1]);
    world_jump(10000);
    ck_assert(guest_entrant(cup.host, "p1")->withdrawn);
}

TEST(a_correction_shows_its_consequences_first_and_then_replays_what_followed)
{
    cup_begin("'format':'single'", 4);
    cup_report(1, "p1");
    cup_report(2, "p2");
    cup_ready_both(1, 2);
    guest_ask(cup.host, "{'type':'tournament_report','match':2,'winner':'P3','preview':true}");
    const struct reply *preview = &cup.host->last[REPLY_CONSEQUENCES];
    ck_assert(preview->consequences.undone_count == 1 && preview->consequences.undone[0].id == 3);
    ck_assert_str_eq(guest_match(cup.host, 2)->winner, "p2");
    ck_assert_int_eq(client_room(cup.players[1])->state, ROOM_PLAYING);

    cup_report(2, "p3");
    ck_assert_int_eq(cup.players[2]->last[REPLY_RESULT].result.reason, END_ABORTED);
    ck_assert(client_player(cup.players[1], cup.players[3]->id));
    cup_report(3, "p1");
    cup_report(1, "p4");
    ck_assert_int_eq(guest_tournament(cup.host)->state, TOURNAMENT_RUNNING);
    client_say(cup.host, "{'type':'list_standings'}");
    ck_assert_int_eq(client_await(cup.host, REPLY_STANDINGS)->standings.tournament_count, 0);
}

TEST_EACH(a_withdrawal_or_a_ban_in_mid_round_gives_the_match_away, 2)
{
    cup_begin("'format':'single','settings':{'first_to':5}", 2);
    cup_ready_both(1, 2);
    if (index == 0) {
        guest_ask(cup.players[1], "{'type':'tournament_enter','entered':false}");
    } else {
        guest_ask(cup.host, "{'type':'ban','id':%d}", cup.players[1]->id);
    }
    world_tick(1);
    ck_assert_int_eq(guest_entrant(cup.host, "p2")->place, 1);
    ck_assert_int_eq(client_room(cup.players[2])->state, ROOM_WAITING);
}

TEST(a_cancelled_tournament_closes_its_rooms_and_forgets_those_who_have_gone)
{
    cup_begin("'format':'double'", 2);
    client_close(cup.players[2]);
    guest_ask(cup.host, "{'type':'tournament_cancel'}");
    world_settle();
    ck_assert_int_eq(guest_tournament(cup.players[1])->state, TOURNAMENT_NONE);
    ck_assert_int_eq(cup.players[1]->counts[REPLY_LEFT], 1);
    ck_assert_str_eq(guest_name(guest_hello(world_connect(), "p2", "other")), "p2");
}

TEST(an_arena_pairs_people_again_admits_latecomers_and_ends_on_time)
{
    cup_begin("'format':'arena','minutes':1", 2);
    ck_assert_int_eq(guest_tournament(cup.host)->ends_in_ms.value, 60000);
    cup_ready_both(1, 2);
    cup_enter(3);
    cup_lose_round(2);
    cup_let_rooms_close();
    ck_assert_int_eq(guest_entrant(cup.host, "p1")->points.value, 2);
    ck_assert_int_eq(client_room(cup.players[3])->match, 2);
    world_jump(60000);
    struct client *late = guest_hello(world_connect(), "late", "late");
    client_say(late, "{'type':'tournament_enter','entered':true}");
    client_expect_error(late, ERROR_NOT_ALLOWED, false, "no more entries");
    ck_assert_int_eq(guest_tournament(cup.host)->state, TOURNAMENT_RUNNING);
    cup_report(2, "p3");
    ck_assert_int_eq(guest_tournament(cup.host)->state, TOURNAMENT_FINISHED);
}

TEST(a_large_tournament_lists_the_matches_around_play_and_waits_for_a_players_round)
{
    cup_open_entries("'format':'round_robin'", 2);
    guest_ask(cup.host, "{'type':'tournament_add_bots','level':1,'count':254}");
    guest_ask(cup.host, "{'type':'hold','held':true}");
    guest_ask(cup.host, "{'type':'tournament_start','seeding':'entry'}");
    ck_assert_int_eq(guest_tournament(cup.host)->match_total, 256 * 255 / 2);
    ck_assert_int_eq(guest_tournament(cup.host)->match_count, LISTED_MATCHES_MAX);
    world_jump(1001);
    client_ready(cup.players[1]);
    guest_ask(cup.host, "{'type':'start','room':'Match 1'}");
    const int heard = cup.players[1]->counts[REPLY_TOURNAMENT];
    guest_ask(cup.host, "{'type':'tournament_remove','name':'p2'}");
    world_jump(1001);
    ck_assert(guest_entrant(cup.players[2], "p2")->withdrawn);
    ck_assert_int_eq(cup.players[1]->counts[REPLY_TOURNAMENT], heard);
    cup_lose_round(1);
    world_jump(1001);
    ck_assert(guest_entrant(cup.players[1], "p2")->withdrawn);

    for (int32_t id = 2; id <= 140; id++) { /* not by request, as each answer would be large */
        const struct step report = {
            .type = STEP_REPORT, .match = id, .name = guest_match(cup.host, id)->players[0]};
        tournament_runner_propose(&cup.world->server.runner, &report, NULL, NULL);
    }
    world_settle();
    guest_ask(cup.host, "{'type':'get_tournament'}");
    ck_assert_int_eq(guest_tournament(cup.host)->matches[0].id, 140 - 127);
}

TEST(a_large_tournament_lists_every_live_match_however_far_one_lags)
{
    cup_open_entries("'format':'round_robin'", 0);
    guest_ask(cup.host, "{'type':'tournament_add_bots','level':1,'count':256}");
    guest_ask(cup.host, "{'type':'hold','held':true}");
    guest_ask(cup.host, "{'type':'tournament_start','seeding':'entry'}");
    struct tournament_runner *runner = &cup.world->server.runner;
    const struct contest *contest = &runner->contest;
    for (int32_t id = 2; id <= 12 * ENTRANTS_MAX / 2; id++) { /* by request it would be slow */
        const struct pairing *match = tournament_find_pairing(contest->bracket, id);
        const struct step report = {.type = STEP_REPORT,
                                    .match = id,
                                    .name = contest_person(contest, match->players[0])->name};
        tournament_runner_propose(runner, &report, NULL,
                                  NULL); /* those that wait for match 1 are refused */
    }
    world_settle();
    cup_let_rooms_close();
    guest_ask(cup.host, "{'type':'get_tournament'}");
    int listed = 0;
    for (int i = 0; i < guest_tournament(cup.host)->match_count; i++) {
        listed += guest_tournament(cup.host)->matches[i].room != NULL;
    }
    int live = 0;
    LIST_EACH (room, &cup.world->server.rooms.all, struct room, in_rooms) {
        live++;
    }
    ck_assert_int_gt(live, 100);
    ck_assert_int_eq(listed, live);
    ck_assert_int_eq(guest_tournament(cup.host)->match_count, LISTED_MATCHES_MAX);
}

/* Only an edited journal can set it so late. */
TEST(a_clock_at_its_limit_stops_there_so_that_later_steps_can_be_read_back)
{
    cup_begin("'format':'single'", 2);
    cup.world->server.runner.contest.running_ms = INT32_MAX * INT64_C(1000);
    world_jump(1000);
    guest_ask(cup.host, "{'type':'tournament_report','match':1,'winner':'p2'}");
    assert_contains(scratch_read(guest_data_path("tournament.jsonl")), "\"second\":2147483647}");
}

TEST_EACH(a_result_waits_for_the_disk_but_not_for_ever, 2)
{
    const bool disk_hangs = index;
    cup_begin("'format':'single'", 2);
    cup_ready_both(1, 2);
    stuck_disk_hold(&cup.world->server.runner.journal.worker);
    world_top_out(cup.players[2]);
    server_tick(&cup.world->server);
    client_sync(cup.players[1]);
    client_sync(cup.host);
    ck_assert(cup.players[1]->counts[REPLY_RESULT] == 0 && !guest_match(cup.host, 1)->winner);
    ck_assert_int_eq(client_player(cup.players[1], cup.players[1]->id)->wins, 0);
    if (disk_hangs) {
        server_sweep(&cup.world->server, cup.world->server.clock.now + WRITE_TIMEOUT_MS + 1);
        client_expect_error(cup.host, ERROR_UNAVAILABLE, false, "the disk does not answer");
        client_await(cup.players[1], REPLY_RESULT);
    }
    stuck_disk_recover();
    world_jump(1);
    ck_assert_int_eq(cup.players[1]->counts[REPLY_RESULT], 1);
    assert_contains(scratch_read(guest_data_path("tournament.jsonl")), "\"type\":\"win\"");
}

TEST(when_the_disk_fails_the_event_goes_on_and_is_saved_whole_once_it_can_be)
{
    cup_begin("'format':'single'", 4);
    ck_assert_int_eq(unlink(guest_data_path("tournament.jsonl")), 0);
    ck_assert_int_eq(mkdir(guest_data_path("tournament.jsonl"), 0700), 0);
    cup_ready_both(1, 4);
    cup_lose_round(1);
    client_expect_error(cup.host, ERROR_UNAVAILABLE, false, "not being saved");
    cup_report(2, "p2");
    ck_assert_int_eq(client_room(cup.players[4])->match, 3);
    guest_ask(cup.host, "{'type':'get_organiser'}");
    assert_contains(cup.host->last[REPLY_ORGANISER].organiser.trouble, "Is a directory");

    ck_assert_int_eq(rmdir(guest_data_path("tournament.jsonl")), 0);
    world_jump(DISK_RETRY_MS + 1);
    guest_ask(cup.host, "{'type':'get_organiser'}");
    ck_assert(!cup.host->last[REPLY_ORGANISER].organiser.trouble);
    const char *journal = scratch_read(guest_data_path("tournament.jsonl"));
    assert_contains(journal, "\"type\":\"create\"");
    assert_contains(journal, "{\"type\":\"report\",\"match\":2,\"name\":\"p2\"");
}

static const struct reply *overview_of(const struct client *client)
{
    return &client->last[REPLY_OVERVIEW];
}

TEST(a_projector_sees_every_match_and_follows_the_closest_until_its_result_has_been_seen)
{
    cup_begin("'format':'single','settings':{'gravity':false,'seed':'1'}", 4);
    struct client *projector = client_hello(world_connect(), "wall");
    guest_ask(projector, "{'type':'overview','wanted':true,'follow':true}");
    client_await(projector, REPLY_OVERVIEW);
    ck_assert(overview_of(projector)->overview.room_count == 2);
    ck_assert(!overview_of(projector)->overview.featured);
    cup_ready_both(1, 4);
    cup_ready_both(2, 3);
    world_jump(100);
    ck_assert_int_eq(client_room(projector)->match, 1);

    client_play(cup.players[3], "drop drop drop drop drop");
    world_jump(100);
    ck_assert_int_eq(overview_of(projector)->overview.rooms[1].boards[1].values.pieces, 5);
    ck_assert_int_eq(client_room(projector)->match, 1);
    world_jump(8000);
    ck_assert_str_eq(overview_of(projector)->overview.featured, "Match 2");
    ck_assert_int_eq(client_room(projector)->match, 2);

    cup_lose_round(3);
    guest_ask(cup.host, "{'type':'hide_chat','hidden':true}");
    world_jump(3000);
    ck_assert_str_eq(overview_of(projector)->overview.rooms[1].winner, "p2");
    ck_assert(overview_of(projector)->overview.chat_hidden);
    ck_assert_int_eq(client_room(projector)->match, 2);
    world_jump(1500);
    ck_assert_int_eq(client_room(projector)->match, 1);
}
