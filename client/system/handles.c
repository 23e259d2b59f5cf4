#include "client/system/handles.h"

#include <assert.h>
#include <stdlib.h>

void handles_add(struct handles *handles, void *owner, void *handle)
{
    assert(handles->count < HANDLES_MAX);
    handles->owner = owner;
    handles->all[handles->count++] = handle;
    uv_handle_set_data(handle, owner);
}

void handles_add_timer(struct handles *handles, void *owner, uv_loop_t *loop, uv_timer_t *timer)
{
    uv_timer_init(loop, timer);
    handles_add(handles, owner, timer);
}

static void on_closed(uv_handle_t *handle)
{
    struct handles *handles = handle->data;
    if (--handles->count == 0) {
        free(handles->owner);
    }
}

void handles_close(struct handles *handles)
{
    assert(handles->count > 0 && !handles->closing);
    handles->closing = true;
    for (int i = 0; i < handles->count; i++) {
        handles->all[i]->data = handles;
        uv_close(handles->all[i], on_closed);
    }
}
