/* Plays the real client on a terminal, through a proxy that delays, against a bot, and reads its
 * screen. It prints one line of JSON for tests/bench/bench.py. It is run by the tests' runner, for
 * the sake of their terminal and proxy. LAG_MS is the round trip, and LAG_SECONDS how long to play.
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "common/game/falling.h"
#include "tests/support/greedy.h"
#include "tests/support/player.h"
#include "tests/support/proxy.h"
#include "tests/support/scratch.h"

enum {
    AT_ONCE_NS = 5 * 1000 * 1000,
    PIECE_MS = 333,
    KEYS_MAX = 32, /* for one piece */
    UNSEEN = 0,    /* a footprint that cannot be read */
};

static const char *const keys[ACTION_COUNT] = {
    [ACTION_LEFT] = SCREEN_LEFT, [ACTION_RIGHT] = SCREEN_RIGHT,
    [ACTION_DOWN] = SCREEN_DOWN, [ACTION_FLOOR] = "v",
    [ACTION_CW] = "x",           [ACTION_CCW] = "z",
    [ACTION_FLIP] = "a",         [ACTION_DROP] = " ",
    [ACTION_HOLD] = "c",
};

/* The board as the player means it to be, after the keys so far. */
struct plan {
    struct view view;
    struct grid grid;
    struct falling falling;
};

struct run {
    struct screen *screen;
    struct client *watcher; /* without a delay */
    int32_t id;
    struct rng rng;
    int keys, at_once, contradicted, pieces;
    struct plan plan;
    bool drawn; /* the last key was drawn at once, and has not been contradicted */
};

/* A piece's cells without their height: ten bits for each row, from its lowest. */
static uint64_t footprint_of(struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    uint64_t footprint = 0;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        const int row = piece.y + cells[i].y - piece_bottom_row(piece);
        footprint |= UINT64_C(1) << (row * FIELD_WIDTH + piece.x + cells[i].x);
    }
    return footprint;
}

static const char *row_in(const char *board, int y)
{
    return board + (ptrdiff_t)(FIELD_VISIBLE - 1 - y) * (FIELD_WIDTH + 1);
}

/* The footprint of the cells that show as `mark`, if there are four. */
static uint64_t footprint_in(const char *board, char mark)
{
    uint64_t footprint = 0;
    int bottom = -1;
    for (int y = 0; y < FIELD_VISIBLE; y++) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            if (row_in(board, y)[x] == mark) {
                bottom = bottom < 0 ? y : bottom;
                footprint |= UINT64_C(1) << (min_int(y - bottom, SHAPE_CELLS) * FIELD_WIDTH + x);
            }
        }
    }
    return rows_count(footprint) == SHAPE_CELLS ? footprint : UNSEEN;
}

/* The columns of a row that hold locked pieces. Garbage is left out. */
static int pieces_in(const char *row)
{
    int columns = 0;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        columns |= (kind_from_letter(row[x]) >= 0) << x;
    }
    return columns;
}

/* The same for two stacks that differ only in the garbage that has risen. */
static uint64_t add_row(uint64_t digest, const char *row)
{
    return pieces_in(row) ? digest_add(digest, (uint64_t)pieces_in(row)) : digest;
}

/* A piece at the top is cut off, so its ghost stands in. */
static bool shows_plan(const struct run *run)
{
    const char *board = player_board(run->screen, "ada");
    const struct piece piece = run->plan.falling.piece;
    uint64_t shown = 0;
    uint64_t meant = 0;
    for (int y = 0; *board && y < FIELD_VISIBLE; y++) {
        shown = add_row(shown, row_in(board, y));
        meant = add_row(meant, run->plan.view.cells[y]);
    }
    if (!*board || shown != meant) {
        return false;
    }
    const uint64_t own = footprint_in(board, (char)tolower(kind_letter(piece.shape.kind)));
    return (own == UNSEEN ? footprint_in(board, ':') : own) == footprint_of(piece);
}

/* The lowest row in which the screen has the piece in play. */
static int shown_bottom(const struct run *run)
{
    const char *board = player_board(run->screen, "ada");
    int y = 0;
    while (*board && y < FIELD_VISIBLE &&
           !memchr(row_in(board, y), tolower(kind_letter(run->plan.falling.piece.shape.kind)),
                   FIELD_WIDTH)) {
        y++;
    }
    return y;
}

static struct physics physics_of(const struct plan *plan)
{
    return (struct physics){.rules = ruleset_for(RULES_LEAGUE, RULES_VERSION), .grid = &plan->grid};
}

static void take_view(struct plan *plan, const struct view *view)
{
    plan->view = *view;
    plan->grid = (struct grid){0};
    for (int y = 0; y < FIELD_HEIGHT; y++) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            plan->grid.columns[x] |= (uint64_t)(view->cells[y][x] != CELL_EMPTY) << y;
        }
    }
}

static struct shape take_next(struct view *view)
{
    const struct shape first = view->next[0];
    memmove(view->next, view->next + 1, sizeof view->next - sizeof first);
    return first;
}

