/* The terminal behind a screen: libvterm, and the modes and queries that it does not know. Only
 * the files behind screen.h use it. */
#ifndef TESTS_SUPPORT_EMULATOR_H
#define TESTS_SUPPORT_EMULATOR_H

#include <vterm.h>

#include "common/util/buffer.h"
#include "tests/support/screen.h"

enum {
    KEYBOARD_STACK_MAX = 8
};

struct keyboard_stack {
    int flags[KEYBOARD_STACK_MAX];
    int depth;
};

struct emulator {
    VTerm *vterm;
    const int *terminal; /* the descriptor that takes its replies */
    bool kitty, wide_symbols, mute;
    const char *background;
    struct screen_modes modes;
    struct keyboard_stack keyboards[2]; /* of the main and the alternate screen */
    struct buffer output;               /* append what the program writes */
    size_t shown;                       /* how much of that libvterm has had */
    struct buffer text;                 /* the last that was read off the screen */
};

void emulator_start(struct emulator *emulator, const struct screen_options *options,
                    const int *terminal);
void emulator_free(struct emulator *emulator);

/* Takes in as much of `output` as is whole. */
void emulator_show_output(struct emulator *emulator);

int emulator_keyboard_flags(const struct emulator *emulator);

/* A screen begins with its emulator. */
#define EMULATOR_OF(screen) ((struct emulator *)(screen))

#endif
