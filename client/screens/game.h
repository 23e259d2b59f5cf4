/* The page of a round, for players and watchers alike. */
#ifndef CLIENT_SCREENS_GAME_H
#define CLIENT_SCREENS_GAME_H

#include "client/widgets/page.h"

enum {
    GAME_PLAYER_WATCHES_MAX =
        8 /* live boards in a large round, to keep a player's download small */
};

/* Lays the round's boards out in `area`, and draws them. */
void game_draw_boards(struct app *app, struct scene *scene, struct rect area);

/* Asks to be drawn again when the round's clock next changes. */
void game_wake_for_clock(struct scene *scene, const struct model *model);

/* The `update` of any page that draws those boards. */
void game_update(struct app *app, struct scene *scene);

#endif
