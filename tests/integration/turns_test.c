/* How connections share the loop, and what requests are charged. Work is counted here in passes of
 * the loop, as keys are read between any two. `make bench ONLY=neighbours` times them. */
#include "server/room/room.h"
#include "server/support/limits.h"
#include "tests/support/world.h"

static struct client *ada, *lin;

static struct client *enter(struct client *client, const char *room, const char *role)
{
    return client_join(client_hello(client, "eve"), room, role, "");
}

static struct client *open_room_of_bots(struct client *client)
{
    enter(client, "bots", "player");
    client_say(client, "{'type':'add_bot','level':1,'count':255}");
    client_sync(client);
    return client;
}

static void restore_allowances(void)
{
    world_jump(MESSAGES_BURST * 1000 / MESSAGES_PER_SECOND);
}

static void say_long_ping(struct client *client)
{
    client_say(client, "{'type':'ping','id':1%*s}", CLIENT_LINE_MAX - 22, "");
}

/* Fails unless a key that ada presses now is answered by the next pass. */
static void pass_with_a_key(void)
{
    client_say(ada, "{'type':'input','seq':%d,'action':'cw'}", ++ada->seq);
    world_pass();
    ck_assert_int_eq(ada->acked, ada->seq);
}

static void say_ping(struct client *client)
{
    client_say(client, "{'type':'ping','id':1}");
}

static void say_join(struct client *client)
{
    client_say(client, "{'type':'join','room':'bots','role':'spectator'}");
}

static void say_start_and_abort(struct client *client)
{
    client_say(client, "{'type':'start'}");
    client_say(client, "{'type':'abort'}");
    say_ping(client);
}

static const struct burst {
    void (*say)(struct client *client);
    enum reply_type answer;
    int count;
    int most_in_a_pass;
} bursts[] = {
    {say_ping, REPLY_PONG, 150, 2 * SLICE_MESSAGES},
    {say_long_ping, REPLY_PONG, 16, 4},
    {say_join, REPLY_ROOM, 170, 4},
    {say_start_and_abort, REPLY_PONG, 21, 1},
};

/* The clock must not run ahead while the kernel still carries the answers. */
static bool is_waiting_for_credit(const struct client *client)
{
    return world_peer(client)->paused && peer_backlog(world_peer(client)) == 0;
}

TEST_EACH(a_burst_gives_way_to_a_key_after_each_slice_and_loses_nothing, 2 * COUNT_OF(bursts))
{
    const struct burst *burst = &bursts[index / 2];
    world_start();
    const int port = world_open_web();
    world_duel("'gravity':false", &ada, &lin);
    struct client *eve = index % 2 ? client_connect_browser(port) : client_connect(port);
    if (burst->say == say_join) {
        open_room_of_bots(world_connect())->stalled = true;
        client_hello(eve, "eve");
    } else {
        open_room_of_bots(eve);
    }
    restore_allowances();
    world_take_control();
    for (int i = 0; i < burst->count; i++) {
        burst->say(eve);
    }
    const int *answers = &eve->counts[burst->answer];
    const int before = *answers;
    for (int pass = 1; pass <= 2; pass++) {
        pass_with_a_key();
        ck_assert_int_le(*answers - before, pass * burst->most_in_a_pass);
    }
    world_settle();
    while (*answers - before < burst->count) {
        const int so_far = *answers;
        WAIT_UNTIL(*answers > so_far || is_waiting_for_credit(eve));
        ck_assert(!eve->closed);
        world_jump(*answers > so_far ? 0 : 1000);
    }
}

TEST(requests_from_many_share_one_budget_in_order_and_keys_pass_them)
{
    struct client *askers[20];
    world_start();
    world_duel("'gravity':false", &ada, &lin);
    for (int i = 0; i < COUNT_OF(askers); i++) {
        askers[i] = client_hello(world_connect(), "eve");
    }
    world_take_control();
    for (int i = 0; i < COUNT_OF(askers); i++) {
        client_say(askers[i], "{'type':'list_rooms'}");
    }
    for (int pass = 1, answered = 0; answered < COUNT_OF(askers); pass++) {
        ck_assert_int_le(pass, COUNT_OF(askers));
        pass_with_a_key();
        const int earlier = answered;
        while (answered < COUNT_OF(askers) && askers[answered]->counts[REPLY_ROOMS]) {
            answered++;
        }
        ck_assert_int_le(answered - earlier, 4);
        for (int i = answered; i < COUNT_OF(askers); i++) {
            ck_assert_int_eq(askers[i]->counts[REPLY_ROOMS], 0);
        }
    }
}

