#include "protocol/fumen/fumen_code.h"

#include <string.h>

#include "protocol/fumen/fumen_comment.h"

enum {
    KIND_CODES = 8, /* with 0 for no piece */
    FLAG_RISE = 1,
    FLAG_MIRROR = 2,
    FLAG_COLORIZE = 4,
    FLAG_COMMENT = 8,
    FLAG_NO_LOCK = 16,
    FLAG_VALUES = 32,
};

const char fumen_digits[FUMEN_BASE + 1] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static const char cell_codes[] = ".ILOZTJSG";

/* Maps a turn to its code, and a code to its turn. */
static const uint8_t turn_codes[SHAPE_TURNS] = {2, 1, 0, 3};

/* From the cell by which a fumen places a shape to the shape's centre. */
static const struct offset centre_offsets[KIND_COUNT][SHAPE_TURNS] = {
    [KIND_I] = {[2] = {1, 0}, [3] = {0, -1}},
    [KIND_O] = {[0] = {0, -1}, [2] = {1, 0}, [3] = {1, -1}},
    [KIND_S] = {[0] = {0, -1}, [1] = {-1, 0}},
    [KIND_Z] = {[0] = {0, -1}, [3] = {1, 0}},
};

void fumen_page_clear(struct fumen_page *page)
{
    *page = (struct fumen_page){.lock = true};
    memset(&page->field, CELL_EMPTY, sizeof page->field);
}

bool fumen_holds_piece(struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    bool held = piece_in_field(piece);
    for (int i = 0; i < SHAPE_CELLS; i++) {
        held &= piece.y + cells[i].y < FUMEN_ROWS;
    }
    return held;
}

static int code_of(char cell)
{
    return cell == CELL_SOLID ? FUMEN_GREY : (int)(strchr(cell_codes, cell) - cell_codes);
}

/* -1 is the garbage row. */
static int row_of(int place)
{
    return FUMEN_ROWS - 1 - place / FIELD_WIDTH;
}

int fumen_cell_code(const struct fumen_field *field, int place)
{
    const char *row = row_of(place) < 0 ? field->garbage : field->cells[row_of(place)];
    return code_of(row[place % FIELD_WIDTH]);
}

void fumen_set_cell_code(struct fumen_field *field, int place, int code)
{
    char *row = row_of(place) < 0 ? field->garbage : field->cells[row_of(place)];
    row[place % FIELD_WIDTH] = cell_codes[code];
}

int32_t fumen_pack_action(const struct fumen_page *page, bool has_comment)
{
    const int flags = (page->rise ? FLAG_RISE : 0) | (page->mirror ? FLAG_MIRROR : 0) |
                      (page->colorize ? FLAG_COLORIZE : 0) | (has_comment ? FLAG_COMMENT : 0) |
                      (page->lock ? 0 : FLAG_NO_LOCK);
    int place = 0;
    int turn = 0;
    int kind = 0;
    if (page->has_piece) {
        const struct piece piece = page->piece;
        const struct offset offset = centre_offsets[piece.shape.kind][piece.shape.turn];
        place = (FUMEN_ROWS - 1 - (piece.y - offset.y)) * FIELD_WIDTH + piece.x - offset.x;
        turn = turn_codes[piece.shape.turn];
        kind = code_of(kind_letter(piece.shape.kind));
    }
    return ((flags * FUMEN_CELLS + place) * SHAPE_TURNS + turn) * KIND_CODES + kind;
}

bool fumen_unpack_action(int32_t action, int first_place, struct fumen_page *page,
                         bool *has_comment)
{
    const int cells = FUMEN_CELLS - first_place;
    const int kind = kind_from_letter(cell_codes[action % KIND_CODES]);
    const uint8_t turn = turn_codes[action / KIND_CODES % SHAPE_TURNS];
    const int place = first_place + action / (KIND_CODES * SHAPE_TURNS) % cells;
    const int flags = action / (KIND_CODES * SHAPE_TURNS * cells);
    page->has_piece = kind >= 0;
    page->piece = (struct piece){0};
    if (page->has_piece) {
        const struct offset offset = centre_offsets[kind][turn];
        page->piece = (struct piece){{(uint8_t)kind, turn},
                                     (int16_t)(place % FIELD_WIDTH + offset.x),
                                     (int16_t)(row_of(place) + offset.y)};
    }
    page->rise = flags & FLAG_RISE;
    page->mirror = flags & FLAG_MIRROR;
    page->colorize = flags & FLAG_COLORIZE;
    page->lock = !(flags & FLAG_NO_LOCK);
    *has_comment = flags & FLAG_COMMENT;
    return flags < FLAG_VALUES;
}

static void fill_piece(struct fumen_field *field, struct piece piece)
{
    const struct offset *cells = shape_cells(piece.shape);
    for (int i = 0; i < SHAPE_CELLS; i++) {
        field->cells[piece.y + cells[i].y][piece.x + cells[i].x] = kind_letter(piece.shape.kind);
    }
}

static void clear_full_rows(struct fumen_field *field)
{
    int kept = 0;
    for (int y = 0; y < FUMEN_ROWS; y++) {
        if (memchr(field->cells[y], CELL_EMPTY, FIELD_WIDTH)) {
            memmove(field->cells[kept++], field->cells[y], FIELD_WIDTH);
        }
    }
    for (; kept < FUMEN_ROWS; kept++) {
        memset(field->cells[kept], CELL_EMPTY, FIELD_WIDTH);
    }
}

static void raise_garbage(struct fumen_field *field)
{
    memmove(field->cells + 1, field->cells, sizeof field->cells - FIELD_WIDTH);
    memcpy(field->cells[0], field->garbage, FIELD_WIDTH);
    memset(field->garbage, CELL_EMPTY, FIELD_WIDTH);
}

static void mirror(struct fumen_field *field)
{
    const struct fumen_field before = *field;
    for (int y = 0; y < FUMEN_ROWS; y++) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            field->cells[y][x] = before.cells[y][FIELD_WIDTH - 1 - x];
        }
    }
}

void fumen_turn_page(struct fumen_page *page)
{
    char placed = '\0';
    if (page->lock && page->has_piece) {
        fill_piece(&page->field, page->piece);
        placed = kind_letter(page->piece.shape.kind);
    }
    if (page->lock) {
        clear_full_rows(&page->field);
    }
    if (page->lock && page->rise) {
        raise_garbage(&page->field);
    }
    if (page->lock && page->mirror) {
        mirror(&page->field);
    }
    fumen_quiz_advance(page->comment, placed);
}
