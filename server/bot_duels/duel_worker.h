/* One thread's share of an arena. It has a process of its own for each outside bot, and takes
 * rounds from the scoreboard until none is left. The game stands still while a bot owes a move. */
#ifndef SERVER_BOT_DUELS_DUEL_WORKER_H
#define SERVER_BOT_DUELS_DUEL_WORKER_H

#include "server/bot_duels/scoreboard.h"
#include "server/bots/transcript.h"

/* Returns once its bots' processes have ended. */
void duel_worker_run(const struct arena_terms *terms, struct scoreboard *board,
                     const struct transcript *transcript);

#endif
