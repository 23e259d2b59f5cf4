/* The first three places of a tournament that has finished. */
#ifndef CLIENT_UI_PODIUM_H
#define CLIENT_UI_PODIUM_H

#include "client/ui/scene.h"
#include "protocol/wire/event_info.h"

void podium_draw(struct scene *scene, struct rect area, const struct tournament_info *tournament);

#endif
