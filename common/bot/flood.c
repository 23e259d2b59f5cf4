#include "common/bot/flood.h"

/* A slot is a turn and a column: turn * FIELD_WIDTH + x. Each array holds, for every slot, the set
 * of rows that the centre can be in. */
enum {
    SLOTS = SHAPE_TURNS * FIELD_WIDTH,
    REACH = 3, /* rows between a centre and its furthest cell, or where a turn takes it */
};

enum arrival {
    ARRIVAL_PLAIN,
    ARRIVAL_TURN,
    ARRIVAL_FAR_KICK,
    ARRIVAL_COUNT
};

struct flood {
    uint64_t fits[SLOTS];
    uint64_t reached[SLOTS];
    uint64_t fresh[SLOTS]; /* reached, but not yet moved on from */
    uint64_t arrived[ARRIVAL_COUNT][SLOTS];
    uint64_t busy; /* the slots that have fresh rows */
};

void flood_prepare(struct flood_rules *flood_rules, const struct physics *physics, bool heavy)
{
    flood_rules->rules = physics->rules;
    flood_rules->spins = physics->spins;
    flood_rules->heavy = heavy;
    for (int i = 0; i < KIND_COUNT * SHAPE_TURNS; i++) {
        const struct shape shape = {(uint8_t)(i / SHAPE_TURNS), (uint8_t)(i % SHAPE_TURNS)};
        for (int turn = 0; turn < TURN_ACTIONS; turn++) {
            flood_rules->rotations[shape.kind][shape.turn][turn] =
                rotation_of(physics->rules->turning, shape, (enum action)(ACTION_CW + turn));
        }
    }
}

/* Moves rows up, or down if `dy` is negative. No offset is more than 8 either way. */
static uint64_t lifted(uint64_t rows, int dy)
{
    return rows << (8 + dy) >> 8;
}

static void find_room(struct flood *flood, const struct grid *grid, uint8_t kind)
{
    enum {
        MARGIN = 2
    };
    uint64_t empty[MARGIN + FIELD_WIDTH + MARGIN] = {0};
    for (int x = 0; x < FIELD_WIDTH; x++) {
        empty[MARGIN + x] = ~grid->columns[x] & GRID_ALL_ROWS;
    }
    for (int turn = 0; turn < SHAPE_TURNS; turn++) {
        const struct offset *cells = shape_cell_table[kind][turn];
        for (int x = 0; x < FIELD_WIDTH; x++) {
            uint64_t fits = GRID_ALL_ROWS;
            for (int i = 0; i < SHAPE_CELLS; i++) {
                fits &= lifted(empty[MARGIN + x + cells[i].x], -cells[i].y);
            }
            flood->fits[turn * FIELD_WIDTH + x] = fits;
        }
    }
}

/* The rows, and all that can be fallen to from them. */
static uint64_t sunk(uint64_t rows, uint64_t fits)
{
    for (int distance = 1; distance < FIELD_HEIGHT; distance *= 2) {
        rows |= rows >> distance & fits;
        fits &= fits >> distance;
    }
    return rows;
}

static uint64_t resting(const struct flood *flood, int slot)
{
    return ~(flood->fits[slot] << 1);
}

/* Returns which of the rows the piece fits in. */
static uint64_t arrive(struct flood *flood, int slot, uint64_t rows, enum arrival arrival)
{
    rows &= flood->fits[slot];
    flood->arrived[arrival][slot] |= rows;
    const uint64_t unseen = rows & ~flood->reached[slot];
    if (unseen) {
        const uint64_t below = sunk(unseen, flood->fits[slot]);
        flood->fresh[slot] |= below & ~flood->reached[slot];
        flood->reached[slot] |= below;
        flood->busy |= UINT64_C(1) << slot;
    }
    return rows;
}

static void turn_from(struct flood *flood, int x, uint64_t rows, const struct rotation *rotation)
{
    for (int i = 0; i < rotation->kick_count && rows; i++) {
        const int to_x = x + rotation->shift.x + rotation->kicks[i].x;
        const int dy = rotation->shift.y + rotation->kicks[i].y;
        if (to_x >= 0 && to_x < FIELD_WIDTH) {
            const int slot = rotation->shape.turn * FIELD_WIDTH + to_x;
            const enum arrival arrival =
                rotation_kick_number(rotation, i) == FAR_KICK ? ARRIVAL_FAR_KICK : ARRIVAL_TURN;
            rows &= ~lifted(arrive(flood, slot, lifted(rows, dy), arrival), -dy);
        }
    }
}

