/* Asks the X display which of some keys are down, without ever waiting for it. A child process does
 * the asking, so a display that hangs or refuses us, or a missing library, costs only the answers.
 */
#ifndef CLIENT_SYSTEM_KEY_WATCHER_H
#define CLIENT_SYSTEM_KEY_WATCHER_H

#include <uv.h>

#include "client/input/holds.h"

/* `down` is NULL once no more answers will come. */
typedef void key_watcher_callback(void *context, const struct key_list *down);

struct key_watcher;

/* Returns NULL unless DISPLAY names a display on this machine. It forks, so call it before any
 * thread is started. */
struct key_watcher *key_watcher_start(uv_loop_t *loop, key_watcher_callback *callback,
                                      void *context);

/* Wait for the answer before asking again. */
void key_watcher_ask(const struct key_watcher *watcher, const struct key_list *keys);

/* Ends the process. The memory goes once the loop has run again. */
void key_watcher_stop(struct key_watcher *watcher);

#endif
