/* What the coach shows a member: a lesson's outline, an analysis or a puzzle. The room's `guide`
 * works it out afresh at each flush, and it is sent when it has changed. */
#ifndef SERVER_ROOM_GUIDE_H
#define SERVER_ROOM_GUIDE_H

#include "server/room/room.h"

struct guide {
    struct guide_info info; /* without its outline */
    struct phrase notes[2]; /* for `info` to point at */
    char outline[FIELD_HEIGHT][FIELD_WIDTH];
};

void guide_draw_piece(struct guide *guide, struct piece piece);

/* Call before each flush. */
void guide_review(struct member *member);

#endif
