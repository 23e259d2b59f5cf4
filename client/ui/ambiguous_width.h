/* Characters whose width the terminal may see otherwise than ncurses does. One of them in ncurses'
 * output would shift whatever followed. So ncurses is given stand-ins, and these are written over
 * them afterwards, each at a position of its own. Only display.c uses this. */
#ifndef CLIENT_UI_AMBIGUOUS_WIDTH_H
#define CLIENT_UI_AMBIGUOUS_WIDTH_H

#include "client/ui/canvas.h"

enum {
    AMBIGUOUS_STAND_IN = 0xA0 /* a blank that ncurses does not take for an empty cell */
};

bool ambiguous_width_cell(const struct cell *cell);

/* Writes a row's ambiguous cells to standard output's buffer, and returns whether it has any. It
 * leaves the cursor anywhere. */
bool ambiguous_width_write_row(const struct canvas *canvas, int y);

#endif
