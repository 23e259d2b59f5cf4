/* What a practice game starts from. Both parts are plain data, as every room's settings hold
 * them. Zeroed, they are an empty field and no queue. */
#ifndef COMMON_START_H
#define COMMON_START_H

#include "common/util/base.h"
#include "common/view.h"

enum {
    START_ROWS = 23,       /* as many as a fumen has */
    START_QUEUE_MAX = 105, /* fifteen bags */
    START_TEXT_SIZE = 3000,
    START_PAGES_MAX = 999,
};

struct start_board {
    uint8_t pairs[START_ROWS][FIELD_WIDTH / 2]; /* four bits for each cell */
    /* What those were read from, or "": see fumen_start.h. The rules take no notice of it. A room
     * makes it a lesson, and starts its rounds with the cells that the lesson gives. */
    char text[START_TEXT_SIZE];
};

/* Pieces are their kinds' letters. */
struct start_queue {
    char hold;                        /* or 0 */
    char pieces[START_QUEUE_MAX + 1]; /* dealt before any random ones; a NUL follows */
};

/* Cells are as in a view. An unclearable one is kept as garbage. */
char start_board_cell(const struct start_board *board, int x, int y);
void start_board_set(struct start_board *board, int x, int y, char cell);

/* A queue is written as letters, after the held piece in brackets if there is one: "[T]IOL".
 * Case, spaces and commas do not matter. */
bool start_queue_parse(const char *text, struct start_queue *queue, struct failure *why);
struct words start_queue_format(const struct start_queue *queue);

#endif
