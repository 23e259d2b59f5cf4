/* Whole rounds, played on real terminals against the real server. */
#include <signal.h>

#include "tests/support/player.h"
#include "tests/support/proxy.h"

static const struct screen_options plain = {0};

static void make_room(const struct process *server, const char *settings)
{
    client_join(client_hello(client_connect(server->port), "keeper"), "main", "spectator",
                settings);
}

TEST(a_double_raises_garbage_on_the_opponents_screen_and_the_spectators)
{
    struct process *server = server_start(NULL);
    make_room(server, PLAYER_SCRIPTED);
    struct screen *ada = player_enter("join", server->address, "ada");
    struct screen *lin = player_enter("join", server->address, "lin");
    struct screen *fan = player_enter("watch", server->address, "fan");
    screen_send(ada, SCREEN_ENTER);
    screen_wait_for(lin, "1 of 2 ready");
    screen_send(lin, SCREEN_ENTER);
    player_wait_for_board(ada, "ada", "...jjj....\n");

    screen_send(ada, PLAYER_DOUBLE);
    screen_wait_for(lin, "▐"); /* the meter */
    const struct client *referee =
        client_join(client_hello(client_connect(server->port), "referee"), "main", "spectator", "");
    WAIT_UNTIL(referee->board_count == 2 && referee->boards[1].view.ripe == 1);
    player_finish_duel(ada, lin, fan);
    screen_wait_for(fan, "To join: http://127.0.0.1:");
    screen_send(ada, SCREEN_ENTER);
    screen_send(lin, SCREEN_ENTER);
    player_wait_for_board(fan, "lin", "...:......\n...:::....\n");
    screen_send(fan, "q");
    player_expect_exit(fan, 0, NULL);
}

TEST(the_countdown_shows_the_first_pieces)
{
    struct process *server = server_start(WORDS("--countdown", "30"));
    player_rival(server, PLAYER_SCRIPTED);
    struct screen *ada =
        player_start(plain, WORDS("join", server->address, "--name", "ada", "--ready", "--ascii"));
    screen_wait_for(ada, "| {}{}{}");
    screen_wait_for(ada, "| [][][][]");
}

TEST(one_stray_key_never_forfeits_a_round)
{
    const struct duel duel = player_duel(plain);
    screen_send(duel.ada, "q");
    screen_wait_for(duel.ada, "Leave and forfeit the round?");
    screen_send(duel.ada, " " SCREEN_ENTER);
    screen_wait_gone(duel.ada, "Leave and forfeit the round?");
    duel_settle(&duel);
    ck_assert(duel_view(&duel)->alive);
    ck_assert_int_eq(duel_view(&duel)->pieces, 0);

    screen_send(duel.ada, "qy");
    player_expect_exit(duel.ada, 0, NULL);
    ck_assert(client_await(duel.lin, REPLY_RESULT)->result.ranking[1].forfeit);
}

static const struct {
    const char *rivals_move, *verdict;
} endings[] = {
    {"{'type':'leave'}", "You win by forfeit!"},
    {"{'type':'abort'}", "lin called the round off"},
    {"{'type':'kick','id':2}", "You were kicked from main"},
};

TEST_EACH(each_ending_has_its_own_message, COUNT_OF(endings))
{
    const struct duel duel = player_duel(plain);
    client_say(duel.lin, "%s", endings[index].rivals_move);
    screen_wait_for(duel.ada, endings[index].verdict);
}

TEST(chat_shows_on_the_result)
{
    const struct duel duel = player_duel(plain);
    screen_send(duel.ada, PLAYER_TOP_OUT);
    screen_wait_for(duel.ada, "You lose");
    client_say(duel.lin, "{'type':'chat','text':'well played'}");
    screen_wait_for(duel.ada, "lin: well played");
}

TEST(a_server_that_stops_or_dies_is_one_line_and_a_failure)
{
    struct duel duel = player_duel(plain);
    server_stop(duel.server);
    player_expect_exit(duel.ada, 1, "The server is shutting down");

    duel = player_duel(plain);
    kill(duel.server->pid, SIGKILL);
    screen_wait_for(duel.ada, "Connection lost. Reconnecting...");
    player_expect_exit(duel.ada, 1, "lost the connection to 127.0.0.1:");
}

TEST(a_cut_link_resumes_the_same_seat_and_everyone_sees_it)
{
    struct process *server = server_start(WORDS("--grace", "100"));
    struct proxy *proxy = proxy_start(server->port);
    const struct duel duel = player_duel_at(plain, server, proxy_address(proxy));
    struct screen *fan = player_enter("watch", server->address, "fan");
    proxy_cut(proxy, true);
    screen_wait_for(duel.ada, "Connection lost. Reconnecting...");
    screen_wait_for(fan, "OFFLINE");

    proxy_cut(proxy, false);
    screen_wait_gone(duel.ada, "Reconnecting");
    screen_wait_gone(fan, "OFFLINE");
    screen_send(duel.ada, ", ");
    player_wait_for_board(fan, "ada", "JJJ:::....\n");
}

