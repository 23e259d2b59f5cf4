/* How much disk the replays in a data directory may take. The figure belongs to the directory and
 * is kept in a file there, because solo games and servers share it, and none may delete what
 * another was told to keep. These calls block. */
#ifndef SERVER_REPLAYS_REPLAY_BUDGET_H
#define SERVER_REPLAYS_REPLAY_BUDGET_H

#include "common/os/paths.h"

enum {
    REPLAY_BUDGET_DEFAULT_MIB = 1024,
    REPLAY_BUDGET_MAX_MIB = 1024 * 1024,
    REPLAY_BUDGET_NOT_GIVEN = -1,
};

struct replay_budget {
    char path[PATH_SIZE];
    int32_t given_mib; /* this server's --replay-budget, or REPLAY_BUDGET_NOT_GIVEN */
    bool is_zero;      /* as of opening: nothing is to be recorded */
};

/* Writes a given budget down for later runs and other programs, or else looks at what is written.
 */
bool replay_budget_open(struct replay_budget *budget, struct failure *why);

/* The bytes that replays may take now. `found` is how many bytes of other rounds' replays are
 * there. A directory that holds more than the default and has no figure written down was filled
 * under a budget that we cannot know, so it has no limit until a server is given one. Nor has one
 * whose budget is 0 or cannot be read. */
int64_t replay_budget_bytes(const struct replay_budget *budget, int64_t found);

#endif
