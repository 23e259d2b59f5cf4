#include "common/bot/evaluation.h"

#include <stdlib.h>

#include "common/game/falling.h"
#include "common/game/scoring.h"

enum {
    COVER_MAX = 6,
    WELL_DEPTH_MAX = 8,
    COMBO_MAX = 4,
    CHAIN_MAX = 4,
    T_WAIT_MAX = 8,
    PIT_DEPTH = 3,
    THREAT_LOCKS = 3, /* for which the rival's stack says anything about what is coming */
    FINE = 4,         /* divides a count that grows fast, so that its weight can be tuned finely */
    LOW_ROW = FIELD_VISIBLE / 3,
    HIGH_ROW = FIELD_VISIBLE / 2,
    DANGER_ROW = FIELD_VISIBLE * 3 / 4,
};

/* A grid with its outline. */
struct terrain {
    struct grid grid;
    int heights[FIELD_WIDTH];
};

static void measure(struct terrain *terrain)
{
    for (int x = 0; x < FIELD_WIDTH; x++) {
        terrain->heights[x] = rows_height(terrain->grid.columns[x]);
    }
}

static int square_past(int value, int limit)
{
    const int excess = max_int(value - limit, 0);
    return excess * excess;
}

static int32_t value_height(const int32_t *weight, const struct terrain *terrain)
{
    const int *heights = terrain->heights;
    int height = 0;
    int total = 0;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        height = max_int(height, heights[x]);
        total += heights[x];
    }
    const int middle = max_int(max_int(heights[SPAWN_X - 1], heights[SPAWN_X]),
                               max_int(heights[SPAWN_X + 1], heights[SPAWN_X + 2]));
    return weight[FEATURE_HEIGHT] * height +
           weight[FEATURE_HEIGHT_HIGH] * max_int(height - HIGH_ROW, 0) +
           weight[FEATURE_HEIGHT_DANGER] * max_int(height - DANGER_ROW, 0) +
           weight[FEATURE_CROWDED_SPAWN] * square_past(middle, HIGH_ROW) +
           weight[FEATURE_BULK] * square_past(total, LOW_ROW * FIELD_WIDTH) /
               (FIELD_WIDTH * FIELD_WIDTH);
}

/* The height above which both of the next two columns on that side are open. */
static int side_opening(const struct terrain *terrain, int x, int side)
{
    const int far = x + 2 * side;
    if (far < 0 || far >= FIELD_WIDTH) {
        return FIELD_HEIGHT;
    }
    return max_int(terrain->heights[x + side], terrain->heights[far]);
}

static int32_t value_holes(const int32_t *weight, const struct terrain *terrain)
{
    int32_t value = 0;
    uint64_t hole_rows = 0;
    int first_top = 0; /* of the highest hole, and what covers it */
    int first_cover = 0;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        const uint64_t holes = ~terrain->grid.columns[x] & rows_below(terrain->heights[x]);
        if (holes) {
            const int opening = min_int(side_opening(terrain, x, -1), side_opening(terrain, x, 1));
            const int top = rows_height(holes);
            const int cover = terrain->heights[x] - top;
            value += weight[FEATURE_HOLES] * rows_count(holes) +
                     weight[FEATURE_HOLE_RUNS] * rows_count(holes & ~(holes >> 1)) +
                     weight[FEATURE_OVERHANGS] * rows_count(holes >> opening) +
                     weight[FEATURE_COVER] * min_int(cover, COVER_MAX);
            hole_rows |= holes;
            first_cover = top > first_top ? cover : first_cover;
            first_top = max_int(top, first_top);
        }
    }
    const int urgency = max_int(first_top + first_cover - LOW_ROW, 0);
    return value + weight[FEATURE_HOLE_ROWS] * rows_count(hole_rows) +
           weight[FEATURE_FIRST_COVER] * first_cover +
           weight[FEATURE_URGENT_COVER] * first_cover * urgency / FINE;
}

/* The walls count as filled, so an empty row has two. */
static int count_transitions(const struct grid *grid)
{
    /* Rows past the 32nd are left out, so that one count serves two pairs of columns. */
    const uint64_t *columns = grid->columns;
    int count = rows_count((uint32_t)~columns[0]) - 2 * 32;
    for (int x = 0; x < FIELD_WIDTH; x += 2) {
        const uint64_t next = x + 2 < FIELD_WIDTH ? columns[x + 2] : GRID_ALL_ROWS;
        count +=
            rows_count((uint32_t)(columns[x] ^ columns[x + 1]) | (columns[x + 1] ^ next) << 32);
    }
    return count;
}

