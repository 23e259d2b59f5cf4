#include "tests/support/player.h"

#include <stdio.h>
#include <unistd.h>

#include "client/ui/theme.h"
#include "common/util/text.h"
#include "tests/support/scratch.h"

struct screen *player_start(struct screen_options options, const char *const *arguments)
{
    const char *argv[16] = {test_program("linefall")};
    for (int i = 0; arguments[i]; i++) {
        argv[i + 1] = arguments[i];
    }
    options.argv = argv;
    if (access(test_path(PLAYER_USED_KEYS), F_OK) != 0) {
        scratch_write(PLAYER_USED_KEYS, "left\nright\nturn\ndown\ndrop\nhold\n");
    }
    return screen_start(options);
}

struct screen *player_enter(const char *command, const char *address, const char *name)
{
    struct screen *screen =
        player_start((struct screen_options){0}, WORDS(command, address, "--name", name));
    screen_wait_for(screen, "T chat");
    return screen;
}

void player_forget_key(void)
{
    unlink(test_path("data/linefall/organiser.key"));
}

struct client *player_rival(const struct process *server, const char *settings)
{
    struct client *lin = client_hello(client_connect(server->port), "lin");
    client_ready(client_join(lin, "main", "player", settings));
    return lin;
}

struct duel player_duel_at(struct screen_options options, struct process *server,
                           const char *address)
{
    struct duel duel = {.server = server, .lin = player_rival(server, PLAYER_SCRIPTED)};
    player_forget_key();
    duel.ada = player_start(options, WORDS("join", address, "--name", "ada", "--ready"));
    player_wait_for_board(duel.ada, "ada", "...:::....");
    if (options.kitty) {
        screen_wait_for_releases(duel.ada);
    }
    WAIT_UNTIL(client_room(duel.lin)->state == ROOM_PLAYING);
    duel.ada_id = client_room(duel.lin)->players[1].id;
    return duel;
}

struct duel player_duel(struct screen_options options)
{
    struct process *server = server_start(NULL);
    return player_duel_at(options, server, server->address);
}

const struct view *duel_view(const struct duel *duel)
{
    screen_pump(0);
    return client_view(duel->lin, duel->ada_id);
}

/* A chat line travels behind the keys, and comes back behind their frames. */
void duel_settle(const struct duel *duel)
{
    const int said = duel->lin->counts[REPLY_CHAT];
    screen_send(duel->ada, "t." SCREEN_ENTER);
    WAIT_UNTIL(duel_view(duel) && duel->lin->counts[REPLY_CHAT] > said);
    client_sync(duel->lin);
}

static char letter_of(int tile)
{
    static const char letters[] = "IOTJLSZG#GX*.iotjlsz:::::::.......,,,,,,,.++";
    _Static_assert(sizeof letters == TILE_COUNT + 1, "each tile has a letter");
    return letters[tile];
}

static bool shows(const struct tile_art *art, struct screen_cell cell, bool by_color)
{
    return art->left == cell.character &&
           (!by_color ||
            ((art->style.background == cell.background || art->shade == cell.background) &&
             (cell.character == ' ' || art->style.foreground == cell.foreground)));
}

/* By colour in the default theme, and by their marks in any that has them. */
static char read_tile(struct screen_cell cell)
{
    const struct theme themes[] = {theme_make(THEME_DARK, (struct abilities){256, true}),
                                   theme_make(THEME_MONO, (struct abilities){0, true}),
                                   theme_make(THEME_MONO, (struct abilities){0, false})};
    for (int i = 0; i < COUNT_OF(themes); i++) {
        for (int tile = 0; tile < TILE_COUNT; tile++) {
            if (shows(&themes[i].tiles[tile], cell, i == 0)) {
                return letter_of(tile);
            }
        }
    }
    return '?';
}

static bool is_corner(struct screen_cell cell)
{
    return cell.character == U'╰' || cell.character == '+';
}

/* A name stands in the middle of its well's floor. */
static bool find_floor(struct screen *screen, const char *name, int *row, int *column)
{
    char label[64];
    snprintf(label, sizeof label, "─ %s ─", name);
    if (!screen_find(screen, label, row, column)) {
        snprintf(label, sizeof label, "- %s -", name);
    }
    const bool found = screen_find(screen, label, row, column);
    while (found && *column > 0 && !is_corner(screen_cell_at(screen, *row, *column))) {
        --*column;
    }
    return found && *row >= FIELD_VISIBLE;
}

