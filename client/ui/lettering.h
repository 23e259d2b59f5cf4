/* Large letters, for what must be read from across a room. */
#ifndef CLIENT_UI_LETTERING_H
#define CLIENT_UI_LETTERING_H

#include "client/ui/font.h"
#include "client/ui/scene.h"

enum {
    LETTERING_HEIGHT = FONT_HEIGHT,
    LETTERING_SMALL_HEIGHT = (FONT_HEIGHT + 1) / 2,   /* with two dots to a row */
    LETTERING_LINE_ROWS = LETTERING_SMALL_HEIGHT + 1, /* from one such line to the next */
};

/* Draws text that the font has in the middle of `area`. The first letter is made of tiles of
 * `kind`, and each one after it of the next kind. */
void lettering_draw(struct scene *scene, struct rect area, const char *text, enum kind kind);

/* Writes any text on one line, as large as `area` allows and midway down it. Text that no font
 * has, or that does not fit, is written in the terminal's own letters. */
void lettering_write(struct scene *scene, struct rect area, enum align align, enum ink ink,
                     const char *text);

/* The same for a short phrase, word under word from the top of `area`, each on `rows` cleared rows.
 */
void lettering_stack(struct scene *scene, struct rect area, int rows, enum ink ink,
                     const char *text);

/* The rows that lettering_write() would take. */
int lettering_rows(const struct scene *scene, struct rect area, const char *text);

#endif
