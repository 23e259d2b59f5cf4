#include "server/bots/dialogue.h"

#include <string.h>

#include "server/support/limits.h"

enum {
    /* A search bot has nothing to suggest in the instant after `start`. */
    THINKING_TICKS = 6
};

void dialogue_fail(struct dialogue *dialogue, const char *cause)
{
    if (dialogue->state != DIALOGUE_FAILED) {
        dialogue->state = DIALOGUE_FAILED;
        failure_set(&dialogue->failure, "%s", cause);
    }
}

static struct tbp_queue queue_of(const struct bot_position *position)
{
    struct tbp_queue queue = {.kinds = {position->falling.piece.shape.kind}, .count = 1};
    for (int i = 0; i < position->rules->previews; i++) {
        queue.kinds[queue.count++] = position->supply.next[i].kind;
    }
    if (position->supply.has_hold) {
        queue.hold = SOME(position->supply.hold.kind);
    }
    return queue;
}

/* Whether the game is as the bot expects, apart from newly shown pieces. */
static bool is_in_step(const struct dialogue *dialogue, const struct tbp_queue *queue)
{
    const struct tbp_queue *known = &dialogue->queue;
    return dialogue->started && !dialogue->second_thoughts &&
           memcmp(dialogue->board.cells, dialogue->position.board.cells,
                  sizeof dialogue->board.cells) == 0 &&
           known->hold.given == queue->hold.given && known->hold.value == queue->hold.value &&
           memcmp(known->kinds, queue->kinds, (size_t)known->count * sizeof *known->kinds) == 0;
}

/* A bot would take unclearable rows for full ones and clear them, so its field starts above them.
 */
static int floor_of(const struct bot_position *position)
{
    int y = 0;
    while (y < FIELD_HEIGHT && position->board.cells[y][0] == CELL_SOLID) {
        y++;
    }
    return y;
}

static void restart(struct dialogue *dialogue, const struct tbp_queue *queue)
{
    const struct bot_position *position = &dialogue->position;
    if (dialogue->started) {
        tbp_encode_bare("stop", dialogue->out);
    }
    tbp_encode_start(&(struct tbp_position){.rows = position->board.cells + floor_of(position),
                                            .row_count = FIELD_HEIGHT - floor_of(position),
                                            .queue = *queue,
                                            .combo = position->streak.clears,
                                            .back_to_back = position->streak.hard > 0,
                                            .bag = position->bag},
                     dialogue->out);
    dialogue->started = true;
    dialogue->board = position->board;
}

static void put_question(struct dialogue *dialogue)
{
    const struct tbp_queue queue = queue_of(&dialogue->position);
    dialogue->state = DIALOGUE_LETTING_IT_THINK;
    dialogue->asked_at = dialogue->suggest_at = dialogue->ticks;
    if (is_in_step(dialogue, &queue)) {
        for (int i = dialogue->queue.count; i < queue.count; i++) {
            tbp_encode_new_piece(queue.kinds[i], dialogue->out);
        }
    } else {
        restart(dialogue, &queue);
        dialogue->suggest_at += THINKING_TICKS;
    }
    dialogue->queue = queue;
}

void dialogue_ask(struct dialogue *dialogue, const struct bot_position *position)
{
    dialogue->second_thoughts =
        dialogue->asked_before && position->pieces == dialogue->position.pieces;
    dialogue->position = *position;
    dialogue->asked = dialogue->asked_before = true;
}

/* Follows a move as the bot will. */
static void expect(struct dialogue *dialogue, struct piece piece)
{
    struct tbp_queue *queue = &dialogue->queue;
    int used = 1;
    if (piece.shape.kind != queue->kinds[0]) {
        used += !queue->hold.given;
        queue->hold = SOME((int32_t)queue->kinds[0]);
    }
    queue->count -= used;
    memmove(queue->kinds, queue->kinds + used, (size_t)queue->count * sizeof *queue->kinds);
    board_lock(&dialogue->board, piece);
}

/* Games differ on what counts as a spin, so the bot's own label is only the first one tried. */
static bool try_move(struct dialogue *dialogue, const struct tbp_move *move)
{
    struct placement placement = {
        .piece = {.shape = {(uint8_t)move->location.kind, (uint8_t)move->location.turn},
                  .x = (int16_t)move->location.x,
                  .y = (int16_t)(move->location.y + floor_of(&dialogue->position))}};
    for (uint32_t i = 0; i <= SPIN_FULL; i++) {
        placement.spin = (move->spin + i) % (SPIN_FULL + 1);
        if (pilot_can_reach(&dialogue->position, placement)) {
            dialogue->placement = placement;
            tbp_encode_play(move, dialogue->out);
            expect(dialogue, placement.piece);
            return true;
        }
    }
    return false;
}

