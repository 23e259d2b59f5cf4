/* What each receiver rebuilds from frames, in small and large rooms, and after stalls. */
#include "common/util/hash.h"
#include "server/net/peer.h"
#include "server/room/room.h"
#include "server/support/limits.h"
#include "tests/support/world.h"

static struct client *players[ROOM_PLAYERS_MAX];
static uint64_t dice;

static int roll(int sides)
{
    dice = hash_number(dice, 1);
    return (int)(dice >> 33) % sides;
}

static void start_round(int count, const char *settings)
{
    for (int i = 0; i < count; i++) {
        struct client *client = world_connect();
        client_say(client, "{'type':'hello','protocol':2,'name':'p','unpacks':%s}",
                   i % 2 ? "true" : "false");
        client_await(client, REPLY_WELCOME);
        players[i] = client_join(client, "main", "player", settings);
    }
    for (int i = 0; i < count; i++) {
        client_ready(players[i]);
    }
    world_tick(20);
}

static void act_at_random(struct client *client)
{
    client_say(client, "{'type':'input','seq':%d,'action':'%s'}", ++client->seq,
               action_names[roll(ACTION_COUNT)]);
}

static const int sizes[] = {2, 8, 9, 16, 17, 40};

TEST_EACH(every_client_stays_in_step_through_joins_stalls_and_watch_changes, COUNT_OF(sizes))
{
    const int count = sizes[index];
    dice = (uint64_t)count;
    world_start();
    start_round(count, "'seed':'5','gravity':false");
    struct client *fan = NULL;
    for (int step = 0; step < 25 * count; step++) {
        struct client *client = players[roll(count)];
        act_at_random(client);
        if (roll(10) == 0) {
            client_say(client, "{'type':'watch','boards':[%d,%d]}", 1 + roll(count), 1 + roll(50));
        }
        client->stalled ^= roll(20) == 0;
        fan = step == 10 * count ? world_spectator("fan") : fan;
        world_tick(roll(2));
    }
    for (int i = 0; i < count; i++) {
        players[i]->stalled = false;
    }
    world_tick(TICKS_PER_SECOND);
    world_assert_in_step(fan);
    for (int i = 0; i < count; i++) {
        world_assert_in_step(players[i]);
        ck_assert_int_eq(players[i]->acked, players[i]->seq);
    }
}

TEST_EACH(others_see_a_move_at_once_in_a_room_of_8_and_at_30_hz_in_one_of_9, 2)
{
    world_start();
    start_round(8 + index, "'gravity':false");
    client_play(players[0], "drop");
    world_settle();
    ck_assert_int_eq(client_view(players[0], players[0]->id)->pieces, 1);
    ck_assert_int_eq(client_view(players[1], players[0]->id)->pieces, !index);
    world_tick(2);
    ck_assert_int_eq(client_view(players[1], players[0]->id)->pieces, 1);
}

TEST_EACH(past_16_boards_the_unwatched_ones_are_summaries, 2)
{
    world_start();
    start_round(16 + index, "'gravity':false");
    struct client *viewer = players[0];
    const int32_t other = players[1]->id;
    ck_assert(client_view(viewer, viewer->id)->has_piece);
    ck_assert_int_eq(client_view(viewer, other)->has_piece, !index);
    ck_assert_int_eq(client_view(viewer, other)->next_count, index ? 0 : 5);
    client_say(viewer, "{'type':'watch','boards':[%d]}", other);
    world_tick(2);
    ck_assert(client_view(viewer, other)->has_piece);
    client_say(viewer, "{'type':'watch','boards':[]}");
    client_play(players[1], "drop");
    world_tick(2);
    ck_assert_int_eq(client_view(viewer, other)->has_piece, !index);
}

TEST_EACH(past_16_boards_diffs_are_packed_for_those_who_ask, 2)
{
    world_start();
    start_round(16 + index, "'gravity':false");
    for (int asks = 0; asks < 2; asks++) {
        players[asks]->keeps_transcript = true;
        client_play(players[asks], "left");
        const bool packed = strstr(players[asks]->transcript.bytes, "\"piece\":\"") != NULL;
        ck_assert_int_eq(packed, asks && index);
    }
}

TEST(a_stalled_reader_costs_bounded_memory_and_catches_up_in_full)
{
    struct world *world = world_start();
    start_round(2, "'gravity':false");
    struct client *slow = players[1];
    const struct peer *peer = world_peer(slow);
    slow->stalled = true;
    for (int i = 0; i < 3000; i++) {
        client_play(players[0], i % 2 ? "left" : "right");
        server_sweep(&world->server, world->server.clock.now + 2);
    }
    ck_assert(peer_is_congested(peer));
    ck_assert_uint_lt(peer_backlog(peer), OUTPUT_SOFT_LIMIT + 1024);
    client_play(players[0], "drop hold cw");
    client_say(slow, "{'type':'input','seq':77,'action':'drop'}");
    world_tick(1);
    slow->stalled = false;
    world_tick(1);
    ck_assert_int_eq(slow->acked, 77);
    const struct board_patch *first = &slow->last[REPLY_FRAME].frame.boards[0];
    ck_assert(first->heading.full && first->heading.id == slow->id);
    world_assert_in_step(slow);
}

TEST(under_strain_an_opponents_move_waits_for_the_next_ack_or_seven_ticks)
{
    struct world *world = world_start();
    start_round(2, "'gravity':false");
    world->server.peers.strained = true;
    client_play(players[0], "drop");
    world_tick(6);
    ck_assert_int_eq(client_view(players[1], players[0]->id)->pieces, 0);
    world_tick(1);
    ck_assert_int_eq(client_view(players[1], players[0]->id)->pieces, 1);
    client_play(players[0], "drop");
    client_play(players[1], "left");
    world_assert_in_step(players[1]);
}
