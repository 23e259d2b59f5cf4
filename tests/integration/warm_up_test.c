/* Side boards: who may have one, what it leaves alone, and what ends it. */
#include <string.h>

#include "server/room/round.h"
#include "tests/support/guests.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

static void warm_up(struct client *client)
{
    guest_ask(client, "{'type':'warm_up','wanted':true}");
    world_settle();
}

static void drop_on_side_board(struct client *client)
{
    guest_ask(client, "{'type':'input','seq':%d,'action':'drop','side':true}", ++client->seq);
    world_settle();
}

static const struct view *side_view(const struct client *client)
{
    return &client_board(client->side, client->id)->view;
}

static int side_boards_ended(const struct client *client)
{
    world_settle();
    return client->side->counts[REPLY_LEFT];
}

static void top_out_on_side_board(struct client *client)
{
    while (side_view(client)->alive) {
        drop_on_side_board(client);
        world_tick(1);
    }
}

TEST(a_queued_player_warms_up_by_the_rooms_rules_and_still_sees_its_round)
{
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_start();
    world_duel("'rules':'classic'", &ada, &lin);
    struct client *kim = world_player("kim", "");
    client_ready(kim);
    const int updates = ada->counts[REPLY_ROOM];
    warm_up(kim);
    drop_on_side_board(kim);
    client_play(ada, "left drop drop");
    world_tick(TICKS_PER_SECOND);

    ck_assert_int_eq(client_room(kim->side)->settings.rules, RULES_CLASSIC);
    ck_assert_int_eq(side_view(kim)->pieces, 1);
    ck_assert_int_eq(kim->side->acked, kim->seq);
    client_assert_boards(kim->side, world_peer(kim)->person->side_board->room->round->match);
    world_assert_in_step(kim);
    ck_assert_ptr_null(client_board(kim, kim->id));
    ck_assert(client_player(ada, kim->id)->ready);
    ck_assert_int_eq(ada->counts[REPLY_ROOM], updates);
    ck_assert_ptr_null(ada->side);
}

TEST(a_side_board_is_refused_until_the_real_one_is_out)
{
    world_start();
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    struct client *kim = world_player("kim", "");
    client_ready(ada);
    client_ready(lin);
    client_ready(kim);
    client_say(kim, "{'type':'warm_up','wanted':true}");
    client_expect_error(kim, ERROR_NOT_ALLOWED, false, "you have a round to play");
    world_top_out(kim);
    world_tick(1);
    warm_up(kim);
    ck_assert(side_view(kim)->alive);
    ck_assert_int_eq(client_player(ada, kim->id)->status, STATUS_OUT);
}

TEST(a_side_board_that_tops_out_starts_again_and_counts_for_nothing)
{
    struct world *world = world_start();
    world_keep_records();
    struct client *host = guest_organiser(world_connect());
    struct client *ada = world_player("ada", "");
    warm_up(ada);
    top_out_on_side_board(ada);
    world_tick(TICKS_PER_SECOND);
    ck_assert_int_eq(client_room(ada->side)->round, 2);
    ck_assert(side_view(ada)->alive);
    ck_assert_int_eq(side_view(ada)->pieces, 0);

    client_say(host, "{'type':'list_rooms'}");
    ck_assert_int_eq(client_await(host, REPLY_ROOMS)->rooms.count, 1);
    client_say(host, "{'type':'get_organiser'}");
    ck_assert_int_eq(client_await(host, REPLY_ORGANISER)->organiser.people_count, 2);
    guest_ask(ada, "{'type':'warm_up','wanted':false}");
    ck_assert_int_eq(side_boards_ended(ada), 1);
    ck_assert(!server_needs_ticks(&world->server));
    client_say(host, "{'type':'list_replays'}");
    ck_assert_int_eq(client_await(host, REPLY_REPLAYS)->replays.count, 0);
    client_say(host, "{'type':'list_standings'}");
    ck_assert_int_eq(client_await(host, REPLY_STANDINGS)->standings.best_count, 0);
    ck_assert_int_eq(ada->counts[REPLY_RESULT], 0);
    ck_assert_ptr_null(strstr(scratch_read(test_path("log")), "warm"));
}

