/* The dialog in which a practice board is drawn, cell by cell. */
#ifndef CLIENT_DIALOGS_BOARD_EDITOR_H
#define CLIENT_DIALOGS_BOARD_EDITOR_H

#include "client/widgets/fumen_prompt.h"

void board_editor_open(struct app *app, const struct start_board *board, fumen_submit *submit);

#endif
