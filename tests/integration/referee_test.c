/* What comes of a tournament's round: when a step crosses its end, or when nobody plays it. */
#include "tests/support/cup.h"
#include "tests/support/stuck_disk.h"

/* The request is on its way to the disk when the loser's round ends. */
static void cross(const char *request, int loser)
{
    struct journal *journal = &cup.world->server.runner.journal;
    stuck_disk_hold(&journal->worker);
    journal->sent_at = cup.world->server.clock.now; /* as if it had only just begun a write */
    client_say(cup.host, "{'type':%s}", request);
    WAIT_UNTIL(!list_is_empty(&cup.world->server.runner.pending));
    world_top_out(cup.players[loser]);
    server_tick(&cup.world->server);
    stuck_disk_recover();
    world_jump(1);
    world_tick(REST_MS * TICKS_PER_SECOND / 1000 + 1);
}

TEST_EACH(a_round_that_ends_as_its_match_is_undone_closes_its_room_and_counts_for_nobody, 2)
{
    cup_begin("'format':'single'", 3);
    cup_report(1, "p2");
    cup_ready_both(1, 2);
    cross(index ? "'tournament_cancel'" : "'tournament_report','match':1,'winner':'p3'", 2);
    ck_assert(cup.players[2]->last[REPLY_RESULT].result.series_over);
    ck_assert_int_eq(cup.players[2]->counts[REPLY_LEFT], 2);
    ck_assert(!server_needs_ticks(&cup.world->server));
    if (index == 0) {
        const struct match_info *final = guest_match(cup.host, 2);
        ck_assert_str_eq(final->players[1], "p3");
        ck_assert(!final->winner && final->wins[0] == 0 && final->wins[1] == 0);
    }
}

TEST(a_round_of_a_final_that_a_correction_starts_afresh_between_the_same_two_does_not_count)
{
    cup_begin("'format':'double'", 2);
    cup_report(1, "p1");
    cup_ready_both(1, 2);
    cross("'tournament_report','match':1,'winner':'p2'", 2);
    const struct match_info *final = guest_match(cup.host, 2);
    ck_assert_str_eq(final->players[0], "p2");
    ck_assert(!final->winner && final->wins[0] == 0 && final->wins[1] == 0);
}

TEST(a_step_that_was_made_for_one_tournament_does_nothing_to_the_next)
{
    cup_begin("'format':'single'", 2);
    struct tournament_runner *runner = &cup.world->server.runner;
    const struct step stale = {.type = STEP_WIN,
                               .key = runner->contest.terms.key,
                               .match = 1,
                               .name = "p1",
                               .other = "p2"};
    guest_ask(cup.host, "{'type':'tournament_cancel'}");
    guest_ask(cup.host, "{'type':'tournament_create','name':'Cup','format':'single'}");
    cup_enter(1);
    cup_enter(2);
    guest_ask(cup.host, "{'type':'tournament_start','seeding':'entry'}");
    tournament_runner_propose(runner, &stale, NULL, NULL);
    world_settle();
    ck_assert_ptr_null(guest_match(cup.host, 1)->winner);
}

/* Everyone but the absentee is ready when the timers run out, and nobody plays. */
static void time_out_without(int absent, int stand_in)
{
    const int32_t match = client_room(cup.players[1])->match;
    for (int i = 0; i < guest_tournament(cup.host)->match_count; i++) {
        const struct match_info *other = &guest_tournament(cup.host)->matches[i];
        if (other->room && other->id != match) {
            guest_ask(cup.host, "{'type':'tournament_report','match':%d,'winner':'%s'}", other->id,
                      other->players[0]);
        }
    }
    ck_assert(client_player(cup.players[stand_in], cup.players[absent]->id));
    client_ready(cup.players[stand_in]);
    world_jump(10000);
    cup_let_rooms_close();
}

TEST(coming_to_a_match_that_the_other_misses_ends_a_run_of_no_shows)
{
    cup_begin("'format':'round_robin','no_show':10", 6);
    time_out_without(1, 6);
    time_out_without(5, 1);
    time_out_without(1, 4);
    ck_assert(guest_entrant(cup.host, "p1")->losses == 2 &&
              !guest_entrant(cup.host, "p1")->withdrawn);
    time_out_without(1, 3);
    ck_assert(guest_entrant(cup.host, "p1")->withdrawn);
}

static int rated_players(void)
{
    guest_ask(cup.host, "{'type':'list_standings'}");
    return cup.host->last[REPLY_STANDINGS].standings.player_count;
}

static void tick_until_result(const struct client *client)
{
    const int results = client->counts[REPLY_RESULT];
    for (int seconds = 0; client->counts[REPLY_RESULT] == results; seconds++) {
        ck_assert_int_lt(seconds, 120);
        world_tick(TICKS_PER_SECOND);
    }
}

