/* Plays the real client on a terminal, through a proxy that delays, against a bot, and reads its
 * screen. It prints one line of JSON for tests/bench/bench.py. It is run by the tests' runner, for
 * the sake of their terminal and proxy. LAG_MS is the round trip, and LAG_SECONDS how long to play.
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "client/input/handling.h"
#include "common/game/falling.h"
#include "tests/support/greedy.h"
#include "tests/support/player.h"
#include "tests/support/proxy.h"

enum {
    AT_ONCE_NS = 5 * 1000 * 1000,
    KEY_GAP_MS_MIN = 30, /* a key's repeat */
    KEY_GAP_MS_MAX = 130,
    UNSEEN = 0, /* a footprint that cannot be read */
};

static const char *const keys[ACTION_COUNT] = {
    [ACTION_LEFT] = SCREEN_LEFT, [ACTION_RIGHT] = SCREEN_RIGHT,
    [ACTION_DOWN] = SCREEN_DOWN, [ACTION_FLOOR] = "v",
    [ACTION_CW] = "x",           [ACTION_CCW] = "z",
    [ACTION_FLIP] = "a",         [ACTION_DROP] = " ",
};

struct run {
    struct screen *screen;
    struct client *watcher; /* without a delay */
    int32_t id;
    struct rng rng;
    int moves, at_once, contradicted;

    /* The piece in play, as the player means it to go. */
    struct view view;
    struct grid grid;
    struct falling falling;
    bool drawn; /* its last move was drawn at once, and has not been contradicted */
};

/* A piece's cells without their height: ten bits for each row, from its lowest. */
static uint64_t footprint_of(struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    uint64_t footprint = 0;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        const int row = piece.y + cells[i].y - falling_bottom_row(piece);
        footprint |= UINT64_C(1) << (row * FIELD_WIDTH + piece.x + cells[i].x);
    }
    return footprint;
}

static char cell_in(const char *board, int x, int y)
{
    return board[(FIELD_VISIBLE - 1 - y) * (FIELD_WIDTH + 1) + x];
}

/* The footprint of the cells that show as `mark`, if there are four. */
static uint64_t footprint_in(const char *board, char mark)
{
    uint64_t footprint = 0;
    int bottom = -1;
    for (int y = 0; y < FIELD_VISIBLE; y++) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            if (cell_in(board, x, y) == mark) {
                bottom = bottom < 0 ? y : bottom;
                footprint |= UINT64_C(1) << (min_int(y - bottom, SHAPE_CELLS) * FIELD_WIDTH + x);
            }
        }
    }
    return rows_count(footprint) == SHAPE_CELLS ? footprint : UNSEEN;
}

/* Where the screen has the piece in play. UNSEEN if it shows the stack of an earlier or later one.
 * A piece at the top is cut off, so its ghost stands in. */
static uint64_t shown_footprint(const struct run *run)
{
    const char *board = player_board(run->screen, "ada");
    const char letter = kind_letter(run->falling.piece.shape.kind);
    bool same_stack = *board != '\0';
    for (int y = 0; same_stack && y < FIELD_VISIBLE; y++) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            same_stack &=
                (run->view.cells[y][x] != CELL_EMPTY) == (isupper(cell_in(board, x, y)) != 0);
        }
    }
    const uint64_t piece = same_stack ? footprint_in(board, (char)tolower(letter)) : UNSEEN;
    return piece == UNSEEN && same_stack ? footprint_in(board, ':') : piece;
}

/* The screen settles on what the server says, so a contradiction shows as a move without a key. */
static void watch_screen(struct run *run)
{
    screen_pump(1);
    client_pump(0);
    const uint64_t shown = shown_footprint(run);
    if (run->drawn && shown != UNSEEN && shown != footprint_of(run->falling.piece)) {
        run->contradicted++;
        run->drawn = false;
    }
}

static void watch_for(struct run *run, int milliseconds)
{
    for (const int64_t end = test_now_ms() + milliseconds; test_now_ms() < end;) {
        watch_screen(run);
    }
}

