#include "client/ui/display.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>
#include <wchar.h>

#undef columns /* term.h takes the word for a macro */

#include "client/ui/ambiguous_width.h"
#include "common/util/text.h"

/* For a blank where a painted cell was. The pair has the default colours, like pair 0; but on the
 * way to that one, ncurses also resets every attribute, which takes twice the bytes. */
enum {
    COLOR_UNPAINTED = -2,
    UNPAINTED_PAIR = 1,
};

struct display {
    SCREEN *screen;
    struct canvas shown; /* what ncurses has been given */
    struct abilities abilities;
    bool unicode;                               /* text may be written as it is */
    bool ambiguous_width_rows[CANVAS_SIDE_MAX]; /* those that may have ambiguous cells */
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

/* The environment may name a UTF-8 locale that this system lacks, as it often does over SSH:
 * macOS sends a bare "UTF-8". */
static bool start_utf8_locale(void)
{
    static const char *const stand_ins[] = {"C.UTF-8", "en_US.UTF-8"};
    const char *name = setting("LC_ALL");
    name = name ? name : setting("LC_CTYPE");
    name = name ? name : setting("LANG");
    const bool wanted = name && (strstr(name, "UTF") || strstr(name, "utf"));
    setlocale(LC_CTYPE, "");
    for (int i = 0; wanted && i < COUNT_OF(stand_ins) && !locale_is_utf8(); i++) {
        setlocale(LC_CTYPE, stand_ins[i]);
    }
    return locale_is_utf8();
}

static const char *capability(const char *name)
{
    const char *value = tigetstr(name);
    return value ? value : "";
}

/* Consoles have few glyphs in their fonts, whatever their encoding, and print what they are asked.
 */
static bool is_console(void)
{
    return strncmp(termname(), "linux", 5) == 0 || strncmp(termname(), "vt", 2) == 0;
}

static int start_colors(void)
{
    if (setting("NO_COLOR") || !has_colors() || start_color() == ERR ||
        use_default_colors() == ERR) {
        return 0;
    }
    init_pair(UNPAINTED_PAIR, COLOR_DEFAULT, COLOR_DEFAULT);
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

static bool is_known(const char *terminal)
{
    int found = 0;
    const bool known = setupterm(terminal, STDOUT_FILENO, &found) == OK;
    if (known) {
        del_curterm(cur_term);
    }
    return known;
}

/* Whether the terminal has 256 colours, whatever the entry under this name says. */
static bool has_full_palette(const char *terminal)
{
    return strcmp(terminal, "xterm") == 0 || strcmp(terminal, "putty") == 0 ||
           strcmp(terminal, "tmux") == 0 || strstr(terminal, "-direct") || setting("COLORTERM");
}

/* Many newer terminals are missing from the system's database, and all of them follow xterm. */
static SCREEN *start_screen(void)
{
    use_env(FALSE); /* LINES and COLUMNS go stale at the first resize */
    use_tioctl(TRUE);
    const char *terminal = setting("TERM");
    if (!terminal || !is_known(terminal)) {
        return newterm("xterm-256color", stdout, stdin);
    }
    const char *direct = strstr(terminal, "-direct");
    const size_t stem = direct ? (size_t)(direct - terminal) : strlen(terminal);
    const struct words richer = words_of("%.*s-256color", (int)stem, terminal);
    const bool upgrade = has_full_palette(terminal) && is_known(richer.text);
    return newterm(upgrade ? richer.text : terminal, stdout, stdin);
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
    display_adapt(display, (struct tty_looks){0});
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

void display_ask_looks(const struct display *display, struct tty *tty)
{
    if (!is_console()) {
        tty_ask_looks(tty, display->unicode);
    }
}

void display_adapt(struct display *display, struct tty_looks looks)
{
    display->abilities.blocks = display->unicode && !is_console() && !looks.wide_symbols;
    display->abilities.light = looks.light;
    text_set_ambiguous_wide(looks.wide_symbols);
}

int32_t display_last_character(const struct display *display)
{
    const int32_t last_cyrillic = 0x4FF;
    if (!display->unicode) {
        return '~';
    }
    return is_console() ? last_cyrillic : INT32_MAX;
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
    if (!isendwin()) { /* another program may have left its colours on, or shown the cursor */
        putp(capability("sgr0"));
        putp(capability("civis"));
        fflush(stdout);
    }
}

static short pair_of(struct style style)
{
    if (style.foreground == COLOR_UNPAINTED) {
        return UNPAINTED_PAIR;
    }
    if (style.foreground == COLOR_DEFAULT && style.background == COLOR_DEFAULT) {
        return 0;
    }
    return (short)max_int(alloc_pair(style.foreground, style.background), 0);
}

static void put_character(int x, int y, int32_t character, struct style style)
{
    const wchar_t characters[] = {(wchar_t)character, 0};
    const attr_t attributes = (style.flags & STYLE_BOLD ? A_BOLD : A_NORMAL) |
                              (style.flags & STYLE_REVERSE ? A_REVERSE : A_NORMAL);
    cchar_t complex;
    setcchar(&complex, characters, attributes, pair_of(style), NULL);
    mvadd_wchnstr(y, x, &complex, 1); /* which, unlike add_wch, does not stop to interpret it */
}

static void put_cell(struct display *display, int x, int y, const struct cell *cell)
{
    const bool ambiguous = display->unicode && ambiguous_width_cell(cell);
    if (ambiguous || (!display->unicode && cell->character >= 0x80)) {
        for (int i = 0; i < cell->width; i++) {
            put_character(x + i, y, ambiguous ? AMBIGUOUS_STAND_IN : '?', cell->style);
        }
    } else {
        put_character(x, y, cell->character, cell->style);
    }
    display->ambiguous_width_rows[y] |= ambiguous;
}

/* A blank looks the same in any foreground. Keeping that of the cell that it erases saves two
 * changes of colour on each row of a moving piece. */
static struct cell cheapest_form(struct cell cell, const struct cell *erased)
{
    if (cell.character != ' ' || cell.marks[0] || cell.style.flags != 0) {
        return cell;
    }
    if (cell.style.background != COLOR_DEFAULT) {
        cell.style.foreground = COLOR_DEFAULT;
    } else if (erased->style.background != COLOR_DEFAULT) {
        cell.style.foreground = COLOR_UNPAINTED;
    } else {
        cell.style.foreground = erased->style.foreground;
    }
    return cell;
}

/* In xterm a half block may spill a pixel into the next cell, which would stay as a hairline once
 * it has gone. Switching bold on or off does not show on a blank, but has ncurses write it again.
 */
static void wipe_blank(int x, int y)
{
    cchar_t blank;
    mvin_wch(y, x, &blank);
    wchar_t characters[CCHARW_MAX + 1];
    attr_t attributes = A_NORMAL;
    short pair = 0;
    getcchar(&blank, characters, &attributes, &pair, NULL);
    chgat(1, attributes ^ A_BOLD, pair, NULL);
}

static bool copy_row(struct display *display, const struct canvas *canvas, int y)
{
    const struct cell *wanted = canvas_row(canvas, y);
    struct cell *shown = canvas_row(&display->shown, y);
    if (memcmp(shown, wanted, (size_t)canvas->width * sizeof *shown) == 0) {
        return false;
    }
    bool is_stained = false;
    for (int x = 0; x < canvas->width; x++) {
        const bool changes = memcmp(&shown[x], &wanted[x], sizeof *shown) != 0;
        if (changes && wanted[x].width > 0) {
            const struct cell cell = cheapest_form(wanted[x], &shown[x]);
            put_cell(display, x, y, &cell);
        } else if (is_stained && wanted[x].character == ' ' &&
                   !(wanted[x].style.flags & STYLE_REVERSE)) {
            wipe_blank(x, y);
        }
        is_stained = changes && (shown[x].character == U'▀' || shown[x].character == U'▄');
        shown[x] = wanted[x];
    }
    return true;
}

/* All of them after each refresh, as ncurses may have drawn any stand-in again. */
static void write_ambiguous(struct display *display)
{
    bool any = false;
    for (int y = 0; y < display->shown.height; y++) {
        display->ambiguous_width_rows[y] =
            display->ambiguous_width_rows[y] && ambiguous_width_write_row(&display->shown, y);
        any |= display->ambiguous_width_rows[y];
    }
    if (any) {
        fflush(stdout);
        mvcur(-1, -1, 0, 0); /* so that ncurses knows where the cursor is */
        fflush(stdout);      /* mvcur() writes there too */
    }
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
        write_ambiguous(display);
    }
}

void display_suspend(struct display *display)
{
    set_term(display->screen);
    if (!isendwin()) {
        endwin();
    }
}

void display_copy(struct tty *tty, const char *text)
{
    if (!is_console()) {
        tty_copy(tty, text);
    }
}

void display_ring(struct display *display)
{
    set_term(display->screen);
    beep();
}
