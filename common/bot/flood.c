#include "common/bot/flood.h"

#include <assert.h>
#include <stdlib.h>

enum {
    REACH = 3,                         /* rows from a centre to a cell, or to where it can turn */
    HEADROOM = STACK_ROWS - BAND_ROWS, /* rows that a cell can be above its centre */
    KICK_ROWS = 2,                     /* that a turn can move a centre by */
};

/* These planes hold centres. A *place* is a centre at which the piece rests. */
struct flood {
    const struct flood_turn *turns;
    int form_count;
    bool heavy;
    int start_turn;
    struct plane start;                /* where the piece appears, unless the stack is low */
    struct plane reached[SHAPE_TURNS]; /* by turn; the rest go by form */
    struct plane fits[SHAPE_TURNS];
    struct plane missing[SHAPE_TURNS]; /* places that no turn has reached yet */
    struct plane tight[SHAPE_TURNS];   /* places in which a turn might count as a spin */
};

static void add_entry(struct flood_rules *rules, struct shape shape, struct rotation rotation)
{
    const struct piece from = placement_canonical((struct piece){shape, 0, 0});
    const struct piece to =
        placement_canonical((struct piece){rotation.shape, rotation.shift.x, rotation.shift.y});
    struct flood_turn *turn = &rules->turns[shape.kind][rotation.shape.turn];
    struct flood_entry *entry = &turn->entries[turn->entry_count++];
    entry->from = shape.turn;
    for (int i = 0; i < rotation.kick_count; i++) {
        const struct flood_kick kick = {(int8_t)(to.x - from.x + rotation.kicks[i].x),
                                        (int8_t)(to.y - from.y + rotation.kicks[i].y),
                                        rotation_kick_number(&rotation, i) == FAR_KICK};
        assert(abs(kick.dx) <= PLANE_MARGIN && abs(kick.dy) <= KICK_ROWS);
        entry->kicks[entry->kick_count++] = kick;
        if (shape_equal(from.shape, to.shape) && kick.dx == 0 && kick.dy == 0) {
            return; /* it covers the same cells, so it always fits */
        }
    }
}

void flood_prepare(struct flood_rules *flood_rules, const struct physics *physics, bool heavy)
{
    const struct turning *turning = physics->rules->turning;
    *flood_rules =
        (struct flood_rules){.rules = physics->rules, .spins = physics->spins, .heavy = heavy};
    for (int i = 0; i < KIND_COUNT * SHAPE_TURNS; i++) {
        const struct shape shape = {(uint8_t)(i / SHAPE_TURNS), (uint8_t)(i % SHAPE_TURNS)};
        struct flood_turn *turn = &flood_rules->turns[shape.kind][shape.turn];
        turn->form = placement_canonical((struct piece){shape, 0, 0}).shape.turn;
        const bool exists = rotation_has_shape(turning, shape);
        flood_rules->form_counts[shape.kind] =
            (uint8_t)max_int(flood_rules->form_counts[shape.kind], turn->form + 1);
        for (int action = 0; action < TURN_ACTIONS && exists; action++) {
            const struct rotation rotation =
                rotation_of(turning, shape, (enum action)(ACTION_CW + action));
            if (rotation.kick_count > 0) {
                add_entry(flood_rules, shape, rotation);
            }
        }
    }
}

INLINE struct plane fitting(const struct wide_plane *walls, const struct offset *cells)
{
    struct plane fits;
    EACH_PART (i) {
        signed_lanes blocked = {0}; /* the sign is the floor, which goes on down */
#pragma GCC unroll 4
        for (int at = 0; at < SHAPE_CELLS; at++) {
            blocked |= (signed_lanes)plane_at(walls, cells[at].x)[i] >> (HEADROOM - cells[at].y);
        }
        fits.parts[i] = ~(lanes)blocked;
    }
    return fits;
}

