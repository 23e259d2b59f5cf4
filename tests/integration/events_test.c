/* Who is told of each event in a round, and how often. */
#include "tests/support/world.h"

static struct client *players[17];

static void start_round(int count)
{
    world_start();
    for (int i = 0; i < count; i++) {
        players[i] = world_player("p", "'seed':'1','gravity':false");
    }
    for (int i = 0; i < count; i++) {
        client_ready(players[i]);
    }
    world_tick(20);
}

/* Others hear at once; at the shared pace; and of their live boards only. */
static const int sizes[] = {3, 9, 17};

TEST_EACH(everyone_hears_once_that_a_player_is_out, COUNT_OF(sizes))
{
    start_round(sizes[index]);
    const struct client *fan = world_spectator("fan");
    world_tick(20);
    world_top_out(players[0]);
    world_tick(TICKS_PER_SECOND);
    ck_assert_int_eq(fan->event_counts[EVENT_OUT], 1);
    for (int i = 0; i < sizes[index]; i++) {
        ck_assert_int_eq(players[i]->event_counts[EVENT_OUT], 1);
    }
}

TEST_EACH(a_clear_is_told_once_to_its_player_and_to_those_who_see_the_board_live, COUNT_OF(sizes))
{
    const int count = sizes[index];
    start_round(count);
    client_say(players[1], "{'type':'watch','boards':[%d]}", players[0]->id);
    client_say(players[0], "{'type':'target','mode':'chosen','id':%d}", players[2]->id);
    world_tick(2);
    client_play(players[0], CLIENT_DOUBLE);
    ck_assert_int_eq(players[0]->event_counts[EVENT_CLEAR], 1);
    client_play(players[0], "left");
    world_tick(TICKS_PER_SECOND);
    for (int i = 0; i < count; i++) {
        const bool sees_it_live = count <= 16 || i <= 1;
        ck_assert_int_eq(players[i]->event_counts[EVENT_CLEAR], sees_it_live);
        ck_assert_int_eq(players[i]->event_counts[EVENT_ATTACK], sees_it_live || i == 2);
    }
}
