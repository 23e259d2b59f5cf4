#include "common/game/move_search.h"

#include <string.h>

struct search {
    const struct physics *physics;
    struct moves *moves;
    int8_t pose_at[SHAPE_TURNS][FIELD_WIDTH][FIELD_HEIGHT]; /* or NO_POSE */
};

static int8_t *place_of(struct search *search, struct piece piece)
{
    return &search->pose_at[piece.shape.turn][piece.x][piece.y];
}

static int16_t ghost_of(const struct grid *grid, struct piece piece)
{
    return (int16_t)(piece.y - grid_drop_distance(grid, piece));
}

static void add(struct search *search, struct piece piece)
{
    struct moves *moves = search->moves;
    int8_t *place = place_of(search, piece);
    if (*place == NO_POSE && moves->count < MOVES_POSES_MAX) {
        const int16_t ghost = ghost_of(search->physics->grid, piece);
        *place = (int8_t)moves->count;
        moves->poses[moves->count++] = (struct pose){.piece = piece, .ghost = ghost};
    }
}

static void explore(struct search *search, struct pose *pose)
{
    const struct falling start = falling_at(search->physics->grid, pose->piece);
    for (enum action action = 0; (int)action < MOVES_ACTIONS; action++) {
        struct falling falling = start;
        falling_move(&falling, search->physics, action);
        if (action != ACTION_DOWN && action != ACTION_FLOOR) {
            add(search, falling.piece);
        }
        pose->next[action] = (int16_t)*place_of(search, falling.piece);
    }
}

/* Above the stack only the walls are in the way, and they are the same at every height. One row is
 * left as a margin, for a turn that was tried below every pose and refused. */
static int depth_of(const struct moves *moves, const struct grid *grid)
{
    int bottom = FIELD_HEIGHT;
    for (int i = 0; i < moves->count; i++) {
        bottom = min_int(bottom, piece_bottom_row(moves->poses[i].piece));
    }
    return max_int(bottom - grid_height(grid) - 1, 0);
}

/* The same for two pieces that fill the same cells, and larger for one that is further right. */
static uint32_t cells_key(struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    const int bottom = piece_bottom_row(piece);
    int left = FIELD_WIDTH;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        left = min_int(left, piece.x + cells[i].x);
    }
    uint32_t key = (uint32_t)(left * FIELD_HEIGHT + bottom) << SHAPE_CELLS * SHAPE_CELLS;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        key |= 1U << ((piece.x + cells[i].x - left) * SHAPE_CELLS + piece.y + cells[i].y - bottom);
    }
    return key;
}

/* From left to right, so that a change in a few columns touches a short run of them. */
static void number_landings(struct moves *moves)
{
    uint32_t keys[MOVES_POSES_MAX];
    for (int i = 0; i < moves->count; i++) {
        keys[i] = cells_key(pose_landed(&moves->poses[i]));
    }
    moves->landing_count = 0;
    for (int left = moves->count; left > 0; moves->landing_count++) {
        uint32_t least = UINT32_MAX;
        for (int i = 0; i < moves->count; i++) {
            least = keys[i] < least ? keys[i] : least;
        }
        for (int i = 0; i < moves->count; i++) {
            if (keys[i] == least) {
                moves->poses[i].landing = (int16_t)moves->landing_count;
                keys[i] = UINT32_MAX;
                left--;
            }
        }
    }
}

void move_search(const struct physics *physics, struct piece piece, struct moves *moves)
{
    struct search search = {.physics = physics, .moves = moves};
    memset(search.pose_at, NO_POSE, sizeof search.pose_at);
    moves->count = 0;
    add(&search, piece);
    for (int i = 0; i < moves->count; i++) {
        explore(&search, &moves->poses[i]);
    }
    moves->depth = depth_of(moves, physics->grid);
    number_landings(moves);
}
