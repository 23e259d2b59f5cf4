/* A practising player's hint: where the strongest bot would put their piece. It is searched for off
 * the loop, sent to them alone, and withdrawn once it no longer fits their board. */
#ifndef SERVER_ROOM_HINT_H
#define SERVER_ROOM_HINT_H

#include "server/room/room.h"

/* For a connected member with a board in play. It replaces any earlier hint. */
void hint_ask(struct member *member, const struct match *match);

/* Call before each flush. Tells the member of any change to their hint, if they have one. */
void hint_review(struct member *member);

/* Forgets any hint, without a word. */
void hint_drop(struct member *member);

#endif
