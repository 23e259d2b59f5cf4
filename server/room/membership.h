/* People coming into a room and going out of it, and what that does to its round and series. */
#ifndef SERVER_ROOM_MEMBERSHIP_H
#define SERVER_ROOM_MEMBERSHIP_H

#include "server/room/room.h"

/* Moves the person here from wherever they are, or changes their role. The caller has checked
 * that they may. */
void membership_admit(struct room *room, struct person *person, enum role role,
                      enum room_cause cause);

/* Moves two players into a new room together, so that neither is shown it without the other. They
 * need not be connected. */
void membership_admit_both(struct room *room, struct person *const players[2]);

/* Adds a player who has no connection, such as a new bot. Call flow_settle() after the last one, so
 * that all of them make the round. */
void membership_seat(struct room *room, struct person *person);

/* Takes the person out of their room, if they are in one. If that leaves it deserted, it is closed.
 */
void membership_leave(struct person *person);

/* Call before taking somebody out of their room against their will. If they have a board in play,
 * that round then rates nobody, or in a tournament is called off. */
void membership_excuse(const struct person *person);

/* Ends whatever is under way, sends any people out with `left`, and frees the room and its bots. */
void membership_close(struct room *room);

/* A member's link is gone, or is back. Then they are also sent a result that they may have missed.
 */
void membership_note_absence(struct member *member);
void membership_note_return(struct member *member);

/* Takes the member's board out of the running round, if it is in play, and lifts their pause. */
void membership_forfeit(struct member *member);

/* Changes the settings of a waiting room, which ends any series. */
void membership_configure(struct room *room, const struct settings *settings);

/* Deals the players of a waiting room that has teams: each in turn, the strongest first, goes to
 * the weakest of the smallest teams. With no `by_rating`, strengths are random. */
void membership_arrange_teams(struct room *room, bool by_rating);

#endif
