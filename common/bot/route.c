#include "common/bot/route.h"

#include <string.h>

enum {
    STEPS_MAX = 2048, /* every position of a piece, and room to spare for spins */
    REACH = 4,        /* rows below a centre that a turn or its kick can touch */
};

/* Among equally short routes, those that turn first and descend last are preferred. */
static const enum action moves[] = {
    ACTION_CW,        ACTION_CCW,        ACTION_FLIP,  ACTION_LEFT, ACTION_RIGHT,
    ACTION_LEFT_WALL, ACTION_RIGHT_WALL, ACTION_FLOOR, ACTION_DOWN,
};

struct step {
    struct falling falling; /* when the next action is due */
    uint16_t parent;
    uint8_t action;
    uint8_t depth;
};

/* A breadth-first search, which yields its steps one at a time. */
struct search {
    struct physics physics;
    int gap;
    int open_sky; /* a centre this high is out of the stack's reach */
    int count, expanded;
    uint64_t seen[SPIN_FULL + 1][SHAPE_TURNS][FIELD_WIDTH];
    struct step steps[STEPS_MAX];
};

void route_wait(struct falling *falling, const struct physics *physics, int ticks)
{
    for (int i = 0; i < ticks && !falling->must_lock; i++) {
        falling_step(falling, physics);
    }
}

/* Any action but a drop, and then the gap. Returns false if it cannot be done. */
static bool perform(struct falling *falling, const struct bot_position *position, int gap,
                    enum action action)
{
    const struct physics physics = bot_position_physics(position);
    struct shape spare;
    const bool done = action == ACTION_HOLD ? bot_position_spare(position, &spare) &&
                                                  falling_spawn(falling, &physics, spare)
                                            : falling_move(falling, &physics, action);
    if (done) {
        route_wait(falling, &physics, gap);
    }
    return done;
}

/* What a drop would give. */
static struct placement landing(struct falling falling, const struct physics *physics)
{
    falling_move(&falling, physics, ACTION_FLOOR);
    return (struct placement){falling.piece, falling_spin(physics, falling.piece, falling.kick)};
}

static void visit(struct search *search, struct step step)
{
    const struct piece piece = step.falling.piece;
    const enum spin spin = step.falling.grounded
                               ? falling_spin(&search->physics, piece, step.falling.kick)
                               : SPIN_NONE;
    uint64_t *seen = &search->seen[spin][piece.shape.turn][piece.x];
    if (!(*seen >> piece.y & 1) && search->count < STEPS_MAX) {
        *seen |= UINT64_C(1) << piece.y;
        search->steps[search->count++] = step;
    }
}

static void search_start(struct search *search, const struct bot_position *position, int gap,
                         bool hold)
{
    search->physics = bot_position_physics(position);
    search->gap = gap;
    search->open_sky = grid_height(&position->board.grid) + REACH;
    search->count = 0;
    search->expanded = 0;
    memset(search->seen, 0, sizeof search->seen);
    struct step first = {.falling = position->falling, .action = ACTION_HOLD};
    if (!hold || perform(&first.falling, position, gap, ACTION_HOLD)) {
        visit(search, first);
    }
}

static void expand(struct search *search, const struct bot_position *position, int index)
{
    const struct step from = search->steps[index];
    if (from.falling.must_lock || from.depth == ROUTE_ACTIONS_MAX - 2) {
        return;
    }
    /* In the open, whatever could follow a `down` could as well have come before it. */
    const bool sinking = from.action == ACTION_DOWN && from.falling.piece.y >= search->open_sky;
    for (int i = sinking ? COUNT_OF(moves) - 1 : 0; i < COUNT_OF(moves); i++) {
        struct step step = {from.falling, (uint16_t)index, (uint8_t)moves[i],
                            (uint8_t)(from.depth + 1)};
        if (perform(&step.falling, position, search->gap, moves[i])) {
            visit(search, step);
        }
    }
}

/* Searches on until step `index` exists. Returns false if there are no more. */
static bool search_reach(struct search *search, const struct bot_position *position, int index)
{
    while (index >= search->count && search->expanded < search->count) {
        expand(search, position, search->expanded++);
    }
    return index < search->count;
}

static void trace_back(const struct search *search, int index, bool hold, struct route *route)
{
    *route = (struct route){.actions = {ACTION_DROP}, .length = 1};
    for (; index > 0; index = search->steps[index].parent) {
        route->actions[route->length++] = search->steps[index].action;
    }
    if (hold) {
        route->actions[route->length++] = ACTION_HOLD;
    }
}

bool route_find(const struct bot_position *position, int gap, struct placement placement,
                struct route *route)
{
    const bool hold = placement.piece.shape.kind != position->falling.piece.shape.kind;
    struct search search;
    search_start(&search, position, gap, hold);
    for (int i = 0; search_reach(&search, position, i); i++) {
        if (placement_equal(landing(search.steps[i].falling, &search.physics), placement)) {
            trace_back(&search, i, hold, route);
            return true;
        }
    }
    return false;
}

bool route_leads_to(const struct bot_position *position, int gap, struct placement placement,
                    const struct route *route)
{
    const struct physics physics = bot_position_physics(position);
    struct falling falling = position->falling;
    for (int i = route->length - 1; i > 0; i--) {
        if (falling.must_lock || !perform(&falling, position, gap, route->actions[i])) {
            return false;
        }
    }
    return route->length > 0 && placement_equal(landing(falling, &physics), placement);
}

void route_list(const struct bot_position *position, int gap, bool hold, struct placement_set *set)
{
    struct search search;
    search_start(&search, position, gap, hold);
    *set = (struct placement_set){0};
    for (int i = 0; search_reach(&search, position, i); i++) {
        const struct placement placement = landing(search.steps[i].falling, &search.physics);
        set->kind = placement.piece.shape.kind;
        placement_set_add(set, placement);
    }
}

struct placement route_nearest(const struct bot_position *position, int gap, struct placement wish)
{
    struct shape spare;
    struct placement_set set = {0};
    if (wish.piece.shape.kind != position->falling.piece.shape.kind &&
        !position->falling.must_lock && bot_position_spare(position, &spare)) {
        route_list(position, gap, true, &set);
    }
    if (placement_set_count(&set) == 0) {
        route_list(position, gap, false, &set); /* a drop is always possible */
    }
    struct placement all[PLACEMENTS_MAX];
    const int count = placement_set_list(&set, all);
    int nearest = 0;
    for (int i = 1; i < count; i++) {
        if (placement_distance(all[i], wish) < placement_distance(all[nearest], wish)) {
            nearest = i;
        }
    }
    return all[nearest];
}
