#include "common/bot/evaluation.h"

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

/* A stack with its outline. */
struct terrain {
    struct wide_plane filled;
    struct wide_plane under; /* each column's highest cell, and all that is below it */
    struct plane heights;
};

INLINE lanes highest(lanes rows)
{
    return rows & -rows;
}

/* Of one bit in each lane. A float's exponent says which bit that is. */
INLINE lanes heights_of(lanes bit)
{
    typedef float floats __attribute__((vector_size(16)));
    return STACK_ROWS + 127 - ((lanes) __builtin_convertvector((signed_lanes)bit, floats) >> 23);
}

INLINE void measure(struct terrain *terrain, const struct stack *stack)
{
    struct plane under;
    EACH_PART (i) {
        under.parts[i] = stack->filled.parts[i] | -stack->filled.parts[i];
        terrain->heights.parts[i] = heights_of(-under.parts[i]);
    }
    terrain->filled = plane_widen(stack->filled, UINT32_MAX);
    terrain->under = plane_widen(under, UINT32_MAX);
}

INLINE int height_at(const struct terrain *terrain, int x)
{
    return (int)plane_column(&terrain->heights, x);
}

static int square_past(int value, int limit)
{
    const int excess = max_int(value - limit, 0);
    return excess * excess;
}

INLINE int32_t value_height(const int32_t *weight, const struct terrain *terrain)
{
    struct plane inside;
    struct plane spawn;
    lanes heights = {0};
    EACH_PART (i) {
        inside.parts[i] = plane_at(&terrain->filled, 0)[i] & ~lanes_outside(i);
        spawn.parts[i] = inside.parts[i] & (lanes)(lanes_x(i) - (SPAWN_X - 1) < SHAPE_CELLS);
        heights += terrain->heights.parts[i] & ~lanes_outside(i);
    }
    const int height = stack_height_of(plane_or(inside));
    const int middle = stack_height_of(plane_or(spawn));
    const int total = (int)lanes_sum(heights);
    return weight[FEATURE_HEIGHT] * height +
           weight[FEATURE_HEIGHT_HIGH] * max_int(height - HIGH_ROW, 0) +
           weight[FEATURE_HEIGHT_DANGER] * max_int(height - DANGER_ROW, 0) +
           weight[FEATURE_CROWDED_SPAWN] * square_past(middle, HIGH_ROW) +
           weight[FEATURE_BULK] * square_past(total, LOW_ROW * FIELD_WIDTH) /
               (FIELD_WIDTH * FIELD_WIDTH);
}

INLINE int32_t value_holes(const int32_t *weight, const struct terrain *terrain)
{
    const struct wide_plane *under = &terrain->under;
    struct plane holes;
    struct plane runs;
    struct plane overhangs;
    lanes covers = {0};
    EACH_PART (i) {
        const lanes rows = plane_at(under, 0)[i] & ~plane_at(&terrain->filled, 0)[i];
        const lanes cover =
            (terrain->heights.parts[i] - heights_of(highest(rows))) & ~(lanes)(rows == 0);
        const lanes is_deep = (lanes)((signed_lanes)cover > COVER_MAX);
        holes.parts[i] = rows;
        runs.parts[i] = rows & ~(rows << 1);
        overhangs.parts[i] = rows & ~((plane_at(under, -1)[i] | plane_at(under, -2)[i]) &
                                      (plane_at(under, 1)[i] | plane_at(under, 2)[i]));
        covers += (cover & ~is_deep) | (is_deep & (uint32_t)COVER_MAX);
    }
    const uint32_t hole_rows = plane_or(holes);
    if (!hole_rows) {
        return 0;
    }
    const int first =
        height_at(terrain, __builtin_ctz(plane_columns_with(holes, hole_rows & -hole_rows)));
    const int first_cover = first - stack_height_of(hole_rows);
    return weight[FEATURE_HOLES] * plane_count(holes) +
           weight[FEATURE_HOLE_RUNS] * plane_count(runs) +
           weight[FEATURE_OVERHANGS] * plane_count(overhangs) +
           weight[FEATURE_COVER] * (int)lanes_sum(covers) +
           weight[FEATURE_HOLE_ROWS] * rows_count(hole_rows) +
           weight[FEATURE_FIRST_COVER] * first_cover +
           weight[FEATURE_URGENT_COVER] * first_cover * max_int(first - LOW_ROW, 0) / FINE;
}

