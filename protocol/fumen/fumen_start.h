/* A position as a fumen of one page: the field, with the hold and the queue as a quiz. */
#ifndef PROTOCOL_FUMEN_FUMEN_START_H
#define PROTOCOL_FUMEN_FUMEN_START_H

#include "protocol/fumen/fumen.h"

enum {
    FUMEN_START_BYTES_MAX = 1024 /* of what is written here */
};

/* Takes the first page's field and quiz, and checks every page. Without a quiz the queue is empty.
 */
bool fumen_start_read(const char *text, struct start_board *board, struct start_queue *queue,
                      struct failure *why);

/* Appends the fumen. The hold is left out if the queue has no pieces. */
void fumen_start_write(const struct start_board *board, const struct start_queue *queue,
                       struct buffer *out);

/* The same for what a view shows, as far up as a fumen's rows go. */
void fumen_start_write_view(const struct view *view, struct buffer *out);

/* That same position, unwritten. */
void fumen_start_of_view(const struct view *view, struct start_board *board,
                         struct start_queue *queue);

#endif
