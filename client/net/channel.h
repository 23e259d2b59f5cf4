/* One link to a server, from looking up its name to closing. Each of the name's addresses is tried
 * in turn. Hooks come only from the loop, and may call any channel_ function. */
#ifndef CLIENT_NET_CHANNEL_H
#define CLIENT_NET_CHANNEL_H

#include "common/os/address.h"
#include "protocol/wire/request.h"

enum {
    CHANNEL_CONNECT_MS = 4000, /* for each address */
    CHANNEL_HANDSHAKE_MS = 8000,
    CHANNEL_LINGER_MS = 500, /* for the server to read what we last sent */
};

struct channel_hooks {
    void (*opened)(void *context, const char *key); /* that the server has proved, or "" in clear */
    void (*line)(void *context, const char *line, size_t length);
    /* It could not be opened, or is lost. `status` is a libuv error. channel_close() must follow.
     */
    void (*ended)(void *context, int status, const char *tls_trouble); /* behind UV_EPROTO */
};

struct channel;

struct channel *channel_open(uv_loop_t *loop, const struct address *address, bool secure,
                             const struct channel_hooks *hooks, void *context);

/* Gets its link from the SSH gateway that started this program, and dials nothing. */
struct channel *channel_open_as_guest(uv_loop_t *loop, const struct channel_hooks *hooks,
                                      void *context);

/* Only after `opened`. */
void channel_send(struct channel *channel, const struct request *request);

/* Calls no more hooks, and frees the channel once the loop is done with it. */
void channel_close(struct channel *channel);

#endif
