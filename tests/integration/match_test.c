/* Whole rounds on the real server, over loopback. */
#include <signal.h>

#include "tests/support/client.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

static struct client *enter(const struct process *server, const char *name, const char *role)
{
    return client_join(client_hello(client_connect(server->port), name), "main", role,
                       "'seed':'1','gravity':false");
}

TEST(a_duel_is_played_watched_won_and_played_again)
{
    struct process *server = server_start(NULL);
    struct client *ada = enter(server, "ada", "player");
    struct client *lin = enter(server, "lin", "player");
    for (int round = 1; round <= 2; round++) {
        client_ready(ada);
        client_ready(lin);
        WAIT_UNTIL(client_room(ada)->state == ROOM_PLAYING);
        client_play(ada, "left_wall drop");
        struct client *fan = enter(server, "fan", "spectator");
        ck_assert_int_eq(client_view(fan, ada->id)->pieces, 1);
        ck_assert_int_eq(client_room(fan)->player_count, 2);

        client_play(lin, "drop drop drop drop drop drop drop drop drop drop drop drop drop drop");
        const struct result *result = &client_await(fan, REPLY_RESULT)->result;
        ck_assert_int_eq(result->round, round);
        ck_assert_int_eq(result->reason, END_LAST_STANDING);
        ck_assert_int_eq(result->winners[0], ada->id);
        ck_assert_uint_eq(result->seed, 1);
        ck_assert(!client_view(fan, lin->id)->alive);
        WAIT_UNTIL(client_room(ada)->state == ROOM_WAITING);
        WAIT_UNTIL(client_room(lin)->state == ROOM_WAITING);
    }
    server_stop(server);
}

TEST_EACH(a_signal_ends_the_round_and_tells_everyone, 2)
{
    struct process *server = server_start(NULL);
    struct client *ada = enter(server, "ada", "player");
    client_ready(ada);
    client_ready(enter(server, "lin", "player"));
    kill(server->pid, index ? SIGINT : SIGTERM);
    client_expect_error(ada, ERROR_SHUTDOWN, true, "shutting down");
    ck_assert_int_eq(ada->counts[REPLY_RESULT], 1);
    ck_assert_int_eq(ada->last[REPLY_RESULT].result.reason, END_ABORTED);
    ck_assert_int_eq(process_wait(server), 0);
}
