/* A replay as the frames that a watcher would have been sent, so that a page which holds no rule
 * can show it. */
#ifndef SERVER_EXPORT_FRAMES_H
#define SERVER_EXPORT_FRAMES_H

#include "protocol/schema/json.h"

/* A list, for printing only; or NULL if the file does not play. It blocks. */
cJSON *frames_of(const char *path);

#endif
