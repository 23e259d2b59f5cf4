#include "common/game/falling.h"

static struct piece moved(struct piece piece, int dx, int dy)
{
    return (struct piece){piece.shape, (int16_t)(piece.x + dx), (int16_t)(piece.y + dy)};
}

static bool has_lock_delay(const struct physics *physics)
{
    return physics->rules->lock_delay && physics->row_time > 0;
}

/* Judges the piece's contact with the ground, after it or the grid has moved. */
static void settle(struct falling *falling, const struct grid *grid)
{
    const int bottom = piece_bottom_row(falling->piece);
    if (bottom < falling->lowest) {
        falling->lowest = (uint8_t)bottom;
        falling->resets_left = LOCK_RESETS;
    }
    falling->grounded = !grid_fits(grid, moved(falling->piece, 0, -1));
    falling->touched |= falling->grounded;
    falling->must_lock = falling->grounded && falling->resets_left == 0;
}

struct falling falling_at(const struct grid *grid, struct piece piece)
{
    struct falling falling = {.piece = piece, .lowest = FIELD_HEIGHT};
    settle(&falling, grid);
    return falling;
}

/* Falls up to that many rows. Returns how many it fell. */
static int descend(struct falling *falling, const struct grid *grid, int rows)
{
    if (falling->grounded) {
        return 0;
    }
    rows = min_int(rows, grid_drop_distance(grid, falling->piece));
    falling->piece = moved(falling->piece, 0, -rows);
    falling->kick = 0;
    settle(falling, grid);
    return rows;
}

bool falling_spawn(struct falling *falling, const struct physics *physics, struct shape shape)
{
    struct piece piece = {shape, SPAWN_X, physics->rules->spawn_y};
    while (!grid_fits(physics->grid, piece)) {
        if (!physics->lifts || ++piece.y == FIELD_HEIGHT) {
            return false;
        }
    }
    *falling = falling_at(physics->grid, piece);
    if (physics->rules->spawn_falls) {
        descend(falling, physics->grid, 1);
    }
    return true;
}

/* Completes a sideways move or a turn, which buys time while resets are left. */
static void steer(struct falling *falling, const struct physics *physics, struct piece to, int kick)
{
    falling->piece = to;
    falling->kick = (uint8_t)kick;
    if (has_lock_delay(physics) && falling->touched && falling->resets_left > 0) {
        falling->resets_left--;
        falling->ground_time = 0;
    }
    settle(falling, physics->grid);
}

static bool slide(struct falling *falling, const struct physics *physics, int dx, int limit)
{
    int cells = 0;
    while (cells < limit && grid_fits(physics->grid, moved(falling->piece, dx * (cells + 1), 0))) {
        cells++;
    }
    if (cells > 0) {
        steer(falling, physics, moved(falling->piece, dx * cells, 0), 0);
    }
    return cells > 0;
}

static bool turn(struct falling *falling, const struct physics *physics, enum action action)
{
    const struct rotation rotation =
        rotation_of(physics->rules->turning, falling->piece.shape, action);
    struct piece turned = moved(falling->piece, rotation.shift.x, rotation.shift.y);
    turned.shape = rotation.shape;
    for (int i = 0; i < rotation.kick_count; i++) {
        const struct piece kicked = moved(turned, rotation.kicks[i].x, rotation.kicks[i].y);
        if (!grid_fits(physics->grid, kicked)) {
            continue;
        }
        /* A piece can kick itself out of a shaft and fall back in without ever landing. To end
         * that loop, an upward kick counts as touching down and needs a reset. */
        const bool climbs = rotation.kicks[i].y > 0;
        if (climbs && falling->resets_left == 0) {
            return false;
        }
        falling->touched |= climbs;
        steer(falling, physics, kicked, rotation_kick_number(&rotation, i));
        return true;
    }
    return false;
}