TEST(a_form_can_be_left_while_the_link_is_down)
{
    struct proxy *proxy = proxy_start(server_start(NULL)->port);
    struct screen *ada = player_enter("join", proxy_address(proxy), "ada");
    player_choose(ada, "Room settings");
    screen_wait_for(ada, "First to");
    proxy_cut(proxy, true);
    screen_wait_for(ada, "Reconnecting...");
    ck_assert(screen_contains(ada, "First to"));
    screen_send(ada, SCREEN_ESCAPE);
    screen_wait_gone(ada, "First to");
}

TEST(a_stall_shows_on_both_sides_and_costs_no_seat)
{
    struct process *server = server_start(NULL);
    struct proxy *proxy = proxy_start(server->port);
    const struct duel duel = player_duel_at(plain, server, proxy_address(proxy));
    struct screen *fan = player_enter("watch", server->address, "fan");
    screen_wait_for(duel.ada, " ms");
    proxy_stall(proxy, true);
    screen_wait_for(duel.ada, "The server is not answering");
    screen_wait_for(fan, "LAGGING");
    proxy_stall(proxy, false);
    screen_wait_gone(duel.ada, "The server is not answering");
    screen_wait_gone(fan, "LAGGING");
    ck_assert(duel_view(&duel)->alive);
}

TEST(a_chat_line_is_not_sent_into_a_stall)
{
    struct process *server = server_start(WORDS("--grace", "100"));
    struct proxy *proxy = proxy_start(server->port);
    const struct duel duel = player_duel_at(plain, server, proxy_address(proxy));
    proxy_stall(proxy, true);
    screen_wait_for(duel.ada, "The server is not answering");
    screen_send(duel.ada, "thello" SCREEN_ENTER "?");
    screen_wait_for(duel.ada, "› hello?");
}

TEST(a_restarted_client_gets_its_board_back)
{
    struct process *server = server_start(WORDS("--grace", "100"));
    const struct duel duel = player_duel_at(plain, server, server->address);
    screen_send(duel.ada, ", ");
    player_wait_for_board(duel.ada, "ada", "JJJ:::....\n");
    screen_signal(duel.ada, SIGKILL);
    screen_wait_exit(duel.ada);

    struct screen *again = player_enter("join", server->address, "ada");
    player_wait_for_board(again, "ada", "JJJ:::....\n");
    screen_send(again, " ");
    player_wait_for_board(again, "ada", "JJJTTT....\n");
}

TEST(a_seat_that_a_spectator_took_is_given_back_too)
{
    const struct process *server = server_start(NULL);
    struct screen *ada = player_enter("watch", server->address, "ada");
    player_choose(ada, "Take a seat");
    screen_wait_for(ada, "ada owner, you");
    screen_signal(ada, SIGKILL);
    screen_wait_exit(ada);
    screen_wait_for(player_enter("join", server->address, "ada"), "ada owner, you");
}

TEST(a_solo_game_pauses_and_restarts_with_one_key)
{
    struct screen *ada = player_start(plain, WORDS("solo", "sprint", "--name", "ada"));
    screen_wait_for(ada, "0/40");
    player_wait_for_board(ada, "ada", "::");
    screen_send(ada, " p");
    screen_wait_for(ada, "PAUSED");
    screen_send(ada, "p");
    screen_wait_gone(ada, "PAUSED");
    screen_send(ada, "?");
    screen_wait_for(ada, "Turn clockwise");
    screen_send(ada, SCREEN_ESCAPE);
    screen_wait_gone(ada, "Turn clockwise");
    screen_wait_gone(ada, "PAUSED");
    screen_wait_gone(ada, " 0.0 pps");

    screen_send(ada, "r");
    screen_wait_for(ada, " 0.0 pps");
    player_wait_for_board(ada, "ada", "::");
    screen_send(ada, PLAYER_TOP_OUT PLAYER_TOP_OUT);
    screen_wait_for(ada, "Game over");
    screen_send(ada, "q");
    player_expect_exit(ada, 0, NULL);
}

TEST(a_half_typed_chat_line_outlasts_the_start_of_a_round)
{
    const struct process *server = server_start(NULL);
    struct client *lin = client_hello(client_connect(server->port), "lin");
    client_join(lin, "main", "player", PLAYER_SCRIPTED);
    struct screen *ada = player_enter("join", server->address, "ada");
    screen_send(ada, SCREEN_ENTER "tstart");
    screen_wait_for(ada, "› start");
    client_ready(lin);
    player_wait_for_board(ada, "ada", "...:::....\n");
    screen_send(ada, " quickly" SCREEN_ENTER);
    ck_assert_str_eq(client_await(lin, REPLY_CHAT)->chat.text, "start quickly");
}
