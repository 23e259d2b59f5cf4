/* The real client over a link that stalls. */
#include "tests/support/player.h"
#include "tests/support/proxy.h"

TEST(moves_show_while_the_link_is_stalled_and_the_server_then_agrees)
{
    struct process *server = server_start(NULL);
    struct proxy *proxy = proxy_start(server->port);
    const struct duel duel =
        player_duel_at((struct screen_options){0}, server, proxy_address(proxy));
    proxy_stall(proxy, true);
    screen_send(duel.ada, "x," SCREEN_DOWN SCREEN_DOWN);
    player_wait_for_board(duel.ada, "ada", "..........\njj........\nj.........\nj.........\n");
    player_wait_for_board(duel.ada, "ada", "::........\n:.........\n:.........\n");
    ck_assert_int_eq(duel_view(&duel)->piece.x, 4);
    proxy_stall(proxy, false);
    duel_settle(&duel);
    ck_assert(piece_equal(duel_view(&duel)->piece, (struct piece){{KIND_J, 1}, 0, 17}));
}

TEST(a_drop_and_a_hold_show_while_the_link_is_stalled_and_the_next_piece_is_steered)
{
    struct process *server = server_start(NULL);
    struct proxy *proxy = proxy_start(server->port);
    const struct duel duel =
        player_duel_at((struct screen_options){0}, server, proxy_address(proxy));
    proxy_stall(proxy, true);
    screen_send(duel.ada, " " SCREEN_LEFT);
    player_wait_for_board(duel.ada, "ada", "...:......\n..:::.....\n...J......\n...JJJ....\n");
    screen_send(duel.ada, "c");
    player_wait_for_board(duel.ada, "ada", ".....:....\n...:::....\n...J......\n...JJJ....\n");
    ck_assert_int_eq(duel_view(&duel)->pieces, 0);
    proxy_stall(proxy, false);
    duel_settle(&duel);
    ck_assert(piece_equal(duel_view(&duel)->piece, (struct piece){{KIND_L, 0}, 4, 19}));
}
