/* Rooms: who is in them, who owns them, and how rounds start. */
#include <stdio.h>

#include "server/room/room.h"
#include "server/support/limits.h"
#include "tests/support/world.h"

static enum room_state state_seen_by(const struct client *client)
{
    world_settle();
    return client_room(client)->state;
}

TEST(the_countdown_shows_the_first_pieces_and_then_the_round_starts)
{
    world_start()->server.rooms.countdown_seconds = 3;
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    client_ready(ada);
    ck_assert_int_eq(state_seen_by(ada), ROOM_WAITING);
    client_ready(lin);
    ck_assert_int_eq(state_seen_by(ada), ROOM_COUNTDOWN);
    ck_assert_int_eq(client_room(ada)->starts_in_ms.value, 3000);
    const struct shape first = client_room(ada)->first_shapes[0];
    const struct shape last = client_room(ada)->first_shapes[5];
    world_tick(179);
    ck_assert_int_eq(ada->counts[REPLY_FRAME], 0);
    world_tick(1);
    ck_assert_int_eq(state_seen_by(ada), ROOM_PLAYING);
    ck_assert_int_eq(ada->last[REPLY_FRAME].frame.tick, 0);
    ck_assert(shape_equal(client_view(ada, lin->id)->piece.shape, first));
    ck_assert(shape_equal(client_view(ada, ada->id)->next[4], last));
}

TEST_EACH(the_countdown_stops_when_too_few_remain, 3)
{
    world_start()->server.rooms.countdown_seconds = 3;
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    client_ready(ada);
    client_ready(lin);
    if (index == 2) {
        client_close(lin);
    } else {
        client_say(lin, index ? "{'type':'leave'}" : "{'type':'ready','ready':false}");
    }
    ck_assert_int_eq(state_seen_by(ada), ROOM_WAITING);
}

TEST(an_idle_player_sits_out_after_a_visible_20_seconds)
{
    world_start();
    struct client *idle = world_player("idle", "");
    struct client *ada = world_player("ada", "");
    client_ready(ada);
    client_ready(world_player("lin", ""));
    world_settle();
    ck_assert_int_eq(client_room(idle)->starts_in_ms.value, 20000);
    world_jump(20000);
    ck_assert_int_eq(state_seen_by(ada), ROOM_WAITING);
    world_jump(1);
    ck_assert_int_eq(client_player(ada, ada->id)->status, STATUS_PLAYING);
    ck_assert_int_eq(client_player(ada, idle->id)->status, STATUS_QUEUED);
    ck_assert_int_eq(idle->board_count, 2);
}

/* Two are ready, of four or of five, and the owner is not one of them. */
TEST_EACH(an_idle_owner_never_blocks_enough_ready_players, 2)
{
    const int wait_ms = index == 0 ? 20000 : 60000;
    world_start();
    struct client *owner = world_player("owner", "");
    for (int i = 0; i <= index; i++) {
        world_player("idle", "");
    }
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    client_ready(ada);
    client_ready(lin);
    world_settle();
    ck_assert_int_eq(client_room(owner)->starts_in_ms.value, wait_ms);
    world_jump(wait_ms);
    ck_assert_int_eq(state_seen_by(owner), ROOM_WAITING);
    world_jump(1);
    ck_assert_int_eq(state_seen_by(owner), ROOM_PLAYING);
}

TEST(the_owner_may_start_without_those_who_are_idle)
{
    world_start();
    struct client *owner = world_player("owner", "");
    world_player("idle", "");
    world_player("idle", "");
    client_ready(owner);
    client_ready(world_player("lin", ""));
    ck_assert_int_eq(state_seen_by(owner), ROOM_WAITING);
    client_say(owner, "{'type':'start'}");
    ck_assert_int_eq(state_seen_by(owner), ROOM_PLAYING);
}

TEST(ownership_passes_to_the_longest_present_player_and_never_to_a_spectator)
{
    world_start();
    struct client *fan = world_spectator("fan");
    ck_assert_int_eq(client_room(fan)->owner, 0);
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    world_player("kim", "");
    ck_assert_int_eq(client_room(lin)->owner, ada->id);
    client_close(ada);
    world_settle();
    ck_assert_int_eq(client_room(fan)->owner, lin->id);
    ck_assert_int_eq(client_room(fan)->spectators, 1);
    ck_assert_ptr_nonnull(world_room("MAIN"));
}

TEST(an_empty_room_is_freed_with_its_password_and_settings)
{
    struct world *world = world_start();
    struct client *ada = client_hello(world_connect(), "ada");
    client_say(ada, "{'type':'join','room':'main','role':'player','password':'x',"
                    "'settings':{'rules':'classic'}}\n{'type':'leave'}");
    ck_assert_int_eq(client_await(ada, REPLY_LEFT)->left.reason, LEFT_ON_REQUEST);
    ck_assert(list_is_empty(&world->server.rooms.all));
    ck_assert_int_eq(client_room(world_player("lin", ""))->settings.rules, RULES_MODERN);
}

