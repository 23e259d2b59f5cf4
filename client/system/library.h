/* Libraries that are loaded only when they are wanted, so that the game starts quickly, and
 * whatever state they are in. */
#ifndef CLIENT_SYSTEM_LIBRARY_H
#define CLIENT_SYSTEM_LIBRARY_H

#include <stdbool.h>
#include <uv.h>

/* A struct's member that points to the function of that name. */
#define LIBRARY_FUNCTION(name) __typeof__ (&(name))(name)

/* Fills such a member in, and returns whether it could. */
#define LIBRARY_LOAD(library, owner, name) library_load(library, #name, &(owner)->name)

static inline bool library_load(const char *library, const char *name, void *function)
{
    uv_lib_t handle;
    return uv_dlopen(library, &handle) == 0 && uv_dlsym(&handle, name, function) == 0;
}

#endif
