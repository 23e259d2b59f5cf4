/* A practising player's hint: where to put their piece for a lesson, a puzzle or a perfect clear,
 * or else where the strongest bot would. It is searched for off the loop, sent to them alone, and
 * withdrawn once it no longer fits their board. */
#ifndef SERVER_ROOM_HINT_H
#define SERVER_ROOM_HINT_H

#include "common/bot/level.h"
#include "server/room/room.h"

/* For a connected member with a board in play. It replaces any earlier hint. `judge` is the level
 * that a puzzle is judged by, or NULL. */
void hint_ask(struct member *member, const struct match *match, enum hint_goal goal,
              const struct bot_level *judge);

/* Call before each flush. Tells the member of any change to their hint, if they have one. */
void hint_review(struct member *member);

/* Forgets any hint, without a word. */
void hint_drop(struct member *member);

#endif
