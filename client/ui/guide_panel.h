/* What the coach says beside a board. */
#ifndef CLIENT_UI_GUIDE_PANEL_H
#define CLIENT_UI_GUIDE_PANEL_H

#include "client/ui/scene.h"
#include "protocol/wire/reply.h"

enum {
    GUIDE_PANEL_WIDTH = 39
};

/* Takes its rows from the top of `area`. */
void guide_panel_draw(struct scene *scene, struct rect *area, const struct guide_info *guide);

#endif