/* The lowest column; of several, the last. */
static int find_well(const struct terrain *terrain)
{
    int well = 0;
    for (int x = 1; x < FIELD_WIDTH; x++) {
        well = terrain->heights[x] <= terrain->heights[well] ? x : well;
    }
    return well;
}

static int well_depth(const struct terrain *terrain, int well)
{
    uint64_t ready = GRID_ALL_ROWS;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        ready &= x == well ? ready : terrain->grid.columns[x];
    }
    return __builtin_ctzll(~(ready >> terrain->heights[well]));
}

static int32_t value_well(const int32_t *weight, const struct terrain *terrain, int well)
{
    const int depth = well_depth(terrain, well);
    const int place = FEATURE_WELL_AT_WALL + min_int(well, FIELD_WIDTH - 1 - well);
    return weight[FEATURE_WELL_DEPTH] * min_int(depth, WELL_DEPTH_MAX) +
           weight[FEATURE_QUAD_READY] * (depth >= QUAD) +
           (depth > 0 && place <= FEATURE_WELL_THIRD ? weight[place] : 0);
}

static int32_t value_surface(const int32_t *weight, const struct terrain *terrain)
{
    const int *heights = terrain->heights;
    const int well = find_well(terrain);
    int bumps = 0;
    int squares = 0;
    int pits = 0;
    int previous = heights[well == 0];
    bool sunken = well != 0; /* the previous column is far below the one before, or the wall */
    for (int x = 1; x < FIELD_WIDTH; x++) {
        const int height = x == well ? previous : heights[x];
        const int step = height - previous;
        bumps += abs(step);
        squares += step * step;
        pits += sunken && step >= PIT_DEPTH;
        sunken = step <= -PIT_DEPTH;
        previous = height;
    }
    return value_well(weight, terrain, well) + weight[FEATURE_BUMPS] * bumps +
           weight[FEATURE_BUMPS_SQUARED] * squares + weight[FEATURE_PITS] * (pits + sunken);
}

/* A T pointing down at column x, under a roof on one side and open to the sky on the other. */
static bool find_flat_slot(const struct terrain *terrain, int x, int open, struct piece *slot)
{
    const int y = terrain->heights[x + open];
    if (terrain->heights[x] >= y || (terrain->grid.columns[x - open] >> (y - 1) & 7) != 5) {
        return false;
    }
    *slot = (struct piece){{KIND_T, 2}, (int16_t)x, (int16_t)y};
    return true;
}

/* An upright T pointing into a notch in column x, which the last kick brings in from above. */
static bool find_upright_slot(const struct terrain *terrain, int x, int open, struct piece *slot)
{
    const struct grid *grid = &terrain->grid;
    const int y = terrain->heights[x] - 2;
    const int back = x - open;
    if (y < 1 || (grid->columns[back] >> (y - 1) & 31) != 16 || grid->columns[x] >> y & 1 ||
        terrain->heights[x + open] > y + 2) {
        return false;
    }
    *slot = (struct piece){{KIND_T, open > 0 ? 1 : 3}, (int16_t)back, (int16_t)y};
    return grid_blocked(grid, back - open, y + 1) && grid_blocked(grid, back - open, y - 1);
}

static bool find_slot(const struct terrain *terrain, struct piece *slot)
{
    for (int x = 1; x < FIELD_WIDTH - 1; x++) {
        for (int open = -1; open <= 1; open += 2) {
            const bool roofed = terrain->heights[x - open] >= terrain->heights[x] + 3;
            if (roofed && find_flat_slot(terrain, x, open, slot)) {
                return true;
            }
            if (terrain->heights[x - open] >= terrain->heights[x] + 2 &&
                find_upright_slot(terrain, x, open, slot)) {
                return true;
            }
        }
    }
    return false;
}

