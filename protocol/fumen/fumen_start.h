/* The text of a practice board, and a position as a fumen of one page.
 *
 * The text is a fumen, the name of one of lessons.h, or a *drawing*: rows of ten cells as in a
 * view, the highest first, with a slash between rows and a space between pages. */
#ifndef PROTOCOL_FUMEN_FUMEN_START_H
#define PROTOCOL_FUMEN_FUMEN_START_H

#include "protocol/fumen/fumen.h"

enum {
    FUMEN_START_BYTES_MAX = 1024 /* of what is written here */
};

/* Hands over the pages of any such text. */
bool fumen_start_pages(const char *text, fumen_taker *take, void *context, struct failure *why);

/* Takes the first page's field and quiz, and keeps the text. A fumen is kept in its shortest form,
 * with as many pages as fit, and with a comma after it if anything is left out. */
bool fumen_start_read(const char *text, struct start_board *board, struct start_queue *queue,
                      struct failure *why);

/* At least 1. */
int fumen_start_count_pages(const struct start_board *board);

/* The hold and the queue of a page's quiz, or none. Returns false if the queue had to be cut. */
bool fumen_start_quiz(const struct fumen_page *page, struct start_queue *queue);

/* Appends the fumen. The hold is left out if the queue has no pieces. */
void fumen_start_write(const struct start_board *board, const struct start_queue *queue,
                       struct buffer *out);

/* The same for what a view shows, as far up as a fumen's rows go. */
void fumen_start_write_view(const struct view *view, struct buffer *out);

/* That same position, unwritten. */
void fumen_start_of_view(const struct view *view, struct start_board *board,
                         struct start_queue *queue);

#endif
