/* Our own piece as it will be once the server has answered our inputs. It holds no rule: it starts
 * from the piece that the server last sent, looks each unanswered input up in the server's table
 * of moves, and stops at the first that the table cannot answer. Start with a zeroed one. */
#ifndef CLIENT_MODEL_PREDICTION_H
#define CLIENT_MODEL_PREDICTION_H

#include "protocol/wire/reply.h"

enum {
    PREDICTION_INPUTS_MAX = 64
};

struct prediction {
    struct moves moves;
    struct unanswered {
        int32_t seq;
        enum action action;
    } inputs[PREDICTION_INPUTS_MAX]; /* oldest first */
    int input_count;
    bool locking; /* we have let the piece lock, so further inputs will most likely come too late */

    bool shown; /* the view has our piece, and these are the server's */
    struct piece piece;
    int16_t ghost;
};

void prediction_add_input(struct prediction *prediction, int32_t seq, enum action action);

/* Takes a frame's ack and steering. `own_board` says whether the frame changed our board. */
void prediction_take_frame(struct prediction *prediction, const struct reply *frame,
                           bool own_board);

/* Puts the predicted piece and ghost into our view, and the server's back. Patches may be applied
 * only while the server's are there. */
void prediction_show(struct prediction *prediction, struct view *view);
void prediction_withdraw(struct prediction *prediction, struct view *view);

#endif
