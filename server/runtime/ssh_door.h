/* Opens the SSH port, runs the gateway program on it, and makes peers of the links that the gateway
 * hands over. If the gateway dies, the door stays shut; the guests who are in play on. */
#ifndef SERVER_RUNTIME_SSH_DOOR_H
#define SERVER_RUNTIME_SSH_DOOR_H

#include "server/runtime/listener.h"
#include "server/support/gateway.h"
#include <sys/un.h>

/* Start zeroed. Whoever owns the loop closes the handles that are left once it has run out. */
struct ssh_door {
    void (*died)(struct ssh_door *door); /* set before opening; the server already knows */

    struct server *server;
    struct address address;
    char fingerprint[FINGERPRINT_BYTES_MAX + 1];
    int lifeline, reports;
    bool is_open;    /* those two are */
    bool is_running; /* the gateway is */
    uv_process_t gateway;
    uv_poll_t poll;
    /* Takes the reports of guests from before a restart. Its path is "" if it has none. */
    uv_poll_t return_poll;
    struct sockaddr_un return_address;
    uv_timer_t kill_timer;
};

/* Listens on the same addresses as `game`. It waits until the
 * gateway is ready, so call it before the loop runs. */
bool ssh_door_open(struct ssh_door *door, const struct listener *game,
                   const struct server_options *options, struct failure *why);

/* Prints the address and the host key's fingerprint, if the door is open. */
void ssh_door_announce(const struct ssh_door *door);

/* Tells the gateway to end. The loop runs until it has. Its guests wait for another server.
 * Harmless at any time. */
void ssh_door_close(struct ssh_door *door);

#endif
