/* What a round shows besides the stacks: a newcomer's keys, clocks, teams and the result. */
#include <stdio.h>

#include "tests/support/player.h"
#include "tests/support/puppet.h"
#include "tests/support/scratch.h"

static const struct screen_options plain = {0};

TEST(a_newcomer_is_shown_the_aim_and_the_keys_as_bound_in_the_countdown)
{
    scratch_write(PLAYER_USED_KEYS, "");
    scratch_write("config/linefall/config.json", "{\"keys\":{\"hold\":[\"H\"]}}");
    struct process *server = server_start(WORDS("--countdown", "9"));
    player_rival(server, PLAYER_SCRIPTED);
    struct screen *ada = player_start(plain, WORDS("join", server->address, "--ready"));
    screen_wait_for(ada, "Fill rows to attack. Be the last one standing.");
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

/* An upright I crosses the most rows, and so the most of the grid. */
TEST(no_move_past_the_grid_writes_over_200_bytes)
{
    const struct duel duel = player_duel(plain);
    screen_send(duel.ada, ", , . . x" SCREEN_DOWN SCREEN_DOWN SCREEN_DOWN);
    duel_settle(&duel);
    ck_assert_int_eq(duel_view(&duel)->piece.shape.kind, KIND_I);
    int cheap = 0;
    for (int move = 0; move < 200 && cheap < 6; move++) {
        const size_t mark = screen_output_length(duel.ada);
        screen_send(duel.ada, move % 2 ? SCREEN_RIGHT : SCREEN_LEFT);
        player_wait_for_board(duel.ada, "ada", move % 2 ? "\n.....i....\n" : "\n....i.....\n");
        cheap = screen_output_length(duel.ada) - mark <= 200 ? cheap + 1 : 0;
    }
    ck_assert_int_eq(cheap, 6);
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

/* Ids from 2 on, so that the client is a spectator. Odd ones are in team 1. */
static struct screen *watch_round(struct puppet *puppet, int count, bool teams)
{
    static char names[ROOM_PLAYERS_MAX][16];
    struct player_info players[ROOM_PLAYERS_MAX];
    for (int i = 0; i < count; i++) {
        snprintf(names[i], sizeof names[i], "p%d", 2 + i);
        players[i] = (struct player_info){.id = 2 + i,
                                          .name = names[i],
                                          .team = teams ? 2 - i % 2 : 0,
                                          .status = STATUS_PLAYING,
                                          .connected = true};
    }
    const struct room_info room = {.name = "main",
                                   .state = ROOM_PLAYING,
                                   .settings = settings_default(),
                                   .players = players,
                                   .player_count = count};
    struct buffer line = {0};
    reply_encode(&(struct reply){.type = REPLY_ROOM, .room = room}, &line);
    struct screen *screen = player_start((struct screen_options){.columns = 120, .rows = 24},
                                         WORDS("watch", puppet->where));
    PUPPET_WAIT(puppet->heard.bytes && strstr(puppet->heard.bytes, "\"join\""));
    puppet_say(puppet, line.bytes);
    buffer_free(&line);
    return screen;
}

static void knock_out(struct puppet *puppet, int id)
{
    char line[128];
    snprintf(line, sizeof line,
             "{\"type\":\"frame\",\"tick\":9,\"boards\":[{\"id\":%d,\"alive\":false}]}\n", id);
    puppet_say(puppet, line);
}

TEST(survivors_grow_as_others_go_out)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    struct screen *screen = watch_round(puppet, 20, false);
    PUPPET_WAIT(screen_contains(screen, "╰ p21 ╯"));
    for (int id = 3; id < 20; id++) {
        knock_out(puppet, id);
    }
    PUPPET_WAIT(screen_contains(screen, "╰─────── p21 ────────╯"));
    screen_wait_for(screen, "3 of 20 left");
    ck_assert(!screen_contains(screen, "OUT"));
}

TEST(teams_stand_together_and_are_counted)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    struct screen *screen = watch_round(puppet, 4, true);
    PUPPET_WAIT(screen_contains(screen, "Team 1: 2 of 2  Team 2: 2 of 2"));
    static const char *const names[] = {"1:p3", "1:p5", "2:p2", "2:p4"};
    int last = 0;
    for (int i = 0; i < COUNT_OF(names); i++) {
        int column = 0;
        screen_wait_for(screen, names[i]);
        ck_assert(screen_find(screen, names[i], NULL, &column) && column > last);
        last = column;
    }
    knock_out(puppet, 4);
    PUPPET_WAIT(screen_contains(screen, "Team 1: 2 of 2  Team 2: 1 of 2"));
}
