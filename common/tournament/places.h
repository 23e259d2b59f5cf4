/* Turns a format's view of how everyone is doing into an order and places. */
#ifndef COMMON_TOURNAMENT_PLACES_H
#define COMMON_TOURNAMENT_PLACES_H

#include "common/tournament/formats.h"

/* The best first. */
void places_sort(struct rank_entry *entries, int32_t count);

/* Fills in every entrant, the best first. */
void places_order(const struct tournament *tournament, struct table_row table[ENTRANTS_MAX]);

/* Brings the places in the entrants' records up to date. Call it after every change. */
void places_update(struct tournament *tournament);

#endif