/* Those of the centres that cannot fall. */
INLINE struct plane resting(struct plane centres, struct plane fits)
{
    EACH_PART (i) {
        centres.parts[i] &= ~(fits.parts[i] >> 1);
    }
    return centres;
}

/* Those at which an action can be taken. */
INLINE struct plane movable(struct plane centres, struct plane fits, bool heavy)
{
    return heavy ? resting(centres, fits) : centres;
}

/* One step to either side, whether or not the piece fits there. */
INLINE struct plane stepped(struct plane from)
{
    const struct wide_plane wide = plane_widen(from, 0);
    EACH_PART (i) {
        from.parts[i] = plane_at(&wide, -1)[i] | plane_at(&wide, 1)[i];
    }
    return from;
}

/* Adds `fresh` to what has been reached, with all that falls and steps lead to from there. */
INLINE void spread(struct plane *reached, struct plane fresh, struct plane fits, bool heavy)
{
    for (;;) {
        EACH_PART (i) {
            fresh.parts[i] &= fits.parts[i] & ~reached->parts[i];
        }
        if (!plane_any(fresh)) {
            return;
        }
        EACH_PART (i) {
            const lanes fallen = fits.parts[i] & ~(fits.parts[i] + fresh.parts[i]);
            reached->parts[i] |= fresh.parts[i] | fallen;
        }
        fresh = stepped(movable(*reached, fits, heavy));
    }
}

/* What falls and steps reach from open air. */
INLINE struct plane reached_from_sky(struct plane fits)
{
    struct plane reached;
    EACH_PART (i) {
        reached.parts[i] = fits.parts[i] & ~(fits.parts[i] + 1);
    }
    spread(&reached, stepped(reached), fits, false);
    return reached;
}

INLINE struct plane shifted(struct plane plane, int bits)
{
    EACH_PART (i) {
        plane.parts[i] <<= bits;
    }
    return plane;
}

INLINE struct plane narrowed(const struct wide_plane *wide)
{
    const lanes *parts = plane_at(wide, 0);
    return (struct plane){{parts[0] | lanes_from_left(parts[3]),
                           parts[1] | lanes_from_left(parts[4]) | lanes_from_right(parts[-2]),
                           parts[2] | lanes_from_right(parts[-1])}};
}

/* Where turning actions lead into a turn, by the kinds of kick that are asked for. The planes are
 * first moved down, so that every kick is a shift the same way. */
INLINE struct plane turn_into(const struct flood *flood, int to, bool by_near, bool by_far)
{
    const struct flood_turn *turn = &flood->turns[to];
    const struct wide_plane room = plane_widen(shifted(flood->fits[turn->form], 2 * KICK_ROWS), 0);
    struct wide_plane arrived = {0};
    for (const struct flood_entry *entry = turn->entries; entry < turn->entries + turn->entry_count;
         entry++) {
        const struct plane fits = flood->fits[flood->turns[entry->from].form];
        struct plane untried =
            shifted(movable(flood->reached[entry->from], fits, flood->heavy), KICK_ROWS);
        for (const struct flood_kick *kick = entry->kicks; kick < entry->kicks + entry->kick_count;
             kick++) {
            struct plane kicked;
            EACH_PART (i) {
                kicked.parts[i] =
                    untried.parts[i] & plane_at(&room, kick->dx)[i] >> (KICK_ROWS - kick->dy);
                untried.parts[i] ^= kicked.parts[i];
                kicked.parts[i] >>= KICK_ROWS + kick->dy;
            }
#pragma GCC unroll 5
            for (int dx = -PLANE_MARGIN; dx <= PLANE_MARGIN;
                 dx++) { /* so `arrived` is in registers */
                if (dx == kick->dx && (kick->is_far ? by_far : by_near)) {
                    EACH_PART (i) {
                        arrived.parts[PLANE_MARGIN + dx + i] |= kicked.parts[i];
                    }
                }
            }
        }
    }
    return narrowed(&arrived);
}

