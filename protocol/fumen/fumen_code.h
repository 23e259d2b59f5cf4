/* What the fumen reader and writer share: how things are numbered, and where a page leads. */
#ifndef PROTOCOL_FUMEN_FUMEN_CODE_H
#define PROTOCOL_FUMEN_FUMEN_CODE_H

#include "protocol/fumen/fumen.h"

/* Numbers are written in base 64, lowest digit first. */
enum {
    FUMEN_BASE = 64,
    FUMEN_CELLS = (FUMEN_ROWS + 1) * FIELD_WIDTH,
    FUMEN_GREY = 8,                                       /* the highest cell code */
    FUMEN_UNCHANGED = (FUMEN_GREY + 1) * FUMEN_CELLS - 1, /* the run that leaves every cell alone */
    FUMEN_RUN_DIGITS = 2,
    FUMEN_ACTION_DIGITS = 3,
    FUMEN_LENGTH_DIGITS = 2,
    /* A comment's characters go four to a number. */
    FUMEN_GROUP_DIGITS = 5,
    FUMEN_GROUP_CHARACTERS = 4,
    FUMEN_CHARACTER_BASE = 96,
};

extern const char fumen_digits[FUMEN_BASE + 1];

/* A cell by its place in the written order, from the top left to the end of the garbage row. */
int fumen_cell_code(const struct fumen_field *field, int place);
void fumen_set_cell_code(struct fumen_field *field, int place, int code);

/* A page's piece and flags as one number. Unpacking fails if no page has that number.
 * `first_place` is 0 but for an older version, whose field lacks the top rows. */
int32_t fumen_pack_action(const struct fumen_page *page, bool has_comment);
bool fumen_unpack_action(int32_t action, int first_place, struct fumen_page *page,
                         bool *has_comment);

/* Gives a page the field and the comment that the next one inherits. */
void fumen_turn_page(struct fumen_page *page);

#endif