static void time_move(struct run *run, const char *key)
{
    const uint64_t start = uv_hrtime();
    screen_send(run->screen, key);
    run->drawn = false;
    while (!run->drawn && uv_hrtime() - start < AT_ONCE_NS) {
        screen_pump(1);
        const bool in_time = uv_hrtime() - start < AT_ONCE_NS;
        run->drawn = in_time && shown_footprint(run) == footprint_of(run->falling.piece);
    }
    run->moves++;
    run->at_once += run->drawn;
}

/* Returns whether the rules allow the action. If they do not, no key is pressed. */
static bool press(struct run *run, enum action action)
{
    const struct physics physics = {.rules = ruleset_for(RULES_MODERN, RULES_VERSION),
                                    .grid = &run->grid};
    const uint64_t before = footprint_of(run->falling.piece);
    if (!falling_move(&run->falling, &physics, action)) {
        return false;
    }
    if (footprint_of(run->falling.piece) == before) {
        screen_send(run->screen, keys[action]);
    } else {
        time_move(run, keys[action]);
    }
    watch_for(run, KEY_GAP_MS_MIN + rng_below(&run->rng, KEY_GAP_MS_MAX - KEY_GAP_MS_MIN));
    return true;
}

/* Waits until the screen shows the piece that the server has in play. */
static void await_piece(struct run *run)
{
    run->drawn = false;
    do {
        watch_screen(run);
        run->view = *client_view(run->watcher, run->id);
        run->falling.piece = run->view.piece;
    } while (!run->view.has_piece || shown_footprint(run) != footprint_of(run->view.piece));
    run->grid = (struct grid){0};
    for (int y = 0; y < FIELD_HEIGHT; y++) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            run->grid.columns[x] |= (uint64_t)(run->view.cells[y][x] != CELL_EMPTY) << y;
        }
    }
    run->falling = falling_at(&run->grid, run->view.piece);
}

/* One piece in four is steered with steps down in between, and one in four is soft-dropped and
 * then nudged on the stack. */
static void play_piece(struct run *run)
{
    const int style = rng_below(&run->rng, 4);
    struct greedy greedy = {0};
    struct view meant = run->view;
    for (enum action action = greedy_next(&greedy, &meant); action != ACTION_DROP;) {
        press(run, action);
        if (style == 0) {
            press(run, ACTION_DOWN);
        }
        meant.piece = run->falling.piece;
        action = greedy_next(&greedy, &meant);
    }
    if (style == 1 && press(run, ACTION_FLOOR)) {
        watch_for(run, KEY_GAP_MS_MAX); /* to see it land */
        if (press(run, ACTION_LEFT)) {
            press(run, ACTION_RIGHT);
        }
    }
    watch_for(run, HANDLING_DROP_REPEAT_MS); /* or it may pass for a repeat of the last drop */
    screen_send(run->screen, keys[ACTION_DROP]);
    for (const int64_t start = test_now_ms(); shown_footprint(run) != UNSEEN;) {
        ck_assert_msg(test_now_ms() - start < TEST_PATIENCE_MS, "the piece never locked");
        watch_screen(run);
    }
}

static int setting(const char *name)
{
    const char *value = getenv(name);
    ck_assert_msg(value, "%s is not set", name);
    return (int)strtol(value, NULL, 10);
}

TEST(play_over_a_delayed_link)
{
    const struct process *server = server_start(NULL);
    struct proxy *proxy = proxy_start(server->port);
    proxy_delay(proxy, setting("LAG_MS") / 2);
    proxy_jitter(proxy, setting("LAG_MS") / 4);
    struct run run = {.rng = rng_start(1, RNG_BOTS)};
    run.watcher = client_join(client_hello(client_connect(server->port), "eve"), "main", "player",
                              "'first_to':99");
    client_say(run.watcher, "{'type':'add_bot','level':2}");
    run.screen = player_enter("join", proxy_address(proxy), "ada");
    client_join(run.watcher, "main", "spectator", "");
    run.id = client_room(run.watcher)->owner;
    screen_send(run.screen, SCREEN_ENTER);
    for (const int64_t end = test_now_ms() + 1000L * setting("LAG_SECONDS"); test_now_ms() < end;) {
        await_piece(&run);
        play_piece(&run);
    }
    printf("{\"moves\":%d,\"at_once\":%d,\"contradicted\":%d}\n", run.moves, run.at_once,
           run.contradicted);
}