/* Returns whether the rules allow the action. */
static bool follow(struct plan *plan, enum action action)
{
    const struct physics physics = physics_of(plan);
    struct view *view = &plan->view;
    if (action == ACTION_DROP) {
        falling_move(&plan->falling, &physics, ACTION_FLOOR);
        cells_lock(view->cells, plan->falling.piece, grid_lock(&plan->grid, plan->falling.piece));
        view->pieces++;
        view->hold_used = false;
        return falling_spawn(&plan->falling, &physics, take_next(view));
    }
    if (action == ACTION_HOLD) {
        const struct shape brought = view->has_hold ? view->hold : take_next(view);
        view->hold = (struct shape){.kind = plan->falling.piece.shape.kind};
        view->has_hold = view->hold_used = true;
        return falling_spawn(&plan->falling, &physics, brought);
    }
    return falling_move(&plan->falling, &physics, action);
}

static bool is_playing(const struct run *run)
{
    return client_view(run->watcher, run->id)->has_piece;
}

/* The screen settles on what the server says, so a contradiction shows as a change without a key.
 * The plan learns of garbage and of new previews once the server has caught up with it. */
static void watch_screen(struct run *run)
{
    screen_pump(1);
    client_pump(0);
    const struct view *told = client_view(run->watcher, run->id);
    if (told->pieces == run->plan.view.pieces && told->hold_used == run->plan.view.hold_used) {
        take_view(&run->plan, told);
    }
    if (run->drawn && is_playing(run) && !shows_plan(run)) {
        run->contradicted++;
        run->drawn = false;
    }
}

static void press(struct run *run, enum action action)
{
    const bool lowers = action == ACTION_DOWN || action == ACTION_FLOOR;
    const int bottom = shown_bottom(run);
    follow(&run->plan, action);
    const uint64_t start = uv_hrtime();
    screen_send(run->screen, keys[action]);
    run->drawn = false;
    while (!run->drawn && uv_hrtime() - start < AT_ONCE_NS) {
        screen_pump(1);
        const bool in_time = uv_hrtime() - start < AT_ONCE_NS;
        run->drawn = in_time && shows_plan(run) && (!lowers || shown_bottom(run) < bottom);
    }
    run->keys++;
    run->at_once += run->drawn;
}

/* Waits until the screen shows the piece that the server has in play. */
static void await_piece(struct run *run)
{
    run->drawn = false;
    do {
        watch_screen(run);
        take_view(&run->plan, client_view(run->watcher, run->id));
        run->plan.falling.piece = run->plan.view.piece;
    } while (!is_playing(run) || !shows_plan(run));
    run->plan.falling = falling_at(&run->plan.grid, run->plan.view.piece);
}

struct route {
    struct plan plan;
    enum action actions[KEYS_MAX];
    int count;
};

static bool try_key(struct route *route, enum action action)
{
    const bool allowed = follow(&route->plan, action);
    route->actions[route->count] = action;
    route->count += allowed;
    return allowed;
}

/* One piece in four is held first. One in eight is stepped down, and one in eight is soft-dropped
 * and then nudged on the stack, and back. */
static struct route choose_route(struct run *run)
{
    struct route route = {run->plan};
    const struct view *view = &run->plan.view;
    const struct shape other = view->has_hold ? view->hold : view->next[0];
    if (rng_below(&run->rng, 4) == 0 && other.kind != run->plan.falling.piece.shape.kind) {
        try_key(&route, ACTION_HOLD);
    }
    const int style = rng_below(&run->rng, 8);
    struct greedy greedy = {0};
    for (enum action action = style == 0 ? ACTION_DOWN : ACTION_COUNT; action != ACTION_DROP;) {
        try_key(&route, action);
        route.plan.view.piece = route.plan.falling.piece;
        action = greedy_next(&greedy, &route.plan.view);
    }
    if (style == 1 && try_key(&route, ACTION_FLOOR) && try_key(&route, ACTION_LEFT)) {
        try_key(&route, ACTION_RIGHT);
    }
    route.actions[route.count++] = ACTION_DROP;
    return route;
}

/* Its keys share the piece's time, each up to a quarter of its share early or late. */
static void play_piece(struct run *run)
{
    const int64_t start = test_now_ms();
    const struct route route = choose_route(run);
    const int share = PIECE_MS / route.count;
    for (int i = 1; i <= route.count && is_playing(run); i++) {
        const int offset = i * share - share / 4 + rng_below(&run->rng, share / 2);
        while (test_now_ms() < start + offset) {
            watch_screen(run);
        }
        press(run, route.actions[i - 1]);
    }
    run->pieces++;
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
                              "'rules':'league','first_to':99");
    client_say(run.watcher, "{'type':'add_bot','level':2}");
    scratch_write("config/linefall/config.json", "{\"effects\":false}"); /* they hide cells */
    run.screen = player_enter("join", proxy_address(proxy), "ada");
    client_join(run.watcher, "main", "spectator", "");
    run.id = client_room(run.watcher)->owner;
    screen_send(run.screen, SCREEN_ENTER);
    const int64_t end = test_now_ms() + 1000L * setting("LAG_SECONDS");
    while (test_now_ms() < end) {
        await_piece(&run);
        while (is_playing(&run) && test_now_ms() < end) {
            play_piece(&run);
        }
    }
    printf("{\"keys\":%d,\"at_once\":%d,\"contradicted\":%d,\"pieces\":%d}\n", run.keys,
           run.at_once, run.contradicted, run.pieces);
}
