/* What pages have in common: the line at the top that says where we are, and the line at the foot
 * for keys and notices. */
#ifndef CLIENT_WIDGETS_BARS_H
#define CLIENT_WIDGETS_BARS_H

#include "client/widgets/page.h"

/* The room between the two. */
struct rect bars_body(const struct scene *scene);

/* Each clears its line and gives a pen for it. A short terminal has no header, and that pen then
 * writes nothing. */
struct pen bars_header(struct scene *scene);
struct pen bars_footer(struct scene *scene);

/* The room and its game on the left; its watchers and our round trip on the right. Returns a pen
 * for what room is left between them. */
struct pen bars_draw_room(const struct app *app, struct scene *scene);

/* What is left of an arena, as "12:34 left"; "On hold" for any tournament that is; or "". */
struct words bars_event_clock(struct scene *scene, const struct model *model);

/* For a key. One that may be meant for a board leaves an unasked notice up until it can be read. */
void bars_dismiss_notice(struct app *app, enum control control);

/* Covers the footer while the link is in trouble or a notice is up. */
void bars_draw_notice(const struct app *app, struct scene *scene);

/* A hint for the first key of a control, if it has any. */
void bars_hint(struct pen *pen, const struct app *app, enum control control, const char *what);

/* Whether the stroke is a fresh press of `wanted`, and not a held key's repeat. */
bool bars_pressed(const struct stroke *stroke, enum control control, enum control wanted);

#endif
