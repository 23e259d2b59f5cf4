/* Puts the terminal back when the process crashes or exits without doing so. A signal handler can
 * reach only static storage, so this module keeps a copy of what it needs there. */
#ifndef CLIENT_SYSTEM_TTY_RESTORE_H
#define CLIENT_SYSTEM_TTY_RESTORE_H

#include <termios.h>

enum {
    TTY_RESTORE_BYTES_MAX = 511
};

/* From now on, a crash writes `bytes` to the terminal and sets its modes, and then takes its
 * usual course. A second call replaces the first. */
void tty_restore_arm(int terminal, const struct termios *modes, const char *bytes);

void tty_restore_disarm(void);

#endif
