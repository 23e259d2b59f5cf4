#include "server/room/lesson_page.h"

#include <assert.h>
#include <string.h>

#include "common/coach/perfect_clear.h"
#include "protocol/fumen/fumen_lesson.h"
#include "protocol/fumen/fumen_start.h"

enum {
    DRILL_DEALS_MAX = 50, /* that are tried; about two in three can be solved */
    DRILL_BOARDS_MAX = 2000,
};

static void move_colours_to_start(struct fumen_lesson *page)
{
    for (int i = 0; i < FUMEN_ROWS * FIELD_WIDTH; i++) {
        char *cell = &page->colours[i / FIELD_WIDTH][i % FIELD_WIDTH];
        if (*cell != CELL_EMPTY) {
            page->start[i / FIELD_WIDTH][i % FIELD_WIDTH] = *cell;
            *cell = CELL_EMPTY;
        }
    }
}

/* Lays a page out as the start and the outline. Returns whether it had to leave out a full row. */
static bool lay_out(struct lesson_page *lesson, const struct fumen_lesson *page)
{
    struct grid grid = {0};
    int y = 0;
    lesson->settings.board = (struct start_board){0};
    lesson->outline = (struct outline){0};
    for (int from = 0; from < FUMEN_ROWS; from++) {
        if (!memchr(page->start[from], CELL_EMPTY, FIELD_WIDTH)) {
            continue;
        }
        for (int x = 0; x < FIELD_WIDTH; x++) {
            const int kind = max_int(kind_from_letter(page->colours[from][x]),
                                     kind_from_letter(page->pieces[from][x]));
            start_board_set(&lesson->settings.board, x, y, page->start[from][x]);
            grid.columns[x] |= (uint64_t)(page->start[from][x] != CELL_EMPTY) << y;
            if (kind >= 0) {
                plane_add(&lesson->outline.wanted[kind], x, stack_row_bit(y));
            }
        }
        y++;
    }
    lesson->outline.stack = stack_of_grid(&grid);
    lesson->pieces = outline_pieces(&lesson->outline);
    return y < FUMEN_ROWS;
}

static void add_note(struct lesson_page *lesson, bool applies, struct phrase note)
{
    if (applies) {
        assert(lesson->note_count < GUIDE_NOTES_MAX);
        lesson->notes[lesson->note_count++] = note;
    }
}

static struct engine engine_of(const struct settings *settings)
{
    struct engine engine;
    engine_start(&engine, &(struct setup){RULES_VERSION, *settings, 0, NULL, 0});
    return engine;
}

/* Finds the pieces that build the outline, if there are any. */
static bool deal_outline(const struct lesson_page *lesson, struct start_queue *queue)
{
    struct placement steps[OUTLINE_PIECES_MAX];
    const struct physics physics = {.rules = ruleset_for(lesson->settings.rules, RULES_VERSION),
                                    .spins = SPINS_T};
    *queue = (struct start_queue){0};
    const bool is_solved = outline_solve(&lesson->outline, &physics, ANY_KIND, steps);
    for (int i = 0; is_solved && i < lesson->pieces; i++) {
        queue->pieces[i] = kind_letter(steps[i].piece.shape.kind);
    }
    return is_solved;
}

/* What cannot be built gives way: first the coloured cells, and then the pages' pieces. */
static struct start_queue settle_outline(struct lesson_page *lesson, struct fumen_lesson *page)
{
    struct start_queue queue;
    bool drops_rows = lay_out(lesson, page);
    if (!deal_outline(lesson, &queue) && lesson->pieces > (int)strlen(page->order)) {
        move_colours_to_start(page);
        add_note(lesson, true, PHRASE(left_out_colours));
        drops_rows = lay_out(lesson, page);
    }
    if (!queue.pieces[0] && !deal_outline(lesson, &queue)) {
        memset(page->pieces, CELL_EMPTY, sizeof page->pieces);
        add_note(lesson, true, PHRASE(left_out_piece));
        lay_out(lesson, page);
    } else if (lesson->pieces == (int)strlen(page->order)) {
        COPY_TEXT(queue.pieces, page->order);
    }
    add_note(lesson, drops_rows, PHRASE(left_out_rows));
    return queue;
}

