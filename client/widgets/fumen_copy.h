/* Copies a board, or a replay's placements, as a fumen. No terminal says whether its clipboard took
 * the text, so a dialog shows it too, and can save it. */
#ifndef CLIENT_WIDGETS_FUMEN_COPY_H
#define CLIENT_WIDGETS_FUMEN_COPY_H

#include "client/widgets/page.h"

/* Whether a round is on, and the dialog could not cost us a game against other people. */
bool fumen_copy_is_offered(const struct app *app);

/* For the main board of the round on the screen. */
void fumen_copy_open(struct app *app);

#endif
