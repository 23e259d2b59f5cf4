/* Replays from the server that we are on. One is saved into the current directory, or fetched into
 * a temporary one and shown through a private server, while we stay in our room. */
#ifndef CLIENT_APP_REPLAY_VIEWER_H
#define CLIENT_APP_REPLAY_VIEWER_H

#include "client/app/app.h"

void replay_viewer_save(struct app *app, const char *name);
void replay_viewer_watch(struct app *app, const char *name);

/* Takes each message of the app's own session. Returns whether it belonged to a download. */
bool replay_viewer_take(struct app *app, const struct reply *reply);

/* Ends any download and any showing, and removes the temporary file. */
void replay_viewer_close(struct app *app);

#endif
