#include "protocol/fumen/fumen_start.h"

#include "protocol/fumen/fumen_comment.h"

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
    if (!fumen_read(text, keep_first, &first, why)) {
        return false;
    }
    struct fumen_quiz quiz;
    struct start_queue given = {0};
    if (fumen_quiz_parse(first.comment, &quiz)) {
        if (!start_queue_parse(quiz.pieces, &given, why)) {
            return FAIL_IN(why, "the fumen's quiz is too long: ");
        }
        given.hold = quiz.hold;
    }
    *queue = given;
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
