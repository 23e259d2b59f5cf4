/* Carries a guest's keys to their game and its drawing back, and the game's links to the server,
 * until the guest or the game goes. */
#ifndef SERVER_SSH_RELAY_H
#define SERVER_SSH_RELAY_H

#include "server/ssh/game_process.h"
#include "server/ssh/wire.h"

enum relay_end {
    RELAY_GOING, /* never returned */
    RELAY_GAME_ENDED,
    RELAY_GUEST_LEFT,
    RELAY_GUEST_SILENT,
    RELAY_GUEST_NOT_READING,
    RELAY_GUEST_FLOODING,
};

/* `host` is where the guest really is. */
enum relay_end relay_run(struct wire *wire, const struct game_process *game, const char *host,
                         int timeout_ms);

#endif
