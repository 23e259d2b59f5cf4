#include "server/bots/tbp_session.h"

#include <string.h>

#include "server/support/limits.h"

enum {
    /* A search bot has nothing to suggest in the instant after `start`. */
    THINKING_TICKS = 6
};

void tbp_session_fail(struct tbp_session *session, const char *cause)
{
    if (session->state != TBP_SESSION_FAILED) {
        session->state = TBP_SESSION_FAILED;
        failure_set(&session->failure, "%s", cause);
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
static bool is_in_step(const struct tbp_session *session, const struct tbp_queue *queue)
{
    const struct tbp_queue *known = &session->queue;
    return session->started && !session->asking_again &&
           memcmp(session->board.cells, session->position.board.cells,
                  sizeof session->board.cells) == 0 &&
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

static void restart(struct tbp_session *session, const struct tbp_queue *queue)
{
    const struct bot_position *position = &session->position;
    if (session->started) {
        tbp_encode_bare("stop", session->out);
    }
    tbp_encode_start(&(struct tbp_position){.rows = position->board.cells + floor_of(position),
                                            .row_count = FIELD_HEIGHT - floor_of(position),
                                            .queue = *queue,
                                            .combo = position->streak.clears,
                                            .back_to_back = position->streak.hard > 0,
                                            .bag = position->bag},
                     session->out);
    session->started = true;
    session->board = position->board;
}

static void put_question(struct tbp_session *session)
{
    const struct tbp_queue queue = queue_of(&session->position);
    session->state = TBP_SESSION_LETTING_IT_THINK;
    session->asked_at = session->suggest_at = session->ticks;
    if (is_in_step(session, &queue)) {
        for (int i = session->queue.count; i < queue.count; i++) {
            tbp_encode_new_piece(queue.kinds[i], session->out);
        }
    } else {
        restart(session, &queue);
        session->suggest_at += THINKING_TICKS;
    }
    session->queue = queue;
}

void tbp_session_ask(struct tbp_session *session, const struct bot_position *position)
{
    session->asking_again = session->asked_before && position->pieces == session->position.pieces;
    session->position = *position;
    session->asked = session->asked_before = true;
}

/* Follows a move as the bot will. */
static void expect(struct tbp_session *session, struct piece piece)
{
    struct tbp_queue *queue = &session->queue;
    int used = 1;
    if (piece.shape.kind != queue->kinds[0]) {
        used += !queue->hold.given;
        queue->hold = SOME((int32_t)queue->kinds[0]);
    }
    queue->count -= used;
    memmove(queue->kinds, queue->kinds + used, (size_t)queue->count * sizeof *queue->kinds);
    board_lock(&session->board, piece);
}

/* Games differ on what counts as a spin, so the bot's own label is only the first one tried. */
static bool try_move(struct tbp_session *session, const struct tbp_move *move)
{
    struct placement placement = {
        .piece = {.shape = {(uint8_t)move->location.kind, (uint8_t)move->location.turn},
                  .x = (int16_t)move->location.x,
                  .y = (int16_t)(move->location.y + floor_of(&session->position))}};
    for (uint32_t i = 0; i <= SPIN_FULL; i++) {
        placement.spin = (move->spin + i) % (SPIN_FULL + 1);
        if (pilot_can_reach(&session->position, placement)) {
            session->placement = placement;
            tbp_encode_play(move, session->out);
            expect(session, placement.piece);
            return true;
        }
    }
    return false;
}

static void take_suggestion(struct tbp_session *session, const struct tbp_message *message)
{
    if (message->move_count == 0) {
        session->state = TBP_SESSION_LETTING_IT_THINK;
        session->suggest_at = session->ticks + THINKING_TICKS;
        return;
    }
    bool found = false;
    for (int i = 0; !found && i < min_int(message->move_count, OUTSIDE_BOT_MOVES_TRIED); i++) {
        found = try_move(session, &message->moves[i]);
    }
    if (!found && !session->asking_again) {
        tbp_session_fail(session, "it suggested an unreachable move");
        return;
    }
    session->answer = found ? ANSWER_PLACEMENT : ANSWER_NONE;
    session->asked = false;
    session->state = TBP_SESSION_IDLE;
}

/* A message that comes out of turn is ignored. */
static void take_message(struct tbp_session *session, const struct tbp_message *message)
{
    struct failure why;
    if (message->type == TBP_ERROR) {
        failure_set(&why, "it reported an error: %.100s", message->reason ? message->reason : "?");
        tbp_session_fail(session, why.text);
    } else if (message->type == TBP_INFO && session->state == TBP_SESSION_AWAITING_INFO) {
        tbp_encode_rules(session->out);
        session->state = TBP_SESSION_AWAITING_READY;
    } else if (message->type == TBP_READY && session->state == TBP_SESSION_AWAITING_READY) {
        session->state = TBP_SESSION_IDLE;
    } else if (message->type == TBP_SUGGESTION &&
               session->state == TBP_SESSION_AWAITING_SUGGESTION) {
        take_suggestion(session, message);
    }
}

void tbp_session_hear(struct tbp_session *session, const char *line, size_t length)
{
    session->recent_bytes += length;
    if (++session->recent_lines > OUTSIDE_BOT_LINES_PER_SECOND ||
        session->recent_bytes > OUTSIDE_BOT_BYTES_PER_SECOND) {
        tbp_session_fail(session, "it flooded us");
    }
    if (length == 0 || session->state == TBP_SESSION_FAILED) {
        return;
    }
    struct tbp_message message;
    struct failure why;
    const enum decoding outcome = tbp_decode(line, length, &message, &why);
    if (outcome == DECODED) {
        take_message(session, &message);
    } else if (outcome != DECODE_UNKNOWN_TYPE) {
        failure_prefix(&why, "it sent nonsense: ");
        tbp_session_fail(session, why.text);
    }
    tbp_free(&message);
}

static void check_deadlines(struct tbp_session *session)
{
    if (session->state < TBP_SESSION_IDLE) {
        if (session->ticks > OUTSIDE_BOT_START_SECONDS * TICKS_PER_SECOND) {
            tbp_session_fail(session, "it took too long to start");
        }
    } else if (session->asked &&
               session->ticks - session->asked_at > OUTSIDE_BOT_MOVE_SECONDS * TICKS_PER_SECOND) {
        tbp_session_fail(session, "it took too long to move");
    }
}

enum tbp_session_answer tbp_session_tick(struct tbp_session *session, struct placement *placement)
{
    if (++session->ticks % TICKS_PER_SECOND == 0) {
        session->recent_bytes = 0;
        session->recent_lines = 0;
    }
    if (session->state == TBP_SESSION_IDLE && session->asked) {
        put_question(session);
    }
    if (session->state == TBP_SESSION_LETTING_IT_THINK && session->ticks >= session->suggest_at) {
        tbp_encode_bare("suggest", session->out);
        session->state = TBP_SESSION_AWAITING_SUGGESTION;
    }
    check_deadlines(session);
    const enum tbp_session_answer answer = session->answer;
    session->answer = ANSWER_NOT_YET;
    *placement = session->placement;
    return answer;
}

void tbp_session_say_goodbye(struct tbp_session *session)
{
    if (session->started) {
        tbp_encode_bare("stop", session->out);
    }
    tbp_encode_bare("quit", session->out);
}
