#include "protocol/fumen/fumen_start.h"

#include <string.h>

#include "common/lessons.h"
#include "common/util/text.h"
#include "protocol/fumen/fumen_comment.h"

#define DRAWN_CELLS ".GIOTJLSZ"

enum {
    COMMENT_SIZE = 160, /* that is kept; more than the longest quiz that can be played */
    DIGITS_MAX = START_TEXT_SIZE * 19 / 20, /* which leaves room for line breaks */
};

/* Writes pages again until there are `count_max`, or they no longer fit. */
struct copy {
    struct fumen_writer writer;
    int count, count_max;
    bool is_cut;
};

static bool read_drawing(const char *text, fumen_taker *take, void *context, struct failure *why)
{
    for (bool wanted = true; *text; text += strspn(text, " ")) {
        struct fumen_page page;
        const int rows = (int)strcspn(text, " ") / (FIELD_WIDTH + 1) + 1;
        fumen_page_clear(&page);
        for (int y = rows - 1; y >= 0; y--) {
            if (rows > FUMEN_ROWS || strspn(text, DRAWN_CELLS) != FIELD_WIDTH ||
                (text[FIELD_WIDTH] == '/') != (y > 0)) {
                return FAIL(why, "a drawing has up to %d rows of %d cells, with a / between them",
                            FUMEN_ROWS, FIELD_WIDTH);
            }
            memcpy(page.field.cells[y], text, FIELD_WIDTH);
            text += FIELD_WIDTH + (y > 0);
        }
        wanted = wanted && take(&page, context);
    }
    return true;
}

static bool is_drawing(const char *text)
{
    return *text > ' ' && !text[strspn(text, DRAWN_CELLS "/ ")];
}

bool fumen_start_pages(const char *text, fumen_taker *take, void *context, struct failure *why)
{
    const struct lesson_offer *offer = lesson_offer_find(text);
    text = offer ? offer->drawing : text;
    return (is_drawing(text) ? read_drawing : fumen_read)(text, take, context, why);
}

static bool count_page(const struct fumen_page *page, void *count)
{
    (void)page;
    return ++*(int *)count < START_PAGES_MAX;
}

int fumen_start_count_pages(const struct start_board *board)
{
    int count = 0;
    fumen_start_pages(board->text, count_page, &count, NULL);
    return max_int(count, 1);
}

bool fumen_start_quiz(const struct fumen_page *page, struct start_queue *queue)
{
    struct fumen_quiz quiz;
    *queue = (struct start_queue){0};
    if (!fumen_quiz_parse(page->comment, &quiz)) {
        return true;
    }
    queue->hold = quiz.hold;
    COPY_TEXT(queue->pieces, quiz.pieces);
    return strlen(quiz.pieces) <= START_QUEUE_MAX;
}

static bool copy_page(const struct fumen_page *page, void *context)
{
    struct copy *copy = context;
    copy->is_cut = page->is_followed || copy->count == copy->count_max;
    if (copy->count == copy->count_max) {
        return false;
    }
    struct fumen_page shorter = *page;
    text_copy_safe(shorter.comment, COMMENT_SIZE, page->comment);
    fumen_writer_add(&copy->writer, &shorter);
    copy->count += copy->writer.digits.length <= DIGITS_MAX;
    return copy->writer.digits.length <= DIGITS_MAX;
}

/* A page cannot be taken back, so if one is too many, those before it are written afresh. */
static void keep_text(const char *text, struct start_board *board)
{
    struct copy copy = {.count = START_PAGES_MAX};
    for (bool fits = false; !fits;) {
        struct buffer kept = {0};
        copy = (struct copy){.count_max = copy.count};
        fumen_writer_start(&copy.writer);
        fumen_start_pages(text, copy_page, &copy, NULL);
        fits = copy.writer.digits.length <= DIGITS_MAX;
        fumen_writer_finish(&copy.writer, &kept);
        buffer_append_text(&kept, copy.is_cut ? "," : "");
        if (fits) {
            COPY_TEXT(board->text, kept.bytes);
        }
        buffer_free(&kept);
    }
}

static bool keep_first(const struct fumen_page *page, void *context)
{
    *(struct fumen_page *)context = *page;
    return false;
}

static void copy_rows(struct start_board *board, const char *cells)
{
    for (int i = 0; i < START_ROWS * FIELD_WIDTH; i++) {
        start_board_set(board, i % FIELD_WIDTH, i / FIELD_WIDTH, cells[i]);
    }
}

bool fumen_start_read(const char *text, struct start_board *board, struct start_queue *queue,
                      struct failure *why)
{
    struct fumen_page first;
    if (!fumen_start_pages(text, keep_first, &first, why)) {
        return false;
    }
    *board = (struct start_board){0};
    if (lesson_offer_find(text)) {
        COPY_TEXT(board->text, text);
    } else {
        keep_text(text, board);
    }
    fumen_start_quiz(&first, queue);
    copy_rows(board, (const char *)first.field.cells);
    return true;
}

void fumen_start_write(const struct start_board *board, const struct start_queue *queue,
                       struct buffer *out)
{
    struct fumen_page page;
    fumen_page_clear(&page);
    page.colorize = true;
    for (int y = 0; y < START_ROWS; y++) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            page.field.cells[y][x] = start_board_cell(board, x, y);
        }
    }
    if (queue->pieces[0]) {
        fumen_quiz_format(queue->hold, queue->pieces, page.comment);
    }
    struct fumen_writer writer;
    fumen_writer_start(&writer);
    fumen_writer_add(&writer, &page);
    fumen_writer_finish(&writer, out);
}

void fumen_start_of_view(const struct view *view, struct start_board *board,
                         struct start_queue *queue)
{
    copy_rows(board, (const char *)view->cells);
    *queue = (struct start_queue){0};
    if (view->has_hold) {
        queue->hold = kind_letter(view->hold.kind);
    }
    char *piece = queue->pieces;
    if (view->has_piece) {
        *piece++ = kind_letter(view->piece.shape.kind);
    }
    for (int i = 0; i < view->next_count; i++) {
        *piece++ = kind_letter(view->next[i].kind);
    }
}

void fumen_start_write_view(const struct view *view, struct buffer *out)
{
    struct start_board board = {0};
    struct start_queue queue;
    fumen_start_of_view(view, &board, &queue);
    fumen_start_write(&board, &queue, out);
}
