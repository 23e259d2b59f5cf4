/* The client fits itself to the terminal's colours, background and character widths. */
#include <stdlib.h>

#include "common/util/base.h"
#include "tests/support/player.h"
#include "tests/support/scratch.h"

#define WHITE "rgb:ffff/ffff/ffff"

enum {
    DARK_BORDER = 240,
    LIGHT_BORDER = 247,
    DARK_WALL = 245,
    FLOOR_ROW = 22,
    LEFT_WALL = 13,
    RIGHT_WALL = 34,
};

static const struct screen_options rich_terminals[] = {
    {.term = "xterm"},
    {.term = "screen", .env = (const char *const[]){"COLORTERM=truecolor", NULL}},
    {.lang = "C", .env = (const char *const[]){"LC_CTYPE=UTF-8", NULL}},
    {.background = "rgb:0000/2b2b/3636"},
    {.mute = true},
};

TEST_EACH(modest_or_silent_terminals_get_painted_squares_in_full_colour, COUNT_OF(rich_terminals))
{
    const struct duel duel = player_duel(rich_terminals[index]);
    screen_send(duel.ada, ", ");
    player_wait_for_board(duel.ada, "ada", "JJJ:::....\n");
    const struct screen_cell first = screen_cell_at(duel.ada, FLOOR_ROW - 1, LEFT_WALL + 1);
    const struct screen_cell second = screen_cell_at(duel.ada, FLOOR_ROW - 1, LEFT_WALL + 3);
    const struct screen_cell above = screen_cell_at(duel.ada, FLOOR_ROW - 2, LEFT_WALL + 1);
    ck_assert(first.character == ' ' && second.character == ' ' && first.background >= 16);
    ck_assert(second.background >= 16 && second.background != first.background);
    ck_assert_int_eq(above.background, second.background);
    ck_assert_int_eq(screen_cell_at(duel.ada, FLOOR_ROW, LEFT_WALL).foreground, DARK_WALL);
}

/* A chat line that has been typed and shown proves that earlier answers were read. */
static struct screen *enter_lobby(struct screen_options options)
{
    const struct process *server = server_start(NULL);
    struct screen *screen = player_start(options, WORDS("join", server->address, "--name", "ada"));
    screen_wait_for(screen, "T chat");
    screen_send(screen, "thello" SCREEN_ENTER);
    screen_wait_for(screen, "ada: hello");
    return screen;
}

static int border_color(struct screen *screen)
{
    int row = 0;
    int column = 0;
    ck_assert(screen_find(screen, "╰", &row, &column));
    return screen_cell_at(screen, row, column).foreground;
}

TEST(a_white_background_gets_the_light_theme_unless_another_was_chosen)
{
    const struct screen_options white = {.background = WHITE};
    ck_assert_int_eq(border_color(enter_lobby(white)), LIGHT_BORDER);
    scratch_write("config/linefall/config.json", "{\"theme\":\"dark\"}");
    ck_assert_int_eq(border_color(enter_lobby(white)), DARK_BORDER);
}

TEST(a_terminal_with_wide_symbols_gets_ascii_walls_and_room_for_each_letter)
{
    struct screen *screen = enter_lobby((struct screen_options){.wide_symbols = true});
    ck_assert(screen_contains(screen, "+---") && !screen_contains(screen, "─"));
    screen_send(screen, "tЯн漢." SCREEN_ENTER);
    screen_wait_for(screen, "ada: Я н 漢.");
}

TEST(f3_with_a_modifier_is_not_taken_for_a_measurement)
{
    struct screen *screen = enter_lobby((struct screen_options){0});
    screen_send(screen, "\x1B[1;2Rtagain" SCREEN_ENTER);
    screen_wait_for(screen, "ada: again");
    ck_assert_int_eq(border_color(screen), DARK_BORDER);
}

/* Unicode's tables, the C library and libvterm disagree on each of these in some way. */
static const char *const ambiguous_width_names[] = {"किरण राम", "தமிழ்", "a䷀b", "a\U0001FAE8b",
                                                    "a\U0001F9CBb"};

static bool has_letters_in_order(const char *row, const char *name)
{
    for (; *row && *name; row++) {
        name += *row == *name;
    }
    return !*name;
}

static bool floor_has_name(struct screen *screen, const void *name)
{
    return has_letters_in_order(screen_row(screen, FLOOR_ROW), name);
}

TEST_EACH(a_name_keeps_its_letters_and_shifts_nothing, COUNT_OF(ambiguous_width_names))
{
    struct process *server = server_start(NULL);
    player_rival(server, PLAYER_SCRIPTED);
    const char *name = ambiguous_width_names[index];
    struct screen *screen = player_start((struct screen_options){0},
                                         WORDS("join", server->address, "--name", name, "--ready"));
    player_wait_for_board(screen, "lin", "...:::....\n");
    screen_wait_until(screen, floor_has_name, name, name);
    ck_assert_int_eq(screen_cell_at(screen, FLOOR_ROW, LEFT_WALL).character, U'╰');
    ck_assert_int_eq(screen_cell_at(screen, FLOOR_ROW, RIGHT_WALL).character, U'╯');
}

/* The header is left out, as its round trip changes. */
static const char *below_header(struct screen *screen)
{
    return strchr(screen_text(screen), '\n');
}

TEST(changes_beside_disputed_letters_leave_no_debris)
{
    const struct process *server = server_start(NULL);
    struct screen *screen = player_enter("join", server->address, "किरण राम");
    screen_wait_for(screen, "No results yet");
    static const char *const guests[] = {"lin", "max", "kay"};
    for (int i = 0; i < COUNT_OF(guests); i++) {
        client_join(client_hello(client_connect(server->port), guests[i]), "main", "player", "");
        screen_wait_for(screen, guests[i]);
    }
    screen_wait_for(screen, "kay took a seat");
    screen_send(screen, "thello" SCREEN_ENTER);
    screen_wait_for(screen, "किरण राम: hello");
    screen_wait_for(screen, "Q leave");
    char *patched = must_copy(below_header(screen));
    screen_scribble(screen, "\x1B[2J");
    screen_send(screen, "\f");
    screen_wait_for(screen, patched);
    free(patched);
}

TEST_EACH(ctrl_l_repaints_what_another_program_spoiled, 2)
{
    struct screen *screen = enter_lobby((struct screen_options){.kitty = index});
    screen_scribble(screen, "\x1B[41m\x1B[2J\x1B[9;9HBroadcast message");
    screen_send(screen, index ? "\x1B[108;5u" : "\f");
    screen_wait_for(screen, "ada: hello");
    ck_assert(!screen_contains(screen, "Broadcast"));
    ck_assert_int_eq(screen_cell_at(screen, 1, 79).background, SCREEN_DEFAULT_COLOR);
}
