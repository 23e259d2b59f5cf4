/* Any tournament, drawn into any rectangle. An elimination is a tree of the rounds that fit around
 * the match that matters, or only that match's round if even this is too tall. A round robin or an
 * arena is a table beside its matches. Before the start, it is the list of entrants. */
#ifndef CLIENT_UI_BRACKET_WIDGET_H
#define CLIENT_UI_BRACKET_WIDGET_H

#include "client/ui/bracket_tree.h"

/* With neither `self` nor `chosen`, what needs several pages turns them by itself. */
void bracket_widget_draw(struct scene *scene, struct rect area,
                         const struct bracket_widget *widget);

/* Only the entrants, with their places and results once it has started. */
void bracket_widget_draw_table(struct scene *scene, struct rect area,
                               const struct bracket_widget *widget);

#endif
