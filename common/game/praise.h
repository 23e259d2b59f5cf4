/* Something kind and true about each player of a party. */
#ifndef COMMON_GAME_PRAISE_H
#define COMMON_GAME_PRAISE_H

#include "common/game/roster.h"

/* Fills in one for each seat. The boss gets none. */
void praise_players(const struct roster *roster, struct praise praises[ROOM_PLAYERS_MAX]);

#endif
