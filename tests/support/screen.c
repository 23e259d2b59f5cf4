#include "tests/support/screen.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <vterm.h>

#include "common/util/base.h"
#include "common/util/buffer.h"
#include "common/util/list.h"
#include "common/util/text.h"
#include "tests/support/job.h"
#include "tests/support/test.h"

enum {
    SCREENS_MAX = 32,
    KEYBOARD_STACK_MAX = 8,
    WAIT_STEP_MS = 20,
};

struct keyboard_stack {
    int flags[KEYBOARD_STACK_MAX];
    int depth;
};

struct screen {
    struct list entry;
    struct job job;
    VTerm *vterm;
    bool kitty, wide_symbols, mute;
    const char *background;
    bool is_call;   /* runs a function of the test's, not a program */
    bool exit_seen; /* the test has had the exit status */
    bool drained;   /* nobody has the terminal's other side open */
    struct screen_modes modes;
    struct keyboard_stack keyboards[2]; /* of the main and the alternate screen */
    struct buffer output;
    size_t shown; /* how much of the output libvterm has had */
    struct buffer text;
};

static struct list screens = {&screens, &screens};

static int on_property(VTermProp property, VTermValue *value, void *context)
{
    struct screen *screen = context;
    if (property == VTERM_PROP_ALTSCREEN) {
        screen->modes.alternate_screen = value->boolean;
    }
    return 1;
}

static int on_bell(void *context)
{
    ((struct screen *)context)->modes.bells++;
    return 1;
}

/* A reply to a program that has gone is lost, as in a real terminal. */
static void on_reply(const char *bytes, size_t length, void *context)
{
    const struct screen *screen = context;
    const ssize_t written = screen->mute ? 0 : write(screen->job.terminal, bytes, length);
    (void)written;
}

static int keyboard_flags(const struct screen *screen)
{
    const struct keyboard_stack *stack = &screen->keyboards[screen->modes.alternate_screen];
    return stack->depth ? stack->flags[stack->depth - 1] : 0;
}

static void follow_keyboard(struct screen *screen, const char *parameters)
{
    struct keyboard_stack *stack = &screen->keyboards[screen->modes.alternate_screen];
    char reply[16];
    if (parameters[0] == '?') {
        on_reply(reply, (size_t)snprintf(reply, sizeof reply, "\x1B[?%du", keyboard_flags(screen)),
                 screen);
    } else if (parameters[0] == '>' && stack->depth < KEYBOARD_STACK_MAX) {
        stack->flags[stack->depth++] = (int)strtol(parameters + 1, NULL, 10);
    } else if (parameters[0] == '<' && stack->depth > 0) {
        stack->depth--;
    }
}

/* Follows the CSI sequences that libvterm does not know or does not tell of. */
static void follow_sequence(struct screen *screen, const char *parameters, char final)
{
    if (final == 'u' && screen->kitty) {
        follow_keyboard(screen, parameters);
    } else if (strncmp(parameters, "?25", 3) == 0 && parameters[3] == final) {
        /* Unlike xterm, libvterm saves and restores this with the cursor's place. */
        screen->modes.cursor_hidden = final == 'l';
    } else if (strncmp(parameters, "?1004", 5) == 0) {
        screen->modes.focus_reports = final == 'h';
    } else if (strncmp(parameters, "?2004", 5) == 0) {
        screen->modes.bracketed_paste = final == 'h';
    }
}

/* The length of the next whole CSI sequence or run of whole characters; 0 if more must come.
 * libvterm garbles a character that is cut between two writes. */
static size_t next_piece(const char *bytes, size_t length)
{
    if (bytes[0] == '\x1B' && (length == 1 || bytes[1] == '[')) {
        const size_t final = length == 1 ? 1 : 2 + strspn(bytes + 2, "0123456789:;<=>? !\"$");
        return final < length ? final + 1 : 0;
    }
    const char *escape = memchr(bytes + 1, '\x1B', length - 1);
    if (escape) {
        return (size_t)(escape - bytes);
    }
    size_t start = length - 1;
    while (start > 0 && length - start < 4 && (bytes[start] & 0xC0) == 0x80) {
        start--;
    }
    return text_is_utf8(bytes + start, length - start) ? length : start;
}

/* Answers in libvterm's place, and returns whether it did. */
static bool answer_query(struct screen *screen, const char *piece)
{
    char reply[64] = "";
    if (screen->background && strncmp(piece, "\x1B]11;?", 6) == 0) {
        snprintf(reply, sizeof reply, "\x1B]11;%s\x1B\\", screen->background);
    } else if (screen->wide_symbols && strncmp(piece, "\x1B[6n", 4) == 0) {
        VTermPos cursor;
        vterm_state_get_cursorpos(vterm_obtain_state(screen->vterm), &cursor);
        snprintf(reply, sizeof reply, "\x1B[%d;%dR", cursor.row + 1, 2 * cursor.col + 1);
    } else {
        return false;
    }
    on_reply(reply, strlen(reply), screen);
    return true;
}