INLINE bool lacks_any(struct plane centres, struct plane wanted)
{
    EACH_PART (i) {
        wanted.parts[i] &= ~centres.parts[i];
    }
    return plane_any(wanted);
}

/* Takes these centres of one form out of `missing`, and returns whether that leaves any place. */
INLINE bool cross_off(struct flood *flood, int form, struct plane found)
{
    struct plane left = {0};
    EACH_PART (i) {
        flood->missing[form].parts[i] &= ~found.parts[i];
    }
    for (int each = 0; each < flood->form_count; each++) {
        EACH_PART (i) {
            left.parts[i] |= flood->missing[each].parts[i];
        }
    }
    return plane_any(left);
}

/* Goes round the turns until none has gained anything since it was last tried. Unless it is
 * `thorough`, it also stops once no place is missing. */
INLINE void turn_everywhere(struct flood *flood, bool thorough)
{
    for (int to = 0, idle = 0; idle < SHAPE_TURNS; to = (to + 1) % SHAPE_TURNS, idle++) {
        const int form = flood->turns[to].form;
        struct plane reached = flood->reached[to];
        if (!lacks_any(reached, flood->fits[form])) {
            continue;
        }
        const struct plane turned = turn_into(flood, to, true, true);
        if (!lacks_any(reached, turned)) {
            continue;
        }
        if (!cross_off(flood, form, turned) && !thorough) {
            return;
        }
        spread(&reached, turned, flood->fits[form], flood->heavy);
        if (!cross_off(flood, form, reached) && !thorough) {
            return;
        }
        flood->reached[to] = reached;
        idle = 0;
    }
}

/* It may give too many, as falling_spin() has the last word. */
INLINE struct plane tight_places(enum spin_rule spins, uint8_t kind, const struct wide_plane *walls,
                                 struct plane fits)
{
    const struct plane places = resting(fits, fits);
    struct plane tight = {0};
    if (spins == SPINS_ALL) {
        const struct plane beside = stepped(fits);
        EACH_PART (i) {
            tight.parts[i] = places.parts[i] & ~(beside.parts[i] | fits.parts[i] << 1);
        }
    }
    if (kind == KIND_T && spins != SPINS_NONE) {
        EACH_PART (i) { /* three corners */
            const lanes both = plane_at(walls, -1)[i] & plane_at(walls, 1)[i];
            const lanes either = plane_at(walls, -1)[i] | plane_at(walls, 1)[i];
            const lanes cornered = ((both & either >> 2) | (either & both >> 2)) >> (HEADROOM - 1);
            tight.parts[i] |= places.parts[i] & cornered;
        }
    }
    return tight;
}

/* Adds the tight places among these centres, with the spin that each earns after that kick. */
static void add_tight(const struct flood *flood, const struct physics *physics, uint8_t form,
                      const struct plane *centres, int kick, struct placement_set *set)
{
    struct plane places;
    EACH_PART (i) {
        places.parts[i] = centres->parts[i] & flood->tight[form].parts[i];
    }
    for (uint32_t xs = plane_columns_with(places, UINT32_MAX); xs; xs &= xs - 1) {
        const int x = __builtin_ctz(xs);
        for (uint32_t rows = plane_column(&places, x); rows; rows &= rows - 1) {
            const struct piece piece = {
                {set->kind, form}, (int16_t)x, (int16_t)placement_row(rows)};
            placement_set_add(set, (struct placement){piece, falling_spin(physics, piece, kick)});
        }
    }
}

/* A tight place is listed once for each spin that it can have. It can do without one if the piece
 * also falls or steps there. */
