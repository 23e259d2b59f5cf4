/* How a series goes from round to round, and what ends it early. */
#include "server/support/limits.h"
#include "tests/support/world.h"

enum {
    REST_TICKS = REST_MS * TICKS_PER_SECOND / 1000
};

/* With lin gone after one round of three, the series waits for a second player. */
TEST_EACH(a_waiting_series_keeps_its_wins_unless_the_settings_change, 2)
{
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_start();
    world_party("'first_to':3", &ada, &lin);
    client_close(lin);
    world_jump(30001);
    world_tick(1 + REST_TICKS);
    ck_assert_int_eq(client_room(ada)->state, ROOM_WAITING);
    ck_assert_int_eq(client_player(ada, ada->id)->wins, 1);
    const bool configured = index;
    if (configured) {
        client_say(ada, "{'type':'configure','settings':{'first_to':2}}");
    }
    client_ready(ada);
    client_ready(world_player("kim", ""));
    world_tick(1);
    ck_assert_int_eq(client_room(ada)->state, ROOM_PLAYING);
    ck_assert_int_eq(client_player(ada, ada->id)->wins, configured ? 0 : 1);
}

TEST(a_latecomer_who_says_not_ready_sits_the_next_round_out)
{
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_start();
    world_party("'first_to':2", &ada, &lin);
    const struct client *kim = world_player("kim", "");
    struct client *eve = world_player("eve", "");
    client_say(eve, "{'type':'ready','ready':false}");
    world_top_out(lin);
    world_tick(1 + REST_TICKS);
    ck_assert_int_eq(client_room(ada)->round, 2);
    ck_assert_int_eq(client_player(ada, kim->id)->status, STATUS_PLAYING);
    ck_assert_int_eq(client_player(ada, eve->id)->status, STATUS_QUEUED);
}

TEST(nobody_is_dealt_into_a_series_between_two_players)
{
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_start();
    world_duel("'first_to':2", &ada, &lin);
    struct client *kim = world_player("kim", "");
    client_ready(kim);
    world_top_out(lin);
    world_tick(1 + REST_TICKS);
    ck_assert_int_eq(client_room(kim)->round, 2);
    ck_assert_int_eq(kim->board_count, 2);
    ck_assert(client_player(kim, kim->id)->benched);
    ck_assert(!client_player(kim, lin->id)->benched);
    world_top_out(lin);
    world_tick(1);
    ck_assert(kim->last[REPLY_RESULT].result.series_over);
    ck_assert(!client_player(kim, kim->id)->benched);
}

TEST(a_silent_player_forfeits_after_the_grace_and_each_wait_is_on_show)
{
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_start();
    world_duel("'first_to':3,'gravity':false", &ada, &lin);
    client_say(lin, "{'type':'ping','id':1}");
    world_jump(4000);
    ck_assert_int_eq(client_player(ada, lin->id)->wait_ms.value, 26000);
    world_jump(12000);
    ck_assert(!client_player(ada, lin->id)->connected);
    ck_assert_int_eq(client_player(ada, lin->id)->wait_ms.value, 14000);
    world_jump(14000);
    ck_assert_int_eq(client_player(ada, lin->id)->status, STATUS_PLAYING);
    world_jump(1);
    world_tick(1 + REST_TICKS);
    ck_assert_int_eq(client_room(ada)->state, ROOM_WAITING);
    ck_assert_int_eq(client_player(ada, lin->id)->wait_ms.value / 1000, 10 * 60 - 34);

    struct client *kim = world_player("kim", "");
    ck_assert(client_player(kim, kim->id)->benched);
    client_say(ada, "{'type':'abort'}");
    world_settle();
    ck_assert(!client_player(kim, kim->id)->benched);
}

static void assert_room_says(const struct client *client, enum room_state state, int round)
{
    ck_assert_int_eq(client_room(client)->state, state);
    ck_assert_int_eq(client_room(client)->round, round);
}

TEST(a_countdown_has_the_number_of_the_round_that_it_leads_to)
{
    world_start()->server.rooms.countdown_seconds = 1;
    struct client *ada = world_player("ada", "'first_to':2");
    struct client *lin = world_player("lin", "");
    assert_room_says(lin, ROOM_WAITING, 0);
    client_ready(ada);
    client_ready(lin);
    for (int round = 1; round <= 2; round++) {
        world_settle();
        assert_room_says(lin, ROOM_COUNTDOWN, round);
        world_tick(TICKS_PER_SECOND);
        assert_room_says(lin, ROOM_PLAYING, round);
        world_top_out(lin);
        world_tick(1 + REST_TICKS);
        ck_assert_int_eq(lin->last[REPLY_RESULT].result.round, round);
    }
    assert_room_says(lin, ROOM_WAITING, 2);
}