TEST(a_long_turn_leaves_the_queue_to_the_next_but_never_twice_running)
{
    struct peers *peers = &world_start()->server.peers;
    struct client *eve = client_hello(world_connect(), "eve");
    world_take_control();
    peers->turns.spent = PASS_WORK;
    client_say(eve, "{'type':'list_rooms'}");
    peers->work += INT32_MAX;
    ck_assert(world_pass());
    ck_assert_int_eq(eve->counts[REPLY_ROOMS], 0);
    peers->work += INT32_MAX;
    world_pass();
    ck_assert_int_eq(eve->counts[REPLY_ROOMS], 1);
}

TEST(a_rush_of_connections_is_let_in_a_few_at_a_time)
{
    enum {
        CALLERS = 100
    };
    const struct world *world = world_start();
    const int port = world_open_web();
    world_duel("'gravity':false", &ada, &lin);
    world_take_control();
    for (int i = 0; i < CALLERS; i++) {
        client_say(client_connect(port), "{'type':'hello','protocol':2,'name':'eve'}");
    }
    const int *connected = &world->server.peers.open.count;
    for (int pass = 0; *connected < 2 + CALLERS; pass++) {
        ck_assert_int_lt(pass, 4 * CALLERS);
        const int before = *connected;
        pass_with_a_key();
        ck_assert_int_le(*connected - before, CALLERS / 4);
    }
}

TEST(a_line_counts_as_one_more_message_for_each_256_bytes)
{
    world_start();
    struct client *eve = client_hello(world_connect(), "eve");
    restore_allowances();
    for (int i = 0; i < 120; i++) {
        say_long_ping(eve);
        world_settle();
    }
    ck_assert_int_eq(eve->counts[REPLY_PONG], 118); /* of 17 each, the last on credit */
}

/* What a request takes from a whole allowance, in messages. */
static int charge_for(struct client *client, const char *fields)
{
    restore_allowances();
    client_say(client, "{'type':%s}", fields);
    world_settle();
    return MESSAGES_BURST - world_peer(client)->credit / 1000;
}

TEST(a_request_costs_more_in_a_larger_room_but_not_to_someone_in_play)
{
    world_start();
    ada = world_player("ada", "");
    lin = open_room_of_bots(world_connect());
    const char *change = "'configure','settings':{'first_to':2}";
    ck_assert_int_eq(charge_for(ada, change), 10);
    ck_assert_int_gt(charge_for(lin, change), 20);
    client_ready(lin);
    ck_assert_int_eq(charge_for(lin, "'watch','boards':[]"), 10);
    ck_assert_int_gt(charge_for(lin, "'abort'"), 100);
}

TEST(an_owners_bursts_do_not_disconnect_a_spectator_who_is_slow_to_read)
{
    world_start();
    ada = world_player("ada", "");
    struct client *slow = world_spectator("slow");
    client_say(ada, "{'type':'add_bot','level':1,'count':255}");
    world_settle();
    ada->discards = slow->stalled = true;
    for (size_t sent = ada->bytes; ada->bytes - sent < 2 * OUTPUT_HARD_LIMIT;) {
        say_start_and_abort(ada);
        restore_allowances();
    }
    ck_assert_int_eq(world_room("main")->spectators, 1);
    ck_assert(peer_is_far_behind(world_peer(slow)));
    client_say(ada, "{'type':'start'}");
    world_settle();
    slow->stalled = false;
    world_tick(8);
    ck_assert_int_eq(client_room(slow)->round, world_room("main")->round_number);
    world_assert_in_step(slow);
}
