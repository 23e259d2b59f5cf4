/* What a round shows besides the stacks: a newcomer's keys, clocks and the result. */
#include "tests/support/player.h"
#include "tests/support/scratch.h"

static const struct screen_options plain = {0};

TEST(a_newcomer_is_shown_the_aim_and_the_keys_as_bound_in_the_countdown)
{
    scratch_write(PLAYER_USED_KEYS, "");
    scratch_write("config/linefall/config.json", "{\"keys\":{\"hold\":[\"H\"]}}");
    struct process *server = server_start(WORDS("--countdown", "9"));
    player_rival(server, PLAYER_SCRIPTED);
    struct screen *ada = player_start(plain, WORDS("join", server->address, "--ready"));
    screen_wait_for(ada, "Clear 2 rows or more to attack. Last one up wins.");
    static const char *const rows[] = {"←  left", "→  right",    "↑  turn",
                                       "↓  down", "Space  drop", "H  hold"};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        screen_wait_for(ada, rows[i]);
    }
}

TEST(each_basic_key_stays_under_the_board_until_it_is_used_in_any_run)
{
    scratch_write(PLAYER_USED_KEYS, "");
    struct screen *ada = player_duel(plain).ada;
    screen_wait_for(ada, " ← left  → right  ↑ turn  ↓ down  Space drop  C hold ");
    screen_send(ada, SCREEN_LEFT "z ");
    screen_wait_for(ada, " → right  ↓ down  C hold  Esc menu");
    screen_send(ada, SCREEN_CTRL_C);
    ck_assert_int_eq(screen_wait_exit(ada), 0);

    ada = player_duel(plain).ada;
    screen_wait_for(ada, "\n → right  ↓ down  C hold  Esc menu");
    screen_send(ada, ".vc");
    screen_wait_for(ada, "\n Esc menu");
}

TEST(a_large_window_doubles_our_board_and_keeps_the_opponents_hold_away_from_it)
{
    const struct duel duel = player_duel((struct screen_options){.columns = 170, .rows = 50});
    screen_wait_for(duel.ada, "╰───────────────── ada ──────────────────╯");
    screen_send(duel.ada, "x");
    player_wait_for_board(duel.ada, "ada", "....::....\n....:.....\n....:.....\n");
    int row = 0;
    ck_assert(screen_find(duel.ada, "NEXT", &row, NULL));
    const char *hold = strstr(screen_row(duel.ada, row), "HOLD");
    ck_assert(hold && !strstr(hold + 1, "HOLD"));
}

TEST(the_result_stands_beside_the_winners_board_in_its_colours)
{
    const struct duel duel = player_duel(plain);
    struct screen *fan = player_enter("watch", duel.server->address, "fan");
    screen_send(duel.ada, ", ");
    duel_settle(&duel);
    client_say(duel.lin, "{'type':'leave'}");
    screen_wait_for(duel.ada, "You win");
    player_wait_for_board(duel.ada, "ada", "J.........\nJJJ.......\n");
    screen_wait_for(fan, "ada wins");
    player_wait_for_board(fan, "ada", "J.........\nJJJ.......\n");
}

TEST(ultra_has_one_clock_and_a_failed_run_has_no_place)
{
    struct process *server = server_start(NULL);
    struct client *owner = client_hello(client_connect(server->port), "lin");
    client_join(owner, "main", "spectator", PLAYER_SCRIPTED ",'mode':'ultra'");
    struct screen *ada =
        player_start(plain, WORDS("join", server->address, "--name", "ada", "--ready"));
    screen_wait_for(ada, "1:5");
    ck_assert(!strchr(screen_row(ada, 0), ':'));
    screen_send(ada, PLAYER_TOP_OUT);
    screen_wait_for(ada, "Game over");
    screen_wait_for(ada, "│ ada");
    ck_assert(!screen_contains(ada, "1st"));
}
