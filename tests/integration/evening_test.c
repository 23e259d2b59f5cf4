/* What an evening's rounds leave behind: ratings, tonight's table, and names in lists and the log.
 */
#include <sqlite3.h>

#include "tests/support/guests.h"
#include "tests/support/records.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

static struct client *ada, *lin;

static struct client *player(const char *name, const char *settings)
{
    return client_join(guest_hello(world_connect(), name, name), "main", "player", settings);
}

static void seat_two(const char *settings)
{
    world_start();
    world_keep_records();
    ada = player("ada", settings);
    lin = player("lin", "");
}

static void start_round(void)
{
    world_jump(START_INTERVAL_MS);
    client_ready(ada);
    client_ready(lin);
    world_settle();
}

static void lose_round(struct client *loser)
{
    start_round();
    world_top_out(loser);
    world_tick(1);
}

static const struct reply *standings(void)
{
    client_say(ada, "{'type':'list_standings'}");
    return client_await(ada, REPLY_STANDINGS);
}

TEST(a_rated_round_tells_its_room_each_change_and_enters_tonights_table)
{
    seat_two("");
    lose_round(lin);
    const struct rating_change *changes = lin->last[REPLY_RATINGS].ratings.players;
    ck_assert(changes[0].id == ada->id && changes[0].rating == 1516 && changes[0].change == 16);
    ck_assert(changes[1].id == lin->id && changes[1].rating == 1484 && changes[1].change == -16);
    lose_round(lin);
    const struct evening_standing *tonight = standings()->standings.tonight;
    ck_assert_str_eq(tonight[0].name, "ada");
    ck_assert(tonight[0].rounds == 2 && tonight[0].wins == 2 && tonight[0].change == 31);
    ck_assert_int_eq(tonight[1].change, -31);
}

TEST(six_hours_without_a_round_begin_another_evening)
{
    seat_two("");
    lose_round(lin);
    sqlite3 *database = NULL;
    sqlite3_open(records_database(), &database);
    sqlite3_exec(database, "UPDATE tonight SET played = played - 6 * 3600 - 5", NULL, NULL, NULL);
    sqlite3_close(database);
    ck_assert_int_eq(standings()->standings.tonight_count, 0);
    lose_round(ada);
    const struct reply *reply = standings();
    ck_assert_str_eq(reply->standings.tonight[0].name, "lin");
    ck_assert_int_eq(reply->standings.tonight[0].rounds, 1);
    ck_assert_int_eq(reply->standings.players[0].rounds, 2);
}

TEST(the_organiser_can_take_a_name_out_of_the_standings)
{
    seat_two("");
    lose_round(lin);
    guest_ask(guest_organiser(world_connect()), "{'type':'remove_name','name':'ADA'}");
    const struct reply *reply = standings();
    ck_assert(reply->standings.player_count == 1 && reply->standings.tonight_count == 1);
    ck_assert_str_eq(reply->standings.players[0].name, "lin");
}

TEST(an_owner_who_aborts_a_round_that_has_begun_loses_it_in_the_standings)
{
    seat_two("");
    start_round();
    guest_ask(ada, "{'type':'abort'}");
    ck_assert_int_eq(standings()->standings.player_count, 0);
    start_round();
    client_play(ada, "drop drop");
    guest_ask(ada, "{'type':'abort'}");
    ck_assert_int_eq(ada->last[REPLY_RESULT].result.reason, END_ABORTED);
    const struct standing *players = standings()->standings.players;
    ck_assert_str_eq(players[1].name, "ada");
    ck_assert_int_eq(players[1].rating, 1484);
}

TEST(a_round_with_a_handicap_is_not_rated)
{
    seat_two("");
    guest_ask(ada, "{'type':'seat','handicap':90}");
    lose_round(lin);
    ck_assert_int_eq(standings()->standings.player_count, 0);
}

TEST(lists_and_the_log_name_the_players_and_the_score)
{
    seat_two("'first_to':3");
    lose_round(ada);
    world_tick(REST_MS * TICKS_PER_SECOND / 1000);
    world_top_out(ada);
    world_tick(1);
    client_say(ada, "{'type':'list_rooms'}");
    const struct room_summary *room = client_await(ada, REPLY_ROOMS)->rooms.rooms;
    client_say(ada, "{'type':'list_replays'}");
    const struct replay_summary *replay = client_await(ada, REPLY_REPLAYS)->replays.replays;
    const struct score *lists[] = {room->scores, replay->scores};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        ck_assert_str_eq(lists[i][0].name, "lin");
        ck_assert_str_eq(lists[i][1].name, "ada");
        ck_assert(lists[i][0].wins == 2 && lists[i][1].wins == 0);
    }
    assert_contains(scratch_read(test_path("log")), "round 2 ends: last_standing (lin 2, ada 0)");
}

TEST(teams_are_balanced_by_rating_and_a_teams_win_is_credited_to_the_team)
{
    seat_two("");
    lose_round(lin);
    struct client *kim = player("kim", "");
    struct client *eve = player("eve", "");
    guest_ask(ada, "{'type':'configure','settings':{'teams':2}}");
    ck_assert_int_ne(client_player(ada, ada->id)->team, client_player(ada, lin->id)->team);
    guest_ask(ada, "{'type':'arrange_teams','by':'rating'}");
    world_settle();
    const int32_t team = client_player(ada, kim->id)->team;
    ck_assert_int_eq(client_player(ada, eve->id)->team, team);
    ck_assert_int_eq(client_player(ada, ada->id)->team, 3 - team); /* the best with the worst */
    ck_assert_int_eq(client_player(ada, lin->id)->team, 3 - team);

    client_ready(kim);
    client_ready(eve);
    start_round();
    world_top_out(ada);
    world_top_out(lin);
    world_tick(1);
    client_say(ada, "{'type':'list_replays'}");
    ck_assert_int_eq(client_await(ada, REPLY_REPLAYS)->replays.replays[0].team, team);
}

TEST(shuffled_teams_are_even_and_vary)
{
    seat_two("'teams':2");
    const struct client *others[] = {player("kim", ""), player("eve", "")};
    bool together = false;
    bool apart = false;
    for (int tries = 0; tries < 100 && !(together && apart); tries++) {
        guest_ask(ada, "{'type':'arrange_teams','by':'random'}");
        world_settle();
        const int32_t team = client_player(ada, ada->id)->team;
        const bool with_lin = client_player(ada, lin->id)->team == team;
        ck_assert_int_eq(with_lin + (client_player(ada, others[0]->id)->team == team) +
                             (client_player(ada, others[1]->id)->team == team),
                         1);
        together |= with_lin;
        apart |= !with_lin;
    }
    ck_assert(together && apart);
}
