#include "client/system/x11_keys.h"

#include <stdlib.h>
#include <uv.h>

enum {
    X_KEYS = 256,
    LATIN_1_LAST = 0xFF,       /* up to here, a keysym is its character */
    UNICODE_KEYSYMS = 1 << 24, /* from here on, it is this plus its character */
    KEYSYM_F1 = 0xFFBE,
    KEYSYM_KEYPAD_TIMES = 0xFFAA, /* from here to 9, it is KEYPAD_OFFSET plus its character */
    KEYSYM_KEYPAD_9 = 0xFFB9,
    KEYPAD_OFFSET = 0xFF80,
};

/* What we use of libxcb, spelled out so that building needs no X headers. The replies' layouts are
 * the X protocol's own. */
struct cookie {
    unsigned sequence;
};

struct keymap_reply {
    uint8_t header[8];
    uint8_t down[X_KEYS / 8];
};

struct mapping_reply {
    uint8_t header[4];
    uint32_t count;
    uint8_t unused[24];
    uint32_t keysyms[];
};

struct x11_keys {
    void *connection;
    void *(*connect)(const char *display, int *screen);
    int (*has_error)(void *connection);
    void *(*poll_for_event)(void *connection);
    struct cookie (*ask_keymap)(void *connection);
    struct keymap_reply *(*take_keymap)(void *connection, struct cookie cookie, void **error);
    struct cookie (*ask_mapping)(void *connection, uint8_t first, uint8_t count);
    struct mapping_reply *(*take_mapping)(void *connection, struct cookie cookie, void **error);
    /* From libxkbcommon, or NULL. It knows the old keysyms of Cyrillic, Greek and others. */
    uint32_t (*character_of)(uint32_t keysym);
};

static const struct {
    int32_t code;
    uint32_t keysym, keypad_keysym;
} named_keys[] = {
    {KEYCODE_ESCAPE, 0xFF1B, 0xFF1B},  {KEYCODE_ENTER, 0xFF0D, 0xFF8D},
    {KEYCODE_TAB, 0xFF09, 0xFF89},     {KEYCODE_BACKSPACE, 0xFF08, 0xFF08},
    {KEYCODE_INSERT, 0xFF63, 0xFF9E},  {KEYCODE_DELETE, 0xFFFF, 0xFF9F},
    {KEYCODE_LEFT, 0xFF51, 0xFF96},    {KEYCODE_UP, 0xFF52, 0xFF97},
    {KEYCODE_RIGHT, 0xFF53, 0xFF98},   {KEYCODE_DOWN, 0xFF54, 0xFF99},
    {KEYCODE_PAGE_UP, 0xFF55, 0xFF9A}, {KEYCODE_PAGE_DOWN, 0xFF56, 0xFF9B},
    {KEYCODE_HOME, 0xFF50, 0xFF95},    {KEYCODE_END, 0xFF57, 0xFF9C},
};

static bool load(const char *library, const char *name, void *function)
{
    uv_lib_t handle;
    return uv_dlopen(library, &handle) == 0 && uv_dlsym(&handle, name, function) == 0;
}

struct x11_keys *x11_keys_open(void)
{
    static const char xcb[] = "libxcb.so.1";
    struct x11_keys *x11 = must_alloc(1, sizeof *x11);
    if (load(xcb, "xcb_connect", &x11->connect) &&
        load(xcb, "xcb_connection_has_error", &x11->has_error) &&
        load(xcb, "xcb_poll_for_event", &x11->poll_for_event) &&
        load(xcb, "xcb_query_keymap", &x11->ask_keymap) &&
        load(xcb, "xcb_query_keymap_reply", &x11->take_keymap) &&
        load(xcb, "xcb_get_keyboard_mapping", &x11->ask_mapping) &&
        load(xcb, "xcb_get_keyboard_mapping_reply", &x11->take_mapping)) {
        x11->connection = x11->connect(NULL, NULL);
    }
    if (!x11->connection || x11->has_error(x11->connection)) {
        free(x11);
        return NULL;
    }
    load("libxkbcommon.so.0", "xkb_keysym_to_utf32", &x11->character_of);
    return x11;
}

static int32_t key_of_keysym(const struct x11_keys *x11, uint32_t keysym)
{
    for (int i = 0; i < COUNT_OF(named_keys); i++) {
        if (keysym == named_keys[i].keysym || keysym == named_keys[i].keypad_keysym) {
            return named_keys[i].code;
        }
    }
    if (keysym >= KEYSYM_F1 && keysym - KEYSYM_F1 <= KEYCODE_F12 - KEYCODE_F1) {
        return KEYCODE_F1 + (int32_t)(keysym - KEYSYM_F1);
    }
    if (keysym >= KEYSYM_KEYPAD_TIMES && keysym <= KEYSYM_KEYPAD_9) {
        return (int32_t)(keysym - KEYPAD_OFFSET);
    }
    if (keysym <= LATIN_1_LAST || keysym / UNICODE_KEYSYMS == 1) {
        return keycode_of_character((int32_t)(keysym % UNICODE_KEYSYMS));
    }
    return x11->character_of ? keycode_of_character((int32_t)x11->character_of(keysym))
                             : KEYCODE_NONE;
}

/* Copies to `down` those of `wanted` that this physical key types, at any shift level. The layout
 * is asked for each time, as it may change. */
static void match_key(const struct x11_keys *x11, uint8_t x_key, const struct key_list *wanted,
                      struct key_list *down)
{
    struct mapping_reply *mapping =
        x11->take_mapping(x11->connection, x11->ask_mapping(x11->connection, x_key, 1), NULL);
    for (uint32_t level = 0; mapping && level < mapping->count; level++) {
        const int32_t code = key_of_keysym(x11, mapping->keysyms[level]);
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
    struct keymap_reply *keymap =
        x11->take_keymap(x11->connection, x11->ask_keymap(x11->connection), NULL);
    struct key_list down = {0};
    for (int x_key = 0; keymap && x_key < X_KEYS; x_key++) {
        if (keymap->down[x_key / 8] & (1 << (x_key % 8))) {
            match_key(x11, (uint8_t)x_key, keys, &down);
        }
    }
    free(keymap);
    /* Every client is told of a change of layout, and the news would pile up. */
    for (void *event = NULL; (event = x11->poll_for_event(x11->connection));) {
        free(event);
    }
    *keys = down;
    return !x11->has_error(x11->connection);
}
