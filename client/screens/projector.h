/* The page of a spectator who gets the server's overview. The room that we are in is enlarged, and
 * beside it are the other games, the bracket, who is up next and how to join. A podium ends it. */
#ifndef CLIENT_SCREENS_PROJECTOR_H
#define CLIENT_SCREENS_PROJECTOR_H

#include "client/widgets/page.h"

extern const struct page projector_page;

/* Whether it has more to show than our room's own pages do. */
bool projector_is_wanted(const struct app *app);

#endif
