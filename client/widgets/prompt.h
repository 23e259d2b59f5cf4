/* A dialog that asks for one line of text. */
#ifndef CLIENT_WIDGETS_PROMPT_H
#define CLIENT_WIDGETS_PROMPT_H

#include "client/widgets/page.h"

typedef bool prompt_submit(struct app *app, const char *text, struct failure *why);

/* Opens it with `text` typed in. Returns the prompt, for more to be set. */
struct prompt *prompt_open(struct app *app, const char *title, const char *text,
                           prompt_submit *submit);

/* Opens the last one again as it was, for an answer that has been refused. */
void prompt_reopen(struct app *app, const char *complaint);

/* For a `submit` that wants a whole number. */
bool prompt_read_number(const char *text, int32_t low, int32_t high, int32_t *number,
                        struct failure *why);

/* For a `submit` that wants a name of at most `columns`. Fills `out` only with a valid one. */
bool prompt_read_name(const char *text, int columns, char out[NAME_BYTES_MAX + 1],
                      struct failure *why);

#endif
