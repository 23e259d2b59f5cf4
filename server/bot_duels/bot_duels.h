/* `linefall-server --arena`: two bots play seeded rounds on every core, and the score is printed.
 */
#ifndef SERVER_BOT_DUELS_BOT_DUELS_H
#define SERVER_BOT_DUELS_BOT_DUELS_H

#include "server/bot_duels/terms.h"

/* If it has to end early, it prints the results so far and fails with the cause. After a signal it
 * prints them too, and then dies of that signal, so that a script that ran it stops as well. */
bool arena_run(const struct arena_terms *terms, struct failure *why);

#endif
