/* The flags that set a practice game up. */
#ifndef CLIENT_CONFIG_PRACTICE_OPTIONS_H
#define CLIENT_CONFIG_PRACTICE_OPTIONS_H

#include "common/settings.h"

/* Adds to a patch. `board` is a fumen or a file that holds one, and `queue` replaces its quiz. The
 * texts are NULL, and `gravity` is -1, unless given. */
bool practice_options_read(const char *board, const char *queue, int32_t page, int32_t gravity,
                           struct settings_patch *patch, struct failure *why);

#endif
