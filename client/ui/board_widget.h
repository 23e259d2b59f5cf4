/* Draws one board in its slot: the well with its name, marks and garbage meter, and at the larger
 * sizes the panels beside it. */
#ifndef CLIENT_UI_BOARD_WIDGET_H
#define CLIENT_UI_BOARD_WIDGET_H

#include "client/model/model.h"
#include "client/ui/layout.h"
#include "client/ui/scene.h"

struct board_widget {
    const struct model *model; /* must be in a room */
    const struct config *config;
    const struct board_state *board;
    const struct slot *slot;
};

/* The inside of a slot's well. */
struct rect board_widget_field(const struct slot *slot);

/* Whether its panels show the round's time. */
bool board_widget_has_clock(const struct board_widget *widget);

/* The slot must be blank. */
void board_widget_draw(struct scene *scene, const struct board_widget *widget);

/* The well, meter and name of a board whose round we are not in. The slot must be blank. */
void board_widget_draw_alone(struct scene *scene, const struct board_state *board,
                             const struct slot *slot);

/* Draws just the well again, which is all that a move changes. Of a full-size one it may leave out
 * the field rows whose bits are not in `rows`. */
void board_widget_draw_well(struct scene *scene, const struct board_widget *widget, uint64_t rows);

#endif
