/* Each limit, at its value and just past it. */
#include <stdio.h>
#include <stdlib.h>

#include "server/net/peer.h"
#include "server/room/room.h"
#include "server/support/limits.h"
#include "tests/support/world.h"

static void send_padded_ping(struct client *client, int length, const char *ending)
{
    char line[CLIENT_LINE_MAX + 8];
    const int size =
        snprintf(line, sizeof line, "%-*s%s", length, "{\"type\":\"ping\",\"id\":1}", ending);
    client_send_bytes(client, line, (size_t)size);
}

TEST_EACH(a_line_may_have_4096_bytes, 2)
{
    world_start();
    struct client *ada = world_player("ada", "");
    send_padded_ping(ada, 4096, index ? "\r\n" : "\n");
    client_await(ada, REPLY_PONG);
    send_padded_ping(ada, 4097, index ? "" : "\n");
    client_expect_error(ada, ERROR_TOO_LONG, true, "4096");
}

TEST(json_may_nest_16_deep)
{
    world_start();
    struct client *ada = world_player("ada", "");
    client_say(ada, "{'type':'ping','id':1,'x':[[[[[[[[[[[[[[['[[[']]]]]]]]]]]]]]]}");
    client_await(ada, REPLY_PONG);
    client_say(ada, "{'type':'ping','id':1,'x':[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]}");
    client_expect_error(ada, ERROR_BAD_MESSAGE, true, "deeper than 16");
}

TEST(hello_may_take_30_seconds_however_much_is_dripped)
{
    world_start();
    struct client *dripper = world_connect();
    struct client *quiet = world_player("quiet", "");
    world_jump(15000);
    client_send_bytes(dripper, "\n\n{", 3);
    world_jump(15000);
    ck_assert(!dripper->closed);
    world_jump(1);
    client_expect_error(dripper, ERROR_TIMEOUT, true, "30 s");
    ck_assert_msg(!quiet->closed, "a client that never pings may stay silent");
}

TEST(a_pinger_lags_after_3_seconds_and_is_lost_after_15)
{
    world_start();
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    client_say(lin, "{'type':'ping','id':1}");
    world_jump(3000);
    ck_assert(!client_player(ada, lin->id)->lagging);
    world_jump(1);
    ck_assert(client_player(ada, lin->id)->lagging);
    client_sync(lin);
    world_jump(0);
    ck_assert(!client_player(ada, lin->id)->lagging);
    world_jump(15000);
    ck_assert(!lin->closed);
    world_jump(1);
    client_expect_error(lin, ERROR_TIMEOUT, true, "15 s");
    ck_assert(!client_player(ada, lin->id)->connected);
}

static void send_many(struct client *client, const char *line, int count)
{
    struct buffer lines = {0};
    for (int i = 0; i < count; i++) {
        buffer_append_text(&lines, line);
    }
    client_send_bytes(client, lines.bytes, lines.length);
    buffer_free(&lines);
    world_settle();
}

#define PING "{\"type\":\"ping\",\"id\":1}\n"

TEST(a_flood_is_read_at_500_a_second_after_a_burst_of_2000_and_nothing_is_lost)
{
    world_start();
    struct client *flooder = client_hello(world_connect(), "flooder");
    world_jump(1000);
    send_many(flooder, PING, 2600);
    ck_assert_int_eq(flooder->counts[REPLY_PONG], 2000);
    client_sync(world_player("ada", ""));
    world_jump(1000);
    ck_assert_int_eq(flooder->counts[REPLY_PONG], 2500);
    world_jump(1000);
    ck_assert_int_eq(flooder->counts[REPLY_PONG], 2600);
}

TEST(blank_lines_and_costly_requests_count_against_the_same_limit)
{
    world_start();
    struct client *flooder = client_hello(world_connect(), "flooder");
    world_jump(1000);
    send_many(flooder, "\n", 1000);
    send_many(flooder, "{\"type\":\"list_rooms\"}\n", 26);
    ck_assert_int_eq(flooder->counts[REPLY_ROOMS], 25);
}

TEST(chat_may_have_200_characters)
{
    world_start();
    struct client *ada = world_player("ada", "");
    struct buffer text = {0};
    for (int i = 0; i < 200; i++) {
        buffer_append_text(&text, "😀");
    }
    client_say(ada, "{'type':'chat','text':'%s'}", text.bytes);
    ck_assert_str_eq(client_await(ada, REPLY_CHAT)->chat.text, text.bytes);
    client_say(ada, "{'type':'chat','text':'%s!'}", text.bytes);
    client_expect_error(ada, ERROR_BAD_FIELD, false, "200 characters");
    buffer_free(&text);
}

