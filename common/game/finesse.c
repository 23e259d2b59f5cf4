#include "common/game/finesse.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

enum {
    TURNING_ROWS = 3, /* below where it appears, that a piece may reach into as it turns */
};

/* By the turn and the centre's column. */
struct chart {
    struct finesse_route routes[SHAPE_TURNS][FIELD_WIDTH];
};

/* By the rules, and the shape that was dealt. */
static struct chart charts[RULES_COUNT][KIND_COUNT][SHAPE_TURNS];

/* A piece's cells, a bit each, as if it lay on the floor. */
static uint64_t footprint(struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    const int lift = piece.y - piece_bottom_row(piece);
    uint64_t bits = 0;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        bits |= UINT64_C(1) << ((cells[i].y + lift) * FIELD_WIDTH + piece.x + cells[i].x);
    }
    return bits;
}

/* Turns that fill the same cells are one placement, so each takes the best figure among them. */
static void merge_twins(struct chart *chart, const struct piece *poses, int count)
{
    for (const struct piece *a = poses; a < poses + count; a++) {
        for (const struct piece *b = poses; b < poses + count; b++) {
            struct finesse_route *own = &chart->routes[a->shape.turn][a->x];
            const struct finesse_route *twin = &chart->routes[b->shape.turn][b->x];
            if (footprint(*a) == footprint(*b) && twin->length < own->length) {
                *own = *twin;
            }
        }
    }
}

/* Breadth first. In open air a piece's height makes no difference. */
static void search(const struct ruleset *rules, struct shape dealt, struct chart *chart)
{
    const struct grid empty = {0};
    const struct physics physics = {.rules = rules, .grid = &empty};
    struct piece poses[SHAPE_TURNS * FIELD_WIDTH] = {{dealt, SPAWN_X, rules->spawn_y}};
    int count = 1;
    memset(chart, FINESSE_UNJUDGED, sizeof *chart);
    chart->routes[dealt.turn][SPAWN_X].length = 0;
    for (const struct piece *from = poses; from < poses + count; from++) {
        for (enum action action = 0; action < ACTION_COUNT; action++) {
            struct falling to = falling_at(&empty, *from);
            if (!finesse_counts(action) || !falling_move(&to, &physics, action)) {
                continue;
            }
            struct finesse_route *route = &chart->routes[to.piece.shape.turn][to.piece.x];
            if (route->length == FINESSE_UNJUDGED) {
                *route = chart->routes[from->shape.turn][from->x];
                assert(route->length < FINESSE_PRESSES_MAX);
                route->actions[route->length++] = (uint8_t)action;
                poses[count++] = to.piece;
            }
        }
    }
    merge_twins(chart, poses, count);
}

static void make_charts(void)
{
    for (enum rules rules = 0; rules < RULES_COUNT; rules++) {
        const int turns = rules_table[rules].deals_any_turn ? SHAPE_TURNS : 1;
        for (int kind = 0; kind < KIND_COUNT; kind++) {
            for (int turn = 0; turn < turns; turn++) {
                const struct shape dealt = {(uint8_t)kind, (uint8_t)turn};
                search(ruleset_for(rules, RULES_VERSION), dealt, &charts[rules][kind][turn]);
            }
        }
    }
}

static bool is_under_cover(const struct grid *grid, struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    uint64_t cover = 0;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        cover |= grid->columns[piece.x + cells[i].x] >> (piece.y + cells[i].y);
    }
    return cover != 0;
}

struct finesse_route finesse_fewest(const struct physics *physics, const struct falling *falling,
                                    int dealt_turn)
{
    static pthread_once_t charted = PTHREAD_ONCE_INIT;
    const struct piece piece = falling->piece;
    const bool dragged = physics->row_time > 0 && physics->row_time <= MICROTICKS_PER_TICK;
    if (dragged || grid_height(physics->grid) > physics->rules->spawn_y - TURNING_ROWS ||
        is_under_cover(physics->grid, piece) ||
        falling_spin(physics, piece, falling->kick) != SPIN_NONE) {
        return (struct finesse_route){.length = FINESSE_UNJUDGED};
    }
    pthread_once(&charted, make_charts);
    const struct chart *chart = &charts[physics->rules->rules][piece.shape.kind][dealt_turn];
    return chart->routes[piece.shape.turn][piece.x];
}
