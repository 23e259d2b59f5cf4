/* Turns text in any script into dots, with the fonts that this machine has. The first call loads
 * fontconfig, FreeType and FriBidi, which can take a moment. */
#ifndef CLIENT_SYSTEM_TYPEFACE_H
#define CLIENT_SYSTEM_TYPEFACE_H

#include "common/util/base.h"

struct dots {
    bool *all; /* row by row from the top */
    int width, height;
};

/* How wide the text is, in hundredths of its height; or 0 if there is no font for all of it. */
int typeface_width(const char *text);

/* Draws text that has a width, as tall as `dots`. */
void typeface_draw(const char *text, struct dots dots);

#endif
