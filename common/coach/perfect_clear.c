#include "common/coach/perfect_clear.h"

#include <stdlib.h>

#include "common/bot/flood.h"

enum {
    KNOWN_MAX = 1 + PREVIEWS_MAX,
    NO_KIND = KIND_COUNT,
    DEAD_ENDS = 1 << 14,
    EVEN_COLUMNS = 0x155,
};

struct search {
    struct flood_rules rules;
    struct shape known[KNOWN_MAX + 2]; /* then NO_KIND, for pieces that cannot be seen */
    bool may_hold;
    int32_t boards_left;
    uint64_t *dead_ends; /* hashes of states that lead to nothing */
};

/* Every cell of the lowest `height` rows is to be filled, and no other. */
struct state {
    struct stack stack;
    int height;
    int pieces; /* that this takes */
    int used;   /* of the known pieces */
    uint8_t hold;
};

/* Whether the pieces to come can make up so many more cells in even columns than in odd ones. Only
 * a J, an L, an upright T and an upright I change that, and clearing rows does not. */
static bool can_balance(const struct search *search, const struct state *state, int excess)
{
    static const int most[KIND_COUNT + 1] = {
        [KIND_I] = 4, [KIND_T] = 2, [KIND_J] = 2, [KIND_L] = 2};
    int reach = most[state->hold];
    for (int i = state->used; i <= min_int(state->used + state->pieces, KNOWN_MAX); i++) {
        reach += most[search->known[i].kind];
    }
    return abs(excess) <= reach;
}

/* No piece can lie across two columns that are never both empty in one row, however rows clear. So
 * the cells on each side of such a wall must make up whole pieces. */
static bool may_be_filled(const struct search *search, const struct state *state)
{
    struct plane empty;
    struct plane joined;
    EACH_PART (i) {
        empty.parts[i] = ~state->stack.filled.parts[i] & ~(stack_row_bit(state->height - 1) - 1);
    }
    const struct wide_plane wide = plane_widen(empty, 0);
    EACH_PART (i) {
        joined.parts[i] = empty.parts[i] & plane_at(&wide, 1)[i];
    }
    const uint32_t open = plane_columns_with(joined, UINT32_MAX);
    int cells = 0;
    int excess = 0;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        const int count = rows_count(plane_column(&empty, x));
        cells += count;
        excess += EVEN_COLUMNS >> x & 1 ? count : -count;
        if (!(open >> x & 1) && cells % SHAPE_CELLS != 0) {
            return false;
        }
    }
    return can_balance(search, state, excess);
}

static bool solve(struct search *search, const struct state *state, bool may_hold,
                  struct placement *first);

/* `state` has taken the piece from its hold or queue. */
// NOLINTNEXTLINE(misc-no-recursion): it goes as deep as there are pieces in sight
static bool place(struct search *search, const struct state *state, struct shape shape,
                  struct placement *first)
{
    struct placement_set set;
    struct placement all[PLACEMENTS_MAX];
    if (shape.kind == NO_KIND || !flood_list(&search->rules, &state->stack, shape, &set)) {
        return false;
    }
    const int count = placement_set_list(&set, all);
    for (int i = 0; i < count; i++) {
        const struct plane cells = stack_cells(all[i].piece);
        if (stack_height_of(plane_or(cells) | STACK_FLOOR) > state->height) {
            continue;
        }
        struct state next = *state;
        struct placement later;
        next.height -= rows_count(stack_lock(&next.stack, cells));
        next.pieces--;
        if (next.pieces == 0 || solve(search, &next, search->may_hold, &later)) {
            *first = all[i];
            return true;
        }
    }
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): as above
static bool solve(struct search *search, const struct state *state, bool may_hold,
                  struct placement *first)
{
    if (--search->boards_left < 0 || !may_be_filled(search, state)) {
        return false;
    }
    const uint64_t key =
        stack_hash(&state->stack, DIGEST(0, state->height, state->used, state->hold));
    if (search->dead_ends[key % DEAD_ENDS] == key) {
        return false;
    }
    const struct shape next = search->known[state->used];
    struct state taken = *state;
    taken.used++;
    if (place(search, &taken, next, first)) {
        return true;
    }
    if (may_hold && next.kind != state->hold) {
        const struct shape spare = state->hold == NO_KIND ? search->known[taken.used++]
                                                          : (struct shape){.kind = state->hold};
        taken.hold = next.kind;
        if (place(search, &taken, spare, first)) {
            return true;
        }
    }
    search->dead_ends[key % DEAD_ENDS] = key;
    return false;
}

enum clear_finding perfect_clear_find(const struct bot_position *position, int32_t boards_max,
                                      struct placement *first)
{
    const struct grid *grid = &position->board.grid;
    const struct supply *supply = &position->supply;
    const struct physics physics = bot_position_physics(position);
    struct search search = {.known = {position->falling.piece.shape},
                            .may_hold = position->house.hold,
                            .boards_left = boards_max,
                            .dead_ends = must_alloc(DEAD_ENDS, sizeof *search.dead_ends)};
    flood_prepare(&search.rules, &physics, false);
    for (int i = 1; i < COUNT_OF(search.known); i++) {
        search.known[i] =
            i <= position->house.previews ? supply->next[i - 1] : (struct shape){.kind = NO_KIND};
    }
    int filled = 0;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        filled += rows_count(grid->columns[x]);
    }
    const int in_sight = 1 + position->house.previews + supply->has_hold;
    struct state start = {.stack = stack_of_grid(grid),
                          .height = max_int(grid_height(grid), grid->solid + 1),
                          .hold = supply->has_hold ? supply->hold.kind : NO_KIND};
    bool found = false;
    for (; !found && start.height <= BAND_ROWS; start.height++) {
        const int cells = start.height * FIELD_WIDTH - filled;
        start.pieces = cells / SHAPE_CELLS;
        found = cells % SHAPE_CELLS == 0 && start.pieces <= in_sight &&
                solve(&search, &start, search.may_hold && !supply->hold_used, first);
    }
    free(search.dead_ends);
    if (found) {
        return CLEAR_FOUND;
    }
    return search.boards_left < 0 ? CLEAR_UNKNOWN : CLEAR_IMPOSSIBLE;
}
