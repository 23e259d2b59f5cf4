/* The projector's account of an event: the bracket or the entrants, who is up next, and how to
 * join. Without a tournament it has the standings. */
#ifndef CLIENT_SCREENS_EVENT_STORY_H
#define CLIENT_SCREENS_EVENT_STORY_H

#include "client/widgets/page.h"

/* The model must have an overview. What does not fit `area` is left out. */
void event_story_draw(const struct app *app, struct scene *scene, struct rect area);

#endif
