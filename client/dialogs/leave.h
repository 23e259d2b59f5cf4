/* The way out of a room. */
#ifndef CLIENT_DIALOGS_LEAVE_H
#define CLIENT_DIALOGS_LEAVE_H

#include "client/widgets/page.h"

/* Leaves, but asks first if a round or a match is at stake or the server is ours to stop. A visitor
 * to a tournament's match goes back to the bracket instead. */
void leave_ask(struct app *app);

/* Whether going now would forfeit a round or a series. */
bool leave_would_forfeit(const struct model *model);

#endif
