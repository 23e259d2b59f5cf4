/* Long work is spread over passes of the loop, and still gets done. */
#include <stdio.h>
#include <stdlib.h>

#include "server/room/room.h"
#include "tests/support/guests.h"
#include "tests/support/world.h"

enum {
    CROWD = 100
};

static struct client *crowd[CROWD];

static struct client *start_as_organiser(struct world **world)
{
    *world = world_start();
    world_keep_records();
    return guest_organiser(world_connect());
}

static int count_who_have(enum reply_type type)
{
    int count = 0;
    for (int i = 0; i < CROWD; i++) {
        count += crowd[i]->counts[type] > 0;
    }
    return count;
}

TEST(an_announcement_goes_to_64_connections_in_a_pass)
{
    struct world *world = NULL;
    struct client *host = start_as_organiser(&world);
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = client_hello(world_connect(), "eve");
    }
    world_take_control();
    client_say(host, "{'type':'announce','text':'Pizza'}");
    ck_assert(world_pass());
    ck_assert_int_eq(count_who_have(REPLY_ANNOUNCEMENT), 64);
    ck_assert(!world_pass());
    ck_assert_int_eq(count_who_have(REPLY_ANNOUNCEMENT), CROWD);
}

TEST(a_duel_that_starts_behind_an_announcement_shows_both_boards_at_once)
{
    struct world *world = NULL;
    struct client *host = start_as_organiser(&world);
    for (int i = 0; i < 2 * CROWD; i++) {
        client_hello(world_connect(), "eve");
    }
    struct client *ada = world_player("ada", "");
    struct client *lin = world_player("lin", "");
    client_ready(lin);
    world_take_control();
    client_say(host, "{'type':'announce','text':'Pizza'}");
    world_pass();
    client_say(ada, "{'type':'ready','ready':true}");
    world_pass();
    ck_assert_int_eq(ada->counts[REPLY_FRAME], 1);
    ck_assert_int_eq(ada->last[REPLY_FRAME].frame.board_count, 2);
}

static size_t bytes_to_crowd(void)
{
    size_t bytes = 0;
    for (int i = 0; i < CROWD; i++) {
        bytes += crowd[i]->bytes;
    }
    return bytes;
}

/* Fails if any one pass of those that follow writes much. Returns what they wrote in all. */
static size_t finish_in_small_passes(void)
{
    const size_t start = bytes_to_crowd();
    for (bool unfinished = true; unfinished;) {
        const size_t before = bytes_to_crowd();
        unfinished = world_pass();
        ck_assert_uint_lt(bytes_to_crowd() - before, 512 * 1024);
    }
    return bytes_to_crowd() - start;
}

TEST(a_large_rooms_start_and_end_go_out_in_shares_and_leave_everyone_in_step)
{
    world_start();
    struct client *ada = world_player("ada", "'gravity':false");
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = world_spectator("eve");
        crowd[i]->discards = i < CROWD - 1;
    }
    struct client *last = crowd[CROWD - 1];
    client_say(ada, "{'type':'add_bot','level':1,'count':255}");
    world_take_control();
    client_say(ada, "{'type':'ready','ready':true}");
    ck_assert_uint_gt(finish_in_small_passes(), 1024 * 1024);
    ck_assert_int_eq(client_room(last)->state, ROOM_PLAYING);
    ck_assert_int_eq(last->board_count, 0);

    client_say(ada, "{'type':'pause','paused':true}");
    for (int ticks = 0; last->board_count < ROOM_PLAYERS_MAX; ticks++) {
        ck_assert_int_lt(ticks, TICKS_PER_SECOND);
        world_tick(1);
    }
    world_assert_in_step(last);

    client_say(ada, "{'type':'pause','paused':false}");
    client_play(ada, "drop");
    world_take_control();
    client_say(ada, "{'type':'abort'}");
    ck_assert_uint_gt(finish_in_small_passes(), 1024 * 1024);
    world_settle();
    ck_assert_int_eq(last->counts[REPLY_RESULT], 0);
    world_tick(1);
    ck_assert_int_eq(last->counts[REPLY_RESULT], 1);
    ck_assert(memcmp(client_view(last, ada->id)->cells, client_view(ada, ada->id)->cells,
                     sizeof client_view(ada, ada->id)->cells) == 0);
}

