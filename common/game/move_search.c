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
        bottom = min_int(bottom, falling_bottom_row(moves->poses[i].piece));
    }
    return max_int(bottom - grid_height(grid) - 1, 0);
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
}

/* Returns whether the known table is this piece's, and is clear of this stack too. */
static bool recall(const struct remembered_moves *known, const struct physics *physics,
                   struct piece piece, struct moves *moves)
{
    if (known->rules != physics->rules || !piece_equal(known->moves.poses[0].piece, piece)) {
        return false;
    }
    moves->depth = known->moves.depth + known->stack_height - grid_height(physics->grid);
    if (moves->depth <= 0) {
        return false;
    }
    moves->count = known->moves.count;
    for (int i = 0; i < moves->count; i++) {
        moves->poses[i] = known->moves.poses[i];
        moves->poses[i].ghost = ghost_of(physics->grid, moves->poses[i].piece);
    }
    return true;
}

void move_search_remembering(struct move_memo *memo, const struct physics *physics,
                             struct piece piece, struct moves *moves)
{
    struct remembered_moves *known = &memo->tables[physics->rules->rules][piece.shape.kind];
    if (recall(known, physics, piece, moves)) {
        return;
    }
    move_search(physics, piece, moves);
    if (moves->depth > 0) {
        *known = (struct remembered_moves){physics->rules, grid_height(physics->grid), *moves};
    }
}
