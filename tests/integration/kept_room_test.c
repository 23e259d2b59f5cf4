/* Rooms that the server keeps, and the hooks by which it hears of their results. */
#include "server/room/membership.h"
#include "server/room/side_board.h"
#include "tests/support/world.h"

static struct {
    int rounds, series;
    int32_t winner, wins;
} heard;

static void on_round_ended(struct room *room, const struct setup *setup,
                           const struct result *result)
{
    (void)room, (void)setup;
    heard.rounds++;
    heard.winner = result->winner_count > 0 ? result->winners[0] : 0;
}

static void on_series_ended(struct room *room)
{
    heard.series++;
    const struct member *winner = room_find_member(room, heard.winner);
    heard.wins = winner ? winner->wins : 0;
}

static struct room *keep_main(int first_to)
{
    static const struct room_hooks hooks = {on_round_ended, on_series_ended,
                                            .called = side_board_end};
    struct rooms *rooms = &world_start()->server.rooms;
    struct settings settings = settings_default();
    settings.first_to = first_to;
    rooms->hooks = &hooks;
    struct room *room = room_create(rooms, "main", NULL, &settings);
    room->kept = true;
    return room;
}

TEST(a_kept_room_outlasts_its_people_until_it_is_closed)
{
    struct room *room = keep_main(7);
    struct client *ada = world_player("ada", "");
    client_say(ada, "{'type':'leave'}");
    client_await(ada, REPLY_LEFT);
    client_join(ada, "main", "player", "");
    ck_assert_int_eq(client_room(ada)->settings.first_to, 7);
    membership_close(room);
    client_await(ada, REPLY_LEFT);
    ck_assert_ptr_null(world_room("main"));
}

TEST_EACH(the_end_of_each_round_and_of_the_series_is_reported_once, 3)
{
    struct client *ada = NULL;
    struct client *lin = NULL;
    keep_main(2);
    world_duel("", &ada, &lin);
    world_top_out(lin);
    world_tick(1);
    ck_assert(heard.rounds == 1 && heard.series == 0 && heard.winner == ada->id);
    if (index == 0) {
        world_tick(REST_MS * TICKS_PER_SECOND / 1000);
        world_top_out(lin);
    } else {
        client_say(index == 1 ? ada : lin, "{'type':'%s'}", index == 1 ? "abort" : "leave");
    }
    world_tick(2 * REST_MS * TICKS_PER_SECOND / 1000);
    ck_assert_int_eq(heard.rounds, index == 0 ? 2 : 1);
    ck_assert_int_eq(heard.series, 1);
    ck_assert_int_eq(heard.wins, heard.rounds);
}
