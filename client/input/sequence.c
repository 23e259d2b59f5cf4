#include "client/input/sequence.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/util/text.h"

enum {
    FIELDS_MAX = 3,
    PARTS_MAX = STROKE_TEXT_SIZE / 4,
    NUMBER_MAX = 0x10FFFF,
    HELD_MODIFIERS = MODIFIER_SHIFT | MODIFIER_ALT | MODIFIER_CTRL | MODIFIER_SUPER,
    CAPS_LOCK = 64,
    XTERM_OTHER_KEY = 27, /* CSI 27 ; modifiers ; character ~ */

    /* The kitty protocol numbers the keys that type nothing in Unicode's private use area. */
    KITTY_FIRST = 57344,
    KITTY_LAST = 63743,
    KITTY_KEYPAD = 57399,
    KITTY_LEFT_SHIFT = 57441,
    KITTY_LEFT_CTRL = 57442,
    KITTY_LEFT_ALT = 57443,
    KITTY_RIGHT_SHIFT = 57447,
    KITTY_RIGHT_CTRL = 57448,
    KITTY_RIGHT_ALT = 57449,

    KITTY_FLAG_RELEASES = 2,
};

/* Numbers in fields that ';' parts, each in parts that ':' parts. One left out is 0. */
struct parameters {
    int32_t at[FIELDS_MAX][PARTS_MAX];
};

static const int32_t keys_by_letter['z' + 1] = {
    ['A'] = KEYCODE_UP,     ['B'] = KEYCODE_DOWN, ['C'] = KEYCODE_RIGHT, ['D'] = KEYCODE_LEFT,
    ['F'] = KEYCODE_END,    ['H'] = KEYCODE_HOME, ['P'] = KEYCODE_F1,    ['Q'] = KEYCODE_F1 + 1,
    ['S'] = KEYCODE_F1 + 3, ['Z'] = KEYCODE_TAB,
};

static const int32_t keys_by_number[] = {
    [1] = KEYCODE_HOME,    [2] = KEYCODE_INSERT,    [3] = KEYCODE_DELETE,   [4] = KEYCODE_END,
    [5] = KEYCODE_PAGE_UP, [6] = KEYCODE_PAGE_DOWN, [7] = KEYCODE_HOME,     [8] = KEYCODE_END,
    [11] = KEYCODE_F1,     [12] = KEYCODE_F1 + 1,   [13] = KEYCODE_F1 + 2,  [14] = KEYCODE_F1 + 3,
    [15] = KEYCODE_F1 + 4, [17] = KEYCODE_F1 + 5,   [18] = KEYCODE_F1 + 6,  [19] = KEYCODE_F1 + 7,
    [20] = KEYCODE_F1 + 8, [21] = KEYCODE_F1 + 9,   [23] = KEYCODE_F12 - 1, [24] = KEYCODE_F12,
};

/* From KITTY_KEYPAD on. They act as the keys that a plain terminal would send for them. */
static const int32_t keypad_keys[] = {
    '0',
    '1',
    '2',
    '3',
    '4',
    '5',
    '6',
    '7',
    '8',
    '9',
    '.',
    '/',
    '*',
    '-',
    '+',
    KEYCODE_ENTER,
    '=',
    ',',
    KEYCODE_LEFT,
    KEYCODE_RIGHT,
    KEYCODE_UP,
    KEYCODE_DOWN,
    KEYCODE_PAGE_UP,
    KEYCODE_PAGE_DOWN,
    KEYCODE_HOME,
    KEYCODE_END,
    KEYCODE_INSERT,
    KEYCODE_DELETE,
};

/* Sequences that are not keys. A reply is known by its first and last bytes. */
static const struct {
    const char *start;
    char final;
    enum input_type type;
} reports[] = {
    {"[I", 'I', INPUT_FOCUS_IN},
    {"[O", 'O', INPUT_FOCUS_OUT},
    {"[?", 'u', INPUT_KEYBOARD_REPLY},
    {"[?", 'c', INPUT_ATTRIBUTES_REPLY},
};

/* Each is pressed with Ctrl. */
static const struct {
    char letter;
    enum input_type type;
} shortcuts[] = {{'c', INPUT_INTERRUPT}, {'z', INPUT_SUSPEND}, {'l', INPUT_REPAINT}};

