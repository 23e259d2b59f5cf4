/* What the client writes to terminals of every kind, and how it leaves them. */
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

#include "tests/support/player.h"
#include "tests/support/scratch.h"

#define CLEAR_SCREEN "\x1B[2J"

static const struct screen_options plain = {0};

static const struct screen_options terminals[] = {
    {.term = "tmux-256color"},
    {.term = "screen"},
    {.term = "linux"},
    {.term = "vt100"},
    {.term = "xterm-256color", .lang = "C"},
    {.term = "screen", .lang = "C"},
    {.term = "unheard-of", .lang = "xx_XX.UTF-8"},
    {.rows = 23, .columns = 80},
};

TEST_EACH(columns_line_up_on_every_terminal, COUNT_OF(terminals))
{
    const struct duel duel = player_duel(terminals[index]);
    client_say(duel.lin, "{'type':'chat','text':'你好 e\\u0301 %%n'}");
    screen_wait_for(duel.ada, terminals[index].lang && !terminals[index].lang[1]
                                  ? "lin: ???? e %n"
                                  : "lin: 你好 e\u0301 %n");
    screen_send(duel.ada, ", v ");
    client_play(duel.lin, "right_wall drop");
    player_wait_for_board(duel.ada, "ada", "JJJTTT....\n");
    player_wait_for_board(duel.ada, "lin", "....:..J..\n...:::.JJJ\n");
    screen_send(duel.ada, SCREEN_CTRL_C);
    ck_assert_int_eq(screen_wait_exit(duel.ada), 0);
    screen_assert_restored(duel.ada);
}

TEST(without_colour_kinds_and_the_ghost_differ_by_glyph)
{
    const struct duel duel = player_duel((struct screen_options){.env = WORDS("NO_COLOR=1")});
    screen_send(duel.ada, ", ");
    screen_wait_for(duel.ada, "│{}{}{}::::::        │");
    screen_wait_for(duel.ada, "│      <><><>        │");
    for (int i = 0; i < 80 * 24; i++) {
        const struct screen_cell cell = screen_cell_at(duel.ada, i / 80, i % 80);
        ck_assert_int_eq(cell.foreground, SCREEN_DEFAULT_COLOR);
        ck_assert_int_eq(cell.background, SCREEN_DEFAULT_COLOR);
    }
}

TEST(wide_and_combining_names_keep_their_columns)
{
    struct process *server = server_start(NULL);
    player_rival(server, PLAYER_SCRIPTED);
    const char *name = "名前e\u0301%n";
    struct screen *screen =
        player_start(plain, WORDS("join", server->address, "--name", name, "--ready"));
    player_wait_for_board(screen, name, "...:::....\n");
    ck_assert_int_eq(screen_cell_at(screen, 22, 13).character, U'╰');
    ck_assert_int_eq(screen_cell_at(screen, 22, 34).character, U'╯');
    player_wait_for_board(screen, "lin", "...:::....\n");
}

/* Moves left and right by turns, each time until the board shows `left` or `right`. The clock may
 * tick during any one move, but not during most. */
static void expect_cheap_moves(struct screen *ada, const char *left, const char *right)
{
    int cheap = 0;
    for (int move = 0; move < 200 && cheap < 10; move++) {
        const size_t mark = screen_output_length(ada);
        screen_send(ada, move % 2 ? SCREEN_RIGHT : SCREEN_LEFT);
        player_wait_for_board(ada, "ada", move % 2 ? right : left);
        cheap = screen_output_length(ada) - mark <= 200 ? cheap + 1 : 0;
    }
    ck_assert_int_eq(cheap, 10);
}

/* An upright I crosses the most rows, and so the most of the grid. */
TEST(a_move_past_the_grid_writes_little)
{
    const struct duel duel = player_duel(plain);
    screen_send(duel.ada, ", , . . x" SCREEN_DOWN SCREEN_DOWN SCREEN_DOWN);
    duel_settle(&duel);
    expect_cheap_moves(duel.ada, "\n....i.....\n", "\n.....i....\n");
}