static void show_output(struct screen *screen)
{
    for (size_t length = 1; length && screen->shown < screen->output.length;) {
        const char *piece = screen->output.bytes + screen->shown;
        length = next_piece(piece, screen->output.length - screen->shown);
        if (!answer_query(screen, piece)) {
            vterm_input_write(screen->vterm, piece, length);
        }
        if (length > 2 && strncmp(piece, "\x1B[", 2) == 0) {
            follow_sequence(screen, piece + 2, piece[length - 1]);
        }
        screen->shown += length;
    }
}

static void take_output(struct screen *screen)
{
    job_update(&screen->job); /* first, so that all output from before its news is read too */
    while (screen->job.terminal >= 0 && !screen->drained) {
        char bytes[16 * 1024];
        const ssize_t length = read(screen->job.terminal, bytes, sizeof bytes);
        if (length <= 0) {
            screen->drained = length == 0 || errno == EIO;
            break;
        }
        buffer_append(&screen->output, bytes, (size_t)length);
    }
    show_output(screen);
}

void screen_pump(int milliseconds)
{
    struct pollfd wanted[2 * SCREENS_MAX];
    nfds_t count = 0;
    LIST_EACH (screen, &screens, struct screen, entry) {
        ck_assert(count < COUNT_OF(wanted));
        wanted[count++] = (struct pollfd){screen->drained ? -1 : screen->job.terminal, POLLIN, 0};
        wanted[count++] = (struct pollfd){screen->job.reports, POLLIN, 0};
    }
    poll(wanted, count, milliseconds);
    LIST_EACH (screen, &screens, struct screen, entry) {
        take_output(screen);
    }
}

static void start_vterm(struct screen *screen, int columns, int rows)
{
    static const VTermScreenCallbacks callbacks = {.settermprop = on_property, .bell = on_bell};
    screen->vterm = vterm_new(rows, columns);
    vterm_set_utf8(screen->vterm, 1);
    vterm_output_set_callback(screen->vterm, on_reply, screen);
    VTermScreen *cells = vterm_obtain_screen(screen->vterm);
    vterm_screen_set_callbacks(cells, &callbacks, screen);
    vterm_screen_enable_altscreen(cells, 1);
    vterm_screen_reset(cells, 1);
}

struct screen *screen_start(struct screen_options options)
{
    options.term = options.term ? options.term : "xterm-256color";
    options.lang = options.lang ? options.lang : "C.UTF-8";
    options.columns = options.columns ? options.columns : 80;
    options.rows = options.rows ? options.rows : 24;
    const struct job job = job_start(&options);
    struct screen *screen = must_alloc(1, sizeof *screen);
    screen->job = job;
    screen->kitty = options.kitty;
    screen->wide_symbols = options.wide_symbols;
    screen->mute = options.mute;
    screen->background = options.background;
    screen->is_call = options.call != NULL;
    buffer_reserve(&screen->output, 0);
    buffer_reserve(&screen->text, 0);
    start_vterm(screen, options.columns, options.rows);
    list_append(&screens, &screen->entry);
    return screen;
}

static void release(struct screen *screen)
{
    list_remove(&screen->entry);
    job_end(&screen->job);
    vterm_free(screen->vterm);
    buffer_free(&screen->output);
    buffer_free(&screen->text);
    free(screen);
}

void screen_send(struct screen *screen, const char *bytes)
{
    const int64_t deadline = test_now_ms() + TEST_PATIENCE_MS;
    while (*bytes) {
        const ssize_t written = write(screen->job.terminal, bytes, strlen(bytes));
        if (written > 0) {
            bytes += written;
        } else {
            ck_assert_msg(errno == EAGAIN && test_now_ms() < deadline, "cannot type on:\n%s",
                          screen_text(screen));
            screen_pump(1);
        }
    }
}

void screen_scribble(struct screen *screen, const char *bytes)
{
    take_output(screen);
    vterm_input_write(screen->vterm, bytes, strlen(bytes));
}

void screen_resize(struct screen *screen, int columns, int rows)
{
    take_output(screen);
    vterm_set_size(screen->vterm, rows, columns);
    job_resize(&screen->job, columns, rows);
}

void screen_signal(struct screen *screen, int signal_number)
{
    ck_assert(!screen->job.ended && kill(screen->job.pid, signal_number) == 0);
}