bool falling_move(struct falling *falling, const struct physics *physics, enum action action)
{
    switch (action) {
    case ACTION_LEFT:
        return slide(falling, physics, -1, 1);
    case ACTION_RIGHT:
        return slide(falling, physics, 1, 1);
    case ACTION_LEFT_WALL:
        return slide(falling, physics, -1, FIELD_WIDTH);
    case ACTION_RIGHT_WALL:
        return slide(falling, physics, 1, FIELD_WIDTH);
    case ACTION_DOWN:
        return descend(falling, physics->grid, 1) > 0;
    case ACTION_FLOOR:
        return descend(falling, physics->grid, FIELD_HEIGHT) > 0;
    case ACTION_CW:
    case ACTION_CCW:
    case ACTION_FLIP:
        return turn(falling, physics, action);
    default:
        return false;
    }
}

bool falling_step(struct falling *falling, const struct physics *physics)
{
    if (physics->row_time == 0) {
        return false;
    }
    if (physics->rules->lock_delay && falling->grounded) {
        falling->ground_time++;
        falling->must_lock = falling->ground_time >= LOCK_DELAY_TICKS;
        return false;
    }
    falling->fall_time += MICROTICKS_PER_TICK;
    if (falling->fall_time < physics->row_time) {
        return false;
    }
    const int due = falling->fall_time / physics->row_time;
    falling->fall_time %= physics->row_time;
    const int fallen = descend(falling, physics->grid, due);
    falling->must_lock |= fallen < due && !physics->rules->lock_delay;
    return fallen > 0;
}

bool falling_ride(struct falling *falling, const struct physics *physics)
{
    if (!grid_fits(physics->grid, falling->piece)) {
        falling->piece = moved(falling->piece, 0, 1);
        falling->kick = 0;
        if (!grid_fits(physics->grid, falling->piece)) {
            return false;
        }
    }
    settle(falling, physics->grid);
    return true;
}

bool falling_sink(struct falling *falling, const struct grid *grid)
{
    const struct piece piece = moved(falling->piece, 0, grid_fits(grid, falling->piece) ? 0 : -1);
    if (!grid_fits(grid, piece)) {
        return false;
    }
    falling->piece = piece;
    falling->kick = 0;
    falling->resets_left = LOCK_RESETS;
    settle(falling, grid);
    return true;
}

static enum spin t_spin(const struct grid *grid, struct piece piece, int kick)
{
    /* Clockwise from the top left: at turn n, a T points between corners n and n + 1. */
    static const struct offset corners[SHAPE_TURNS] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
    int front = 0;
    int back = 0;
    for (int i = 0; i < SHAPE_TURNS; i++) {
        const struct offset corner = corners[(piece.shape.turn + i) % SHAPE_TURNS];
        *(i < 2 ? &front : &back) += grid_blocked(grid, piece.x + corner.x, piece.y + corner.y);
    }
    if (front + back < 3) {
        return SPIN_NONE;
    }
    const bool upright = piece.shape.turn % 2 == 1;
    return front == 2 || (kick == FAR_KICK && upright) ? SPIN_FULL : SPIN_MINI;
}

static bool is_stuck(const struct grid *grid, struct piece piece)
{
    return !grid_fits(grid, moved(piece, 0, 1)) && !grid_fits(grid, moved(piece, -1, 0)) &&
           !grid_fits(grid, moved(piece, 1, 0)) && !grid_fits(grid, moved(piece, 0, -1));
}

enum spin falling_spin(const struct physics *physics, struct piece piece, int kick)
{
    if (physics->spins == SPINS_NONE || kick == 0) {
        return SPIN_NONE;
    }
    const enum spin spin =
        piece.shape.kind == KIND_T ? t_spin(physics->grid, piece, kick) : SPIN_NONE;
    const bool may_be_mini = spin == SPIN_NONE && physics->spins == SPINS_ALL;
    return may_be_mini && is_stuck(physics->grid, piece) ? SPIN_MINI : spin;
}

bool falling_locks_out(const struct ruleset *rules, struct piece piece)
{
    return !rules->is_lenient && piece_bottom_row(piece) >= FIELD_VISIBLE;
}

uint64_t falling_digest(const struct falling *falling, uint64_t digest)
{
    const struct piece piece = falling->piece;
    return DIGEST(digest, piece.shape.kind, piece.shape.turn, piece.x, piece.y, falling->fall_time,
                  falling->kick, falling->lowest, falling->ground_time, falling->resets_left,
                  falling->touched);
}
