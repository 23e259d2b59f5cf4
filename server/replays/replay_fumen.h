/* A replay's placements as a fumen. */
#ifndef SERVER_REPLAYS_REPLAY_FUMEN_H
#define SERVER_REPLAYS_REPLAY_FUMEN_H

#include "protocol/replay/replay.h"

/* Appends a page for each of a seat's pieces that was not undone, on the field as it stood then,
 * and a last page with the field at the end. The replay must have been checked. */
bool replay_fumen_write(const struct replay *replay, int32_t seat, struct buffer *out,
                        struct failure *why);

/* `--fumen`: the same for a file, to standard output. A failure names the file. */
bool replay_fumen_print(const char *path, int32_t seat, struct failure *why);

/* The same as a `fumen` message. It also fails if that would be too long. */
bool replay_fumen_reply(const struct replay *replay, int seat, struct buffer *out,
                        struct failure *why);

#endif
