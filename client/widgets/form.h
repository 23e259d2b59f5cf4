/* Shows the forms that the server describes, one dialog for each that is open, and sends presses.
 */
#ifndef CLIENT_WIDGETS_FORM_H
#define CLIENT_WIDGETS_FORM_H

#include "client/app/app.h"

/* Opens one by its name. `match` is what it is about, or 0. */
void form_show(struct app *app, const char *name, int32_t match);

/* Takes each message from the server, and returns whether it has dealt with it.
 * It may then have ended the session. */
bool form_take_reply(struct app *app, const struct reply *reply);

#endif