static int32_t key_of_number(int32_t number)
{
    switch (number) {
    case '\x1B':
        return KEYCODE_ESCAPE;
    case '\r':
    case '\n':
        return KEYCODE_ENTER;
    case '\t':
        return KEYCODE_TAB;
    case '\b':
    case '\x7F':
        return KEYCODE_BACKSPACE;
    case KITTY_LEFT_SHIFT:
    case KITTY_RIGHT_SHIFT:
        return KEYCODE_SHIFT;
    case KITTY_LEFT_CTRL:
    case KITTY_RIGHT_CTRL:
        return KEYCODE_CTRL;
    case KITTY_LEFT_ALT:
    case KITTY_RIGHT_ALT:
        return KEYCODE_ALT;
    default:
        break;
    }
    if (number >= KITTY_KEYPAD && number < KITTY_KEYPAD + COUNT_OF(keypad_keys)) {
        return keypad_keys[number - KITTY_KEYPAD];
    }
    return number >= KITTY_FIRST && number <= KITTY_LAST ? KEYCODE_NONE
                                                         : keycode_of_character(number);
}

static void add_text(struct stroke *stroke, int32_t character)
{
    const size_t length = strlen(stroke->text);
    if (keycode_of_character(character) && stroke->phase != STROKE_RELEASE &&
        !stroke_is_shortcut(stroke) && length + 5 <= sizeof stroke->text) {
        text_encode(character, stroke->text + length);
    }
}

/* Tells the terminal's own shortcuts from other keys, in any script. Returns whether the input
 * means anything. */
static bool finish_key(struct input *input)
{
    const struct stroke *stroke = &input->stroke;
    const int32_t latin = stroke->code > '~' && stroke->base ? stroke->base : stroke->code;
    const bool ctrl_pressed = stroke->modifiers == MODIFIER_CTRL && stroke->phase == STROKE_PRESS;
    for (int i = 0; ctrl_pressed && i < COUNT_OF(shortcuts); i++) {
        if (latin == shortcuts[i].letter) {
            input->type = shortcuts[i].type;
        }
    }
    return stroke->code != KEYCODE_NONE || stroke->text[0];
}

bool sequence_read_character(int32_t character, bool alt, struct input *input)
{
    *input = (struct input){.type = INPUT_KEY};
    struct stroke *stroke = &input->stroke;
    stroke->code = key_of_number(character);
    stroke->modifiers = alt ? MODIFIER_ALT : 0;
    if (!stroke->code && character >= 1 && character <= 26) {
        stroke->code = 'a' + character - 1;
        stroke->modifiers = MODIFIER_CTRL;
    }
    add_text(stroke, character);
    return finish_key(input);
}

/* Reads all of `text` but its final byte. */
static bool read_parameters(const char *text, struct parameters *parameters)
{
    int field = 0;
    int part = 0;
    for (; text[1]; text++) {
        if (*text == ';' && field + 1 < FIELDS_MAX) {
            field++;
            part = 0;
        } else if (*text == ':') {
            part++;
        } else if (*text < '0' || *text > '9') {
            return false;
        } else if (part < PARTS_MAX) {
            int32_t *number = &parameters->at[field][part];
            *number = *number * 10 + (*text - '0');
            if (*number > NUMBER_MAX) {
                return false;
            }
        }
    }
    return true;
}

/* Unicode puts other scripts from Greek on, but for some more Latin letters, and punctuation. */
static bool is_of_another_script(int32_t code)
{
    return keycode_is_character(code) && code >= 0x370 && (code < 0x1E00 || code >= 0x2C00);
}

static void read_kitty_key(const struct parameters *parameters, bool caps_lock,
                           struct stroke *stroke)
{
    const int32_t *key = parameters->at[0];
    const bool shift = stroke->modifiers & MODIFIER_SHIFT;
    stroke->code = key_of_number(key[0]);
    stroke->shifted = shift ? key_of_number(key[1]) : KEYCODE_NONE;
    if (is_of_another_script(stroke->code) || (key[2] >= '0' && key[2] <= '9')) {
        stroke->base = key_of_number(key[2]);
    }
    for (int i = 0; i < PARTS_MAX; i++) {
        add_text(stroke, parameters->at[2][i]);
    }
    if (!stroke->text[0] && keycode_is_character(stroke_key(stroke))) {
        /* Not every terminal sends the text, so work it out from the key. */
        const int32_t typed = stroke_key(stroke);
        add_text(stroke, shift != caps_lock ? utf8proc_toupper(typed) : typed);
    }
}

