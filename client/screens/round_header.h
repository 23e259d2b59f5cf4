/* The line above a round: the room, how the round or the series stands, and the clock. */
#ifndef CLIENT_SCREENS_ROUND_HEADER_H
#define CLIENT_SCREENS_ROUND_HEADER_H

#include "client/widgets/page.h"

/* The boards must have been laid out and lined up. */
void round_header_draw(const struct app *app, struct scene *scene, bool with_clock);

#endif
