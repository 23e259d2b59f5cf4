/* The panels beside a full-size well: hold, previews, figures, and a word on the last clear. */
#ifndef CLIENT_UI_SIDEBAR_H
#define CLIENT_UI_SIDEBAR_H

#include "client/ui/board_widget.h"

enum {
    SIDEBAR_WIDTH = 8
};

/* How long the board has been in play. */
int32_t sidebar_ticks(const struct scene *scene, const struct board_widget *widget);

/* `area` is SIDEBAR_WIDTH wide and at least FIELD_VISIBLE high. */
void sidebar_draw_left(struct scene *scene, const struct board_widget *widget, struct rect area);
void sidebar_draw_right(struct scene *scene, const struct board_widget *widget, struct rect area);

/* The gist of both, for a board that has room for one. */
void sidebar_draw_only(struct scene *scene, const struct board_widget *widget, struct rect area);

#endif
