/* Replays from the server that we are on. One is saved into the current directory, or fetched into
 * a temporary one and shown through a private server, while we stay in our room. */
#ifndef CLIENT_APP_CINEMA_H
#define CLIENT_APP_CINEMA_H

#include "client/app/app.h"

void cinema_save(struct app *app, const char *name);
void cinema_watch(struct app *app, const char *name);

/* Takes each message of the app's own session. Returns whether it belonged to a download. */
bool cinema_take(struct app *app, const struct reply *reply);

/* Ends any download and any showing, and removes the temporary file. */
void cinema_close(struct app *app);

#endif
