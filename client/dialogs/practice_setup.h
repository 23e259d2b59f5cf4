/* The dialog that sets a practice game up: a new one from the menu, or the one that we play in. */
#ifndef CLIENT_DIALOGS_PRACTICE_SETUP_H
#define CLIENT_DIALOGS_PRACTICE_SETUP_H

#include "client/widgets/page.h"

/* Whether we are in the menu, or the only person who plays in a practice room. */
bool practice_setup_is_offered(const struct app *app);

void practice_setup_open(struct app *app);

/* In our practice room, starts again from that page of its lesson. */
void practice_setup_turn_to(struct app *app, int32_t page);

/* A page's `paste`: where the dialog is on offer, opens it with the text as its board. */
void practice_setup_paste(struct app *app, const struct input *input);

#endif
