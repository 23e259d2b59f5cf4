#include "common/game/forecaster.h"

#include <string.h>

#include "common/game/move_search.h"

/* The top of a stack. */
struct skyline {
    uint8_t heights[FIELD_WIDTH];
    int height;
};

static void measure_undersides(struct spawn_table *table)
{
    memset(table->undersides, UINT8_MAX, sizeof table->undersides);
    for (int i = 0; i < table->moves.count; i++) {
        const struct pose *pose = &table->moves.poses[i];
        const struct offset *cells = shape_cells(pose->piece.shape);
        for (int cell = 0; cell < SHAPE_CELLS; cell++) {
            uint8_t *underside = &table->undersides[pose->piece.x + cells[cell].x][pose->landing];
            *underside = (uint8_t)min_int(*underside, pose->ghost + cells[cell].y);
        }
    }
}

const struct spawn_table *forecaster_table(struct forecaster *forecaster,
                                           const struct engine *engine, struct shape shape)
{
    struct spawn_table *table = &forecaster->tables[engine->rules->rules][shape.kind][shape.turn];
    if (table->rules != engine->rules) {
        const struct physics physics = {.rules = engine->rules, .grid = &(struct grid){{0}, 0}};
        struct falling falling;
        falling_spawn(&falling, &physics, shape);
        move_search(&physics, falling.piece, &table->moves);
        measure_undersides(table);
        table->rules = engine->rules;
    }
    return table;
}

static struct skyline skyline_of(const struct grid *grid)
{
    struct skyline skyline = {.height = grid_height(grid)};
    for (int x = 0; x < FIELD_WIDTH; x++) {
        skyline.heights[x] = (uint8_t)rows_height(grid->columns[x]);
    }
    return skyline;
}

static uint8_t higher(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

/* The inner loop has a fixed length, no branch and an array of its own, so that compilers make it a
 * few vector steps. */
static struct floors floors_of(const struct spawn_table *table, const struct skyline *skyline)
{
    uint8_t rows[FLOORS_MAX] = {0};
    for (int x = 0; x < FIELD_WIDTH; x++) {
        const uint8_t height = skyline->heights[x];
        const uint8_t *undersides = table->undersides[x];
        for (int i = 0; i < FLOORS_MAX; i++) {
            rows[i] = higher(rows[i], (uint8_t)(higher(height, undersides[i]) - undersides[i]));
        }
    }
    const bool is_open = skyline->height <= table->moves.depth;
    struct floors floors = {.count = is_open ? table->moves.landing_count : 0};
    memcpy(floors.rows, rows, sizeof rows);
    return floors;
}

/* `shape` is NULL for a piece that the player cannot see. Returns its table, or NULL if it is not
 * told. */
static const struct spawn_table *arrive(struct forecaster *forecaster, const struct engine *engine,
                                        const struct shape *shape, struct arrival *arrival)
{
    arrival->floors.count = arrival->after_count = 0;
    if (!shape) {
        return NULL;
    }
    const struct spawn_table *table = forecaster_table(forecaster, engine, *shape);
    const struct skyline skyline = skyline_of(&engine->board.grid);
    arrival->shape = *shape;
    arrival->depth = table->moves.depth - skyline.height;
    arrival->floors = floors_of(table, &skyline);
    return arrival->floors.count > 0 ? table : NULL;
}

void forecaster_find_moves(struct forecaster *forecaster, const struct engine *engine,
                           struct moves *moves, struct arrival *own)
{
    const struct piece piece = engine->falling.piece;
    const struct shape dealt = {piece.shape.kind, engine->tally.dealt_turn};
    const struct spawn_table *table = arrive(forecaster, engine, &dealt, own);
    if (!table || !forecast_moves(&table->moves, &own->floors, own->depth, moves) ||
        moves_find(moves, piece) == NO_POSE) {
        const struct physics physics = engine_physics(engine);
        own->floors.count = 0;
        move_search(&physics, piece, moves);
    }
}

static const struct shape *preview(const struct engine *engine, int index)
{
    return index < engine->house.previews ? &engine->supply.next[index] : NULL;
}

/* What a hold would bring once that many pieces have been dropped. */
static const struct shape *held_after(const struct engine *engine, int drops)
{
    const struct supply *supply = &engine->supply;
    if (!engine->house.hold || (drops == 0 && supply->hold_used)) {
        return NULL;
    }
    return supply->has_hold ? &supply->hold : preview(engine, drops);
}

/* Fills in the clears, and the stack that each landing leaves. */
static void try_landings(const struct engine *engine, const struct moves *moves,
                         struct forecast *forecast, struct skyline after[MOVES_POSES_MAX])
{
    const struct skyline closed = {.height = FIELD_HEIGHT}; /* over which no piece is told */
    uint64_t tried = 0;
    for (int i = 0; i < moves->count; i++) {
        const struct pose *pose = &moves->poses[i];
        if (!(tried >> pose->landing & 1)) {
            const struct piece landed = pose_landed(pose);
            struct grid grid = engine->board.grid;
            forecast->clears[pose->landing] =
                (uint8_t)(grid_lock(&grid, landed) >> piece_bottom_row(landed));
            const int progress =
                engine_goal_progress(engine) + rows_count(forecast->clears[pose->landing]);
            const bool may_finish = engine->goal_lines > 0 && progress >= engine->goal_lines;
            after[pose->landing] = may_finish ? closed : skyline_of(&grid);
            tried |= UINT64_C(1) << pose->landing;
        }
    }
    forecast->clear_count = moves->landing_count;
}

void forecaster_look_ahead(struct forecaster *forecaster, const struct engine *engine,
                           const struct moves *moves, struct forecast *forecast)
{
    const struct shape *shapes[ARRIVAL_COUNT] = {
        [ARRIVAL_NEXT] = preview(engine, 0), [ARRIVAL_NEXT_HOLD] = held_after(engine, 1)};
    struct skyline after[MOVES_POSES_MAX];
    try_landings(engine, moves, forecast, after);
    arrive(forecaster, engine, held_after(engine, 0), &forecast->arrivals[ARRIVAL_HOLD]);
    for (enum arrival_cause cause = ARRIVAL_NEXT; cause < ARRIVAL_COUNT; cause++) {
        struct arrival *arrival = &forecast->arrivals[cause];
        const struct spawn_table *table = arrive(forecaster, engine, shapes[cause], arrival);
        if (!table) {
            continue;
        }
        arrival->depth = max_int(arrival->depth - SHAPE_CELLS, 0); /* whichever landing it is */
        arrival->after_count = moves->landing_count;
        for (int landing = 0; landing < moves->landing_count; landing++) {
            arrival->after[landing] = floors_of(table, &after[landing]);
        }
    }
}
