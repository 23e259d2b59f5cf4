/* What the client and its servers keep in the home folder. A game goes on without any of it. These
 * calls block, and create nothing. */
#ifndef CLIENT_SYSTEM_HOME_H
#define CLIENT_SYSTEM_HOME_H

#include "common/os/paths.h"

enum home_item {
    HOME_SETTINGS,
    HOME_STANDINGS,
    HOME_REPLAYS,
    HOME_SEATS,
    HOME_LOG,
    HOME_ITEM_COUNT
};

/* The item's path. Fails when the environment names no home. */
struct path home_file(enum home_item item, struct failure *why);

/* Whether it can be read and written, or else created. */
bool home_can_keep(enum home_item item, struct failure *why);

/* Fails with one line that names everything that cannot be kept, and the first cause. */
bool home_can_keep_all(struct failure *why);

#endif
