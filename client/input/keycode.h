/* Keys and their names. A key code is the character that the key types, in lower case, or one of
 * the values below, which lie past the end of Unicode. */
#ifndef CLIENT_INPUT_KEYCODE_H
#define CLIENT_INPUT_KEYCODE_H

#include "common/util/base.h"

enum {
    KEYCODE_NONE = 0,
    KEYCODE_SPACE = ' ',

    KEYCODE_ESCAPE = 0x110000,
    KEYCODE_ENTER,
    KEYCODE_TAB,
    KEYCODE_BACKSPACE,
    KEYCODE_INSERT,
    KEYCODE_DELETE,
    KEYCODE_LEFT,
    KEYCODE_RIGHT,
    KEYCODE_UP,
    KEYCODE_DOWN,
    KEYCODE_PAGE_UP,
    KEYCODE_PAGE_DOWN,
    KEYCODE_HOME,
    KEYCODE_END,
    KEYCODE_SHIFT, /* these three: either one, by itself; seen only with the kitty protocol */
    KEYCODE_CTRL,
    KEYCODE_ALT,
    KEYCODE_F1, /* the others follow in order */
    KEYCODE_F12 = KEYCODE_F1 + 11,
};

enum {
    KEYCODE_NAME_SIZE = 12
};

/* The code of the key that types `character`, or KEYCODE_NONE if it is not printable. */
int32_t keycode_of_character(int32_t character);

bool keycode_is_character(int32_t code);
bool keycode_is_modifier(int32_t code);

/* Reads a name such as "Left", "page_down", "F5", "x" or "Я", in any letter case. Returns
 * KEYCODE_NONE if it names no key. */
int32_t keycode_parse(const char *name);

/* The name to show or save. */
struct words keycode_name(int32_t code);

#endif
