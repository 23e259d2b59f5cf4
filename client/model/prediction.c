#include "client/model/prediction.h"

#include <string.h>

/* Stands for inputs that are not to be drawn. No table answers it. */
#define ACTION_UNKNOWN ACTION_COUNT

/* How far the inputs have taken the piece that is drawn. */
struct walk {
    const struct prediction *prediction;
    struct view *view;
    const struct moves *moves;
    struct moves arrived; /* those of a piece that an input has brought */
    int pose;
    int fallen;  /* rows below that pose */
    int landing; /* that the server's piece has made, or NO_POSE */
};

void prediction_forget(struct prediction *prediction)
{
    prediction->input_count = prediction->moves.count = 0;
    prediction->locking = false;
}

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

static bool moves_of(const struct prediction *prediction, const struct arrival *arrival,
                     const struct floors *floors, struct moves *moves)
{
    const struct shape shape = arrival->shape;
    return forecast_moves(&prediction->spawn_tables[shape.kind][shape.turn], floors, arrival->depth,
                          moves);
}

static void take_forecast(struct prediction *prediction, const struct forecast *forecast)
{
    for (int i = 0; i < forecast->table_count; i++) {
        const struct shape shape = forecast->tables[i]->poses[0].piece.shape;
        prediction->spawn_tables[shape.kind][shape.turn] = *forecast->tables[i];
    }
    const struct arrival *own = &forecast->arrivals[ARRIVAL_OWN];
    if (own->floors.count > 0) {
        moves_of(prediction, own, &own->floors, &prediction->moves);
    }
    prediction->forecast = *forecast;
    prediction->has_forecast = true;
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
        prediction->has_forecast = false;
    }
    if (steering->forecast) {
        take_forecast(prediction, steering->forecast);
    }
    if (own_board) {
        prediction->locking = false;
    }
    prediction->locking |= steering->confirm && prediction->input_count == 0;
}

/* Each step returns whether the server has said what its input would do. */

static bool step_move(struct walk *walk, enum action action)
{
    const struct pose *pose = &walk->moves->poses[walk->pose];
    const int depth = walk->moves->depth;
    const int to_ghost = pose->piece.y - pose->ghost;
    const bool falls_freely = action == ACTION_DOWN && walk->fallen < depth;
    if (!falls_freely && walk->fallen <= depth && pose->next[action] != NO_POSE) {
        walk->pose = pose->next[action];
    } else if (action == ACTION_DOWN || action == ACTION_FLOOR) {
        walk->fallen = action == ACTION_DOWN ? min_int(walk->fallen + 1, to_ghost) : to_ghost;
    } else {
        return false;
    }
    return true;
}

static bool bring(struct walk *walk, enum arrival_cause cause)
{
    const struct arrival *arrival = &walk->prediction->forecast.arrivals[cause];
    const struct floors *floors =
        walk->landing == NO_POSE ? &arrival->floors : &arrival->after[walk->landing];
    struct moves moves;
    if (!moves_of(walk->prediction, arrival, floors, &moves)) {
        return false;
    }
    walk->arrived = moves;
    walk->moves = &walk->arrived;
    walk->pose = walk->fallen = 0;
    return true;
}

/* The last preview stays empty until the server fills it. */
static void take_preview(struct view *view)
{
    memmove(view->next, view->next + 1, sizeof view->next - sizeof *view->next);
    view->next_count = (uint8_t)max_int(view->next_count - 1, 0);
}

static bool step_drop(struct walk *walk)
{
    const struct prediction *prediction = walk->prediction;
    const struct pose *pose = &walk->moves->poses[walk->pose];
    if (!prediction->has_forecast || walk->moves != &prediction->moves ||
        pose->landing >= prediction->forecast.clear_count) {
        return false;
    }
    const struct piece landed = pose_landed(pose);
    const uint64_t clears = prediction->forecast.clears[pose->landing];
    struct view *view = walk->view;
    cells_lock(view->cells, landed, clears << piece_bottom_row(landed));
    take_preview(view);
    view->pieces += view->pieces < INT32_MAX;
    view->hold_used = false;
    walk->landing = pose->landing;
    view->has_piece = bring(walk, ARRIVAL_NEXT);
    return view->has_piece;
}

static bool step_hold(struct walk *walk)
{
    struct view *view = walk->view;
    const uint8_t kind = walk->moves->poses[walk->pose].piece.shape.kind;
    if (view->hold_used) {
        return true;
    }
    if (!walk->prediction->has_forecast ||
        !bring(walk, walk->landing == NO_POSE ? ARRIVAL_HOLD : ARRIVAL_NEXT_HOLD)) {
        return false;
    }
    if (!view->has_hold) {
        take_preview(view);
    }
    view->hold = (struct shape){.kind = kind};
    view->has_hold = view->hold_used = true;
    return true;
}

static bool step(struct walk *walk, enum action action)
{
    switch (action) {
    case ACTION_DROP:
        return step_drop(walk);
    case ACTION_HOLD:
        return step_hold(walk);
    default:
        return (int)action < MOVES_ACTIONS && step_move(walk, action);
    }
}

static void walk_inputs(const struct prediction *prediction, struct view *view)
{
    const struct moves *moves = &prediction->moves;
    struct walk walk = {prediction, view, moves, .pose = moves_find(moves, view->piece),
                        .landing = NO_POSE};
    if (walk.pose == NO_POSE) {
        return;
    }
    walk.fallen = moves->poses[walk.pose].piece.y - view->piece.y;
    for (int i = 0; i < prediction->input_count && step(&walk, prediction->inputs[i].action);) {
        i++;
    }
    view->piece = walk.moves->poses[walk.pose].piece;
    view->piece.y = (int16_t)(view->piece.y - walk.fallen);
    view->ghost = walk.moves->poses[walk.pose].ghost;
}

void prediction_show(struct prediction *prediction, struct view *view)
{
    prediction_withdraw(prediction, view);
    if (view->has_piece && prediction->input_count > 0) {
        prediction->shown = true;
        prediction->told = *view;
        walk_inputs(prediction, view);
    }
}

void prediction_withdraw(struct prediction *prediction, struct view *view)
{
    if (prediction->shown) {
        prediction->shown = false;
        *view = prediction->told;
    }
}
