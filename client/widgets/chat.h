/* Shows a room's chat. chat_page, in page.h, is where a line is typed and the past is scrolled. */
#ifndef CLIENT_WIDGETS_CHAT_H
#define CLIENT_WIDGETS_CHAT_H

#include "client/widgets/page.h"

/* The latest lines, in a box. */
void chat_draw_panel(struct scene *scene, struct rect box, const struct model *model);

/* The very latest, if it is fresh. Returns whether it was. */
bool chat_draw_latest(struct pen pen, const struct model *model);

#endif
