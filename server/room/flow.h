/* Moves a room from phase to phase. docs/protocol.md has the table, in the clients' terms. */
#ifndef SERVER_ROOM_FLOW_H
#define SERVER_ROOM_FLOW_H

#include "server/room/room.h"

/* Takes whatever step is due. Call it after any change to who is here or ready. */
void flow_settle(struct room *room);

/* The owner's `start` in a waiting room. */
bool flow_start(struct room *room, struct phrase *why);

/* Gives a side board a fresh round at once. Such a round has no result: it starts again. */
void flow_restart(struct room *room);

/* Ends the countdown, round and series, whichever are under way. `aborter` is the id of
 * whoever asked, or 0. If they are in the round, the standings count it as their loss. */
void flow_abort(struct room *room, int32_t aborter);

/* A crowd's result comes a tick after its round is over. This announces it now, if it is due, so
 * that a request which follows an `abort` finds the round ended. NULL is harmless. */
void flow_finish_ending(struct room *room);

/* Call when the organiser has held or released the start. A hold calls off a countdown. */
void flow_note_hold(struct room *room);

/* Announces the result of a room that is at ENDING_SAVING, once its tournament match is up to date.
 */
void flow_release_result(struct room *room);

/* Ends a series that is waiting for its next round, if there is one. Nobody's readiness changes. */
void flow_drop_series(struct room *room);

/* For a room that is going away: gives any round its result, and leaves it waiting for good. */
void flow_close(struct room *room);

void flow_tick(struct room *room);

#endif
