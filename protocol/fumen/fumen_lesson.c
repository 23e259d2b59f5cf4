#include "protocol/fumen/fumen_lesson.h"

#include <string.h>

#include "common/util/text.h"
#include "protocol/fumen/fumen_code.h"
#include "protocol/fumen/fumen_start.h"

struct walk {
    struct fumen_lesson *lesson;
    int wanted;                  /* the page */
    struct fumen_field expected; /* where the last page led */
    bool led_by_piece;           /* and whether that was by locking one, and no more */
    bool takes_pieces;
    int rows[FUMEN_ROWS]; /* for each row of the present page, that of the lesson */
};

static void take_field(struct fumen_lesson *lesson, const struct fumen_page *page, bool goes_on)
{
    const bool is_position = page->quiz || goes_on;
    for (int i = 0; i < FUMEN_ROWS * FIELD_WIDTH; i++) {
        const char cell = page->field.cells[i / FIELD_WIDTH][i % FIELD_WIDTH];
        char(*cells)[FIELD_WIDTH] =
            is_position || cell == CELL_GARBAGE ? lesson->start : lesson->colours;
        cells[i / FIELD_WIDTH][i % FIELD_WIDTH] = cell;
        lesson->has_row_below |= page->field.garbage[i % FIELD_WIDTH] != CELL_EMPTY;
    }
    lesson->cuts_quiz = !fumen_start_quiz(page, &lesson->quiz);
    lesson->is_followed = page->is_followed;
    text_copy_safe(lesson->comment.text, sizeof lesson->comment.text,
                   lesson->quiz.pieces[0] ? "" : page->comment);
}

/* Returns false if the piece lies on other cells, or would be too high. */
static bool take_piece(struct walk *walk, const struct fumen_page *page)
{
    struct fumen_lesson *lesson = walk->lesson;
    const struct piece piece = page->piece;
    const struct offset *cells = shape_cells(piece.shape);
    struct fumen_field after = page->field;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        char *cell = &after.cells[piece.y + cells[i].y][piece.x + cells[i].x];
        if (*cell != CELL_EMPTY || walk->rows[piece.y + cells[i].y] >= FIELD_VISIBLE) {
            return false;
        }
        *cell = kind_letter(piece.shape.kind);
    }
    for (int i = 0; i < SHAPE_CELLS; i++) {
        lesson->pieces[walk->rows[piece.y + cells[i].y]][piece.x + cells[i].x] =
            kind_letter(piece.shape.kind);
    }
    lesson->order[strlen(lesson->order)] = kind_letter(piece.shape.kind);
    int kept = 0;
    for (int y = 0; y < FUMEN_ROWS; y++) {
        walk->rows[kept] = walk->rows[y];
        kept += memchr(after.cells[y], CELL_EMPTY, FIELD_WIDTH) != NULL;
    }
    for (; kept < FUMEN_ROWS; kept++) {
        walk->rows[kept] = FUMEN_ROWS;
    }
    return strlen(lesson->order) < LESSON_PAGE_PIECES_MAX;
}

static bool take_page(const struct fumen_page *page, void *context)
{
    struct walk *walk = context;
    const bool goes_on = walk->led_by_piece && memcmp(walk->expected.cells, page->field.cells,
                                                      sizeof page->field.cells) == 0;
    const int number = ++walk->lesson->pages;
    if (number == walk->wanted) {
        take_field(walk->lesson, page, goes_on);
    }
    walk->takes_pieces = (number == walk->wanted || (walk->takes_pieces && goes_on)) &&
                         page->has_piece && take_piece(walk, page);
    struct fumen_page next = *page;
    fumen_turn_page(&next);
    walk->expected = next.field;
    walk->led_by_piece = page->has_piece && page->lock && !page->rise && !page->mirror;
    return number < START_PAGES_MAX;
}

bool fumen_lesson_read(const char *text, int page, struct fumen_lesson *lesson)
{
    struct walk walk = {.lesson = lesson, .wanted = page};
    *lesson = (struct fumen_lesson){0};
    memset(lesson->start, CELL_EMPTY, sizeof lesson->start);
    memset(lesson->colours, CELL_EMPTY, sizeof lesson->colours);
    memset(lesson->pieces, CELL_EMPTY, sizeof lesson->pieces);
    for (int y = 0; y < FUMEN_ROWS; y++) {
        walk.rows[y] = y;
    }
    return fumen_start_pages(text, take_page, &walk, NULL) && page <= lesson->pages;
}
