/* A screen's worth of cells in memory. Everything is drawn here first, and display.h then sends
 * what differs to the terminal. Drawing outside the canvas does nothing. x and y count from 0 at
 * the top left. A zeroed canvas has no cells. */
#ifndef CLIENT_UI_CANVAS_H
#define CLIENT_UI_CANVAS_H

#include "common/util/base.h"

enum {
    CANVAS_SIDE_MAX = 1000, /* of a larger terminal, only this much is used */
    CELL_MARKS_MAX = 3,
    COLOR_DEFAULT = -1, /* the terminal's own */
};

enum {
    STYLE_BOLD = 1,
    STYLE_REVERSE = 2,
};

struct style {
    int16_t foreground, background; /* palette indexes */
    uint16_t flags;
};

#define STYLE_PLAIN ((struct style){COLOR_DEFAULT, COLOR_DEFAULT, 0})

struct cell {
    int32_t character;
    int32_t marks[CELL_MARKS_MAX]; /* combining characters; the unused are 0 */
    struct style style;
    int16_t width; /* 1, 2, or 0 for the second half of a wide character */
};

struct rect {
    int x, y, width, height;
};

struct canvas {
    struct cell *cells; /* row by row */
    bool *touched;      /* for each row: drawn on since the display last looked */
    int width, height;
};

/* Leaves it blank. */
void canvas_resize(struct canvas *canvas, int width, int height);
void canvas_free(struct canvas *canvas);

static inline struct rect canvas_area(const struct canvas *canvas)
{
    return (struct rect){0, 0, canvas->width, canvas->height};
}

static inline struct cell *canvas_row(const struct canvas *canvas, int y)
{
    return &canvas->cells[(ptrdiff_t)y * canvas->width];
}

/* `character` must be one column wide. */
void canvas_put(struct canvas *canvas, int x, int y, int32_t character, struct style style);
void canvas_fill(struct canvas *canvas, struct rect area, int32_t character, struct style style);

/* Writes any text, stopping before column `end`, and returns the column after it. An unsafe
 * character shows as '?'. */
int canvas_write(struct canvas *canvas, int x, int y, int end, const char *text,
                 struct style style);

/* A rectangle of at most this size in the middle of `area`. */
struct rect rect_centred(struct rect area, int width, int height);

struct rect rect_inset(struct rect area, int columns, int rows);

/* Each cuts a strip off `area` and returns it. */
struct rect rect_take_top(struct rect *area, int height);
struct rect rect_take_bottom(struct rect *area, int height);
struct rect rect_take_left(struct rect *area, int width);
struct rect rect_take_right(struct rect *area, int width);

#endif
