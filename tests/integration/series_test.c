/* What carries a series on, and what ends it early. */
#include "server/support/limits.h"
#include "tests/support/world.h"

/* With lin gone after one round of three, the series waits for a second player. */
TEST_EACH(a_waiting_series_keeps_its_wins_unless_the_settings_change, 2)
{
    struct client *ada = NULL;
    struct client *lin = NULL;
    world_start();
    world_duel("'first_to':3", &ada, &lin);
    client_close(lin);
    world_jump(30001);
    world_tick(2 * REST_MS * TICKS_PER_SECOND / 1000);
    ck_assert_int_eq(client_room(ada)->state, ROOM_WAITING);
    ck_assert_int_eq(client_player(ada, ada->id)->wins, 1);
    const bool configured = index;
    if (configured) {
        client_say(ada, "{'type':'configure','settings':{'first_to':2}}");
    }
    client_ready(ada);
    client_ready(world_player("kim", ""));
    world_tick(1);
    ck_assert_int_eq(client_room(ada)->state, ROOM_PLAYING);
    ck_assert_int_eq(client_player(ada, ada->id)->wins, configured ? 0 : 1);
}