static void take_suggestion(struct dialogue *dialogue, const struct tbp_message *message)
{
    if (message->move_count == 0) {
        dialogue->state = DIALOGUE_LETTING_IT_THINK;
        dialogue->suggest_at = dialogue->ticks + THINKING_TICKS;
        return;
    }
    bool found = false;
    for (int i = 0; !found && i < min_int(message->move_count, OUTSIDE_BOT_MOVES_TRIED); i++) {
        found = try_move(dialogue, &message->moves[i]);
    }
    if (!found && !dialogue->second_thoughts) {
        dialogue_fail(dialogue, "it suggested an unreachable move");
        return;
    }
    dialogue->answer = found ? ANSWER_PLACEMENT : ANSWER_NONE;
    dialogue->asked = false;
    dialogue->state = DIALOGUE_IDLE;
}

/* A message that comes out of turn is ignored. */
static void take_message(struct dialogue *dialogue, const struct tbp_message *message)
{
    struct failure why;
    if (message->type == TBP_ERROR) {
        failure_set(&why, "it reported an error: %.100s", message->reason ? message->reason : "?");
        dialogue_fail(dialogue, why.text);
    } else if (message->type == TBP_INFO && dialogue->state == DIALOGUE_AWAITING_INFO) {
        tbp_encode_rules(dialogue->out);
        dialogue->state = DIALOGUE_AWAITING_READY;
    } else if (message->type == TBP_READY && dialogue->state == DIALOGUE_AWAITING_READY) {
        dialogue->state = DIALOGUE_IDLE;
    } else if (message->type == TBP_SUGGESTION && dialogue->state == DIALOGUE_AWAITING_SUGGESTION) {
        take_suggestion(dialogue, message);
    }
}

void dialogue_hear(struct dialogue *dialogue, const char *line, size_t length)
{
    dialogue->recent_bytes += length;
    if (++dialogue->recent_lines > OUTSIDE_BOT_LINES_PER_SECOND ||
        dialogue->recent_bytes > OUTSIDE_BOT_BYTES_PER_SECOND) {
        dialogue_fail(dialogue, "it flooded us");
    }
    if (length == 0 || dialogue->state == DIALOGUE_FAILED) {
        return;
    }
    struct tbp_message message;
    struct failure why;
    const enum decoding outcome = tbp_decode(line, length, &message, &why);
    if (outcome == DECODED) {
        take_message(dialogue, &message);
    } else if (outcome != DECODE_UNKNOWN_TYPE) {
        failure_prefix(&why, "it sent nonsense: ");
        dialogue_fail(dialogue, why.text);
    }
    tbp_free(&message);
}

static void check_deadlines(struct dialogue *dialogue)
{
    if (dialogue->state < DIALOGUE_IDLE) {
        if (dialogue->ticks > OUTSIDE_BOT_START_SECONDS * TICKS_PER_SECOND) {
            dialogue_fail(dialogue, "it took too long to start");
        }
    } else if (dialogue->asked &&
               dialogue->ticks - dialogue->asked_at > OUTSIDE_BOT_MOVE_SECONDS * TICKS_PER_SECOND) {
        dialogue_fail(dialogue, "it took too long to move");
    }
}

enum dialogue_answer dialogue_tick(struct dialogue *dialogue, struct placement *placement)
{
    if (++dialogue->ticks % TICKS_PER_SECOND == 0) {
        dialogue->recent_bytes = 0;
        dialogue->recent_lines = 0;
    }
    if (dialogue->state == DIALOGUE_IDLE && dialogue->asked) {
        put_question(dialogue);
    }
    if (dialogue->state == DIALOGUE_LETTING_IT_THINK && dialogue->ticks >= dialogue->suggest_at) {
        tbp_encode_bare("suggest", dialogue->out);
        dialogue->state = DIALOGUE_AWAITING_SUGGESTION;
    }
    check_deadlines(dialogue);
    const enum dialogue_answer answer = dialogue->answer;
    dialogue->answer = ANSWER_NOT_YET;
    *placement = dialogue->placement;
    return answer;
}

void dialogue_say_goodbye(struct dialogue *dialogue)
{
    if (dialogue->started) {
        tbp_encode_bare("stop", dialogue->out);
    }
    tbp_encode_bare("quit", dialogue->out);
}
