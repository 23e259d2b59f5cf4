#include "common/os/program.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

/* libuv knows how each system tells a program its own path. */
bool program_find(const char *name, char path[PATH_SIZE])
{
    size_t size = PATH_SIZE;
    struct failure ignored;
    char *slash = uv_exepath(path, &size) == 0 ? strrchr(path, '/') : NULL;
    if (slash) {
        *slash = '\0';
    }
    const bool found = slash && path_join(path, path, name, &ignored) && access(path, X_OK) == 0;
    if (!found) {
        snprintf(path, PATH_SIZE, "%s", name);
    }
    return found;
}