/* A slot looks like a hole until it is filled, so those that are ready are played out. */
static int32_t play_out_slots(const int32_t *weight, struct terrain *terrain, int spins, int t_wait)
{
    int32_t value = 0;
    struct piece slot;
    for (int played = 0; played < spins && find_slot(terrain, &slot); played++) {
        struct grid after = terrain->grid;
        const int lines = rows_count(grid_lock(&after, slot));
        value += weight[FEATURE_SLOT_0 + lines] +
                 (played == 0 ? weight[FEATURE_SLOT_WAIT] * min_int(t_wait, T_WAIT_MAX) : 0);
        if (lines < 2) {
            break;
        }
        terrain->grid = after;
        measure(terrain);
    }
    return value;
}

int32_t evaluation_of_grid(const struct weights *weights, const struct grid *grid, int spins,
                           int t_wait)
{
    const int32_t *weight = weights->of;
    struct terrain terrain = {.grid = *grid};
    measure(&terrain);
    const int32_t height = value_height(weight, &terrain);
    const int32_t slots = play_out_slots(weight, &terrain, spins, t_wait);
    return height + slots + value_holes(weight, &terrain) + value_surface(weight, &terrain) +
           weight[FEATURE_TRANSITIONS] * count_transitions(&terrain.grid);
}

int evaluation_of_threat(const struct grid *grid)
{
    struct terrain terrain = {.grid = *grid};
    struct piece slot;
    int threat = 0;
    measure(&terrain);
    if (find_slot(&terrain, &slot)) {
        threat = 2 * rows_count(grid_lock(&terrain.grid, slot));
        measure(&terrain);
    }
    return threat + (well_depth(&terrain, find_well(&terrain)) >= QUAD ? QUAD : 0);
}

/* How close to the top a rival is who has had a row to dig for each lock so far. */
static int peril(int height, int depth)
{
    return square_past(min_int(height - depth, FIELD_VISIBLE + QUAD), HIGH_ROW);
}

int32_t evaluation_of_exchange(const struct weights *weights, const struct exchange *exchange)
{
    const int32_t *weight = weights->of;
    const int high = max_int(exchange->height - HIGH_ROW, 0);
    const int threat = exchange->depth < THREAT_LOCKS ? exchange->threat : 0;
    const int pressure = peril(exchange->rival_height + exchange->sent, exchange->depth) -
                         peril(exchange->rival_height, exchange->depth);
    return weight[FEATURE_DELAY] * (exchange->cancelled + exchange->sent) * exchange->depth +
           weight[FEATURE_CANCELLED] * exchange->cancelled +
           weight[FEATURE_SMALL_SEND] * (exchange->sent > 0 && exchange->sent < QUAD) +
           (weight[FEATURE_PRESSURE] * pressure / 2 + weight[FEATURE_EXPOSURE] * high * high +
            weight[FEATURE_THREAT] * high * threat) /
               FINE;
}

int32_t evaluation_of_reserves(const struct weights *weights, struct streak streak, int charge,
                               int hold)
{
    return weights->of[FEATURE_BACK_TO_BACK] * (streak.hard > 0) +
           weights->of[FEATURE_CHAIN] * clamp_int(streak.hard - 1, 0, CHAIN_MAX) +
           weights->of[FEATURE_CHARGE] * charge +
           weights->of[FEATURE_COMBO] * min_int(streak.clears, COMBO_MAX) +
           weights->of[FEATURE_HOLDING_T] * (hold == KIND_T) +
           weights->of[FEATURE_HOLDING_I] * (hold == KIND_I);
}

int32_t evaluation_of_lock(const struct weights *weights, struct clear clear, int attack)
{
    const int32_t *weight = weights->of;
    int32_t value = weight[FEATURE_ATTACK] * attack;
    if (clear.kind == KIND_T && (clear.spin == SPIN_NONE || clear.lines == 0)) {
        value += weight[FEATURE_WASTED_T];
    }
    if (clear.lines == 0) {
        return value;
    }
    if (clear.spin == SPIN_MINI) {
        const enum feature other = clear.lines == 1 ? FEATURE_OTHER_SPIN_1 : FEATURE_OTHER_SPIN_2;
        return value + weight[clear.kind == KIND_T ? FEATURE_MINI : other];
    }
    const enum feature single = clear.spin == SPIN_FULL ? FEATURE_SPIN_1 : FEATURE_CLEAR_1;
    return value + weight[(int)single + clear.lines - 1];
}
