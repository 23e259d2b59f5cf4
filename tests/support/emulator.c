#include "tests/support/emulator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/util/text.h"

static int on_property(VTermProp property, VTermValue *value, void *context)
{
    struct emulator *emulator = context;
    if (property == VTERM_PROP_ALTSCREEN) {
        emulator->modes.alternate_screen = value->boolean;
    }
    return 1;
}

static int on_bell(void *context)
{
    ((struct emulator *)context)->modes.bells++;
    return 1;
}

/* A reply to a program that has gone is lost, as in a real terminal. */
static void on_reply(const char *bytes, size_t length, void *context)
{
    const struct emulator *emulator = context;
    const ssize_t written = emulator->mute ? 0 : write(*emulator->terminal, bytes, length);
    (void)written;
}

int emulator_keyboard_flags(const struct emulator *emulator)
{
    const struct keyboard_stack *stack = &emulator->keyboards[emulator->modes.alternate_screen];
    return stack->depth ? stack->flags[stack->depth - 1] : 0;
}

static void follow_keyboard(struct emulator *emulator, const char *parameters)
{
    struct keyboard_stack *stack = &emulator->keyboards[emulator->modes.alternate_screen];
    char reply[16];
    if (parameters[0] == '?') {
        on_reply(
            reply,
            (size_t)snprintf(reply, sizeof reply, "\x1B[?%du", emulator_keyboard_flags(emulator)),
            emulator);
    } else if (parameters[0] == '>' && stack->depth < KEYBOARD_STACK_MAX) {
        stack->flags[stack->depth++] = (int)strtol(parameters + 1, NULL, 10);
    } else if (parameters[0] == '<' && stack->depth > 0) {
        stack->depth--;
    }
}

/* Follows the CSI sequences that libvterm does not know or does not tell of. */
static void follow_sequence(struct emulator *emulator, const char *parameters, char final)
{
    if (final == 'u' && emulator->kitty) {
        follow_keyboard(emulator, parameters);
    } else if (strncmp(parameters, "?25", 3) == 0 && parameters[3] == final) {
        /* Unlike xterm, libvterm saves and restores this with the cursor's place. */
        emulator->modes.cursor_hidden = final == 'l';
    } else if (strncmp(parameters, "?1004", 5) == 0) {
        emulator->modes.focus_reports = final == 'h';
    } else if (strncmp(parameters, "?1000", 5) == 0) {
        emulator->modes.mouse_reports = final == 'h';
    } else if (strncmp(parameters, "?2004", 5) == 0) {
        emulator->modes.bracketed_paste = final == 'h';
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
static bool answer_query(struct emulator *emulator, const char *piece)
{
    char reply[64] = "";
    if (emulator->background && strncmp(piece, "\x1B]11;?", 6) == 0) {
        snprintf(reply, sizeof reply, "\x1B]11;%s\x1B\\", emulator->background);
    } else if (emulator->wide_symbols && strncmp(piece, "\x1B[6n", 4) == 0) {
        VTermPos cursor;
        vterm_state_get_cursorpos(vterm_obtain_state(emulator->vterm), &cursor);
        snprintf(reply, sizeof reply, "\x1B[%d;%dR", cursor.row + 1, 2 * cursor.col + 1);
    } else {
        return false;
    }
    on_reply(reply, strlen(reply), emulator);
    return true;
}

void emulator_show_output(struct emulator *emulator)
{
    for (size_t length = 1; length && emulator->shown < emulator->output.length;) {
        const char *piece = emulator->output.bytes + emulator->shown;
        length = next_piece(piece, emulator->output.length - emulator->shown);
        if (!answer_query(emulator, piece)) {
            vterm_input_write(emulator->vterm, piece, length);
        }
        if (length > 2 && strncmp(piece, "\x1B[", 2) == 0) {
            follow_sequence(emulator, piece + 2, piece[length - 1]);
        }
        emulator->shown += length;
    }
}

void emulator_start(struct emulator *emulator, const struct screen_options *options,
                    const int *terminal)
{
    static const VTermScreenCallbacks callbacks = {.settermprop = on_property, .bell = on_bell};
    *emulator = (struct emulator){.vterm = vterm_new(options->rows, options->columns),
                                  .terminal = terminal,
                                  .kitty = options->kitty,
                                  .wide_symbols = options->wide_symbols,
                                  .mute = options->mute,
                                  .background = options->background};
    buffer_reserve(&emulator->output, 0);
    buffer_reserve(&emulator->text, 0);
    vterm_set_utf8(emulator->vterm, 1);
    vterm_output_set_callback(emulator->vterm, on_reply, emulator);
    VTermScreen *cells = vterm_obtain_screen(emulator->vterm);
    vterm_screen_set_callbacks(cells, &callbacks, emulator);
    vterm_screen_enable_altscreen(cells, 1);
    vterm_screen_reset(cells, 1);
}

void emulator_free(struct emulator *emulator)
{
    vterm_free(emulator->vterm);
    buffer_free(&emulator->output);
    buffer_free(&emulator->text);
}
