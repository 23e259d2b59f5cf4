/* Ties an object's life to its libuv handles. A handle's memory must last until the loop has
 * finished closing it, so the object is released only after the last of them. */
#ifndef CLIENT_SYSTEM_HANDLES_H
#define CLIENT_SYSTEM_HANDLES_H

#include <stdbool.h>
#include <uv.h>

enum {
    HANDLES_MAX = 12
};

/* Lives inside the object, zeroed. */
struct handles {
    void *owner; /* from malloc() */
    uv_handle_t *all[HANDLES_MAX];
    int count;
    bool closing;
};

/* Takes charge of an initialised handle of any type, and points its `data` at the owner. */
void handles_add(struct handles *handles, void *owner, void *handle);

/* Initialises a timer and adds it. */
void handles_add_timer(struct handles *handles, void *owner, uv_loop_t *loop, uv_timer_t *timer);

/* Closes them all, so that none calls back again. The owner is freed once the loop has run, so a
 * callback that is still under way can look at `closing`. There must be at least one handle. */
void handles_close(struct handles *handles);

#endif
