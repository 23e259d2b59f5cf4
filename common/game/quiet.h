/* Foresees ticks in which nothing happens. Most ticks of most boards are such, and a server that
 * takes them later, all at once, need not fetch thousands of boards from memory 60 times a second.
 */
#ifndef COMMON_GAME_QUIET_H
#define COMMON_GAME_QUIET_H

#include "common/game/match.h"

/* How many steps, at least, will change no view, make no event and bring no piece near its lock,
 * unless a command comes first. It is under a second's worth. */
int quiet_ticks(const struct match *match);

#endif