TEST(chat_may_have_5_lines_in_5_seconds)
{
    const char *line = "{\"type\":\"chat\",\"text\":\"hi\"}\n";
    world_start();
    struct client *ada = world_player("ada", "");
    send_many(ada, line, 5);
    world_jump(4999);
    send_many(ada, line, 1);
    client_expect_error(ada, ERROR_TOO_FAST, false, "5 lines in 5 s");
    world_jump(1);
    send_many(ada, line, 1);
    ck_assert_int_eq(ada->counts[REPLY_CHAT], 6);
}

TEST(a_watch_list_may_have_32_boards)
{
    const char *eight = "1,2,3,4,5,6,7,8";
    world_start();
    struct client *ada = world_player("ada", "");
    client_say(ada, "{'type':'watch','boards':[%s,%s,%s,%s]}", eight, eight, eight, eight);
    client_sync(ada);
    ck_assert_int_eq(ada->counts[REPLY_ERROR], 0);
    client_say(ada, "{'type':'watch','boards':[%s,%s,%s,%s,9]}", eight, eight, eight, eight);
    client_expect_error(ada, ERROR_BAD_FIELD, false, "at most 32");
}

TEST(a_room_seats_256_and_stays_open_to_watch)
{
    world_start();
    for (int i = 0; i < 256; i++) {
        world_player("p", "")->stalled = true;
    }
    struct client *late = client_hello(world_connect(), "late");
    client_say(late, "{'type':'join','room':'main','role':'player'}");
    client_expect_error(late, ERROR_ROOM_FULL, false, "limit 256");
    ck_assert_int_eq(client_room(client_join(late, "main", "spectator", ""))->player_count, 256);
}

TEST(a_full_server_refuses_until_a_silent_connection_has_had_5_seconds)
{
    world_start()->server.peers.open_max = 2;
    struct client *ada = world_player("ada", "");
    struct client *silent = world_connect();
    world_jump(SILENT_GIVES_WAY_MS);
    client_expect_error(world_connect(), ERROR_SERVER_FULL, true, "2 connections");
    world_jump(1);
    world_player("lin", "");
    client_expect_error(silent, ERROR_TIMEOUT, true, "full");
    world_jump(SILENT_GIVES_WAY_MS + 1);
    client_expect_error(world_connect(), ERROR_SERVER_FULL, true, "2 connections");
    ck_assert(!ada->closed);
}

TEST(a_refused_peer_that_never_closes_lingers_2_seconds)
{
    const struct world *world = world_start();
    client_say(world_connect(), "junk");
    world_jump(LINGER_MS);
    ck_assert_int_eq(world->server.peers.lingering.count, 1);
    world_jump(1);
    ck_assert_int_eq(world->server.peers.lingering.count, 0);
}

/* Queues blank lines until the peer's unsent output is exactly `size`. */
static void fill_backlog(struct peer *peer, size_t size)
{
    while (peer_backlog(peer) < size) {
        const size_t missing = size - peer_backlog(peer);
        memset(buffer_reserve(peer_output(peer), missing), ' ', missing);
        buffer_commit(peer_output(peer), missing);
        world_settle();
    }
}

TEST(unsent_output_is_congested_past_64_kib_and_fatal_past_2_mib)
{
    world_start();
    struct client *ada = world_player("ada", "");
    struct client *slow = world_player("slow", "");
    slow->stalled = true;
    struct peer *peer = world_peer(slow);
    fill_backlog(peer, 64 * 1024);
    ck_assert(!peer_is_congested(peer));
    fill_backlog(peer, 64 * 1024 + 1);
    ck_assert(peer_is_congested(peer));
    fill_backlog(peer, 2 * 1024 * 1024);
    ck_assert(client_player(ada, slow->id)->connected);
    buffer_append_text(peer_output(peer), " ");
    world_settle();
    ck_assert(!client_player(ada, slow->id)->connected);
}

TEST(the_seat_held_longest_makes_way_for_the_1025th)
{
    struct world *world = world_start();
    for (int i = 0; i <= HELD_SEATS_MAX; i++) {
        struct client *client = world_connect();
        client_say(client, "{'type':'hello','protocol':2,'name':'p%d'}", i);
        client_say(client, "{'type':'join','room':'r%d','role':'player'}", i);
        client_await(client, REPLY_ROOM);
        client_close(client);
        world_settle();
        ck_assert_int_eq(world_room("r0") != NULL, i < 1024);
    }
    ck_assert_int_eq(world->server.people.away.count, 1024);
}
