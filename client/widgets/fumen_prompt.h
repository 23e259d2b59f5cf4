/* A dialog that takes a fumen as people paste it, and says what it holds or what is wrong. */
#ifndef CLIENT_WIDGETS_FUMEN_PROMPT_H
#define CLIENT_WIDGETS_FUMEN_PROMPT_H

#include "client/widgets/page.h"

/* `start` gives the board and the queue. It is called with the dialog already closed. */
typedef void fumen_submit(struct app *app, const struct settings_patch *start);

void fumen_prompt_open(struct app *app, fumen_submit *submit);

#endif