/* The walls count as filled, and the two that an empty row has are left out. */
INLINE int count_transitions(const struct terrain *terrain)
{
    struct plane changes;
    EACH_PART (i) {
        changes.parts[i] = plane_at(&terrain->filled, -1)[i] ^ plane_at(&terrain->filled, 0)[i];
    }
    return plane_count(changes) - 2 * STACK_ROWS;
}

/* The lowest column; of several, the last. */
INLINE int find_well(const struct terrain *terrain)
{
    struct plane above;
    EACH_PART (i) {
        above.parts[i] = ~plane_at(&terrain->under, 0)[i];
    }
    const uint32_t open_rows = plane_or(above);
    return rows_height(plane_columns_with(above, open_rows & ~(open_rows >> 1)) | 1) - 1;
}

INLINE int well_depth(const struct terrain *terrain, int well)
{
    struct plane rest;
    EACH_PART (i) {
        rest.parts[i] = plane_at(&terrain->filled, 0)[i] | lanes_at(i, well);
    }
    const uint64_t ready = (uint64_t)plane_and(rest) << (64 - STACK_ROWS);
    return __builtin_clzll(~(ready << height_at(terrain, well)));
}

INLINE int32_t value_well(const int32_t *weight, const struct terrain *terrain, int well)
{
    const int depth = well_depth(terrain, well);
    const int place = min_int(FEATURE_WELL_AT_WALL + min_int(well, FIELD_WIDTH - 1 - well),
                              FEATURE_WELL_THIRD + 1);
    return weight[FEATURE_WELL_DEPTH] * min_int(depth, WELL_DEPTH_MAX) +
           weight[FEATURE_QUAD_READY] * (depth >= QUAD) +
           weight[place] * ((depth > 0) & (place <= FEATURE_WELL_THIRD));
}

/* The well counts as being level with the column to its left, or else with that to its right. */
INLINE int32_t value_surface(const int32_t *weight, const struct terrain *terrain)
{
    const int well = find_well(terrain);
    const uint32_t level = (uint32_t)height_at(terrain, well > 0 ? well - 1 : 1);
    struct plane heights;
    EACH_PART (i) {
        heights.parts[i] =
            (terrain->heights.parts[i] & ~lanes_at(i, well)) | (lanes_at(i, well) & level);
    }
    const struct wide_plane wide = plane_widen(heights, STACK_ROWS);
    signed_lanes bumps = {0};
    signed_lanes pits = {0};
    lanes squares = {0};
    EACH_PART (i) {
        typedef uint16_t shorts __attribute__((vector_size(16))); /* which multiply faster */
        const signed_lanes left = (signed_lanes)(plane_at(&wide, -1)[i] - heights.parts[i]);
        const signed_lanes right = (signed_lanes)(plane_at(&wide, 1)[i] - heights.parts[i]);
        const signed_lanes step = right & ((signed_lanes)lanes_x(i) < FIELD_WIDTH - 1);
        const signed_lanes size = (step ^ step >> 31) - (step >> 31);
        bumps += size;
        squares += (lanes)((shorts)size * (shorts)size);
        pits -= (left >= PIT_DEPTH) & (right >= PIT_DEPTH);
    }
    return value_well(weight, terrain, well) +
           weight[FEATURE_BUMPS] * (int)lanes_sum((lanes)bumps) +
           weight[FEATURE_BUMPS_SQUARED] * (int)lanes_sum(squares) +
           weight[FEATURE_PITS] * (int)lanes_sum((lanes)pits);
}

/* The columns where a T can point down, under a roof on one side and open to the sky on the other.
 * Each has the bit of the row under the T's centre. */
INLINE struct plane flat_slots(const struct terrain *terrain, int open)
{
    struct plane slots;
    EACH_PART (i) {
        const lanes roofed = plane_at(&terrain->filled, -open)[i];
        slots.parts[i] = -plane_at(&terrain->under, open)[i] & ~plane_at(&terrain->under, 0)[i] &
                         roofed & ~(roofed << 1) & roofed << 2;
    }
    return slots;
}

