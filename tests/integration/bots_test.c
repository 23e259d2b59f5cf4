/* Bots in rooms: built-in ones, and the example from the manual that plays over TCP. */

#include "server/room/rooms.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

static struct world *world;

static void ask(struct client *client, const char *line)
{
    client_say(client, "%s", line);
    client_sync(client);
    world_jump(1001);
}

TEST_EACH(bots_play_by_visible_actions_and_clear_lines_under_either_rules, RULES_COUNT)
{
    world_start();
    struct client *ada = world_player("ada", index ? "'rules':'classic'" : "");
    ask(ada, "{'type':'add_bot','level':3,'count':2}");
    const struct player_info bot = client_room(ada)->players[1];
    ck_assert(bot.bot && bot.ready && bot.connected);
    client_join(ada, "main", "spectator", "");
    int changes = 0;
    for (int tick = 0; client_view(ada, bot.id)->lines == 0; tick++) {
        const struct view before = *client_view(ada, bot.id);
        world_tick(1);
        const struct view *after = client_view(ada, bot.id);
        changes += after->pieces == before.pieces && after->piece.x != before.piece.x;
        ck_assert_int_lt(tick, 40 * TICKS_PER_SECOND);
    }
    ck_assert_int_gt(changes, 3);
    world_assert_in_step(ada);
}

TEST(bots_alone_neither_start_without_a_player_nor_keep_a_room_alive)
{
    world = world_start();
    struct client *ada = world_player("ada", "");
    ask(ada, "{'type':'add_bot','level':1,'count':5}");
    world_jump(60000);
    ck_assert_int_eq(client_room(ada)->state, ROOM_WAITING);
    client_ready(ada);
    world_tick(10);
    ask(ada, "{'type':'leave'}");
    ck_assert(list_is_empty(&world->server.rooms.all));
    ck_assert_int_eq(rooms_count_bots(&world->server.rooms).all, 0);
}

TEST(the_owner_removes_bots_by_id_by_count_and_all_at_once)
{
    world_start();
    struct client *ada = world_player("ada", "");
    ask(ada, "{'type':'add_bot','level':2,'count':6}");
    ask(ada, "{'type':'kick','id':2}");
    ask(ada, "{'type':'remove_bots','count':2}");
    ck_assert_int_eq(client_room(ada)->player_count, 4);
    ck_assert(client_player(ada, 3) && !client_player(ada, 6));
    client_ready(ada);
    world_tick(5);
    ask(ada, "{'type':'remove_bots'}");
    world_tick(1);
    ck_assert_int_eq(ada->last[REPLY_RESULT].result.winners[0], ada->id);
}

TEST(a_room_and_the_server_each_have_their_fill_of_bots)
{
    world_start();
    struct client *owners[3];
    for (int i = 0; i < COUNT_OF(owners); i++) {
        const char room[] = {(char)('a' + i), '\0'};
        owners[i] = client_join(client_hello(world_connect(), "owner"), room, "player", "");
    }
    ask(owners[0], "{'type':'add_bot','level':1,'count':256}");
    client_expect_error(owners[0], ERROR_ROOM_FULL, false, "free seats in the room: 255");
    ask(owners[0], "{'type':'add_bot','level':1,'count':255}");
    ask(owners[1], "{'type':'add_bot','level':1,'count':255}");
    ask(owners[2], "{'type':'add_bot','level':1,'count':2}");
    ck_assert_int_eq(client_room(owners[2])->player_count, 3);
    ask(owners[2], "{'type':'add_bot','level':1}");
    client_expect_error(owners[2], ERROR_ROOM_FULL, false, "512 bots");
}

TEST(a_pace_slows_a_strong_bot_and_is_shown)
{
    world_start();
    struct client *ada = world_player("ada", "'gravity':false");
    ask(ada, "{'type':'add_bot','level':4,'pace':14}");
    client_expect_error(ada, ERROR_BAD_FIELD, false, "pace");
    ask(ada, "{'type':'add_bot','level':4,'pace':30}");
    const struct player_info bot = client_room(ada)->players[1];
    ck_assert_int_eq(bot.pace, 30);
    client_ready(ada);
    world_tick(20 * TICKS_PER_SECOND);
    ck_assert_int_ge(client_view(ada, bot.id)->pieces, 8);
    ck_assert_int_le(client_view(ada, bot.id)->pieces, 12);
}

TEST(the_manuals_example_bot_is_short_and_clears_lines_over_tcp)
{
    int lines = 0;
    for (const char *at = scratch_read("docs/examples/bot.py"); *at; at++) {
        lines += *at == '\n';
    }
    ck_assert_int_lt(lines, 60);

    struct process *server = server_start(NULL);
    client_join(client_hello(client_connect(server->port), "fan"), "main", "spectator",
                "'mode':'sprint','seed':'1','gravity':false");
    struct process *bot = process_start(
        WORDS("python3", "docs/examples/bot.py", "127.0.0.1", strchr(server->address, ':') + 1));
    ck_assert_msg(process_wait(bot) == 0, "%s", process_errors(bot));
    assert_contains(process_output(bot), "'reason': 'goal'");
    server_stop(server);
}
