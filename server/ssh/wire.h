/* One SSH connection, as libssh carries it: the login, and the one channel that a guest may open.
 * Anyone may log in, under any name. Every other request is refused. Nothing here blocks but
 * wire_wait(). A wire lasts as long as its process. */
#ifndef SERVER_SSH_WIRE_H
#define SERVER_SSH_WIRE_H

#include <poll.h>

#include "common/util/buffer.h"
#include "server/ssh/guest.h"
#include "server/ssh/libssh.h"

enum {
    WIRE_OTHERS_MAX = 4
};

enum wire_wish {
    WIRE_WISH_NONE, /* yet */
    WIRE_WISH_SHELL,
    WIRE_WISH_COMMAND,
    WIRE_WISH_SUBSYSTEM, /* such as sftp */
};

struct wire {
    /* What has come from the guest. The owner takes from `input`, and clears `resized`. */
    struct guest guest;
    char key[FINGERPRINT_BYTES_MAX + 1]; /* that they have proved to hold, or "" */
    enum wire_wish wish;
    bool has_pty, resized;
    struct buffer input;
    struct ssh_counter_struct traffic;

    ssh_session session;
    ssh_event event;
    ssh_channel channel;
    struct ssh_server_callbacks_struct server_callbacks;
    struct ssh_channel_callbacks_struct channel_callbacks;
};

/* Takes over an accepted socket. `wire` is zeroed, and must not move. */
void wire_open(struct wire *wire, ssh_bind bind, int socket);

/* Waits for the wire or for any of `others`, whose `revents` it sets, and handles what came. */
void wire_wait(struct wire *wire, struct pollfd *others, int count, int milliseconds);

bool wire_is_connected(const struct wire *wire);

/* Whether it is connected, and the guest has not closed the channel. */
bool wire_is_open(const struct wire *wire);

/* Why it is no longer connected, in libssh's words. */
const char *wire_failure(const struct wire *wire);

/* The rest need the channel, which there is once the guest has a wish. */

/* How many bytes wire_write() can take now. It is 0 while the guest is behind. */
size_t wire_space(const struct wire *wire);
void wire_write(struct wire *wire, const char *bytes, size_t length);

/* Writes a line on the guest's standard error, if there is space. */
void wire_say(struct wire *wire, const char *text);

/* Asks for a sign of life, which will show in `traffic`. */
void wire_ping(struct wire *wire);

/* Closes the channel, giving the status for the guest's ssh to exit with. */
void wire_finish(struct wire *wire, int status);

#endif