TEST(a_sideways_move_writes_little_and_clears_nothing)
{
    const struct duel duel = player_duel(plain);
    const size_t start = screen_output_length(duel.ada);
    expect_cheap_moves(duel.ada, "..:::.....\n", "...:::....\n");
    screen_send(duel.ada, "?" SCREEN_ESCAPE PLAYER_TOP_OUT);
    screen_wait_for(duel.ada, "You lose");
    ck_assert(!strstr(screen_output(duel.ada) + start, CLEAR_SCREEN));
}

/* A second screen's clock measures the wait. The round trip's figure is all that may change. */
TEST(an_idle_lobby_writes_almost_nothing)
{
    const struct duel duel = player_duel(plain);
    struct screen *idler = player_start(plain, WORDS("join", duel.server->address, "--room", "b"));
    screen_wait_for(idler, " ms");
    screen_wait_for(idler, "No results yet");
    screen_wait_for(idler, "Q leave");
    const size_t mark = screen_output_length(idler);
    const int64_t start = test_now_ms();
    for (int ticks = 0; ticks < 2; ticks++) {
        char header[256];
        snprintf(header, sizeof header, "%s", screen_row(duel.ada, 0));
        screen_wait_gone(duel.ada, header);
    }
    ck_assert_int_le(screen_output_length(idler) - mark, 80 * ((test_now_ms() - start) / 1000 + 1));
}

TEST(resizing_mid_round_leaves_no_debris)
{
    const struct duel duel = player_duel(plain);
    char before[24][512];
    for (int row = 1; row < 22; row++) {
        snprintf(before[row], sizeof before[row], "%s", screen_row(duel.ada, row));
    }
    screen_resize(duel.ada, 20, 5);
    screen_wait_for(duel.ada, "Needs 60x23");
    screen_resize(duel.ada, 1, 1);
    screen_send(duel.ada, SCREEN_LEFT);
    WAIT_UNTIL(duel_view(&duel)->piece.x == 3);
    screen_resize(duel.ada, 200, 60);
    player_wait_for_board(duel.ada, "ada", "..:::.....\n");
    screen_resize(duel.ada, 80, 24);
    screen_send(duel.ada, SCREEN_RIGHT);
    for (int row = 1; row < 22; row++) {
        screen_wait_for(duel.ada, before[row]);
    }
    player_wait_for_board(duel.ada, "ada", "...:::....\n");
    for (int row = 1; row < 22; row++) {
        ck_assert_str_eq(screen_row(duel.ada, row), before[row]);
    }
}

TEST(ctrl_z_gives_the_terminal_back_and_fg_takes_it_again)
{
    const struct duel duel = player_duel((struct screen_options){.kitty = true});
    screen_send(duel.ada, "\x1B[122;5u");
    screen_wait_stopped(duel.ada);
    screen_assert_restored(duel.ada);
    screen_resize(duel.ada, 100, 30);
    screen_continue(duel.ada);
    screen_wait_for_releases(duel.ada);
    screen_send(duel.ada, ", ");
    player_wait_for_board(duel.ada, "ada", "JJJ:::....\n");
    ck_assert(screen_modes(duel.ada).cursor_hidden && screen_modes(duel.ada).alternate_screen);
}

static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGABRT};

TEST_EACH(every_way_out_restores_the_terminal, COUNT_OF(signals))
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const struct duel duel = player_duel((struct screen_options){.kitty = true});
    screen_signal(duel.ada, signals[index]);
    player_expect_exit(duel.ada, signals[index] == SIGINT ? 0 : 128 + signals[index], NULL);
}

TEST(a_closed_window_ends_the_client)
{
    const struct duel duel = player_duel(plain);
    screen_hang_up(duel.ada);
    ck_assert_int_eq(screen_wait_exit(duel.ada), 128 + SIGHUP);
}

/* The bell follows the picture, so a later picture shows that its moment has passed. */
static int bells_at_the_start(void)
{
    const struct duel duel = player_duel(plain);
    screen_send(duel.ada, SCREEN_LEFT);
    player_wait_for_board(duel.ada, "ada", "..:::.....\n");
    return screen_modes(duel.ada).bells;
}

TEST(the_bell_rings_only_when_asked_for)
{
    ck_assert_int_eq(bells_at_the_start(), 0);
    scratch_write("config/linefall/config.json", "{\"bell\":true}");
    ck_assert_int_eq(bells_at_the_start(), 1);
}
