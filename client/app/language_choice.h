/* Chooses the language of the screens. */
#ifndef CLIENT_APP_LANGUAGE_CHOICE_H
#define CLIENT_APP_LANGUAGE_CHOICE_H

#include "client/app/app.h"

/* `tag` is the person's choice, or "" to follow --language and then the environment. If the
 * terminal cannot draw that language, it uses English and says so. */
void app_choose_language(struct app *app, const char *tag);

#endif
