/* A font of capitals, digits and a little punctuation, five dots high. */
#ifndef CLIENT_UI_FONT_H
#define CLIENT_UI_FONT_H

#include "common/util/base.h"

enum {
    FONT_HEIGHT = 5
};

/* A character's rows from the top, all of one length, with '#' for a dot. Letter case and accents
 * are ignored. NULL if the font lacks it. */
const char *const *font_letter(int32_t character);

/* In dots, with one between letters; -1 if the font lacks any of them. */
int font_width(const char *text);

#endif
