/* Draws one board in its slot: the well with its name, marks and garbage meter, and at the larger
 * sizes the panels beside it. */
#ifndef CLIENT_UI_CARD_H
#define CLIENT_UI_CARD_H

#include "client/model/model.h"
#include "client/ui/layout.h"
#include "client/ui/scene.h"

struct card {
    const struct model *model; /* must be in a room */
    const struct config *config;
    const struct board *board;
    const struct slot *slot;
};

/* The slot must be blank. */
void card_draw(struct scene *scene, const struct card *card);

/* Draws just the well again, which is all that a move changes. Of a full-size one it may leave out
 * the field rows whose bits are not in `rows`. */
void card_draw_well(struct scene *scene, const struct card *card, uint64_t rows);

#endif
