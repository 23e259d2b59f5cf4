/* Prompts for passwords, which never show what is typed. */
#ifndef CLIENT_DIALOGS_PASSWORDS_H
#define CLIENT_DIALOGS_PASSWORDS_H

#include "client/widgets/prompt.h"

/* Each asks for what the session was refused for want of, and tries again. */
void passwords_ask_for_server(struct app *app);
void passwords_ask_for_room(struct app *app);

/* Asks for a password to protect something with. `submit` should call passwords_read(). */
void passwords_ask_for_new(struct app *app, prompt_submit *submit);

bool passwords_read(const char *text, char out[PASSWORD_BYTES_MAX + 1], struct failure *why);

#endif
