/* A list of rows to choose from and change. A page's `fill` makes the rows. */
#ifndef CLIENT_WIDGETS_MENU_H
#define CLIENT_WIDGETS_MENU_H

#include "client/widgets/page.h"

enum {
    MENU_ROWS_MAX = LISTED_PEOPLE_MAX + 4, /* any more are dropped */
    MENU_TEXT_SIZE = 160,                  /* a note's row of three-byte letters fits */
};

enum press {
    PRESS_LESS = -1, /* Left */
    PRESS_ENTER = 0,
    PRESS_MORE = 1, /* Right */
    PRESS_OTHER,    /* the menu's `other_key` */
};

typedef void row_action(struct app *app, int32_t argument, enum press press);

struct menu_row {
    char label[MENU_TEXT_SIZE];
    char value[MENU_TEXT_SIZE];
    row_action *act; /* NULL: the row is only there to be read, and the cursor passes it by */
    int32_t argument;
    uint64_t key; /* by which the cursor follows it when rows move; the label's hash unless set */
    const struct page *opens; /* instead of `act`; `argument` is its subject */
    const char *help;         /* for while it is chosen, or NULL */
    const char *other;        /* what the menu's `other_key` does to it, or NULL */
    bool scrolls; /* it does nothing, but the cursor stops on it so that it can be reached */
    bool steps;   /* Left and Right change its value */
    bool typed;   /* and Enter asks for one */
};

struct menu {
    char title[MENU_TEXT_SIZE];
    int32_t subject; /* the page's */
    int32_t other_key;
    int note_width;
    struct menu_row rows[MENU_ROWS_MAX];
    int count;
    bool is_adrift; /* as its page is */
};

/* Adds a row, and returns it for more to be filled in. */
struct menu_row *menu_add(struct menu *menu, const char *label, row_action *act, int32_t argument);
struct menu_row *menu_add_link(struct menu *menu, const char *label, const struct page *opens);

/* Adds a row that is only there to be read, on which the cursor stops. */
struct menu_row *menu_add_entry(struct menu *menu, const char *label);

/* Adds a sentence, on as many rows as it needs. */
void menu_add_note(struct menu *menu, const char *text);

/* Adds a row that Left and Right change. */
struct menu_row *menu_add_choice(struct menu *menu, const char *label, row_action *act,
                                 int32_t argument, const char *value);

/* Adds a row for a setting, whose id is the row's argument. */
struct menu_row *menu_add_setting(struct menu *menu, const struct settings *settings,
                                  enum setting_id id, row_action *act);

/* Adds a row for the choice among battles, and gives what a press on it changes. */
struct menu_row *menu_add_battle(struct menu *menu, enum mode mode, row_action *act,
                                 int32_t argument);
struct settings_patch menu_step_battle(enum mode mode, enum press press);

#define menu_set_title(menu, ...) COPY_TEXT((menu)->title, FORMAT(__VA_ARGS__))
#define row_set_value(row, ...) COPY_TEXT((row)->value, FORMAT(__VA_ARGS__))

/* -1 or 1, and `value` after a press. Enter steps up too, and both ends go round. */
int press_direction(enum press press);
int32_t press_step(enum press press, int32_t value, int32_t low, int32_t high, int32_t step);

/* A `row_action` that only closes the top dialog. */
void menu_close(struct app *app, int32_t argument, enum press press);

/* Makes a page's rows, and moves its cursor on to one that can be chosen. */
void menu_make(struct app *app, struct page_state *state, struct menu *menu);

/* The row under the cursor, or NULL. */
const struct menu_row *menu_chosen(const struct menu *menu, int cursor);

/* Draws the rows that fit, around the cursor. */
void menu_draw(struct scene *scene, struct rect area, const struct menu *menu, int cursor);

/* The keys that the chosen row takes. */
void menu_hint(struct pen *pen, const struct menu *menu, int cursor);

/* Moves the top page's cursor, or acts on its row. */
void menu_key(struct app *app, const struct stroke *stroke, enum control control);

/* Moves the top page's cursor to where the mouse was clicked, and returns the key that the click
 * stands for there, or KEYCODE_NONE. */
int32_t menu_click(struct app *app, int x, int y);

/* The top page as a dialog in the middle of the screen. It is as wide as its page asks or its rows
 * need. A row that is cut even so is given whole under the menu while it is chosen. */
void menu_dialog_draw(struct app *app, struct scene *scene);
void menu_dialog_draw_in(struct app *app, struct scene *scene, struct rect area);
void menu_dialog_key(struct app *app, const struct stroke *stroke, enum control control);

#endif
