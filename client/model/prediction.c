#include "client/model/prediction.h"

#include <string.h>

/* Stands for inputs that are not to be drawn. No table answers it. */
#define ACTION_UNKNOWN ACTION_COUNT

void prediction_add_input(struct prediction *prediction, int32_t seq, enum action action)
{
    const int last = PREDICTION_INPUTS_MAX - 1;
    const int place = min_int(prediction->input_count, last);
    const bool drawn = place < last && !prediction->locking;
    prediction->inputs[place] = (struct unanswered){seq, drawn ? action : ACTION_UNKNOWN};
    prediction->input_count = place + 1;
}

static void forget_inputs(struct prediction *prediction, int32_t ack)
{
    int answered = 0;
    while (answered < prediction->input_count && prediction->inputs[answered].seq <= ack) {
        answered++;
    }
    prediction->input_count -= answered;
    memmove(prediction->inputs, prediction->inputs + answered,
            (size_t)prediction->input_count * sizeof *prediction->inputs);
}

void prediction_take_frame(struct prediction *prediction, const struct reply *frame, bool own_board)
{
    const struct steering *steering = &frame->frame.steering;
    if (frame->frame.ack.given) {
        forget_inputs(prediction, frame->frame.ack.value);
    }
    if (steering->locked) {
        prediction->input_count = 0;
    }
    if (steering->moves) {
        prediction->moves = *steering->moves;
    }
    if (own_board) {
        prediction->locking = false;
    }
    prediction->locking |= steering->confirm && prediction->input_count == 0;
}

static void walk(const struct prediction *prediction, struct view *view)
{
    const struct moves *moves = &prediction->moves;
    int pose = moves_find(moves, view->piece);
    if (pose == NO_POSE) {
        return;
    }
    int fallen = moves->poses[pose].piece.y - view->piece.y;
    for (int i = 0; i < prediction->input_count; i++) {
        const enum action action = prediction->inputs[i].action;
        const int next = (int)action < MOVES_ACTIONS ? moves->poses[pose].next[action] : NO_POSE;
        if (action == ACTION_DOWN && fallen < moves->depth) {
            fallen++;
        } else if (next != NO_POSE) {
            pose = next;
        } else {
            break;
        }
    }
    view->piece = moves->poses[pose].piece;
    view->piece.y = (int16_t)(view->piece.y - fallen);
    view->ghost = moves->poses[pose].ghost;
}

void prediction_show(struct prediction *prediction, struct view *view)
{
    prediction_withdraw(prediction, view);
    if (view->has_piece && prediction->input_count > 0) {
        prediction->shown = true;
        prediction->piece = view->piece;
        prediction->ghost = view->ghost;
        walk(prediction, view);
    }
}

void prediction_withdraw(struct prediction *prediction, struct view *view)
{
    if (prediction->shown) {
        prediction->shown = false;
        view->piece = prediction->piece;
        view->ghost = prediction->ghost;
    }
}
