/* Turns a format's view of how everyone is doing into an order and places. */
#ifndef COMMON_TOURNAMENT_PLACES_H
#define COMMON_TOURNAMENT_PLACES_H

#include "common/tournament/state.h"

struct rank_entry {
    int32_t entrant;
    int32_t merits[3]; /* compared in turn, and more is better; the seed breaks what ties remain */

    /* Only a format that eliminates fills these in. Otherwise the order gives the places, and the
     * end of the tournament settles them. */
    int32_t place; /* until it is settled, the best that is still possible */
    bool settled;
};

/* Brings the places in the entrants' records up to date. Call it after every change. */
void places_update(struct tournament *tournament);

#endif
