/* Our own board as it will be once the server has answered our inputs. It holds no rule: it starts
 * from the board that the server last sent, looks each unanswered input up in the server's table
 * of moves and its forecast, and stops at the first that they cannot answer. Start with a zeroed
 * one. */
#ifndef CLIENT_MODEL_PREDICTION_H
#define CLIENT_MODEL_PREDICTION_H

#include "protocol/wire/reply.h"

enum {
    PREDICTION_INPUTS_MAX = 64
};

struct prediction {
    struct moves moves;
    bool has_forecast; /* for those moves */
    struct forecast forecast;
    struct moves spawn_tables[KIND_COUNT][SHAPE_TURNS];
    struct unanswered {
        int32_t seq;
        enum action action;
    } inputs[PREDICTION_INPUTS_MAX]; /* oldest first */
    int input_count;
    bool locking; /* we have let the piece lock, so further inputs will most likely come too late */

    bool shown;       /* the view is our own */
    struct view told; /* and this is the server's */
};

/* Forgets the inputs, and what the server has said would come of any. */
void prediction_forget(struct prediction *prediction);

void prediction_add_input(struct prediction *prediction, int32_t seq, enum action action);

/* Takes a frame's ack and steering. `own_board` says whether the frame changed our board. */
void prediction_take_frame(struct prediction *prediction, const struct reply *frame,
                           bool own_board);

/* Puts the predicted board into our view, and the server's back. Patches may be applied only
 * while the server's is there. */
void prediction_show(struct prediction *prediction, struct view *view);
void prediction_withdraw(struct prediction *prediction, struct view *view);

#endif
