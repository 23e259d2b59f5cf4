/* The `tournament` message: building it, and handing it out. It grows with the tournament and goes
 * to everyone, so a large one is made at intervals, and never goes to someone in mid-round. */
#ifndef SERVER_TOURNAMENT_TOURNAMENT_UPDATE_H
#define SERVER_TOURNAMENT_TOURNAMENT_UPDATE_H

#include "server/tournament/match_rooms.h"

struct tournament_update {
    const struct match_rooms *matches;
    struct topic topic;
};

/* The message as things stand. `reader`, if not NULL, is noted as having had it, and
 * is sent later ones. */
const struct buffer *tournament_update_read(struct tournament_update *update,
                                            struct person *reader);

/* Sends what is due. */
void tournament_update_flush(struct tournament_update *update);

/* A match as the wire has it. `stage` is where its words go. */
struct match_info tournament_update_describe_match(const struct match_rooms *matches,
                                                   const struct pairing *pairing,
                                                   char stage[STAGE_SIZE]);

/* Stores a finished tournament whole, with its matches' replays. */
void tournament_update_keep(const struct match_rooms *matches);

#endif
