/* The question that is asked when another server answers at a remembered address. */
#ifndef CLIENT_DIALOGS_NEW_KEY_H
#define CLIENT_DIALOGS_NEW_KEY_H

#include "client/app/app.h"

void new_key_ask(struct app *app);

#endif
