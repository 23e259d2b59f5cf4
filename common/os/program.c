#include "common/os/program.h"

#include <string.h>
#include <unistd.h>
#include <uv.h>

/* libuv knows how each system tells a program its own path. */
struct path program_find(const char *name)
{
    struct path path;
    const char *slash =
        uv_exepath(path.text, &(size_t){PATH_SIZE}) == 0 ? strrchr(path.text, '/') : NULL;
    path = path_of("%.*s/%s", slash ? (int)(slash - path.text) : 0, slash ? path.text : "", name);
    return slash && access(path.text, X_OK) == 0 ? path : path_of("%s", name);
}
