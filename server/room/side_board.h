/* Side boards: a game that counts for nothing, for someone who is waiting to play. One may show
 * a replay instead, or be practice from a moment of that replay.
 *
 * Each is a room of its own, which flow.h runs like any other, and where its player is a member
 * besides being one wherever they really are. These rooms have a `struct rooms` apart, with no
 * archive, log or hooks, so nothing lists, counts or records them. A side board lasts no longer
 * than its connection. */
#ifndef SERVER_ROOM_SIDE_BOARD_H
#define SERVER_ROOM_SIDE_BOARD_H

#include "server/replays/replay_index.h"
#include "server/room/room.h"

/* Gives a connected person a fresh side board, with the rule set of the room that they are in.
 * Once it `seeks_duel`, so does each fresh one that follows it. Fails while they have a real board
 * in play, or are being counted down to one. */
bool side_board_begin(struct rooms *side_rooms, struct person *person, bool seeks_duel,
                      struct phrase *why);

/* The same for a side board that shows a replay, as a `review` asks. On success it takes over the
 * index, which must be on the heap. Also fails if the server shows too many. */
bool side_board_review(struct rooms *side_rooms, struct person *person, struct replay_index *index,
                       const struct request *request, struct phrase *why);

/* Makes the side board practice, from the position under review in the replay that the person sees,
 * on their side board or in their room. If it is such practice already, that starts again. */
bool side_board_play_on(struct rooms *side_rooms, struct person *person, struct phrase *why);

/* Makes the side board puzzles, from the analysis that the person sees and the `stored` lines of
 * coach_db_list_puzzles(). If it has puzzles already, it goes on to the next. */
bool side_board_try_again(struct rooms *side_rooms, struct person *person, const char *stored,
                          struct phrase *why);

/* Takes any side board away, and tells its player. */
void side_board_end(struct person *person);

#endif
