#include "client/ui/field_tiles.h"

#include <string.h>

enum {
    FLASH_STEP_MS = 25,
    FLASH_STEPS = FIELD_WIDTH / 2,
    TRAIL_STEP_MS = 45,
    TRAIL_STEPS = 2,
    TRAIL_STEP_ROWS = 4,
    /* Rows from one line of dots to the next. A move past dots costs two changes of colour. */
    GRID_PITCH = 4,
    RISING_MS = 250,
    COLLAPSE_STEP_MS = 40,
    COLLAPSE_STEPS = FIELD_VISIBLE / 2 + 1,
    BRAILLE = 0x2800,
};

static enum tile tile_of_cell(char cell)
{
    switch (cell) {
    case CELL_EMPTY:
        return TILE_EMPTY;
    case CELL_GARBAGE:
        return TILE_GARBAGE;
    case CELL_SOLID:
        return TILE_SOLID;
    default:
        return (enum tile)kind_from_letter(cell);
    }
}

static void add_piece(struct field_tiles *field, struct piece piece, int tile)
{
    const struct offset *cells = shape_cells(piece.shape);
    for (int i = 0; i < SHAPE_CELLS; i++) {
        if (piece.y + cells[i].y < FIELD_TILES_HEIGHT) {
            field->tiles[piece.y + cells[i].y][piece.x + cells[i].x] = (uint8_t)tile;
        }
    }
}

/* Where rows were cleared, a bright line shrinks to the middle. */
static void add_flash(struct scene *scene, struct field_tiles *field,
                      const struct timed_event *clear)
{
    const int step = scene_age(scene, clear->at, FLASH_STEP_MS, FLASH_STEPS);
    for (int y = 0; step >= 0 && y < FIELD_VISIBLE; y++) {
        if (clear->event.cleared >> y & 1) {
            memset(&field->tiles[y][step], TILE_FLASH, (size_t)(FIELD_WIDTH - 2 * step));
        }
    }
}

/* A streak above a dropped piece, which shrinks into it. */
static void add_trail(struct scene *scene, struct field_tiles *field, const struct landing *landing)
{
    const int step =
        landing->rows > 1 ? scene_age(scene, landing->at, TRAIL_STEP_MS, TRAIL_STEPS) : -1;
    const int length =
        step < 0 ? 0 : min_int(landing->rows, (TRAIL_STEPS - step) * TRAIL_STEP_ROWS);
    const struct piece piece = landing->piece;
    for (int i = 0; i < SHAPE_CELLS; i++) {
        const struct offset cell = shape_cells(piece.shape)[i];
        const int top = min_int(piece.y + cell.y + length, FIELD_VISIBLE - 1);
        for (int y = piece.y + cell.y + 1; y <= top; y++) {
            uint8_t *tile = &field->tiles[y][piece.x + cell.x];
            if (*tile == TILE_EMPTY) {
                *tile = TILE_TRAIL + piece.shape.kind;
            }
        }
    }
}

static void add_rising(struct scene *scene, struct field_tiles *field,
                       const struct timed_event *rise)
{
    int rows = scene_age(scene, rise->at, RISING_MS, 1) == 0 ? rise->event.rows : 0;
    for (int y = 0; rows > 0 && y < FIELD_VISIBLE; y++) {
        if (field->tiles[y][0] != TILE_SOLID) {
            rows--;
        }
        for (int x = 0; x < FIELD_WIDTH; x++) {
            if (field->tiles[y][x] == TILE_GARBAGE) {
                field->tiles[y][x] = TILE_RISING;
            }
        }
    }
}

/* It lies under the ghost, and lights up where that is of the kind that it wants. */
static void add_outline(struct field_tiles *field, const struct board_state *board)
{
    for (int i = 0; i < board->outline_rows * FIELD_WIDTH; i++) {
        const int kind = kind_from_letter(board->outline[i / FIELD_WIDTH][i % FIELD_WIDTH]);
        uint8_t *tile = &field->tiles[i / FIELD_WIDTH][i % FIELD_WIDTH];
        if (kind >= 0 && (*tile == TILE_EMPTY || *tile == TILE_GHOST + kind)) {
            *tile = (uint8_t)(*tile == TILE_EMPTY ? TILE_OUTLINE + kind : TILE_HINT_MET);
        }
    }
}

