/* A list of rows to choose from and change. A page's `fill` makes the rows. */
#ifndef CLIENT_SCREENS_SHEET_H
#define CLIENT_SCREENS_SHEET_H

#include "client/screens/page.h"

enum {
    SHEET_ROWS_MAX = LISTED_STANDINGS_MAX + LISTED_BESTS_MAX + 4, /* any more are dropped */
    SHEET_TEXT_SIZE = NAME_BYTES_MAX + 40,
};

enum press {
    PRESS_LESS = -1, /* Left */
    PRESS_ENTER = 0,
    PRESS_MORE = 1, /* Right */
    PRESS_OTHER,    /* the sheet's `other_key` */
};

typedef void row_action(struct app *app, int32_t argument, enum press press);

struct row {
    char label[SHEET_TEXT_SIZE];
    char value[SHEET_TEXT_SIZE];
    row_action *act; /* NULL: the row is only there to be read, and the cursor passes it by */
    int32_t argument;
    const struct page *opens; /* instead of `act`; `argument` is its subject */
    const char *help;         /* for while it is chosen, or NULL */
    const char *other;        /* what the sheet's `other_key` does to it, or NULL */
    bool scrolls; /* it does nothing, but the cursor stops on it so that it can be reached */
    bool steps;   /* Left and Right change its value */
};

struct sheet {
    char title[SHEET_TEXT_SIZE];
    int32_t subject; /* the page's */
    int32_t other_key;
    struct row rows[SHEET_ROWS_MAX];
    int count;
};

/* Adds a row, and returns it for more to be filled in. */
struct row *sheet_add(struct sheet *sheet, const char *label, row_action *act, int32_t argument);
struct row *sheet_add_link(struct sheet *sheet, const char *label, const struct page *opens);

/* Adds a row that Left and Right change. */
struct row *sheet_add_choice(struct sheet *sheet, const char *label, row_action *act,
                             int32_t argument, const char *value);

void sheet_set_title(struct sheet *sheet, const char *format, ...) PRINTF_LIKE(2, 3);
void row_set_value(struct row *row, const char *format, ...) PRINTF_LIKE(2, 3);

/* `value` after a press. Enter steps up too, and both ends go round. */
int32_t press_step(enum press press, int32_t value, int32_t low, int32_t high, int32_t step);

/* Makes a place's rows, and moves its cursor on to one that can be chosen. */
void sheet_make(struct app *app, struct place *place, struct sheet *sheet);

/* The row under the cursor, or NULL. */
const struct row *sheet_chosen(const struct sheet *sheet, int cursor);

/* Draws the rows that fit, around the cursor. */
void sheet_draw(struct scene *scene, struct rect area, const struct sheet *sheet, int cursor);

/* The keys that the chosen row takes. */
void sheet_hint(struct pen *pen, const struct sheet *sheet, int cursor);

/* Moves the top page's cursor, or acts on its row. */
void sheet_key(struct app *app, const struct stroke *stroke, enum control control);

/* The top page as a dialog in the middle of the screen. */
void sheet_dialog_draw(struct app *app, struct scene *scene);
void sheet_dialog_key(struct app *app, const struct stroke *stroke, enum control control);

#endif