/* The columns with a notch that an upright T can point into, which the last kick brings in from
 * above. Each has the bit of the row over the notch. */
INLINE struct plane upright_slots(const struct terrain *terrain, int open)
{
    struct plane slots;
    EACH_PART (i) {
        const lanes back = plane_at(&terrain->filled, -open)[i];
        const lanes behind = plane_at(&terrain->filled, -2 * open)[i];
        const lanes in_the_way = (back | plane_at(&terrain->under, open)[i]) << 1 | back |
                                 (back | plane_at(&terrain->filled, 0)[i]) >> 1 | back >> 2;
        slots.parts[i] =
            -plane_at(&terrain->under, 0)[i] & back << 2 & behind & behind >> 2 & ~in_the_way;
    }
    return slots;
}

/* Whether any column has as deep a hole as an upright slot needs, which is rare. */
INLINE bool has_deep_hole(const struct terrain *terrain)
{
    struct plane holes;
    EACH_PART (i) {
        const lanes rows = plane_at(&terrain->filled, 0)[i];
        const lanes pairs = rows | rows >> 1;
        holes.parts[i] = rows << 1 & ~(pairs | pairs >> 2);
    }
    return plane_any(holes);
}

/* The leftmost. */
INLINE bool find_slot(const struct terrain *terrain, struct piece *slot)
{
    static const struct piece from_bit[] = {
        {{KIND_T, 2}, 0, 0}, {{KIND_T, 3}, 1, -2}, {{KIND_T, 2}, 0, 0}, {{KIND_T, 1}, -1, -2}};
    const struct plane none = {0};
    const bool is_deep = has_deep_hole(terrain);
    const struct plane slots[] = {
        flat_slots(terrain, -1), is_deep ? upright_slots(terrain, -1) : none,
        flat_slots(terrain, 1), is_deep ? upright_slots(terrain, 1) : none};
    struct plane any;
    EACH_PART (i) {
        any.parts[i] =
            slots[0].parts[i] | slots[1].parts[i] | slots[2].parts[i] | slots[3].parts[i];
    }
    if (!plane_any(any)) {
        return false;
    }
    const int x = __builtin_ctz(plane_columns_with(any, UINT32_MAX));
    int sort = 0;
    while (!plane_column(&slots[sort], x)) {
        sort++;
    }
    const int y = stack_height_of(plane_column(&slots[sort], x));
    *slot = (struct piece){from_bit[sort].shape, (int16_t)(x + from_bit[sort].x),
                           (int16_t)(y + from_bit[sort].y)};
    return true;
}

/* A slot looks like a hole until it is filled, so those that are ready are played out. */
int32_t evaluation_of_stack(const struct weights *weights, const struct stack *stack, int spins,
                            int t_wait)
{
    const int32_t *weight = weights->of;
    struct stack after = *stack;
    struct terrain terrain;
    struct piece slot;
    measure(&terrain, stack);
    int32_t value = value_height(weight, &terrain);
    for (int played = 0; played < spins && find_slot(&terrain, &slot); played++) {
        const int lines = rows_count(stack_lock(&after, stack_cells(slot)));
        value += weight[FEATURE_SLOT_0 + lines] +
                 (played == 0 ? weight[FEATURE_SLOT_WAIT] * min_int(t_wait, T_WAIT_MAX) : 0);
        if (lines < 2) {
            break;
        }
        measure(&terrain, &after);
    }
    return value + value_holes(weight, &terrain) + value_surface(weight, &terrain) +
           weight[FEATURE_TRANSITIONS] * count_transitions(&terrain);
}

int evaluation_of_threat(const struct stack *stack)
{
    struct stack after = *stack;
    struct terrain terrain;
    struct piece slot;
    int threat = 0;
    measure(&terrain, stack);
    if (find_slot(&terrain, &slot)) {
        threat = 2 * rows_count(stack_lock(&after, stack_cells(slot)));
        measure(&terrain, &after);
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
