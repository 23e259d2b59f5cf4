#include "client/system/x11_keys.h"

#include <stdlib.h>
#include <xcb/xcb.h>
#include <xkbcommon/xkbcommon.h>

#include "client/system/library.h"
#include "common/util/base.h"

struct x11_keys {
    xcb_connection_t *connection;
    LIBRARY_FUNCTION(xcb_connect);
    LIBRARY_FUNCTION(xcb_connection_has_error);
    LIBRARY_FUNCTION(xcb_poll_for_event);
    LIBRARY_FUNCTION(xcb_query_keymap);
    LIBRARY_FUNCTION(xcb_query_keymap_reply);
    LIBRARY_FUNCTION(xcb_get_keyboard_mapping);
    LIBRARY_FUNCTION(xcb_get_keyboard_mapping_reply);
    LIBRARY_FUNCTION(xkb_keysym_to_utf32);
};

static const struct {
    int32_t code;
    xkb_keysym_t keysym, keypad_keysym;
} named_keys[] = {
    {KEYCODE_ESCAPE, XKB_KEY_Escape, XKB_KEY_Escape},
    {KEYCODE_ENTER, XKB_KEY_Return, XKB_KEY_KP_Enter},
    {KEYCODE_TAB, XKB_KEY_Tab, XKB_KEY_KP_Tab},
    {KEYCODE_BACKSPACE, XKB_KEY_BackSpace, XKB_KEY_BackSpace},
    {KEYCODE_INSERT, XKB_KEY_Insert, XKB_KEY_KP_Insert},
    {KEYCODE_DELETE, XKB_KEY_Delete, XKB_KEY_KP_Delete},
    {KEYCODE_LEFT, XKB_KEY_Left, XKB_KEY_KP_Left},
    {KEYCODE_UP, XKB_KEY_Up, XKB_KEY_KP_Up},
    {KEYCODE_RIGHT, XKB_KEY_Right, XKB_KEY_KP_Right},
    {KEYCODE_DOWN, XKB_KEY_Down, XKB_KEY_KP_Down},
    {KEYCODE_PAGE_UP, XKB_KEY_Page_Up, XKB_KEY_KP_Page_Up},
    {KEYCODE_PAGE_DOWN, XKB_KEY_Page_Down, XKB_KEY_KP_Page_Down},
    {KEYCODE_HOME, XKB_KEY_Home, XKB_KEY_KP_Home},
    {KEYCODE_END, XKB_KEY_End, XKB_KEY_KP_End},
};

struct x11_keys *x11_keys_open(void)
{
    static const char xcb[] = "libxcb.so.1";
    struct x11_keys *x11 = must_alloc(1, sizeof *x11);
    if (LIBRARY_LOAD(xcb, x11, xcb_connect) && LIBRARY_LOAD(xcb, x11, xcb_connection_has_error) &&
        LIBRARY_LOAD(xcb, x11, xcb_poll_for_event) && LIBRARY_LOAD(xcb, x11, xcb_query_keymap) &&
        LIBRARY_LOAD(xcb, x11, xcb_query_keymap_reply) &&
        LIBRARY_LOAD(xcb, x11, xcb_get_keyboard_mapping) &&
        LIBRARY_LOAD(xcb, x11, xcb_get_keyboard_mapping_reply) &&
        LIBRARY_LOAD("libxkbcommon.so.0", x11, xkb_keysym_to_utf32)) {
        x11->connection = x11->xcb_connect(NULL, NULL);
    }
    if (!x11->connection || x11->xcb_connection_has_error(x11->connection)) {
        free(x11);
        return NULL;
    }
    return x11;
}

static int32_t key_of_keysym(const struct x11_keys *x11, xkb_keysym_t keysym)
{
    for (int i = 0; i < COUNT_OF(named_keys); i++) {
        if (keysym == named_keys[i].keysym || keysym == named_keys[i].keypad_keysym) {
            return named_keys[i].code;
        }
    }
    if (keysym >= XKB_KEY_F1 && keysym <= XKB_KEY_F12) {
        return KEYCODE_F1 + (int32_t)(keysym - XKB_KEY_F1);
    }
    return keycode_of_character((int32_t)x11->xkb_keysym_to_utf32(keysym));
}

/* Copies to `down` those of `wanted` that this physical key types, at any shift level. The layout
 * is asked for each time, as it may change. */
static void match_key(const struct x11_keys *x11, xcb_keycode_t x_key,
                      const struct key_list *wanted, struct key_list *down)
{
    xcb_get_keyboard_mapping_reply_t *mapping = x11->xcb_get_keyboard_mapping_reply(
        x11->connection, x11->xcb_get_keyboard_mapping(x11->connection, x_key, 1), NULL);
    for (int level = 0; mapping && level < mapping->keysyms_per_keycode; level++) {
        const int32_t code = key_of_keysym(x11, ((const xcb_keysym_t *)(mapping + 1))[level]);
        for (int i = 0; i < HOLDS_MAX; i++) {
            if (wanted->codes[i] == code) {
                down->codes[i] = code;
            }
        }
    }
    free(mapping);
}

bool x11_keys_keep_down(const struct x11_keys *x11, struct key_list *keys)
{
    xcb_query_keymap_reply_t *keymap =
        x11->xcb_query_keymap_reply(x11->connection, x11->xcb_query_keymap(x11->connection), NULL);
    struct key_list down = {0};
    for (int x_key = 0; keymap && x_key < 8 * COUNT_OF(keymap->keys); x_key++) {
        if (keymap->keys[x_key / 8] & (1 << (x_key % 8))) {
            match_key(x11, (uint8_t)x_key, keys, &down);
        }
    }
    free(keymap);
    /* Every client is told of a change of layout, and the news would pile up. */
    for (void *event = NULL; (event = x11->xcb_poll_for_event(x11->connection));) {
        free(event);
    }
    *keys = down;
    return !x11->xcb_connection_has_error(x11->connection);
}