/* It lies over the ghost, and lights up where the two agree. */
static void add_hint(struct field_tiles *field, const struct hint_info *hint)
{
    for (const struct hint_cell *cell = hint->cells; cell < hint->cells + hint->cell_count;
         cell++) {
        if (cell->y < FIELD_TILES_HEIGHT) {
            uint8_t *tile = &field->tiles[cell->y][cell->x];
            const bool is_met =
                (*tile >= TILE_GHOST && *tile < TILE_TRAIL) || *tile == TILE_HINT_MET;
            *tile = is_met ? TILE_HINT_MET : TILE_HINT;
        }
    }
}

/* A board that is out loses its colours from the bottom up. */
static void fade(struct field_tiles *field, int step)
{
    for (int y = 0; y < (step < 0 ? FIELD_TILES_HEIGHT : 2 * step); y++) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            if (field->tiles[y][x] != TILE_EMPTY) {
                field->tiles[y][x] = y < FIELD_VISIBLE ? TILE_SPENT : TILE_EMPTY;
            }
        }
    }
}

struct field_tiles field_tiles_of_board(struct scene *scene, const struct board_state *board,
                                        bool ghost, bool effects)
{
    const struct view *view = &board->view;
    struct field_tiles field;
    for (int y = 0; y < FIELD_TILES_HEIGHT; y++) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            field.tiles[y][x] = (uint8_t)tile_of_cell(view->cells[y][x]);
        }
    }
    if (!view->alive) {
        const int64_t out_at = effects ? board->last[EVENT_OUT].at : 0;
        fade(&field, scene_age(scene, out_at, COLLAPSE_STEP_MS, COLLAPSE_STEPS));
        return field;
    }
    if (effects) {
        add_rising(scene, &field, &board->last[EVENT_GARBAGE]);
        add_trail(scene, &field, &board->landing);
        add_flash(scene, &field, &board->last[EVENT_CLEAR]);
    }
    if (view->has_piece && ghost) {
        add_piece(&field, (struct piece){view->piece.shape, view->piece.x, view->ghost},
                  TILE_GHOST + view->piece.shape.kind);
    }
    add_outline(&field, board);
    add_hint(&field, &board->hint);
    if (view->has_piece) {
        add_piece(&field, view->piece, TILE_FALLING + view->piece.shape.kind);
    }
    return field;
}

/* A dot stands at the right of its cell, so it marks the line between two columns. It is drawn in
 * one go, so that the canvas sees no change where there is none. */
static void draw_empty(struct scene *scene, int x, int y, int scale, bool has_dot)
{
    for (int i = 0; i < scale * scale; i++) {
        const bool is_corner = i == scale * scale - 1;
        scene_tile(scene, x + 2 * (i % scale), y + i / scale,
                   has_dot && is_corner ? TILE_GRID : TILE_EMPTY, 1);
    }
}

void field_tiles_draw_full(struct scene *scene, const struct field_tiles *field, struct rect inside,
                           int scale, int above, uint64_t which)
{
    const int rows = min_int((inside.height + above) / scale, FIELD_TILES_HEIGHT);
    for (int row = 0; row < rows; row++) {
        const int y = inside.y + inside.height - (row + 1) * scale;
        const bool has_dots = row * scale % GRID_PITCH == GRID_PITCH / 2;
        for (int column = 0; (which >> row & 1) && column < FIELD_WIDTH; column++) {
            const int x = inside.x + 2 * scale * column;
            if (field->tiles[row][column] != TILE_EMPTY) {
                scene_tile(scene, x, y, field->tiles[row][column], scale);
            } else if (row < FIELD_VISIBLE) {
                draw_empty(scene, x, y, scale, has_dots && column < FIELD_WIDTH - 1);
            }
        }
    }
}