TEST_EACH(two_who_press_ready_and_walk_away_are_not_rated_and_their_match_ends, 2)
{
    cup_begin(index ? "'format':'single','no_show':10,'settings':{'gravity':false}"
                    : "'format':'single','no_show':10,'settings':{'sudden_death':1}",
              2);
    cup_ready_both(1, 2);
    if (index) {
        world_jump(IDLE_ROUND_MS);
        client_play(cup.players[2], "left");
        world_jump(1);
        world_jump(IDLE_ROUND_MS);
        ck_assert_int_eq(cup.players[1]->counts[REPLY_RESULT], 0);
        world_jump(1);
    } else {
        tick_until_result(cup.players[1]);
    }
    ck_assert(cup.players[1]->last[REPLY_RESULT].result.series_over);
    world_jump(10000);
    ck_assert_int_eq(guest_tournament(cup.host)->state, TOURNAMENT_FINISHED);
    ck_assert_int_eq(rated_players(), 0);
}

TEST(an_ordinary_series_ends_too_when_nobody_plays)
{
    cup_open_entries("'format':'single'", 0);
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_duel("'sudden_death':1", &ada, &lin);
    tick_until_result(ada);
    const struct result *result = &ada->last[REPLY_RESULT].result;
    ck_assert(result->reason == END_DRAW && result->series_over && result->spoiled);
    ck_assert_int_eq(rated_players(), 0);
}

TEST(after_three_rounds_without_a_winner_the_match_goes_to_whoever_led_the_last)
{
    cup_begin("'format':'single','settings':{'mode':'endless'}", 2);
    cup_ready_both(1, 2);
    for (int round = 0; round < 3; round++) {
        ck_assert_ptr_null(guest_match(cup.host, 1)->winner);
        client_play(cup.players[2], "left_wall drop right_wall drop");
        world_top_out(cup.players[1]);
        cup_lose_round(2);
        world_tick(REST_MS * TICKS_PER_SECOND / 1000);
    }
    ck_assert_str_eq(guest_match(cup.host, 1)->winner, "p2");
}

static const char *const interruptions[] = {"'tournament_start'", "'kick','room':'main'", "'ban'"};

TEST_EACH(a_round_that_the_server_takes_somebody_out_of_rates_nobody, COUNT_OF(interruptions))
{
    cup_open_entries("'format':'single'", 2);
    struct client *lin = world_player("lin", "");
    client_ready(client_join(cup.players[1], "main", "player", ""));
    client_ready(lin);
    client_play(lin, "drop");
    guest_ask(cup.host, "{'type':%s,'id':%d}", interruptions[index], cup.players[1]->id);
    world_tick(1);
    ck_assert(lin->last[REPLY_RESULT].result.spoiled);
    ck_assert_int_eq(rated_players(), 0);
}

TEST(an_owner_cannot_kick_their_way_out_of_a_rated_round)
{
    cup_open_entries("'format':'single'", 0);
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    client_ready(ada);
    client_ready(lin);
    client_say(ada, "{'type':'kick','id':%d}", lin->id);
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "your opponent in a rated round");
}

TEST(withdrawing_in_the_middle_of_a_round_is_a_rated_loss)
{
    cup_begin("'format':'single'", 2);
    cup_ready_both(1, 2);
    client_play(cup.players[1], "drop");
    guest_ask(cup.players[2], "{'type':'tournament_enter','entered':false}");
    world_tick(1);
    ck_assert_int_eq(rated_players(), 2);
    ck_assert_str_eq(guest_match(cup.host, 1)->winner, "p1");
}

TEST(whoever_claims_a_released_name_is_not_let_into_its_holders_locked_room)
{
    cup_open_entries("'format':'single'", 0);
    guest_ask(guest_hello(world_connect(), "ada", "a"),
              "{'type':'join','room':'den','role':'player','password':'mine'}");
    guest_ask(cup.host, "{'type':'release_name','name':'ada'}");
    const struct client *heir = guest_hello(world_connect(), "ada", "heir");
    ck_assert_str_eq(heir->last[REPLY_WELCOME].welcome.name, "ada");
    ck_assert_ptr_null(heir->last[REPLY_WELCOME].welcome.room);
}

TEST(a_player_who_asks_to_watch_their_own_match_keeps_their_seat)
{
    cup_begin("'format':'single'", 2);
    guest_ask(cup.players[1], "{'type':'join','room':'Match 1','role':'spectator'}");
    ck_assert_ptr_nonnull(client_player(cup.players[1], cup.players[1]->id));
}

TEST(the_wait_for_a_no_show_starts_afresh_after_a_round)
{
    cup_begin("'format':'single','no_show':60", 2);
    world_jump(59 * 1000);
    cup_ready_both(1, 2);
    world_jump(1);
    guest_ask(cup.host, "{'type':'join','room':'Match 1','role':'spectator'}\n{'type':'abort'}");
    world_tick(1);
    ck_assert_int_gt(client_room(cup.host)->no_show_ms.value, 59 * 1000);
}
