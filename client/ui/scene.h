/* One pass of drawing, and what screens are drawn with: text, panels and tiles. Nothing
 * is redrawn by the clock unless a drawing asks for it, through scene_wake_at() or scene_age(). */
#ifndef CLIENT_UI_SCENE_H
#define CLIENT_UI_SCENE_H

#include "client/ui/theme.h"
#include "common/figures.h"

/* Where a menu's rows are, for the mouse. */
struct menu_spot {
    struct rect area;
    int first; /* the row at its top */
};

struct scene {
    struct canvas *canvas;
    const struct theme *theme;
    int64_t now;
    int64_t wake_at;       /* when the picture will have changed by itself, or 0 */
    struct menu_spot menu; /* of the last that was drawn */
    bool has_any_script;   /* large letters may use the machine's fonts, which are slow to load */
};

/* Writes along one row. What does not fit is cut, and ends in an ellipsis. */
struct pen {
    struct scene *scene;
    int x, y;
    int end; /* the first column that it may not touch */
};

enum align {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT
};

void scene_wake_at(struct scene *scene, int64_t time);

/* For something that began at `start` and goes through `steps` equal steps of `step_ms`: the step
 * that it is in, from 0, or -1 if it is over or `start` is 0. */
int scene_age(struct scene *scene, int64_t start, int step_ms, int steps);

/* The seconds until `time`, rounded up, and at least 1. */
int scene_seconds_until(struct scene *scene, int64_t time);

/* The same as a clock, such as 1:42. */
struct words scene_time_left(struct scene *scene, int64_t time);

void scene_clear(struct scene *scene, struct rect area);

/* Greys out all that has been drawn, to set off what is drawn next. */
void scene_fade(struct scene *scene);

void scene_glyph(struct scene *scene, int x, int y, enum glyph glyph, enum ink ink);
/* A cell that is filled with the ink's colour. */
void scene_paint(struct scene *scene, int x, int y, enum ink ink);

/* The same for either half of a cell, or both. With neither, it is left as it is. */
void scene_halves(struct scene *scene, int x, int y, bool upper, bool lower, enum ink ink);

/* One tile of 2 x 1 characters for each unit of `scale`, with its top left corner at (x, y). */
void scene_tile(struct scene *scene, int x, int y, enum tile tile, int scale);

/* A name in at most so many columns. It loses its middle, as people differ at either end. */
struct words scene_fit_name(const struct scene *scene, const char *name, int columns);

/* The sides and bottom of a box, and with `top_edge` its top too. */
void scene_border(struct scene *scene, struct rect box, enum ink ink, bool top_edge);

/* Clears a box and gives it a border and a title. Returns the room for text inside. */
struct rect scene_panel(struct scene *scene, struct rect box, const char *title);

/* One line of text in row `row` of `area`. */
void scene_write(struct scene *scene, struct rect area, int row, enum align align, enum ink ink,
                 const char *text);
#define scene_line(scene, area, row, align, ink, ...)                                              \
    scene_write(scene, area, row, align, ink, FORMAT(__VA_ARGS__))

/* Text that is broken into lines, at spaces where it can be. Returns the rows that it needs. */
int scene_paragraph(struct scene *scene, struct rect area, enum ink ink, const char *text);

/* The bytes of `text` that go on a line of `columns`, with the space that it breaks at. */
size_t scene_wrap(const char *text, int columns);

/* How many lines that makes of the whole text: at least one. */
int scene_count_lines(const char *text, int columns);

/* A pen at the start of a row of `area`. It writes nothing if the area has no such row. */
struct pen scene_pen(struct scene *scene, struct rect area, int row);

bool pen_has_room(const struct pen *pen, const char *text);

void pen_write(struct pen *pen, enum ink ink, const char *text);
#define pen_print(pen, ink, ...) pen_write(pen, ink, FORMAT(__VA_ARGS__))
void pen_glyph(struct pen *pen, enum ink ink, enum glyph glyph);

/* Takes exactly `width` columns. */
void pen_column(struct pen *pen, int width, enum align align, enum ink ink, const char *text);

/* The rest of the row, for a name. */
void pen_name(struct pen *pen, enum ink ink, const char *name);

/* Writes at the far end of the row, and keeps later writing clear of it. */
void pen_write_last(struct pen *pen, enum ink ink, const char *text);

/* A dot between two things on one line. */
void pen_separate(struct pen *pen);

/* A key and what it does. Left out if the key is "" or both do not fit. */
void pen_hint(struct pen *pen, const char *key, const char *what);

#endif
