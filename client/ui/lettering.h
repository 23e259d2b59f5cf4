/* Large letters built from tiles: the game's name and the countdown's digits. */
#ifndef CLIENT_UI_LETTERING_H
#define CLIENT_UI_LETTERING_H

#include "client/ui/scene.h"

enum {
    LETTERING_HEIGHT = 5
};

/* Draws digits and the letters of LINEFALL in the middle of `area`. The first is made of tiles of
 * `kind`, and each one after it of the next kind. */
void lettering_draw(struct scene *scene, struct rect area, const char *text, enum kind kind);

#endif