void screen_kill(struct screen *screen)
{
    /* The news of an end comes a little after the process has gone. */
    ck_assert(screen->job.ended || kill(screen->job.pid, SIGKILL) == 0 || errno == ESRCH);
    screen_wait_exit(screen);
}

void screen_hang_up(struct screen *screen)
{
    job_hang_up(&screen->job);
}

void screen_wait_until(struct screen *screen, screen_condition *condition, const void *argument,
                       const char *what)
{
    const int64_t deadline = test_now_ms() + TEST_PATIENCE_MS;
    for (screen_pump(0); !condition(screen, argument); screen_pump(WAIT_STEP_MS)) {
        if (screen->job.ended) {
            ck_abort_msg("waited for \"%s\", but the program ended with %d:\n%s", what,
                         screen->job.status, screen_text(screen));
        }
        if (test_now_ms() > deadline) {
            ck_abort_msg("waited in vain for \"%s\":\n%s", what, screen_text(screen));
        }
    }
}

static bool shows(struct screen *screen, const void *text)
{
    return screen_contains(screen, text);
}

static bool lacks(struct screen *screen, const void *text)
{
    return !screen_contains(screen, text);
}

static bool is_set(struct screen *screen, const void *flag)
{
    (void)screen;
    return *(const bool *)flag;
}

static bool reports_releases(struct screen *screen, const void *unused)
{
    (void)unused;
    return keyboard_flags(screen) & 2;
}

void screen_wait_for(struct screen *screen, const char *text)
{
    screen_wait_until(screen, shows, text, text);
}

void screen_wait_gone(struct screen *screen, const char *text)
{
    char what[256];
    snprintf(what, sizeof what, "no more %s", text);
    screen_wait_until(screen, lacks, text, what);
}

void screen_wait_for_releases(struct screen *screen)
{
    screen_wait_until(screen, reports_releases, NULL, "a request for key releases");
}

int screen_wait_exit(struct screen *screen)
{
    screen_wait_until(screen, is_set, &screen->job.ended, "the program's end");
    screen->exit_seen = true;
    return screen->job.status;
}

void screen_wait_stopped(struct screen *screen)
{
    screen_wait_until(screen, is_set, &screen->job.stopped, "the program to stop");
}

void screen_continue(struct screen *screen)
{
    screen->job.stopped = false;
    ck_assert_int_eq(kill(-screen->job.pid, SIGCONT), 0);
}

static VTermScreenCell vterm_cell(const struct screen *screen, int row, int column)
{
    VTermScreenCell cell = {0};
    if (!vterm_screen_get_cell(vterm_obtain_screen(screen->vterm), (VTermPos){row, column},
                               &cell)) {
        ck_abort_msg("row %d, column %d is off the screen", row, column);
    }
    return cell;
}

/* Appends a row's first `columns` cells. */
static void append_cells(struct screen *screen, int row, int columns)
{
    for (int column = 0; column < columns; column++) {
        const VTermScreenCell cell = vterm_cell(screen, row, column);
        buffer_append_text(&screen->text, cell.chars[0] ? "" : " ");
        for (int i = 0; i < VTERM_MAX_CHARS_PER_CELL && (int32_t)cell.chars[i] > 0; i++) {
            char encoded[5];
            buffer_append(&screen->text, encoded, text_encode((int32_t)cell.chars[i], encoded));
        }
    }
}

static VTermPos size_of(const struct screen *screen)
{
    VTermPos size;
    vterm_get_size(screen->vterm, &size.row, &size.col);
    return size;
}

static void append_row(struct screen *screen, int row)
{
    append_cells(screen, row, size_of(screen).col);
    while (screen->text.length && screen->text.bytes[screen->text.length - 1] == ' ') {
        buffer_truncate(&screen->text, screen->text.length - 1);
    }
}

const char *screen_text(struct screen *screen)
{
    buffer_truncate(&screen->text, 0);
    for (int row = 0; row < size_of(screen).row; row++) {
        append_row(screen, row);
        buffer_append_text(&screen->text, "\n");
    }
    return screen->text.bytes;
}

const char *screen_row(struct screen *screen, int row)
{
    buffer_truncate(&screen->text, 0);
    append_row(screen, row);
    return screen->text.bytes;
}

bool screen_contains(struct screen *screen, const char *text)
{
    return strstr(screen_text(screen), text) != NULL;
}

/* The column of the cell that holds the row's byte at `offset`. */
static int column_of(struct screen *screen, int row, size_t offset)
{
    int columns = 0;
    do {
        buffer_truncate(&screen->text, 0);
        append_cells(screen, row, ++columns);
    } while (screen->text.length <= offset);
    return columns - 1;
}

