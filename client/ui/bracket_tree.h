/* The tree of an elimination, for bracket_widget.c. */
#ifndef CLIENT_UI_BRACKET_TREE_H
#define CLIENT_UI_BRACKET_TREE_H

#include "client/ui/scene.h"
#include "protocol/wire/event_info.h"

/* What is to be drawn, here and by bracket_widget.h. */
struct bracket_widget {
    const struct tournament_info *tournament;
    const char *self; /* the name to pick out and keep in view, or NULL */
    int32_t chosen;   /* the match under the cursor, or 0 */
    int turned;       /* how many pages on the table is from the one that has `self` */
    bool large;       /* names are in large letters where they fit */
};

/* Draws the trees that fit, and always the one with `focus`. Draws nothing, and returns false, if
 * the round of `focus` does not fit. */
bool bracket_tree_draw(struct scene *scene, struct rect area, const struct bracket_widget *widget,
                       const struct match_info *focus);

/* One match, with its sides in the rows of two pens, and the line that joins them in the last
 * column of the pens. Large names stand on the rows above. */
void bracket_tree_draw_match(struct pen first, struct pen second,
                             const struct bracket_widget *widget, const struct match_info *match);

#endif
