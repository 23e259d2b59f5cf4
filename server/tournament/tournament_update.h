/* The `tournament` message: building it, and handing it out. It grows with the tournament and goes
 * to everyone, so a large one goes out a share at each sweep, and never to someone in mid-round. */
#ifndef SERVER_TOURNAMENT_TOURNAMENT_UPDATE_H
#define SERVER_TOURNAMENT_TOURNAMENT_UPDATE_H

#include "server/tournament/match_rooms.h"

struct bulletin {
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

void bulletin_free(struct bulletin *bulletin);

/* The message as things stand. `reader`, if not NULL, is noted as having had it. */
const struct buffer *bulletin_read(struct bulletin *bulletin, struct person *reader);

/* The first sends a small message as soon as it changes, and the second whatever else is due. */
void bulletin_flush(struct bulletin *bulletin);
void bulletin_sweep(struct bulletin *bulletin);

/* A match as the wire has it. `stage` is where its words go. */
struct match_info bulletin_describe_match(const struct match_rooms *matches,
                                          const struct pairing *pairing, char stage[STAGE_SIZE]);

#endif
