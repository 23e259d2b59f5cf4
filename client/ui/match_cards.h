/* The games of other rooms, side by side: each one's score over its boards. */
#ifndef CLIENT_UI_MATCH_CARDS_H
#define CLIENT_UI_MATCH_CARDS_H

#include "client/ui/scene.h"
#include "protocol/wire/reply.h"

struct match_cards {
    const struct room_thumbnail *rooms[OVERVIEW_ROOMS_MAX];
    int count;
    int unlisted; /* games that the overview had no room for */
};

/* Whether the room has a round to show, rather than waiting for one. */
bool match_cards_in_play(const struct room_thumbnail *thumbnail);

/* Draws them at the top of `area`, and takes those rows off it. They are as large as they can be,
 * but full size only in half of its height. Any that do not fit are counted. */
void match_cards_draw(struct scene *scene, struct rect *area, const struct match_cards *cards);

#endif