static int32_t read_legacy_key(const char *sequence, char final,
                               const struct parameters *parameters)
{
    const int32_t number = parameters->at[0][0];
    if (final == '~') {
        if (number == XTERM_OTHER_KEY) {
            return key_of_number(parameters->at[2][0]);
        }
        return number < COUNT_OF(keys_by_number) ? keys_by_number[number] : KEYCODE_NONE;
    }
    /* After CSI, these two are a cursor report and a mouse report. */
    if (sequence[0] == 'O' && (final == 'R' || final == 'M')) {
        return final == 'R' ? KEYCODE_F1 + 2 : KEYCODE_ENTER;
    }
    return number <= 1 && final <= 'z' ? keys_by_letter[(int) final] : KEYCODE_NONE;
}

static bool read_key(const char *sequence, char final, struct input *input)
{
    struct parameters parameters = {0};
    if (!read_parameters(sequence + 1, &parameters) || parameters.at[1][1] > STROKE_RELEASE + 1) {
        return false;
    }
    struct stroke *stroke = &input->stroke;
    const unsigned modifiers = (unsigned)max_int(parameters.at[1][0] - 1, 0);
    stroke->modifiers = (modifiers & HELD_MODIFIERS) | (final == 'Z' ? MODIFIER_SHIFT : 0);
    stroke->phase = (enum stroke_phase)max_int(parameters.at[1][1] - 1, 0);
    stroke->release_follows = sequence[0] == '['; /* if the terminal reports releases at all */
    if (sequence[0] == '[' && final == 'u') {
        read_kitty_key(&parameters, modifiers & CAPS_LOCK, stroke);
    } else {
        stroke->code = read_legacy_key(sequence, final, &parameters);
    }
    return finish_key(input);
}

static bool read_cursor_reply(const char *sequence, struct input *input)
{
    struct parameters parameters = {0};
    input->type = INPUT_CURSOR_REPLY;
    const bool read = read_parameters(sequence + 1, &parameters);
    input->column = parameters.at[1][0] - 1;
    return read && input->column >= 0;
}

static bool read_mouse(const char *sequence, struct input *input)
{
    struct parameters parameters = {0};
    const bool read = read_parameters(sequence + 2, &parameters);
    *input = (struct input){.type = INPUT_MOUSE,
                            .button = parameters.at[0][0],
                            .column = parameters.at[1][0] - 1,
                            .row = parameters.at[2][0] - 1};
    return read;
}

static bool grants_releases(const char *keyboard_reply)
{
    struct parameters parameters = {0};
    return read_parameters(keyboard_reply + 2, &parameters) &&
           (parameters.at[0][0] & KITTY_FLAG_RELEASES);
}

bool sequence_read(const char *sequence, struct input *input)
{
    const char final = sequence[strlen(sequence) - 1];
    *input = (struct input){.type = INPUT_KEY};
    for (int i = 0; i < COUNT_OF(reports); i++) {
        if (strncmp(sequence, reports[i].start, 2) == 0 && final == reports[i].final) {
            input->type = reports[i].type;
            input->releases = input->type == INPUT_KEYBOARD_REPLY && grants_releases(sequence);
            return true;
        }
    }
    if (sequence[0] == '[' && final == 'R') {
        return read_cursor_reply(sequence, input);
    }
    if (strncmp(sequence, "[<", 2) == 0) {
        return final == 'M' && read_mouse(sequence, input);
    }
    if (strncmp(sequence, "[[", 2) == 0) { /* the Linux console's F1 to F5 */
        input->stroke.code = KEYCODE_F1 + (final - 'A');
        return final >= 'A' && final <= 'E';
    }
    return (sequence[0] == '[' || sequence[0] == 'O') && read_key(sequence, final, input);
}

/* Reads ":R" or "/R", where R is one to four hexadecimal digits, as a share of full brightness. */
static bool read_channel(const char **text, double *share)
{
    const size_t digits = **text ? strspn(*text + 1, "0123456789abcdefABCDEF") : 0;
    if (digits < 1 || digits > 4) {
        return false;
    }
    *share = (double)strtol(*text + 1, NULL, 16) / (double)((1 << (4 * digits)) - 1);
    *text += 1 + digits;
    return true;
}

bool sequence_read_string(const char *string, struct input *input)
{
    static const char background[] = "]11;rgb"; /* some terminals go on with "a", for opacity */
    static const double weights[] = {0.299, 0.587, 0.114}; /* of red, green and blue, to the eye */
    if (strncmp(string, background, strlen(background)) != 0) {
        return false;
    }
    const char *at = string + strcspn(string, ":");
    double brightness = 0;
    for (int i = 0; i < COUNT_OF(weights); i++) {
        double share = 0;
        if (!read_channel(&at, &share)) {
            return false;
        }
        brightness += weights[i] * share;
    }
    *input = (struct input){.type = INPUT_BACKGROUND_REPLY, .light = brightness > 0.5};
    return true;
}
