#include "common/bot/evaluation.h"

#include <stdlib.h>

enum {
    COVER_MAX = 6,
    WELL_DEPTH_MAX = 8,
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

static int32_t value_height(const int32_t *weight, int height)
{
    return weight[FEATURE_HEIGHT] * height +
           weight[FEATURE_HEIGHT_HIGH] * max_int(height - HIGH_ROW, 0) +
           weight[FEATURE_HEIGHT_DANGER] * max_int(height - DANGER_ROW, 0);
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
    for (int x = 0; x < FIELD_WIDTH; x++) {
        const uint64_t holes = ~terrain->grid.columns[x] & rows_below(terrain->heights[x]);
        if (holes) {
            const int opening = min_int(side_opening(terrain, x, -1), side_opening(terrain, x, 1));
            const int cover = terrain->heights[x] - rows_height(holes);
            value += weight[FEATURE_HOLES] * rows_count(holes) +
                     weight[FEATURE_OVERHANGS] * rows_count(holes >> opening) +
                     weight[FEATURE_COVER] * min_int(cover, COVER_MAX);
            hole_rows |= holes;
        }
    }
    return value + weight[FEATURE_HOLE_ROWS] * rows_count(hole_rows);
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

static int32_t value_well(const int32_t *weight, const struct terrain *terrain, int well)
{
    uint64_t ready = GRID_ALL_ROWS;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        ready &= x == well ? ready : terrain->grid.columns[x];
    }
    const int depth = __builtin_ctzll(~(ready >> terrain->heights[well]));
    const int from_wall = min_int(well, FIELD_WIDTH - 1 - well);
    return weight[FEATURE_WELL_DEPTH] * min_int(depth, WELL_DEPTH_MAX) +
           (depth > 0 && from_wall < 2 ? weight[FEATURE_WELL_AT_WALL + from_wall] : 0);
}

static int32_t value_surface(const int32_t *weight, const struct terrain *terrain)
{
    const int *heights = terrain->heights;
    int well = 0;
    for (int x = 1; x < FIELD_WIDTH; x++) {
        well = heights[x] <= heights[well] ? x : well;
    }
    int32_t value = value_well(weight, terrain, well);
    int previous = heights[well == 0];
    for (int x = 1; x < FIELD_WIDTH; x++) {
        const int height = x == well ? previous : heights[x];
        const int step = abs(height - previous);
        value += step * (weight[FEATURE_BUMPS] + step * weight[FEATURE_BUMPS_SQUARED]);
        previous = height;
    }
    return value;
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
static int32_t play_out_slots(const int32_t *weight, struct terrain *terrain, int spins)
{
    int32_t value = 0;
    struct piece slot;
    for (; spins > 0 && find_slot(terrain, &slot); spins--) {
        struct grid after = terrain->grid;
        const int lines = rows_count(grid_lock(&after, slot));
        value += weight[FEATURE_SLOT_0 + lines];
        if (lines < 2) {
            break;
        }
        terrain->grid = after;
        measure(terrain);
    }
    return value;
}

int32_t evaluation_of_grid(const struct weights *weights, const struct grid *grid, int spins)
{
    const int32_t *weight = weights->of;
    struct terrain terrain = {.grid = *grid};
    measure(&terrain);
    const int32_t slots = play_out_slots(weight, &terrain, spins);
    return slots + value_height(weight, grid_height(grid)) + value_holes(weight, &terrain) +
           value_surface(weight, &terrain) +
           weight[FEATURE_TRANSITIONS] * count_transitions(&terrain.grid);
}

int32_t evaluation_of_reserves(const struct weights *weights, struct streak streak, int hold)
{
    return weights->of[FEATURE_BACK_TO_BACK] * (streak.hard > 0) +
           weights->of[FEATURE_HOLDING_T] * (hold == KIND_T) +
           weights->of[FEATURE_HOLDING_I] * (hold == KIND_I);
}

int32_t evaluation_of_lock(const struct weights *weights, int kind, struct clear clear, int attack)
{
    const int32_t *weight = weights->of;
    int32_t value = weight[FEATURE_ATTACK] * attack;
    if (kind == KIND_T && (clear.spin == SPIN_NONE || clear.lines == 0)) {
        value += weight[FEATURE_WASTED_T];
    }
    if (clear.lines == 0) {
        return value;
    }
    if (clear.spin == SPIN_MINI) {
        return value + weight[FEATURE_MINI];
    }
    const enum feature single = clear.spin == SPIN_FULL ? FEATURE_SPIN_1 : FEATURE_CLEAR_1;
    return value + weight[(int)single + clear.lines - 1];
}
