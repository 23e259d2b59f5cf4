/* A round of two for the back row: both boards, the names above them, and the score between. */
#ifndef CLIENT_SCREENS_DUEL_STAGE_H
#define CLIENT_SCREENS_DUEL_STAGE_H

#include "client/widgets/page.h"

enum {
    DUEL_STAGE_ROWS_WANTED = 47 /* for double-size boards under large names */
};

/* The columns that it would take of `area`. */
int duel_stage_width(struct rect area);

/* Our room's round must have two boards. */
void duel_stage_draw(const struct app *app, struct scene *scene, struct rect area);

#endif
