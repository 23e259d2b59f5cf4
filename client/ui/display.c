#include "client/ui/display.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>
#include <wchar.h>

struct display {
    SCREEN *screen;
    struct canvas shown; /* what ncurses has been given */
    struct abilities abilities;
    bool unicode; /* text may be written as it is */
    char screen_reset[128];
};

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool locale_is_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

/* The environment may name a UTF-8 locale that is not installed, as it often does over SSH. */
static bool start_utf8_locale(void)
{
    const char *name = setting("LC_ALL");
    name = name ? name : setting("LC_CTYPE");
    name = name ? name : setting("LANG");
    setlocale(LC_CTYPE, "");
    if (!locale_is_utf8() && name && (strstr(name, ".UTF") || strstr(name, ".utf"))) {
        setlocale(LC_CTYPE, "C.UTF-8");
    }
    return locale_is_utf8();
}

static const char *capability(const char *name)
{
    const char *value = tigetstr(name);
    return value ? value : "";
}

/* Consoles have few glyphs in their fonts, whatever their encoding. */
static bool has_plain_font(void)
{
    return strncmp(termname(), "linux", 5) == 0 || strncmp(termname(), "vt", 2) == 0;
}

static int start_colors(void)
{
    if (setting("NO_COLOR") || !has_colors() || start_color() == ERR ||
        use_default_colors() == ERR) {
        return 0;
    }
    /* With direct colour, numbers past the first 8 stand for RGB rather than for the palette. */
    return COLORS == 256 ? 256 : 8;
}

/* Delays such as "$<2>" are for ncurses to read, not the terminal. */
static void add_reset_bytes(struct display *display, const char *name)
{
    const char *bytes = capability(name);
    const size_t used = strlen(display->screen_reset);
    snprintf(display->screen_reset + used, sizeof display->screen_reset - used, "%.*s",
             (int)strcspn(bytes, "$"), bytes);
}

/* Many newer terminals are missing from the system's database, and all of them follow xterm. */
static SCREEN *start_screen(void)
{
    int found = 0;
    use_env(FALSE); /* LINES and COLUMNS go stale at the first resize */
    use_tioctl(TRUE);
    const bool known = setupterm(NULL, STDOUT_FILENO, &found) == OK;
    if (known) {
        del_curterm(cur_term);
    }
    return newterm(known ? NULL : "xterm-256color", stdout, stdin);
}

struct display *display_open(bool ascii, struct failure *why)
{
    struct display *display = must_alloc(1, sizeof *display);
    display->unicode = start_utf8_locale() && !ascii;
    display->screen = start_screen();
    if (!display->screen || !*capability("cup")) {
        display_close(display);
        failure_set(why, "this terminal cannot place its cursor; check TERM");
        return NULL;
    }
    display->abilities.colors = start_colors();
    display->abilities.blocks = display->unicode && !has_plain_font();
    add_reset_bytes(display, "sgr0");
    add_reset_bytes(display, "cnorm");
    add_reset_bytes(display, "rmcup");
    typeahead(-1);
    leaveok(stdscr, TRUE);
    idcok(stdscr, FALSE); /* looking for text to shift sideways only delays a move */
    curs_set(0);
    endwin(); /* until its first endwin(), ncurses makes a write for every cursor movement */
    return display;
}

void display_close(struct display *display)
{
    if (display->screen) {
        display_suspend(display);
        delscreen(display->screen);
    }
    canvas_free(&display->shown);
    free(display);
}

struct abilities display_abilities(const struct display *display)
{
    return display->abilities;
}

const char *display_reset_bytes(const struct display *display)
{
    return display->screen_reset;
}

void display_reset(struct display *display, const struct canvas *canvas)
{
    resize_term(canvas->height, canvas->width);
    canvas_resize(&display->shown, canvas->width, canvas->height);
    clear();
}

static short pair_of(struct style style)
{
    if (style.foreground == COLOR_DEFAULT && style.background == COLOR_DEFAULT) {
        return 0;
    }
    return (short)max_int(alloc_pair(style.foreground, style.background), 0);
}

static void put_characters(int x, int y, const wchar_t *characters, struct style style)
{
    const attr_t attributes = (style.flags & STYLE_BOLD ? A_BOLD : A_NORMAL) |
                              (style.flags & STYLE_REVERSE ? A_REVERSE : A_NORMAL);
    cchar_t complex;
    setcchar(&complex, characters, attributes, pair_of(style), NULL);
    mvadd_wchnstr(y, x, &complex, 1); /* which, unlike add_wch, does not stop to interpret it */
}

/* A character whose width the system sees differently would shift the rest of its row. */
static bool can_show(const struct display *display, int32_t character, int width)
{
    return character < 0x80 || (display->unicode && wcwidth((wchar_t)character) == width);
}

static void put_cell(const struct display *display, int x, int y, const struct cell *cell)
{
    if (!can_show(display, cell->character, cell->width)) {
        for (int i = 0; i < cell->width; i++) {
            put_characters(x + i, y, L"?", cell->style);
        }
        return;
    }
    wchar_t characters[CELL_MARKS_MAX + 2] = {(wchar_t)cell->character};
    for (int i = 0, used = 1; i < CELL_MARKS_MAX && cell->marks[i]; i++) {
        if (can_show(display, cell->marks[i], 0)) {
            characters[used++] = (wchar_t)cell->marks[i];
        }
    }
    put_characters(x, y, characters, cell->style);
}

/* A blank looks the same in any foreground. Keeping that of the cell that it erases saves two
 * changes of colour on each row of a moving piece. */
static struct cell cheapest_form(struct cell cell, const struct cell *erased)
{
    if (cell.character == ' ' && !cell.marks[0] && cell.style.flags == 0) {
        cell.style.foreground = erased->style.foreground;
    }
    return cell;
}

static bool copy_row(struct display *display, const struct canvas *canvas, int y)
{
    const struct cell *wanted = canvas_row(canvas, y);
    struct cell *shown = canvas_row(&display->shown, y);
    if (memcmp(shown, wanted, (size_t)canvas->width * sizeof *shown) == 0) {
        return false;
    }
    for (int x = 0; x < canvas->width; x++) {
        if (memcmp(&shown[x], &wanted[x], sizeof *shown) != 0 && wanted[x].width > 0) {
            const struct cell cell = cheapest_form(wanted[x], &shown[x]);
            put_cell(display, x, y, &cell);
        }
        shown[x] = wanted[x];
    }
    return true;
}

void display_show(struct display *display, struct canvas *canvas)
{
    bool changed = is_cleared(stdscr);
    for (int y = 0; y < canvas->height; y++) {
        changed |= canvas->touched[y] && copy_row(display, canvas, y);
        canvas->touched[y] = false;
    }
    if (changed) {
        refresh();
    }
}

void display_suspend(struct display *display)
{
    set_term(display->screen);
    if (!isendwin()) {
        endwin();
    }
}

void display_ring(struct display *display)
{
    set_term(display->screen);
    beep();
}
