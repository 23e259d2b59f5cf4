/* The side board, on the real client: in a terminal, and over ssh. */
#include <string.h>

#include "tests/support/door.h"
#include "tests/support/evening.h"
#include "tests/support/proxy.h"

static void warm_up(struct screen *screen)
{
    screen_wait_for(screen, "W warm up");
    screen_send(screen, "w");
    screen_wait_for(screen, "Warming up");
}

static int stack_height(struct screen *screen)
{
    const char *board = player_board(screen, "ada");
    const char *top = strpbrk(board, "IJLOSTZ");
    return top ? FIELD_VISIBLE - (int)(top - board) / (FIELD_WIDTH + 1) : 0;
}

TEST(a_queued_player_warms_up_tops_out_starts_again_and_goes_back)
{
    struct process *server = server_start(NULL);
    struct client *lin = player_rival(server, PLAYER_SCRIPTED);
    struct client *kim = client_hello(client_connect(server->port), "kim");
    client_ready(client_join(kim, "main", "player", ""));
    struct screen *ada = player_enter("join", server->address, "ada");
    warm_up(ada);
    screen_wait_for(ada, "2 of 2 left in the round. You are not ready.");
    screen_send(ada, SCREEN_ENTER);
    screen_wait_for(ada, "You are ready for the next.");
    client_say(lin, "{'type':'chat','text':'not long now'}");
    screen_wait_for(ada, "lin: not long now");
    screen_send(ada, PLAYER_TOP_OUT);
    screen_wait_for(ada, " OUT ");
    screen_wait_gone(ada, " OUT ");
    ck_assert_int_eq(stack_height(ada), 0);
    screen_send(ada, SCREEN_ESCAPE);
    screen_wait_for(ada, "Enter sit out");
}

TEST(a_key_held_on_the_side_board_does_not_move_the_real_piece)
{
    struct duel duel = {.server = server_start(NULL)};
    duel.lin = client_hello(client_connect(duel.server->port), "lin");
    client_join(duel.lin, "main", "player", PLAYER_SCRIPTED);
    duel.ada = player_start((struct screen_options){.kitty = true},
                            WORDS("join", duel.server->address, "--name", "ada", "--ready"));
    screen_wait_for_releases(duel.ada);
    warm_up(duel.ada);
    screen_send(duel.ada, "\x1B[1;1:1D"); /* Left goes down, and stays down */
    player_wait_for_board(duel.ada, "ada", "\n:");
    client_ready(duel.lin);
    duel.ada_id = client_room(duel.lin)->players[1].id;
    screen_wait_gone(duel.ada, "Warming up");
    player_wait_for_board(duel.ada, "ada", "...:::....\n");
    screen_send(duel.ada, " ");
    player_wait_for_board(duel.ada, "ada", "...JJJ....\n");
    duel_settle(&duel);
    ck_assert_int_eq(duel_view(&duel)->piece.x, 4);
}

TEST(an_entrant_is_called_from_the_side_board_and_gets_ready_there)
{
    const struct evening evening = evening_with_cup(1);
    struct client *lin = evening_entrant(&evening, "lin");
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    warm_up(ada);
    screen_send(ada, "e");
    screen_wait_gone(ada, "E: enter Cup");
    evening_start(&evening);
    screen_wait_for(ada, "Your match: be ready in time");
    screen_send(ada, " ");
    WAIT_UNTIL(stack_height(ada) > 0);
    screen_send(ada, SCREEN_ENTER);
    screen_wait_for(ada, "Enter not ready");
    client_ready(lin);
    screen_wait_gone(ada, "Warming up");
    screen_wait_for(ada, " lin ");
    ck_assert_int_eq(stack_height(ada), 0);
}

TEST(a_side_board_starts_afresh_after_a_lost_link)
{
    struct process *server = server_start(NULL);
    struct proxy *proxy = proxy_start(server->port);
    struct screen *ada = player_enter("join", proxy_address(proxy), "ada");
    warm_up(ada);
    screen_send(ada, " ");
    WAIT_UNTIL(stack_height(ada) > 0);
    proxy_cut(proxy, true);
    screen_wait_for(ada, "Reconnecting");
    proxy_cut(proxy, false);
    screen_wait_for(ada, "Reconnected");
    screen_wait_for(ada, "Warming up");
    WAIT_UNTIL(stack_height(ada) == 0);
    screen_send(ada, "v ");
    WAIT_UNTIL(stack_height(ada) > 0);
}

TEST(an_ssh_guest_warms_up)
{
    const struct door door = door_open(NULL);
    struct screen *ada = door_enter(door.port, WORDS("ada@127.0.0.1"));
    warm_up(ada);
    screen_send(ada, " ");
    WAIT_UNTIL(stack_height(ada) > 0);
    screen_send(ada, "w");
    screen_wait_for(ada, "W warm up");
    door_quit(ada);
}

TEST(the_header_keeps_its_watchers_beside_a_tournaments_key)
{
    const struct evening evening = evening_with_cup(1);
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    client_join(evening.organiser, "main", "spectator", "");
    evening_expect_row(ada, "E: enter Cup", "1 watching");
}