/* Returns its owner. */
static struct client *abort_before_a_crowd(void)
{
    world_start();
    struct client *ada = world_player("ada", "'mode':'endless'");
    for (int i = 0; i < SMALL_ROOM_MEMBERS_MAX; i++) {
        world_spectator("eve");
    }
    client_ready(ada);
    client_say(ada, "{'type':'abort'}");
    world_settle();
    return ada;
}

TEST(whoever_comes_as_a_crowds_round_ends_gets_its_boards_before_its_result)
{
    abort_before_a_crowd();
    struct client *late = world_spectator("late");
    world_tick(1);
    ck_assert_int_eq(late->counts[REPLY_RESULT], 1);
    ck_assert_int_gt(late->counts[REPLY_FRAME], 0);
}

TEST(a_request_straight_after_a_crowds_abort_finds_the_round_ended)
{
    struct client *ada = abort_before_a_crowd();
    client_say(ada, "{'type':'configure','settings':{'mode':'sprint'}}");
    client_sync(ada);
    ck_assert_int_eq(ada->counts[REPLY_RESULT], 1);
    ck_assert_int_eq(world_room("main")->settings.mode, MODE_SPRINT);
}

static int count_rooms(struct world *world, bool (*counts)(const struct room *room))
{
    int count = 0;
    LIST_EACH (room, &world->server.rooms.all, struct room, in_rooms) {
        count += counts(room);
    }
    return count;
}

static bool has_a_match(const struct room *room)
{
    return room->tournament_match != NULL;
}

static void follow_in_fours(struct world *world, struct client *host, const char *request,
                            int wanted)
{
    world_take_control();
    const int answers = host->counts[REPLY_TOURNAMENT];
    client_say(host, "%s", request);
    const int64_t since = test_now_ms();
    for (int rooms = count_rooms(world, has_a_match); rooms != wanted;) {
        ck_assert(test_now_ms() - since < TEST_PATIENCE_MS);
        ck_assert_int_eq(host->counts[REPLY_TOURNAMENT], answers);
        const int before = rooms;
        world_pass();
        rooms = count_rooms(world, has_a_match);
        ck_assert_int_le(abs(rooms - before), 4);
    }
    world_settle();
    ck_assert_int_gt(host->counts[REPLY_TOURNAMENT], answers);
}

TEST(a_tournament_opens_and_closes_4_rooms_in_a_pass_and_answers_afterwards)
{
    struct world *world = NULL;
    struct client *host = start_as_organiser(&world);
    guest_ask(host, "{'type':'tournament_create','name':'Cup','format':'single'}");
    guest_ask(host, "{'type':'tournament_add_bots','level':1,'count':128}");
    follow_in_fours(world, host, "{'type':'tournament_start'}", 64);
    ck_assert_ptr_nonnull(guest_match(host, 1)->room);
    follow_in_fours(world, host, "{'type':'tournament_cancel'}", 0);
}

static bool is_playing(const struct room *room)
{
    return room->phase == PHASE_ROUND;
}

TEST(lifting_a_hold_starts_16_rooms_in_a_pass)
{
    struct world *world = NULL;
    struct client *host = start_as_organiser(&world);
    guest_ask(host, "{'type':'hold','held':true}");
    for (int i = 0; i < 40; i++) {
        char room[16];
        snprintf(room, sizeof room, "r%d", i);
        client_ready(
            client_join(client_hello(world_connect(), "eve"), room, "player", "'mode':'sprint'"));
    }
    world_take_control();
    client_say(host, "{'type':'hold','held':false}");
    world_pass();
    ck_assert_int_eq(count_rooms(world, is_playing), 16);
    world_pass();
    world_pass();
    ck_assert_int_eq(count_rooms(world, is_playing), 40);
}
