/* What projectors show: every game that is going, and the one that is most worth enlarging. It is
 * worked out once for all viewers, and only while there are any. Start zeroed, apart from the first
 * two members and the topic. */
#ifndef SERVER_ORGANISER_OVERVIEW_H
#define SERVER_ORGANISER_OVERVIEW_H

#include "server/organiser/organiser.h"
#include "server/tournament/contest.h"

struct overview {
    const struct organiser *organiser;
    const struct contest *contest;

    uint64_t featured; /* a room's key, or 0 */
    int64_t featured_at;
    int64_t featured_live_at;    /* when it last had a round going */
    enum tournament_state state; /* when it was last worked out */
    int64_t cut_at, cut_until;   /* the tournament has the screen then, even from a game */
    struct topic topic;
};

/* Sends it to the viewers if it has changed, and moves those who follow. */
void overview_sweep(struct overview *overview);

#endif
