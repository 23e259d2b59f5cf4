/* A page that shows a tournament, present or past. Its cursor is the id of a match, or 0 to follow
 * the one that matters most, and its subject is whether the matches or the table are on show. */
#ifndef CLIENT_WIDGETS_BRACKET_VIEW_H
#define CLIENT_WIDGETS_BRACKET_VIEW_H

#include "client/app/app.h"

/* The match under the cursor, or NULL while the table is on show. */
const struct match_info *bracket_view_match(const struct app *app,
                                            const struct tournament_info *tournament,
                                            const struct page_state *state);

/* Draws all but the footer, and returns that match. */
const struct match_info *bracket_view_draw(const struct app *app, struct scene *scene,
                                           const struct tournament_info *tournament,
                                           const struct page_state *state);

/* Where we stand in it. */
void bracket_view_draw_outlook(struct pen pen, const struct app *app,
                               const struct tournament_info *tournament);

/* The keys that move about in the top page: their hints, and a press of one. */
void bracket_view_hint(struct pen *pen, const struct tournament_info *tournament,
                       const struct match_info *match);
void bracket_view_key(struct app *app, const struct tournament_info *tournament, int32_t key);

#endif
