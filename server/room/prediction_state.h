/* What the server keeps for a player whose client predicts: the table of moves that it was last
 * sent, and whether it has seen that its piece is about to lock.
 *
 * A link keeps its order. So once a client has confirmed a frame, every key that it sent before
 * seeing that frame has arrived, and the piece need wait no longer. */
#ifndef SERVER_ROOM_PREDICTION_STATE_H
#define SERVER_ROOM_PREDICTION_STATE_H

#include "common/game/forecaster.h"
#include "protocol/wire/steering.h"

/* Start with a zeroed one. */
struct prediction_state {
    struct maybe warned;  /* the tick at which the coming lock was noticed */
    bool confirmed;       /* the client has seen that tick */
    int32_t self_lock;    /* the engine's `last_self_lock`, as of the last frame */
    int32_t pieces;       /* and its `pieces` */
    struct steering news; /* for the next frame */
    struct grid grid;     /* that the table was made for */
    struct supply supply; /* and the forecast */
    struct moves moves;
    bool forecasts;                          /* the client has asked for them */
    bool has_table[KIND_COUNT][SHAPE_TURNS]; /* which spawn tables it has been sent */
};

/* Call after each tick and each input. Returns whether the client must now be asked to confirm. */
bool prediction_state_watch(struct prediction_state *prediction, const struct engine *engine);

/* Call before each tick. Returns whether the piece should wait for keys that may be on their way.
 */
bool prediction_state_holds_lock(struct prediction_state *prediction);

void prediction_state_confirm(struct prediction_state *prediction, int32_t tick);

/* What the next frame says. It points into the state, and into `forecast`, which it may fill. */
struct steering prediction_state_take_news(struct prediction_state *prediction,
                                           const struct engine *engine,
                                           struct forecaster *forecaster,
                                           struct forecast *forecast);

#endif