static void add_spins(const struct flood *flood, const struct flood_rules *rules,
                      const struct stack *stack, struct placement_set *set)
{
    const struct grid grid = stack_to_grid(stack);
    const struct physics physics = {.rules = rules->rules, .grid = &grid, .spins = rules->spins};
    for (int turn = 0; turn < SHAPE_TURNS; turn++) {
        const uint8_t form = flood->turns[turn].form;
        if (!plane_any(flood->tight[form])) {
            continue;
        }
        struct plane plain =
            stepped(movable(flood->reached[turn], flood->fits[form], flood->heavy));
        EACH_PART (i) {
            plain.parts[i] |= flood->reached[turn].parts[i] << 1 |
                              (turn == flood->start_turn ? flood->start.parts[i] : (lanes){0});
        }
        const struct plane near = turn_into(flood, turn, true, false);
        const struct plane far = turn_into(flood, turn, false, true);
        add_tight(flood, &physics, form, &plain, 0, set);
        add_tight(flood, &physics, form, &near, 1, set);
        add_tight(flood, &physics, form, &far, FAR_KICK, set);
    }
}

/* Returns false if the shape has no room to appear. */
static bool start_at_spawn(struct flood *flood, const struct ruleset *rules,
                           const struct stack *stack, struct shape shape)
{
    const struct grid grid = stack_to_grid(stack);
    struct falling spawned;
    if (!falling_spawn(&spawned, &(struct physics){.rules = rules, .grid = &grid}, shape)) {
        return false;
    }
    const struct piece start = placement_canonical(spawned.piece);
    plane_add(&flood->start, start.x, placement_row_bit(start.y));
    spread(&flood->reached[shape.turn], flood->start, flood->fits[start.shape.turn], flood->heavy);
    cross_off(flood, start.shape.turn, flood->reached[shape.turn]);
    return true;
}

INLINE void put_plain_places(const struct flood *flood, struct placement_set *set)
{
    for (int form = 0; form < flood->form_count; form++) {
        struct plane places = resting(flood->fits[form], flood->fits[form]);
        EACH_PART (i) {
            places.parts[i] &= ~(flood->missing[form].parts[i] | flood->tight[form].parts[i]);
        }
        placement_set_put(set, form, places);
    }
}

/* Over a low stack, the piece can start in every column and turn. Falls and steps then often reach
 * every place, and no turn needs to be tried. */
bool flood_list(const struct flood_rules *rules, const struct stack *stack, struct shape shape,
                struct placement_set *set)
{
    const struct wide_plane walls = plane_widen(stack->filled, UINT32_MAX);
    const bool is_low = !rules->heavy && stack_height(stack) + REACH < rules->rules->spawn_y;
    struct plane missing = {0};
    struct plane tight = {0};
    struct flood flood; /* zeroing all of it would take as long as most searches do */
    flood.turns = rules->turns[shape.kind];
    flood.form_count = rules->form_counts[shape.kind];
    flood.heavy = rules->heavy;
    flood.start = (struct plane){0};
    flood.start_turn = shape.turn;
    set->kind = shape.kind;
    set->used = 0;
    for (int form = 0; form < flood.form_count; form++) {
        const struct plane fits = fitting(&walls, shape_cell_table[shape.kind][form]);
        flood.fits[form] = fits;
        flood.reached[form] = is_low ? reached_from_sky(fits) : (struct plane){0};
        flood.tight[form] = tight_places(rules->spins, shape.kind, &walls, fits);
        EACH_PART (i) {
            flood.missing[form].parts[i] =
                resting(fits, fits).parts[i] & ~flood.reached[form].parts[i];
            missing.parts[i] |= flood.missing[form].parts[i];
            tight.parts[i] |= flood.tight[form].parts[i];
        }
    }
    const bool may_spin = plane_any(tight);
    if (may_spin || !is_low || plane_any(missing)) {
        for (int turn = flood.form_count; turn < SHAPE_TURNS; turn++) {
            flood.reached[turn] = flood.reached[flood.turns[turn].form];
        }
        if (!is_low && !start_at_spawn(&flood, rules->rules, stack, shape)) {
            return false;
        }
        turn_everywhere(&flood, may_spin);
    }
    put_plain_places(&flood, set);
    if (may_spin) {
        add_spins(&flood, rules, stack, set);
    }
    return true;
}
