/* One page of a practice board's text, as something to build. Grey cells are there from the start.
 * Coloured cells are to be built, and so are the pieces of this page and of those that go on from
 * it. But on a page that has a quiz, or goes on from the one before, every cell is there from the
 * start. */
#ifndef PROTOCOL_FUMEN_FUMEN_LESSON_H
#define PROTOCOL_FUMEN_FUMEN_LESSON_H

#include "protocol/fumen/fumen.h"

enum {
    LESSON_PAGE_PIECES_MAX = 14 /* any more would bury the first of them */
};

struct fumen_lesson {
    char start[FUMEN_ROWS][FIELD_WIDTH];
    char colours[FUMEN_ROWS][FIELD_WIDTH];
    char pieces[FUMEN_ROWS][FIELD_WIDTH];   /* of the pages */
    char order[LESSON_PAGE_PIECES_MAX + 1]; /* their letters */
    struct start_queue quiz;
    struct words comment; /* unless that is the quiz */
    int pages;
    bool cuts_quiz, has_row_below, is_followed;
};

/* `page` is from 1. Returns false if the text has no such page, and then sets only `pages`. */
bool fumen_lesson_read(const char *text, int page, struct fumen_lesson *lesson);

#endif
