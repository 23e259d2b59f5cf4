#include "server/bots/tbp_game.h"

#include <string.h>

#include "common/bot/route.h"

struct tbp_turn tbp_turn_of(const struct engine *engine, int action_gap)
{
    struct tbp_turn turn = {.position = bot_position_of(engine), .action_gap = action_gap};
    engine_foresee(engine, turn.upcoming, COUNT_OF(turn.upcoming));
    return turn;
}

static struct tbp_queue queue_of(const struct bot_position *position)
{
    struct tbp_queue queue = {.kinds = {position->falling.piece.shape.kind}, .count = 1};
    for (int i = 0; i < position->house.previews; i++) {
        queue.kinds[queue.count++] = position->supply.next[i].kind;
    }
    if (position->supply.has_hold) {
        queue.hold = SOME(position->supply.hold.kind);
    }
    return queue;
}

/* A bot would clear unclearable rows as if they were full, so its field starts above them. */
static int floor_of(const struct bot_position *position)
{
    return position->board.grid.solid;
}

static struct tbp_conditions conditions_of(const struct bot_position *position)
{
    const double microticks_a_second = (double)MICROTICKS_PER_TICK * (double)TICKS_PER_SECOND;
    return (struct tbp_conditions){
        .pending = position->pending,
        .ripe_in = position->ripe_in,
        .gravity = position->row_time > 0 ? microticks_a_second / position->row_time : 0,
        .solid_rows = floor_of(position),
    };
}

static bool is_in_step(const struct tbp_game *game, const struct bot_position *position)
{
    const struct tbp_queue queue = queue_of(position);
    return memcmp(game->board.cells, position->board.cells, sizeof game->board.cells) == 0 &&
           game->queue.hold.given == queue.hold.given &&
           game->queue.hold.value == queue.hold.value &&
           memcmp(game->queue.kinds, queue.kinds, sizeof queue.kinds) == 0;
}

bool tbp_game_catch_up(struct tbp_game *game, const struct tbp_turn *turn, struct buffer *out)
{
    const struct bot_position *position = &turn->position;
    for (int rows = floor_of(position) - game->board.grid.solid; rows > 0; rows--) {
        board_raise(&game->board, NO_HOLE); /* which changes nothing that the bot sees */
    }
    if (game->started && is_in_step(game, position)) {
        return false;
    }
    tbp_game_stop(game, out);
    *game = (struct tbp_game){true, position->board, queue_of(position)};
    tbp_encode_start(&(struct tbp_position){.rows = position->board.cells + floor_of(position),
                                            .row_count = FIELD_HEIGHT - floor_of(position),
                                            .queue = game->queue,
                                            .combo = position->streak.clears,
                                            .back_to_back = position->streak.hard > 0,
                                            .bag = position->bag,
                                            .conditions = conditions_of(position)},
                     out);
    return true;
}

void tbp_game_ask(const struct tbp_turn *turn, struct buffer *out)
{
    const struct tbp_conditions conditions = conditions_of(&turn->position);
    tbp_encode_suggest(&conditions, out);
}

static struct placement placement_of(const struct tbp_turn *turn, const struct tbp_move *move)
{
    return (struct placement){{{(uint8_t)move->location.kind, (uint8_t)move->location.turn},
                               (int16_t)move->location.x,
                               (int16_t)(move->location.y + floor_of(&turn->position))},
                              move->spin};
}

/* Why no route could ever leave the piece there, or NULL. */
static const char *flaw_of(const struct tbp_turn *turn, const struct tbp_move *move)
{
    const struct bot_position *position = &turn->position;
    struct piece piece = placement_of(turn, move).piece;
    struct shape spare;
    if (piece.shape.kind != position->falling.piece.shape.kind &&
        !(bot_position_spare(position, &spare) && spare.kind == piece.shape.kind)) {
        return "is not in play, and a hold would not bring it";
    }
    if (!grid_fits(&position->board.grid, piece)) {
        return "does not fit";
    }
    piece.y--;
    return grid_fits(&position->board.grid, piece) ? "is in mid-air" : NULL;
}

/* Games differ on what counts as a spin, so the bot's own label need not hold. */
static bool is_in_reach(const struct tbp_turn *turn, const struct tbp_move *move)
{
    const struct placement wish = placement_of(turn, move);
    return placement_covers_same(route_nearest(&turn->position, turn->action_gap, wish), wish);
}

static const struct tbp_move *choose(const struct tbp_turn *turn, const struct tbp_move *moves,
                                     int count)
{
    const struct tbp_move *fallback = NULL;
    for (const struct tbp_move *move = moves; move < moves + count; move++) {
        if (flaw_of(turn, move)) {
            continue;
        }
        if (is_in_reach(turn, move)) {
            return move;
        }
        fallback = fallback ? fallback : move;
    }
    return fallback;
}

/* The new previews are told at once, so that the bot has all of them while it thinks ahead. */
static void advance_queue(struct tbp_queue *queue, const struct tbp_turn *turn, enum kind played,
                          struct buffer *out)
{
    int used = 1;
    if (played != queue->kinds[0]) {
        used += !queue->hold.given;
        queue->hold = SOME((int32_t)queue->kinds[0]);
    }
    const int kept = queue->count - used;
    memmove(queue->kinds, queue->kinds + used, (size_t)kept * sizeof *queue->kinds);
    for (int i = 0; i < used; i++) {
        queue->kinds[kept + i] = turn->upcoming[i].kind;
        tbp_encode_new_piece(turn->upcoming[i].kind, out);
    }
}

bool tbp_game_play(struct tbp_game *game, const struct tbp_turn *turn, const struct tbp_move *moves,
                   int count, struct placement *placement, struct buffer *out, struct failure *why)
{
    const struct tbp_move *move = choose(turn, moves, count);
    if (!move) {
        return FAIL(why, "it suggested an impossible move: %s facing %s at x %d, y %d %s",
                    kind_names[moves->location.kind], tbp_orientation_names[moves->location.turn],
                    moves->location.x, moves->location.y, flaw_of(turn, moves));
    }
    *placement = placement_of(turn, move);
    board_lock(&game->board, placement->piece);
    tbp_encode_play(move, out);
    advance_queue(&game->queue, turn, move->location.kind, out);
    return true;
}

void tbp_game_stop(struct tbp_game *game, struct buffer *out)
{
    if (game->started) {
        game->started = false;
        tbp_encode_bare("stop", out);
    }
}