const char *player_board(struct screen *screen, const char *name)
{
    static char text[FIELD_VISIBLE * (FIELD_WIDTH + 1) + 1];
    char *at = text;
    int row = 0;
    int column = 0;
    const bool found = find_floor(screen, name, &row, &column);
    const int32_t far =
        found ? screen_cell_at(screen, row, column + 1 + 2 * FIELD_WIDTH).character : 0;
    const int scale = found && far != U'╯' && far != '+' && row > 2 * FIELD_VISIBLE ? 2 : 1;
    for (int y = found ? FIELD_VISIBLE : 0; y > 0; y--) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            *at++ = read_tile(screen_cell_at(screen, row - y * scale, column + 1 + 2 * x * scale));
        }
        *at++ = '\n';
    }
    *at = '\0';
    return text;
}

static bool board_contains(struct screen *screen, const void *argument)
{
    const char *const *name_and_rows = argument;
    return strstr(player_board(screen, name_and_rows[0]), name_and_rows[1]) != NULL;
}

void player_wait_for_board(struct screen *screen, const char *name, const char *rows)
{
    screen_wait_until(screen, board_contains, WORDS(name, rows), rows);
}

void player_finish_duel(struct screen *ada, struct screen *lin, struct screen *fan)
{
    screen_send(lin, " ");
    struct screen *const screens[] = {ada, lin, fan};
    for (int i = 0; i < COUNT_OF(screens); i++) {
        player_wait_for_board(screens[i], "lin", "...JJJ....\nG");
        player_wait_for_board(screens[i], "ada", "...L...I..\n");
    }

    screen_send(lin, PLAYER_TOP_OUT);
    screen_wait_for(ada, "You win!");
    screen_wait_for(lin, "You lose. ada wins");
    screen_wait_for(fan, "ada wins");
}

/* The text on the bar of the menu that has the keys, or "". Valid until the next call. */
static const char *cursor_label(struct screen *screen)
{
    static char label[1024];
    size_t length = 0;
    int row = 0;
    for (const char *at = screen_text(screen); *at && length == 0; row += *at++ == '\n') {
        for (int column = 0;
             *at == '\n' && column < min_int(screen_columns(screen), COUNT_OF(label) / 4 - 1);
             column++) {
            const struct screen_cell cell = screen_cell_at(screen, row, column);
            if (cell.background != SCREEN_DEFAULT_COLOR && (length || cell.character == U'►')) {
                length +=
                    text_encode(cell.character == U'►' ? '>' : cell.character, label + length);
            }
        }
    }
    label[length] = '\0';
    return label;
}

/* A row's value may change while the cursor stays, so only the start of the bar is compared. */
static bool cursor_has_left(struct screen *screen, const void *label)
{
    return *cursor_label(screen) && strncmp(cursor_label(screen), label, 20) != 0;
}

/* Keys that were sent before may have yet to bring up the menu, and the cursor on the last page
 * must not be taken for its own. The arrow says that there are more rows than fit. */
static bool may_have_row(struct screen *screen, const void *label)
{
    return screen_contains(screen, label) || screen_contains(screen, "↓");
}

void player_select(struct screen *screen, const char *label)
{
    char wanted[64];
    char row[512] = "";
    snprintf(wanted, sizeof wanted, "> %s", label);
    screen_wait_until(screen, may_have_row, label, label);
    for (int presses = 0; presses < 100; presses++) {
        screen_wait_until(screen, cursor_has_left, row, "a cursor on a new row");
        snprintf(row, sizeof row, "%s", cursor_label(screen));
        if (strstr(row, wanted)) {
            return;
        }
        screen_send(screen, SCREEN_DOWN);
    }
    ck_abort_msg("no row \"%s\" in\n%s", label, screen_text(screen));
}

void player_choose(struct screen *screen, const char *label)
{
    player_select(screen, label);
    screen_send(screen, SCREEN_ENTER);
}

void player_expect_exit(struct screen *screen, int status, const char *complaint)
{
    ck_assert_msg(screen_wait_exit(screen) == status, "not status %d:\n%s", status,
                  screen_text(screen));
    screen_assert_restored(screen);
    char text[1024] = "";
    for (const char *at = screen_text(screen); *at && strlen(text) + 1 < sizeof text; at++) {
        strncat(text, *at == '\n' ? "" : at,
                1); /* a long line wraps, and loses a space at the fold */
    }
    if (complaint) {
        assert_contains(text, complaint);
        ck_assert_msg(strncmp(text, "linefall: ", 10) == 0 && !strstr(text + 1, "linefall: "),
                      "not one line: %s", text);
    } else {
        ck_assert_str_eq(text, "");
    }
}