bool screen_find(struct screen *screen, const char *text, int *row, int *column)
{
    for (int at = 0; at < size_of(screen).row; at++) {
        const char *line = screen_row(screen, at);
        const char *found = strstr(line, text);
        if (found) {
            *(row ? row : &(int){0}) = at;
            *(column ? column : &(int){0}) = column_of(screen, at, (size_t)(found - line));
            return true;
        }
    }
    return false;
}

static int color_of(const VTermColor *color)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(color) || VTERM_COLOR_IS_DEFAULT_BG(color)) {
        return SCREEN_DEFAULT_COLOR;
    }
    if (VTERM_COLOR_IS_INDEXED(color)) {
        return color->indexed.idx;
    }
    return SCREEN_RGB | color->rgb.red << 16 | color->rgb.green << 8 | color->rgb.blue;
}

struct screen_cell screen_cell_at(const struct screen *screen, int row, int column)
{
    const VTermScreenCell cell = vterm_cell(screen, row, column);
    return (struct screen_cell){
        .character = cell.chars[0] ? max_int((int32_t)cell.chars[0], 0) : ' ',
        .width = cell.width,
        .foreground = color_of(&cell.fg),
        .background = color_of(&cell.bg),
        .bold = cell.attrs.bold,
        .reverse = cell.attrs.reverse,
    };
}

struct screen_modes screen_modes(const struct screen *screen)
{
    struct screen_modes modes = screen->modes;
    modes.keyboard_flags = keyboard_flags(screen);
    ck_assert_int_eq(tcgetattr(screen->job.terminal, &modes.termios), 0);
    return modes;
}

pid_t screen_pid(const struct screen *screen)
{
    return screen->job.pid;
}

const char *screen_output(const struct screen *screen)
{
    return screen->output.bytes;
}

size_t screen_output_length(const struct screen *screen)
{
    return screen->output.length;
}

static void assert_plain_pen(const struct screen *screen)
{
    const VTermState *state = vterm_obtain_state(screen->vterm);
    VTermValue value;
    vterm_state_get_penattr(state, VTERM_ATTR_FOREGROUND, &value);
    ck_assert_msg(color_of(&value.color) == SCREEN_DEFAULT_COLOR, "a text colour is left on");
    vterm_state_get_penattr(state, VTERM_ATTR_BACKGROUND, &value);
    ck_assert_msg(color_of(&value.color) == SCREEN_DEFAULT_COLOR, "a background is left on");
    vterm_state_get_penattr(state, VTERM_ATTR_BOLD, &value);
    ck_assert_msg(!value.boolean, "bold is left on");
    vterm_state_get_penattr(state, VTERM_ATTR_REVERSE, &value);
    ck_assert_msg(!value.boolean, "reverse video is left on");
}

void screen_assert_restored(struct screen *screen)
{
    take_output(screen);
    const struct screen_modes modes = screen_modes(screen);
    const struct termios *original = &screen->job.original;
    ck_assert_msg(!modes.alternate_screen, "the alternate screen is left on");
    ck_assert_msg(!modes.cursor_hidden, "the cursor is left hidden");
    ck_assert_msg(!modes.focus_reports, "focus reports are left on");
    ck_assert_msg(!modes.bracketed_paste, "bracketed paste is left on");
    ck_assert_msg(!screen->keyboards[0].depth && !screen->keyboards[1].depth,
                  "a keyboard mode is left pushed");
    ck_assert_uint_eq(modes.termios.c_iflag, original->c_iflag);
    ck_assert_uint_eq(modes.termios.c_oflag, original->c_oflag);
    ck_assert_uint_eq(modes.termios.c_lflag, original->c_lflag);
    ck_assert_mem_eq(modes.termios.c_cc, original->c_cc, sizeof original->c_cc);
    assert_plain_pen(screen);
}

static void end_cleanly(struct screen *screen)
{
    take_output(screen);
    if (screen->job.stopped) {
        screen_continue(screen);
    }
    if (!screen->job.ended) {
        kill(screen->job.pid, SIGTERM);
    }
    const int status = screen_wait_exit(screen);
    ck_assert_msg(status == 0 || status == 128 + SIGTERM, "the program ended with %d:\n%s", status,
                  screen_text(screen));
    if (screen->job.terminal >= 0) {
        screen_assert_restored(screen);
    }
}

void screen_end_all(void)
{
    while (!list_is_empty(&screens)) {
        /* The newest first, as a guest would fail if its host went before it. */
        struct screen *screen = CONTAINER_OF(screens.previous, struct screen, entry);
        if (!screen->is_call && !screen->exit_seen) {
            end_cleanly(screen);
        }
        release(screen);
    }
}

void screen_kill_all(void)
{
    LIST_EACH (screen, &screens, struct screen, entry) {
        release(screen);
    }
}
