/* Asks an X display whether given keys are down. libxcb is loaded when this is opened, so the
 * client is built and started without it. Every call waits for the display, and the library writes
 * on standard error, so only the key watcher's process uses this. */
#ifndef CLIENT_SYSTEM_X11_KEYS_H
#define CLIENT_SYSTEM_X11_KEYS_H

#include "client/input/holds.h"

struct x11_keys;

/* Connects to DISPLAY for the rest of the process's life. NULL without the library or a display. */
struct x11_keys *x11_keys_open(void);

/* Takes the keys that are up out of the list. Fails if the display is gone. */
bool x11_keys_keep_down(const struct x11_keys *x11, struct key_list *keys);

#endif