void field_tiles_draw_filled(struct scene *scene, const struct field_tiles *field,
                             struct rect inside, int scale)
{
    for (int row = 0; row < FIELD_VISIBLE; row++) {
        for (int column = 0; column < FIELD_WIDTH; column++) {
            if (field->tiles[row][column] != TILE_EMPTY) {
                scene_tile(scene, inside.x + 2 * scale * column,
                           inside.y + inside.height - (row + 1) * scale, field->tiles[row][column],
                           scale);
            }
        }
    }
}

/* With block characters, an upper half is a background: a font's own may stop short of the top. */
static void draw_halves(struct scene *scene, int x, int y, enum tile upper, enum tile lower)
{
    const struct theme *theme = scene->theme;
    const int16_t top = theme->tiles[upper].color;
    const int16_t bottom = theme->tiles[lower].color;
    const int32_t half = theme->glyphs[GLYPH_LOWER_HALF];
    if (upper == TILE_EMPTY) {
        if (lower != TILE_EMPTY) {
            canvas_put(scene->canvas, x, y, half, (struct style){bottom, COLOR_DEFAULT, 0});
        }
    } else if (!theme->blocks || top == COLOR_DEFAULT) {
        canvas_put(scene->canvas, x, y,
                   theme->glyphs[lower == TILE_EMPTY ? GLYPH_UPPER_HALF : GLYPH_BLOCK],
                   (struct style){top, COLOR_DEFAULT, 0});
    } else if (lower == TILE_EMPTY) {
        canvas_put(scene->canvas, x, y, half, (struct style){top, COLOR_DEFAULT, STYLE_REVERSE});
    } else {
        canvas_put(scene->canvas, x, y, top == bottom ? ' ' : half, (struct style){bottom, top, 0});
    }
}

void field_tiles_draw_half(struct scene *scene, const struct field_tiles *field, struct rect inside,
                           int above)
{
    for (int y = 0; y + 1 < FIELD_TILES_HEIGHT && y / 2 < inside.height + above; y += 2) {
        for (int x = 0; x < FIELD_WIDTH; x++) {
            draw_halves(scene, inside.x + x, inside.y + inside.height - 1 - y / 2,
                        field->tiles[y + 1][x], field->tiles[y][x]);
        }
    }
}

/* The character for the 2x4 cells from (x, y) up and to the right. */
static int32_t braille_at(const struct field_tiles *field, int x, int y)
{
    static const int dots[4][2] = {{0x40, 0x80}, {0x04, 0x20}, {0x02, 0x10}, {0x01, 0x08}};
    int32_t pattern = 0;
    for (int up = 0; up < 4; up++) {
        for (int across = 0; across < 2; across++) {
            pattern |= field->tiles[y + up][x + across] == TILE_EMPTY ? 0 : dots[up][across];
        }
    }
    return pattern ? BRAILLE + pattern : ' ';
}

/* The same cells in ASCII, as the height that the locked ones reach. */
static int32_t bar_at(const struct field_tiles *field, int x, int y)
{
    int height = 0;
    for (int row = y; row < FIELD_VISIBLE; row++) {
        const uint8_t *pair = &field->tiles[row][x];
        if (pair[0] < TILE_FLASH || pair[1] < TILE_FLASH) {
            height = row - y + 1;
        }
    }
    static const char bars[] = " _.o#";
    return bars[min_int(height, 4)];
}

void field_tiles_draw_thumb(struct scene *scene, const struct field_tiles *field,
                            struct rect inside, enum ink ink)
{
    const struct style style = {scene->theme->inks[ink].foreground, COLOR_DEFAULT, 0};
    for (int y = 0; y < FIELD_VISIBLE; y += 4) {
        for (int x = 0; x < FIELD_WIDTH; x += 2) {
            const int32_t character =
                scene->theme->blocks ? braille_at(field, x, y) : bar_at(field, x, y);
            canvas_put(scene->canvas, inside.x + x / 2, inside.y + inside.height - 1 - y / 4,
                       character, character == ' ' ? STYLE_PLAIN : style);
        }
    }
}
