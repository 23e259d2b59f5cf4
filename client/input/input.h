/* What a terminal can tell us, in one form for all of its encodings. */
#ifndef CLIENT_INPUT_INPUT_H
#define CLIENT_INPUT_INPUT_H

#include "client/input/keycode.h"

/* A plain terminal reports only STROKE_PRESS, for repeats too. */
enum stroke_phase {
    STROKE_PRESS,
    STROKE_REPEAT,
    STROKE_RELEASE
};

/* Caps Lock and Num Lock are not modifiers: they show only in a stroke's text. */
enum {
    MODIFIER_SHIFT = 1,
    MODIFIER_ALT = 2,
    MODIFIER_CTRL = 4,
    MODIFIER_SUPER = 8,
};

enum {
    STROKE_TEXT_SIZE = 128
};

struct stroke {
    /* The key. With Shift, a plain terminal gives '?' and a kitty terminal '/', so match keys
     * with stroke_key() or bindings_lookup(). KEYCODE_NONE for text from an input method. */
    int32_t code;
    int32_t shifted; /* the key that Shift makes of it while Shift is down, or KEYCODE_NONE */
    /* The key at the same place on a US keyboard, if that is a digit or this key is of another
     * script. Otherwise KEYCODE_NONE: on a Latin layout, a key means what is printed on it. */
    int32_t base;
    unsigned modifiers;
    enum stroke_phase phase;
    bool release_follows;        /* of a press; without it, the press may be the system's repeat */
    char text[STROKE_TEXT_SIZE]; /* what it types, as safe UTF-8; empty for a release */
};

enum input_type {
    INPUT_KEY,
    INPUT_PASTE,
    INPUT_FOCUS_IN,
    INPUT_FOCUS_OUT,
    INPUT_INTERRUPT,        /* Ctrl-C */
    INPUT_SUSPEND,          /* Ctrl-Z */
    INPUT_KEYBOARD_REPLY,   /* the terminal speaks the kitty keyboard protocol */
    INPUT_ATTRIBUTES_REPLY, /* the terminal has answered all earlier queries that it knows */
    INPUT_REPAINT,          /* Ctrl-L */
    INPUT_CURSOR_REPLY,
    INPUT_BACKGROUND_REPLY,
    INPUT_MOUSE,    /* a button was pressed, or the wheel turned */
    INPUT_KEY_HELD, /* a key that came as a tap is still down, and its release will follow */
};

enum mouse_button {
    MOUSE_LEFT = 0,
    MOUSE_RIGHT = 2,
    MOUSE_WHEEL_UP = 64,
    MOUSE_WHEEL_DOWN = 65,
};

struct input {
    enum input_type type;
    struct stroke stroke; /* INPUT_KEY, INPUT_KEY_HELD, and the three shortcuts */
    const char *paste;    /* INPUT_PASTE: safe UTF-8 on one line, valid during the callback */
    bool paste_goes_on;   /* INPUT_PASTE: a long one comes in parts, and this is not the last */
    int column, row;      /* INPUT_CURSOR_REPLY, INPUT_MOUSE: counted from 0 */
    int button;           /* INPUT_MOUSE: an enum mouse_button, or one that we have no use for */
    bool releases;        /* INPUT_KEYBOARD_REPLY: it is set to report them */
    bool light;           /* INPUT_BACKGROUND_REPLY: dark text reads better on it than light */
};

typedef void input_callback(void *context, const struct input *input);

/* The sooner of two deadlines, where -1 stands for none. */
static inline int64_t deadline_earlier(int64_t a, int64_t b)
{
    return a < 0 || (b >= 0 && b < a) ? b : a;
}

/* The key as the user thinks of it, the same on every terminal: '?' for Shift and '/'. */
static inline int32_t stroke_key(const struct stroke *stroke)
{
    return stroke->shifted ? stroke->shifted : stroke->code;
}

/* Whether it is a shortcut such as Ctrl-U or Alt-X, which types nothing and plays nothing. */
static inline bool stroke_is_shortcut(const struct stroke *stroke)
{
    return keycode_is_character(stroke->code) && (stroke->modifiers & ~(unsigned)MODIFIER_SHIFT);
}

#endif
