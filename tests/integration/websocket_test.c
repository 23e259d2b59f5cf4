/* A browser is one more peer: the same messages, limits, backpressure and resuming. */
#include "server/support/limits.h"
#include "server/web/ws_transport.h"
#include "tests/support/process.h"
#include "tests/support/world.h"

#define WHOLE_TEXT (WEBSOCKET_FINAL | WEBSOCKET_TEXT)

static struct client *browser_player(int port, const char *name, const char *settings)
{
    return client_join(client_hello(client_connect_browser(port), name), "main", "player",
                       settings);
}

TEST(a_browser_and_a_terminal_play_one_round_and_the_browser_resumes_its_seat)
{
    struct process *server = server_start(NULL);
    struct client *ada = browser_player(server->port, "ada", "'gravity':false");
    struct client *lin =
        client_join(client_hello(client_connect(server->port), "lin"), "main", "player", "");
    client_ready(ada);
    client_ready(lin);
    client_view(ada, ada->id);
    client_play(ada, "left drop drop");
    WAIT_UNTIL(client_view(lin, ada->id)->pieces == 2);

    client_close(ada);
    WAIT_UNTIL(!client_player(lin, ada->id)->connected);
    struct client *back = client_connect_browser(server->port);
    client_say(back, "{'type':'hello','protocol':2,'name':'x','resume':'%s'}",
               ada->last[REPLY_WELCOME].welcome.token);
    ck_assert_int_eq(client_view(back, ada->id)->pieces, 2);
    client_say(lin, "{'type':'leave'}");
    ck_assert_int_eq(client_await(back, REPLY_RESULT)->result.winners[0], ada->id);

    server_stop(server);
    client_expect_error(back, ERROR_SHUTDOWN, true, "shutting down");
    ck_assert(back->websocket.said_close);
}

TEST(a_message_may_come_in_fragments_and_over_several_lines)
{
    struct client *ada = client_connect_browser(server_start(NULL)->port);
    static const char start[] = "{\n\"type\":\"hello\",\r\n\"protocol\":2,\"name\":\"\xC3";
    client_send_frame(ada, WEBSOCKET_TEXT, start, strlen(start));
    client_send_frame(ada, WEBSOCKET_FINAL | WEBSOCKET_PONG, "", 0);
    client_send_frame(ada, WEBSOCKET_FINAL, "\xA9\"}\n", 4);
    ck_assert_str_eq(client_await(ada, REPLY_WELCOME)->welcome.name, "é");
}

TEST(a_message_may_have_4_kib_and_no_more)
{
    struct client *ada = client_hello(client_connect_browser(server_start(NULL)->port), "ada");
    const int overhead = (int)strlen("{'type':'ping','id':1}");
    client_say(ada, "{'type':'ping','id':1%*s}", CLIENT_LINE_MAX - overhead, "");
    client_await(ada, REPLY_PONG);
    client_say(ada, "{'type':'ping','id':1%*s}", CLIENT_LINE_MAX - overhead + 1, "");
    client_expect_error(ada, ERROR_TOO_LONG, true, "4096");
    ck_assert(ada->websocket.said_close);
}

static const struct {
    int first_byte;
    const char *payload;
} bad_frames[] = {
    {WEBSOCKET_FINAL | WEBSOCKET_BINARY, "{\"type\":\"ping\",\"id\":1}"},
    {WHOLE_TEXT, "{\"type\":\"chat\",\"text\":\"\xFF\"}"},
    {WHOLE_TEXT, "{\"type\":\"ping\",\"id\":1}\n{\"type\":\"ping\",\"id\":2}"},
    {WHOLE_TEXT | 0x40, "{\"type\":\"ping\",\"id\":1}"},   /* a reserved bit */
    {WEBSOCKET_FINAL | 3, "{\"type\":\"ping\",\"id\":1}"}, /* a reserved opcode */
    {WEBSOCKET_FINAL, "{\"type\":\"ping\",\"id\":1}"},     /* a continuation of nothing */
    {WEBSOCKET_PING, "a control frame in parts"},
};

TEST(a_bad_frame_ends_only_its_own_connection)
{
    const int port = server_start(NULL)->port;
    struct client *ada = browser_player(port, "ada", "");
    for (int i = 0; i < COUNT_OF(bad_frames); i++) {
        struct client *eve = client_hello(client_connect_browser(port), "eve");
        client_send_frame(eve, bad_frames[i].first_byte, bad_frames[i].payload,
                          strlen(bad_frames[i].payload));
        WAIT_UNTIL(eve->closed || eve->websocket.said_close || eve->counts[REPLY_PONG]);
        ck_assert_msg(eve->counts[REPLY_PONG] == 0, "frame %d was taken", i);
    }
    client_sync(ada);
}

