/* The player's own settings. Each change takes effect and is saved at once. An SSH guest's last for
 * the visit. Their page is in page.h. */
#ifndef CLIENT_DIALOGS_SETTINGS_H
#define CLIENT_DIALOGS_SETTINGS_H

#include "client/app/app.h"

/* For app_hooks.ask_name. With no answer, they play under their login name. */
void settings_ask_name(struct app *app);

void settings_take_reply(struct app *app, const struct reply *reply);

#endif
