/* The panels beside a full-size well: hold, previews, figures, and a word on the last clear. */
#ifndef CLIENT_UI_SIDEBAR_H
#define CLIENT_UI_SIDEBAR_H

#include "client/model/model.h"
#include "client/ui/scene.h"

enum {
    SIDEBAR_WIDTH = 8,      /* for each unit of scale */
    SIDEBAR_BIG_ATTACK = 4, /* rows, from which an attack is called out */
};

/* What the panels tell of. */
struct sidebar {
    const struct model *model; /* must be in a room */
    const struct board_state *board;
    bool effects;
    int scale; /* of the well */
};

/* `area` is as high as the inside of the well. */
void sidebar_draw_left(struct scene *scene, const struct sidebar *sidebar, struct rect area);
void sidebar_draw_right(struct scene *scene, const struct sidebar *sidebar, struct rect area);

/* The main parts of both, for a board that has room for one. */
void sidebar_draw_only(struct scene *scene, const struct sidebar *sidebar, struct rect area);

#endif
