/* Taking a seat, and what is set for it: each rule at its very edge. */
#include "tests/support/world.h"

TEST(the_last_team_can_be_chosen_and_the_one_after_it_cannot)
{
    world_start();
    struct client *ada = world_player("ada", "'teams':3");
    client_say(ada, "{'type':'seat','team':3}");
    client_say(ada, "{'type':'seat','team':4}");
    client_expect_error(ada, ERROR_BAD_FIELD, false, "no team 4");
    world_settle();
    ck_assert_int_eq(client_player(ada, ada->id)->team, 3);
}

TEST(a_full_room_refuses_a_newcomer_but_not_a_player_who_joins_it_again)
{
    world_start();
    struct client *ada = world_player("ada", "'max_players':1");
    struct client *fan = world_spectator("fan");
    client_say(fan, "{'type':'join','room':'main','role':'player'}");
    client_expect_error(fan, ERROR_ROOM_FULL, false, "is full");
    client_join(ada, "main", "player", "");
    ck_assert_ptr_nonnull(client_player(ada, ada->id));
}

TEST(a_kick_keeps_a_player_out_of_that_room_alone)
{
    world_start();
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    client_join(client_hello(world_connect(), "kim"), "other", "player", "");
    client_say(ada, "{'type':'kick','id':%d}", lin->id);
    client_await(lin, REPLY_LEFT);
    client_join(lin, "other", "player", "");
    ck_assert_str_eq(client_room(lin)->name, "other");
}

TEST_EACH(a_handicap_of_half_spares_one_row_in_two, 2)
{
    world_start();
    struct client *const players[] = {world_player("ada", "'seed':'1','gravity':false"),
                                      world_player("kim", ""), world_player("lin", "")};
    struct client *lin = players[2];
    const int handicap = index ? 50 : 0;
    client_say(players[0], "{'type':'seat','id':%d,'handicap':%d}", lin->id, handicap);
    for (int i = 0; i < COUNT_OF(players); i++) {
        client_ready(players[i]);
    }
    for (int i = 0; i < 2; i++) {
        client_say(players[i], "{'type':'target','mode':'chosen','id':%d}", lin->id);
        client_play(players[i], CLIENT_DOUBLE);
    }
    world_tick(1);
    ck_assert_int_eq(client_view(lin, lin->id)->pending, handicap ? 1 : 2);
}