static const char *const owner_commands[] = {
    "{'type':'configure','settings':{'first_to':3}}",
    "{'type':'start'}",
    "{'type':'abort'}",
    "{'type':'kick','id':1}",
    "{'type':'pause','paused':true}",
    "{'type':'seat','handicap':50}",
    "{'type':'seat','id':1,'team':2}",
    "{'type':'add_bot','level':1}",
    "{'type':'remove_bots'}",
};

TEST_EACH(only_the_owner_gives_the_owners_commands, COUNT_OF(owner_commands))
{
    world_start();
    struct client *owner = world_player("owner", "'teams':2");
    struct client *others[] = {world_player("lin", ""), world_spectator("fan")};
    world_settle();
    const int rooms = owner->counts[REPLY_ROOM];
    for (int i = 0; i < COUNT_OF(others); i++) {
        client_say(others[i], "%s", owner_commands[index]);
        client_expect_error(others[i], ERROR_NOT_ALLOWED, false, ": ");
    }
    world_settle();
    ck_assert_int_eq(owner->counts[REPLY_ROOM], rooms);
}

TEST(a_refused_join_leaves_the_player_where_they_were)
{
    world_start();
    struct client *host = client_hello(world_connect(), "host");
    client_say(host, "{'type':'join','room':'den','role':'player','password':'sesame',"
                     "'settings':{'max_players':1,'rules':'classic'}}");
    struct client *ada = world_player("ada", "");
    client_say(ada, "{'type':'join','room':'den','role':'spectator'}");
    client_expect_error(ada, ERROR_BAD_PASSWORD, false, "needs a password");
    client_say(ada, "{'type':'join','room':'den','role':'spectator','password':'x'}");
    client_expect_error(ada, ERROR_BAD_PASSWORD, false, "wrong password");
    client_say(ada, "{'type':'join','room':'den','role':'player','password':'sesame'}");
    client_expect_error(ada, ERROR_ROOM_FULL, false, "still watch");
    client_ready(ada);
    world_settle();
    ck_assert_str_eq(client_room(ada)->name, "main");
    ck_assert(client_player(ada, ada->id)->ready);

    client_say(ada, "{'type':'list_rooms'}");
    const struct reply *list = client_await(ada, REPLY_ROOMS);
    ck_assert_int_eq(list->rooms.count, 2);
    ck_assert(list->rooms.rooms[0].locked);
    ck_assert_str_eq(list->rooms.rooms[0].game.rules, "modern");
}

TEST(a_kicked_player_forfeits_hears_no_more_and_waits_a_minute)
{
    world_start();
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_duel("'seed':'1'", &ada, &lin);
    client_say(ada, "{'type':'kick','id':%d}", lin->id);
    ck_assert_int_eq(client_await(lin, REPLY_LEFT)->left.reason, LEFT_KICKED);
    const size_t heard = lin->bytes;
    client_say(lin, "{'type':'input','seq':1,'action':'drop'}");
    client_say(ada, "{'type':'chat','text':'bye'}");
    world_tick(1);
    ck_assert_uint_eq(lin->bytes, heard);
    ck_assert_int_eq(ada->last[REPLY_RESULT].result.ranking[1].pieces, 0);
    ck_assert(ada->last[REPLY_RESULT].result.ranking[1].forfeit);

    world_jump(KICK_MS);
    client_say(lin, "{'type':'join','room':'main','role':'spectator'}");
    client_expect_error(lin, ERROR_NOT_ALLOWED, false, "kicked");
    world_jump(1);
    client_join(lin, "main", "player", "");
}

TEST(teams_are_dealt_evenly_and_one_team_alone_cannot_start)
{
    world_start();
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    client_say(ada, "{'type':'configure','settings':{'teams':2}}");
    client_sync(ada);
    struct client *kim = world_player("kim", "");
    ck_assert_int_eq(client_player(kim, lin->id)->team, 2);
    ck_assert_int_eq(client_player(kim, kim->id)->team, 1);
    client_say(lin, "{'type':'seat','team':1}");
    client_ready(lin);
    client_ready(ada);
    client_ready(kim);
    ck_assert_int_eq(state_seen_by(ada), ROOM_WAITING);
    client_say(ada, "{'type':'seat','id':%d,'team':2,'handicap':50}", kim->id);
    ck_assert_int_eq(state_seen_by(ada), ROOM_PLAYING);
    ck_assert_int_eq(client_player(ada, kim->id)->handicap, 50);
    world_top_out(kim);
    world_tick(1);
    ck_assert_int_eq(ada->last[REPLY_RESULT].result.winner_count, 2);
}