TEST(a_browser_that_sends_too_fast_is_slowed_and_loses_nothing)
{
    world_start();
    struct client *ada = client_hello(client_connect_browser(world_open_web()), "ada");
    for (int i = 0; i < MESSAGES_BURST + 700; i++) {
        client_say(ada, "{'type':'ping','id':%d}", i);
    }
    WAIT_UNTIL(ada->counts[REPLY_PONG] >= MESSAGES_BURST - 1);
    world_settle();
    ck_assert_int_eq(ada->counts[REPLY_PONG], MESSAGES_BURST - 1); /* the hello was one */
    world_jump(1000);
    world_jump(1000);
    WAIT_UNTIL(ada->counts[REPLY_PONG] == MESSAGES_BURST + 700);
    ck_assert_int_eq(ada->last[REPLY_PONG].pong.id, MESSAGES_BURST + 699);
}

static void wait_until_heard(const struct peer *peer)
{
    WAIT_UNTIL(peer->since == peer->peers->clock->now);
}

TEST(a_tab_that_runs_no_code_keeps_its_seat_and_a_dead_one_is_noticed)
{
    world_start();
    struct client *ada = browser_player(world_open_web(), "ada", "");
    struct client *lin = world_player("lin", "");
    client_say(ada, "{'type':'ping','id':1}");
    client_await(ada, REPLY_PONG);
    for (int waited = 0; waited <= 10 * 60 * 1000; waited += 2000) {
        world_jump(2000);
        wait_until_heard(world_peer(ada));
    }
    ck_assert(client_player(lin, ada->id)->connected && !client_player(lin, ada->id)->lagging);

    ada->stalled = true;
    world_jump(LAGGING_AFTER_MS + 1);
    ck_assert(client_player(lin, ada->id)->lagging);
    world_jump(SILENCE_TIMEOUT_MS);
    ck_assert(!client_player(lin, ada->id)->connected);
}

TEST(a_stalled_browser_costs_bounded_memory_and_catches_up_in_full)
{
    struct world *world = world_start();
    struct client *ada = world_player("ada", "'gravity':false");
    struct client *slow = browser_player(world_open_web(), "slow", "");
    client_ready(ada);
    client_ready(slow);
    client_view(slow, ada->id);
    slow->stalled = true;
    const struct peer *peer = world_peer(slow);
    for (int i = 0, more = 500; more > 0; i++) {
        client_play(ada, i % 2 ? "left" : "right");
        world->server.clock.now += 2; /* for the rate limit; a sweep would time the browser out */
        more -= peer_is_congested(peer);
    }
    ck_assert_uint_lt(peer_backlog(peer), OUTPUT_SOFT_LIMIT + 1024);
    client_play(ada, "drop");
    slow->stalled = false;
    for (const int64_t start = test_now_ms(); client_view(slow, ada->id)->pieces == 0;) {
        world_tick(1);
        wait_turn(start, "the board");
    }
    world_assert_in_step(slow);
}

TEST(a_browser_is_dropped_past_2_mib_of_unsent_output)
{
    struct world *world = world_start();
    struct client *slow = browser_player(world_open_web(), "slow", "");
    slow->stalled = true;
    struct buffer *output = peer_output(world_peer(slow));
    const size_t size = OUTPUT_HARD_LIMIT + 1 + WS_MESSAGE_BYTES; /* one message goes at once */
    memset(buffer_reserve(output, size), '\n', size);
    buffer_commit(output, size);
    WAIT_UNTIL(world->server.peers.open.count + world->server.peers.lingering.count == 0);
    ck_assert_int_eq(world->server.people.away.count, 1);
}

TEST(a_crowds_long_lines_reach_a_browser_whole)
{
    struct client *ada = browser_player(server_start(NULL)->port, "ada", "");
    client_say(ada, "{'type':'add_bot','level':1,'count':255}");
    client_ready(ada);
    WAIT_UNTIL(ada->board_count == 256);
    client_say(ada, "{'type':'abort'}");
    ck_assert_int_eq(client_await(ada, REPLY_RESULT)->result.ranking_count, 256);
}
