/* The tournament as its guests see it: the bracket, who they play next, and the way to any match.
 */
#ifndef CLIENT_SCREENS_TOURNAMENT_H
#define CLIENT_SCREENS_TOURNAMENT_H

#include "client/widgets/page.h"

/* One line on where we stand in the tournament, and whom we play next. There must be one. */
void tournament_draw_outlook(struct pen pen, const struct app *app);

#endif