TEST(a_new_room_for_a_solo_mode_seats_one_and_a_change_of_mode_never_lowers_the_limit)
{
    world_start();
    struct client *ada = world_player("ada", "'mode':'sprint'");
    ck_assert_int_eq(client_room(ada)->settings.max_players, 1);
    client_say(ada, "{'type':'configure','settings':{'mode':'versus'}}");
    client_sync(ada);
    world_player("lin", "");
    client_say(ada, "{'type':'configure','settings':{'max_players':1}}");
    client_expect_error(ada, ERROR_NOT_ALLOWED, false, "2 players");
    client_say(ada, "{'type':'configure','settings':{'mode':'ultra'}}");
    world_settle();
    ck_assert_int_eq(client_room(ada)->settings.max_players, ROOM_PLAYERS_MAX);
    client_say(ada, "{'type':'configure','settings':{'max_players':8}}");
    client_say(ada, "{'type':'configure','settings':{'mode':'versus'}}");
    world_settle();
    ck_assert_int_eq(client_room(ada)->settings.max_players, 8);
}

enum {
    RACE_TICKS = 6
};

/* One client joins, one leaves and two swap roles, on each tick around the start. */
TEST_EACH(a_role_change_racing_the_start_leaves_each_client_one_role, RACE_TICKS)
{
    world_start()->server.rooms.countdown_seconds = 1;
    struct client *players[4];
    for (int i = 0; i < COUNT_OF(players); i++) {
        players[i] = world_player("p", "");
    }
    struct client *fan = world_spectator("fan");
    for (int i = 0; i < COUNT_OF(players); i++) {
        client_ready(players[i]);
    }
    const int ticks_before = TICKS_PER_SECOND - RACE_TICKS / 2 + index;
    world_tick(ticks_before);
    client_join(players[2], "main", "spectator", "");
    client_say(players[3], "{'type':'leave'}");
    client_ready(client_join(fan, "main", "player", ""));
    struct client *late = world_player("late", "");
    world_tick(RACE_TICKS);

    const bool in_time = ticks_before < TICKS_PER_SECOND;
    ck_assert_int_eq(client_room(late)->player_count, 4);
    ck_assert_int_eq(client_room(late)->spectators, 1);
    ck_assert_ptr_null(client_player(late, players[2]->id));
    ck_assert_int_eq(client_player(late, late->id)->status, STATUS_QUEUED);
    ck_assert_int_eq(client_player(late, fan->id)->status,
                     in_time ? STATUS_PLAYING : STATUS_QUEUED);
    const struct client_board *former = client_board(late, players[2]->id);
    ck_assert(in_time ? !former : !former->view.alive);
    world_assert_in_step(players[2]);
}

TEST(a_large_rooms_changes_are_gathered_but_a_new_state_is_not)
{
    world_start();
    struct client *players[SMALL_ROOM_MEMBERS_MAX + 1];
    for (int i = 0; i < COUNT_OF(players); i++) {
        players[i] = world_player("p", "");
    }
    world_jump(1001);
    const int before = players[0]->counts[REPLY_ROOM];
    for (int i = 1; i < COUNT_OF(players); i++) {
        client_ready(players[i]);
    }
    world_jump(1000);
    ck_assert_int_eq(players[0]->counts[REPLY_ROOM], before);
    world_jump(1);
    ck_assert_int_eq(players[0]->counts[REPLY_ROOM], before + 1);
    client_ready(players[0]);
    ck_assert_int_eq(state_seen_by(players[0]), ROOM_PLAYING);
}

TEST(chat_reaches_its_own_room_alone)
{
    world_start();
    struct client *ada = world_player("ada", "");
    struct client *fan = world_spectator("fan");
    struct client *elsewhere = client_join(client_hello(world_connect(), "kim"), "b", "player", "");
    client_say(fan, "{'type':'chat','text':'こんにちは'}");
    ck_assert_str_eq(client_await(ada, REPLY_CHAT)->chat.text, "こんにちは");
    ck_assert_int_eq(ada->last[REPLY_CHAT].chat.from, fan->id);
    world_settle();
    ck_assert_int_eq(elsewhere->counts[REPLY_CHAT], 0);
}

TEST(in_a_crowd_of_spectators_one_who_chats_is_listed_and_can_be_kicked)
{
    world_start();
    struct client *owner = world_player("owner", "");
    for (int i = 0; i < LISTED_WATCHERS_MAX; i++) {
        world_spectator("quiet");
    }
    struct client *loud = world_spectator("loud");
    world_jump(1001);
    client_say(loud, "{'type':'chat','text':'boo'}");
    world_jump(1001);
    ck_assert_int_eq(client_room(owner)->watcher_count, 16);
    ck_assert_str_eq(client_room(owner)->watchers[0].name, "loud");
    client_say(owner, "{'type':'kick','id':%d}", client_room(owner)->watchers[0].id);
    ck_assert_int_eq(client_await(loud, REPLY_LEFT)->left.reason, LEFT_KICKED);
    client_say(loud, "{'type':'leave'}");
    ck_assert_int_eq(client_await(loud, REPLY_LEFT)->left.reason, LEFT_ON_REQUEST);
}
