/* Learning from a round: the keys on a result that open its replay or its analysis, and in a
 * replay, stepping by piece, finesse fault and mistake, and playing on as practice. */
#ifndef CLIENT_DIALOGS_REVIEW_H
#define CLIENT_DIALOGS_REVIEW_H

#include "client/ui/board_widget.h"
#include "client/widgets/page.h"

/* For the footer and keys of a result or the bracket. review_open_key() returns whether it took the
 * key. */
void review_hint_open(struct pen *pen, const struct app *app, bool with_analysis);
bool review_open_key(struct app *app, const struct stroke *stroke, enum control control,
                     bool with_analysis);

/* The same for a replay. review_draw() marks the piece that a step has stopped at. */
void review_hint(struct pen *pen, const struct app *app);
bool review_key(struct app *app, const struct stroke *stroke);
void review_draw(struct app *app, struct scene *scene);

/* Tells the server of a player who has been picked. */
void review_follow_pick(struct app *app);

#endif
