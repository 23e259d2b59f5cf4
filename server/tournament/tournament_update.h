/* The `tournament` message: building it, and handing it out. It grows with the tournament and goes
 * to everyone, so a large one goes out a share at each sweep, and never to someone in mid-round. */
#ifndef SERVER_TOURNAMENT_TOURNAMENT_UPDATE_H
#define SERVER_TOURNAMENT_TOURNAMENT_UPDATE_H

#include "server/tournament/match_rooms.h"

struct tournament_update {
    /* Set before use. The rest starts zeroed. */
    const struct match_rooms *matches;

    int64_t running_ms;   /* the tournament's own clock, which a stopped server does not move */
    int64_t version;      /* raise it with each change to what the message shows */
    int64_t line_version; /* the version that `line` shows */
    int64_t made_at;
    int64_t flushed_version;
    size_t shared; /* bytes, since the last sweep */
    bool owed;     /* somebody has not had `line` */
    struct buffer line;
};

void tournament_update_free(struct tournament_update *update);

/* The message as things stand. `reader`, if not NULL, is noted as having had it. */
const struct buffer *tournament_update_read(struct tournament_update *update,
                                            struct person *reader);

/* The first sends a small message as soon as it changes, and the second whatever else is due. */
void tournament_update_flush(struct tournament_update *update);
void tournament_update_sweep(struct tournament_update *update);

/* A match as the wire has it. `stage` is where its words go. */
struct match_info tournament_update_describe_match(const struct match_rooms *matches,
                                                   const struct pairing *pairing,
                                                   char stage[STAGE_SIZE]);

#endif
