/* Fumen v115, the community's format for boards: a run of pages, each a field with perhaps a piece
 * and a comment. A page is written as what sets it apart from where the one before it led.
 * docs/formats.md says what is accepted, and fumen_start.h ties it to the game. */
#ifndef PROTOCOL_FUMEN_FUMEN_H
#define PROTOCOL_FUMEN_FUMEN_H

#include "common/start.h"
#include "common/util/buffer.h"

enum {
    FUMEN_ROWS = START_ROWS,
    FUMEN_BYTES_MAX = 256 * 1024, /* of the text that is read */
    FUMEN_COMMENT_MAX = 4095,     /* characters once escaped, so at most as many bytes of UTF-8 */
};

/* Cells are as in a view. Grey is CELL_GARBAGE, and CELL_SOLID is written as grey. */
struct fumen_field {
    char garbage[FIELD_WIDTH]; /* the row under the floor, which waits to rise */
    char cells[FUMEN_ROWS][FIELD_WIDTH];
};

struct fumen_page {
    struct fumen_field field; /* before the piece and the flags apply */
    struct piece piece;
    bool has_piece;
    bool lock;         /* the piece joins the field, and full rows clear */
    bool rise, mirror; /* after a lock, in this order */
    bool colorize;     /* how a viewer shows it */
    bool quiz;         /* the comment is a quiz, or is what one has left; only reading sets this */
    bool is_followed;  /* more was pasted after the fumen; likewise */
    char comment[FUMEN_COMMENT_MAX + 1]; /* UTF-8, which may hold unsafe characters */
};

/* An empty field that locks, with no piece and no comment. */
void fumen_page_clear(struct fumen_page *page);

/* Whether all of a piece lies inside a fumen's field. */
bool fumen_holds_piece(struct piece piece);

/* Returns whether it wants more pages. */
typedef bool fumen_taker(const struct fumen_page *page, void *context);

/* Reads a fumen as people paste it, v110 too. It checks every page, and then hands them over. */
bool fumen_read(const char *text, fumen_taker *take, void *context, struct failure *why);

struct fumen_writer {
    struct buffer digits;
    struct fumen_page next; /* what a reader expects of the next page */
    size_t repeat_at;       /* the digit that counts the run of unchanged fields, or 0 */
};

void fumen_writer_start(struct fumen_writer *writer);

/* A piece must be one that fumen_holds_piece(). A comment is cut to fit. */
void fumen_writer_add(struct fumen_writer *writer, const struct fumen_page *page);

/* Appends the text, and releases the writer. */
void fumen_writer_finish(struct fumen_writer *writer, struct buffer *out);

#endif