static void spread(struct flood *flood, const struct flood_rules *rules, uint8_t kind, int slot)
{
    const int x = slot % FIELD_WIDTH;
    const uint64_t rows =
        flood->fresh[slot] & (rules->heavy ? resting(flood, slot) : GRID_ALL_ROWS);
    flood->fresh[slot] = 0;
    flood->busy &= ~(UINT64_C(1) << slot);
    if (x > 0) {
        arrive(flood, slot - 1, rows, ARRIVAL_PLAIN);
    }
    if (x < FIELD_WIDTH - 1) {
        arrive(flood, slot + 1, rows, ARRIVAL_PLAIN);
    }
    for (int turn = 0; turn < TURN_ACTIONS; turn++) {
        turn_from(flood, x, rows, &rules->rotations[kind][slot / FIELD_WIDTH][turn]);
    }
}

static void collect(const struct flood *flood, const struct physics *physics, int slot,
                    struct placement_set *set)
{
    static const int kicks[ARRIVAL_COUNT] = {[ARRIVAL_TURN] = 1, [ARRIVAL_FAR_KICK] = FAR_KICK};
    const uint64_t fallen_to = flood->reached[slot] >> 1;
    for (uint64_t rows = flood->reached[slot] & resting(flood, slot); rows; rows &= rows - 1) {
        const struct piece piece = {{set->kind, (uint8_t)(slot / FIELD_WIDTH)},
                                    (int16_t)(slot % FIELD_WIDTH),
                                    (int16_t)__builtin_ctzll(rows)};
        const bool falls_here = fallen_to >> piece.y & 1;
        const bool may_spin = set->kind == KIND_T || (physics->spins == SPINS_ALL && !falls_here);
        if (falls_here || !may_spin) {
            placement_set_add(set, (struct placement){piece, SPIN_NONE});
        }
        for (int how = 0; may_spin && how < ARRIVAL_COUNT; how++) {
            if (flood->arrived[how][slot] >> piece.y & 1) {
                const enum spin spin = falling_spin(physics, piece, kicks[how]);
                placement_set_add(set, (struct placement){piece, spin});
            }
        }
    }
}

/* The classic rules give some kinds fewer than four. */
static unsigned turns_of(const struct flood_rules *rules, struct shape shape)
{
    unsigned turns = 0;
    while (!(turns >> shape.turn & 1)) {
        turns |= 1U << shape.turn;
        shape = rules->rotations[shape.kind][shape.turn][0].shape;
    }
    return turns;
}

/* From open air, a piece can fall straight down in every slot. Further moves matter only near rows
 * that this misses, or for a T, which may spin into a place that it can also fall to. */
static void fall_everywhere(struct flood *flood, uint8_t kind, unsigned turns, int from)
{
    uint64_t missed = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
        const uint64_t fits =
            turns >> slot / FIELD_WIDTH & 1 ? flood->fits[slot] & rows_below(from + 1) : 0;
        flood->reached[slot] = fits & ~rows_below(rows_height(~fits & rows_below(from + 1)));
        missed |= fits ^ flood->reached[slot];
    }
    for (int step = 0; step < REACH; step++) {
        missed |= missed << 1 | missed >> 1;
    }
    for (int slot = 0; slot < SLOTS; slot++) {
        flood->fresh[slot] = flood->reached[slot] & (kind == KIND_T ? GRID_ALL_ROWS : missed);
        flood->busy |= (uint64_t)(flood->fresh[slot] != 0) << slot;
    }
}

bool flood_list(const struct flood_rules *rules, const struct grid *grid, struct shape shape,
                struct placement_set *set)
{
    const struct physics physics = {.rules = rules->rules, .grid = grid, .spins = rules->spins};
    struct falling spawned;
    *set = (struct placement_set){.kind = shape.kind};
    if (!falling_spawn(&spawned, &physics, shape)) {
        return false;
    }
    struct flood flood = {0};
    find_room(&flood, grid, shape.kind);
    if (!rules->heavy && grid_height(grid) + REACH <= spawned.piece.y) {
        fall_everywhere(&flood, shape.kind, turns_of(rules, shape), spawned.piece.y);
    } else {
        arrive(&flood, shape.turn * FIELD_WIDTH + spawned.piece.x, UINT64_C(1) << spawned.piece.y,
               ARRIVAL_PLAIN);
    }
    while (flood.busy) {
        spread(&flood, rules, shape.kind, __builtin_ctzll(flood.busy));
    }
    for (int slot = 0; slot < SLOTS; slot++) {
        collect(&flood, &physics, slot, set);
    }
    return true;
}
