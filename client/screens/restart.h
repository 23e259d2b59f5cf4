/* Starting a game of one's own again. */
#ifndef CLIENT_SCREENS_RESTART_H
#define CLIENT_SCREENS_RESTART_H

#include "client/widgets/page.h"

/* Restarts at once, unless a long run would be lost: then it asks first. */
void restart_ask(struct app *app);

#endif
