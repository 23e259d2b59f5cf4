/* The game as an outside bot knows it. It keeps its own board from the moves that it is told were
 * played, and has to be started afresh whenever the real game departs from that. */
#ifndef SERVER_BOTS_TBP_GAME_H
#define SERVER_BOTS_TBP_GAME_H

#include "common/bot/placement.h"
#include "common/bot/position.h"
#include "protocol/tbp/tbp.h"

/* A fresh piece, for which a move is wanted. */
struct tbp_turn {
    struct bot_position position;
    struct shape upcoming[2]; /* the previews that a move reveals: one, or two with a first hold */
    int action_gap;           /* of the hands that will make the move */
};

/* Start zeroed. Each function appends what the bot must be told to `out`. */
struct tbp_game {
    bool started;
    struct board board;
    struct tbp_queue queue;
};

struct tbp_turn tbp_turn_of(const struct engine *engine, int action_gap);

/* Makes the bot's game match the turn's. Returns true if that took a fresh start. */
bool tbp_game_catch_up(struct tbp_game *game, const struct tbp_turn *turn, struct buffer *out);

void tbp_game_ask(const struct tbp_turn *turn, struct buffer *out);

/* Plays the first of the moves that can be reached. If gravity or the stack bars them all, it plays
 * the first that could lie where it says, and leaves it to the hands to come near. Fails if no move
 * could. `count` must be at least 1. */
bool tbp_game_play(struct tbp_game *game, const struct tbp_turn *turn, const struct tbp_move *moves,
                   int count, struct placement *placement, struct buffer *out, struct failure *why);

void tbp_game_stop(struct tbp_game *game, struct buffer *out);

#endif
