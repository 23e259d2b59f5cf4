#include "common/coach/outline.h"

#include <stdlib.h>

enum {
    BOARDS_MAX = 1500,
    DEAD_ENDS = 1024,
    OPTIONS_MAX = 32, /* for one step */
};

struct search {
    struct flood_rules rules;
    int boards_left;
    uint64_t dead_ends[DEAD_ENDS]; /* hashes of outlines that lead to nothing */
};

struct option {
    struct placement placement;
    int lateness;
};

int outline_pieces(const struct outline *outline)
{
    int pieces = 0;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        pieces += (plane_count(outline->wanted[kind]) + SHAPE_CELLS - 1) / SHAPE_CELLS;
    }
    return pieces;
}

char outline_cell(const struct outline *outline, int x, int y)
{
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        if (plane_column(&outline->wanted[kind], x) & stack_row_bit(y)) {
            return kind_letter(kind);
        }
    }
    return CELL_EMPTY;
}

static bool wants(const struct outline *outline, struct piece piece)
{
    struct plane cells = stack_cells(piece);
    EACH_PART (i) {
        cells.parts[i] &= ~outline->wanted[piece.shape.kind].parts[i];
    }
    return piece.y < BAND_ROWS && !plane_any(cells);
}

bool outline_place(struct outline *outline, struct piece piece)
{
    if (!wants(outline, piece)) {
        return false;
    }
    const struct plane cells = stack_cells(piece);
    const uint32_t full = stack_lock(&outline->stack, cells);
    EACH_PART (i) {
        outline->wanted[piece.shape.kind].parts[i] &= ~cells.parts[i];
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        plane_remove_rows(&outline->wanted[kind], full);
    }
    return true;
}

static int lateness_of(const struct outline *outline, struct placement placement)
{
    const int is_t = placement.piece.shape.kind == KIND_T;
    const int is_tuck = stack_covers(&outline->stack, stack_cells(placement.piece));
    return ((is_t * 2 + is_tuck) * FIELD_HEIGHT + piece_bottom_row(placement.piece)) * 4 -
           (int)placement.spin;
}

static int compare_options(const void *a, const void *b)
{
    const struct option *first = a;
    const struct option *second = b;
    const int by_lateness = first->lateness - second->lateness;
    return by_lateness ? by_lateness : first->placement.piece.x - second->placement.piece.x;
}

static int list_options(const struct search *search, const struct outline *outline, unsigned kinds,
                        struct option options[OPTIONS_MAX])
{
    int count = 0;
    for (uint8_t kind = 0; kind < (uint8_t)KIND_COUNT; kind++) {
        struct placement_set set;
        struct placement all[PLACEMENTS_MAX];
        if (!(kinds >> kind & 1) || !plane_any(outline->wanted[kind]) ||
            !flood_list(&search->rules, &outline->stack, (struct shape){.kind = kind}, &set)) {
            continue;
        }
        for (int i = placement_set_list(&set, all) - 1; i >= 0 && count < OPTIONS_MAX; i--) {
            if (wants(outline, all[i].piece)) {
                options[count++] = (struct option){all[i], lateness_of(outline, all[i])};
            }
        }
    }
    qsort(options, (size_t)count, sizeof *options, compare_options);
    return count;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes as deep as the outline has pieces
static bool solve(struct search *search, const struct outline *outline, int pieces, unsigned kinds,
                  struct placement *steps)
{
    const uint64_t key = stack_hash(&outline->stack, (uint64_t)pieces);
    if (pieces == 0 || search->dead_ends[key % DEAD_ENDS] == key || --search->boards_left < 0) {
        return pieces == 0;
    }
    struct option options[OPTIONS_MAX];
    const int count = list_options(search, outline, kinds, options);
    for (int i = 0; i < count; i++) {
        struct outline next = *outline;
        *steps = options[i].placement;
        outline_place(&next, steps->piece);
        if (solve(search, &next, pieces - 1, ANY_KIND, steps + 1)) {
            return true;
        }
    }
    search->dead_ends[key % DEAD_ENDS] = key;
    return false;
}

bool outline_solve(const struct outline *outline, const struct physics *physics,
                   unsigned first_kinds, struct placement steps[OUTLINE_PIECES_MAX])
{
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if (plane_count(outline->wanted[kind]) % SHAPE_CELLS != 0) {
            return false;
        }
    }
    struct search search = {.boards_left = BOARDS_MAX};
    flood_prepare(&search.rules, physics, false);
    return solve(&search, outline, outline_pieces(outline), first_kinds, steps);
}