TEST_EACH(a_side_board_gives_way_to_the_round_and_its_late_keys_go_nowhere, 2)
{
    struct world *world = world_start();
    world->server.rooms.countdown_seconds = index;
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    struct client *eve = world_spectator("eve");
    client_ready(ada);
    warm_up(ada);
    warm_up(eve);
    ada->keeps_transcript = true;
    client_ready(lin);
    ck_assert_int_eq(side_boards_ended(ada), 1);
    ck_assert_int_eq(side_boards_ended(eve), 0);
    ck_assert(strstr(ada->transcript.bytes, "\"left\"") <
              strstr(ada->transcript.bytes, "\"countdown\""));
    world_tick(index * TICKS_PER_SECOND);
    drop_on_side_board(ada);
    ck_assert_int_eq(client_view(ada, ada->id)->pieces, 0);
    client_play(ada, "drop");
    ck_assert_int_eq(client_view(ada, ada->id)->pieces, 1);
}

TEST(a_countdown_takes_the_side_board_of_whoever_gets_ready_during_it)
{
    struct world *world = world_start();
    world->server.rooms.countdown_seconds = 3;
    client_ready(world_player("ada", "'mode':'sprint','max_players':2"));
    struct client *lin = world_player("lin", "");
    warm_up(lin);
    ck_assert_int_eq(client_room(lin)->state, ROOM_COUNTDOWN);
    client_ready(lin);
    ck_assert_int_eq(side_boards_ended(lin), 1);
    client_say(lin, "{'type':'warm_up','wanted':true}");
    client_expect_error(lin, ERROR_NOT_ALLOWED, false, "you have a round to play");
}

TEST(an_entrant_warms_up_through_the_call_to_their_match)
{
    world_start();
    world_keep_records();
    struct client *host = guest_organiser(world_connect());
    struct client *ada = guest_hello(world_connect(), "ada", "ada");
    struct client *lin = guest_hello(world_connect(), "lin", "lin");
    guest_ask(host, "{'type':'tournament_create','name':'Cup','format':'single'}");
    guest_ask(ada, "{'type':'tournament_enter','entered':true}");
    guest_ask(lin, "{'type':'tournament_enter','entered':true}");
    warm_up(ada);
    guest_ask(host, "{'type':'tournament_start'}");
    world_jump(0);
    ck_assert_int_eq(client_room(ada)->match, 1);
    client_ready(ada);
    drop_on_side_board(ada);
    ck_assert_int_eq(side_view(ada)->pieces, 1);
    client_ready(lin);
    ck_assert_int_eq(side_boards_ended(ada), 1);
    ck_assert_int_eq(client_player(ada, ada->id)->status, STATUS_PLAYING);
}

TEST_EACH(a_kick_or_a_ban_ends_a_side_board, 2)
{
    struct world *world = world_start();
    world_keep_records();
    struct client *host = client_join(guest_organiser(world_connect()), "main", "player", "");
    struct client *ada = world_player("ada", "");
    warm_up(ada);
    ck_assert(server_needs_ticks(&world->server));
    guest_ask(host, "{'type':'%s','id':%d}", index ? "ban" : "kick", ada->id);
    ck_assert(!server_needs_ticks(&world->server));
}

TEST_EACH(a_side_board_ends_with_its_link_and_the_seat_is_kept, 2)
{
    struct world *world = world_start();
    struct client *ada = world_player("ada", "");
    client_ready(ada);
    warm_up(ada);
    const bool noticed = index;
    if (noticed) {
        client_close(ada);
        world_settle();
    }
    struct client *back = world_connect();
    guest_ask(back, "{'type':'hello','protocol':2,'name':'ada','resume':'%s'}",
              ada->last[REPLY_WELCOME].welcome.token);
    ck_assert(!server_needs_ticks(&world->server));
    ck_assert_ptr_null(back->side);
    ck_assert(client_player(back, ada->id)->ready);
    warm_up(back);
    ck_assert(side_view(back)->alive);
}