/* Deals from one bag until the pieces can clear the board, with one more for the hold. */
static void deal_drill(struct lesson_page *lesson, uint64_t seed)
{
    struct settings *settings = &lesson->settings;
    const struct grid grid = stack_to_grid(&lesson->outline.stack);
    int empty = 0;
    for (int x = 0; x < FIELD_WIDTH; x++) {
        empty += grid_height(&grid) - rows_count(grid.columns[x]);
    }
    lesson->pieces = empty / SHAPE_CELLS;
    for (int deal = 0; deal < DRILL_DEALS_MAX; deal++) {
        struct randomizer bag = randomizer_start(DIGEST(seed, deal));
        settings->queue = (struct start_queue){0};
        for (int i = 0; i <= lesson->pieces; i++) {
            settings->queue.pieces[i] = kind_letter(randomizer_deal_bag(&bag).kind);
        }
        const struct engine engine = engine_of(settings);
        struct bot_position position = bot_position_of(&engine);
        position.house.previews = lesson->pieces;
        for (int i = 0; i < lesson->pieces; i++) {
            position.supply.next[i] =
                (struct shape){.kind = (uint8_t)kind_from_letter(settings->queue.pieces[i + 1])};
        }
        if (perfect_clear_find(&position, DRILL_BOARDS_MAX, &(struct placement){0}) ==
            CLEAR_FOUND) {
            return;
        }
    }
}

/* A board's first quiz is also its queue, so only another queue is the player's own. */
static bool has_own_queue(const struct settings *settings)
{
    if (settings_has_default(settings, SETTING_QUEUE)) {
        return false;
    }
    struct fumen_lesson first;
    fumen_lesson_read(settings->board.text, 1, &first);
    return strcmp(start_queue_format(&first.quiz).text,
                  start_queue_format(&settings->queue).text) != 0;
}

bool lesson_page_read(struct lesson_page *lesson, const struct settings *settings, uint64_t seed)
{
    struct fumen_lesson page;
    *lesson = (struct lesson_page){.settings = *settings,
                                   .offer = lesson_offer_find(settings->board.text),
                                   .page = max_int(settings->page, 1)};
    const bool has_page = fumen_lesson_read(settings->board.text, lesson->page, &page);
    lesson->pages = page.pages;
    lesson->settings.page = 0;
    if (!has_page) {
        return false;
    }
    lesson->note_count = 0;
    if (lesson->offer) {
        add_note(lesson, true, (struct phrase){.sentence = lesson->offer->about});
    }
    add_note(lesson, lesson->offer && settings_get(settings, SETTING_SPINS) == SPINS_NONE,
             PHRASE(lesson_needs_spins));
    add_note(lesson, page.comment.text[0], PHRASE(verbatim, page.comment.text));
    const struct start_queue dealt = settle_outline(lesson, &page);
    add_note(lesson, page.cuts_quiz, PHRASE(left_out_quiz, NUMBER(START_QUEUE_MAX)));
    add_note(lesson, page.has_row_below, PHRASE(left_out_below));
    add_note(lesson, page.is_followed, PHRASE(left_out_rest));
    if (lesson->offer && lesson->offer->is_drill) {
        deal_drill(lesson, seed);
    } else if (!has_own_queue(settings)) {
        lesson->settings.queue = page.quiz.pieces[0] || page.quiz.hold ? page.quiz : dealt;
    }
    return true;
}

bool lesson_page_accepts(const struct settings *settings, struct phrase *why)
{
    struct lesson_page lesson = {.settings = *settings, .pages = 1};
    if (settings->board.text[0] ? !lesson_page_read(&lesson, settings, 0) : settings->page > 1) {
        return REFUSE(why, no_such_page, NUMBER(settings->page), NUMBER(lesson.pages));
    }
    return engine_can_start(&lesson.settings) || REFUSE(why, board_too_high);
}
