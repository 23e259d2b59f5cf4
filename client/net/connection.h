/* The client's side of a conversation with one server. It connects, says hello, pings, notices a
 * silent or lost server, and comes back with its token. What to join is the caller's business.
 *
 * Callbacks come only from the loop, and may call any connection_ function. */
#ifndef CLIENT_NET_CONNECTION_H
#define CLIENT_NET_CONNECTION_H

#include "client/net/trust.h"
#include "common/os/address.h"
#include "protocol/wire/message.h"

/* Time is counted in beats of the connection's own timer, so the time for which a client was
 * suspended is not taken for the server's silence. */
enum {
    CONNECTION_BEAT_MS = 1000,        /* one ping each */
    CONNECTION_WELCOME_BEATS = 10,    /* to answer hello */
    CONNECTION_REFUSED_BEATS = 5,     /* a lost server that refuses for this long has stopped */
    CONNECTION_RETRY_BEATS = 10 * 60, /* as long as a seat is held */
};

enum connection_state {
    CONNECTION_CONNECTING, /* before the first welcome */
    CONNECTION_ONLINE,
    CONNECTION_LAGGING,      /* online, but nothing has come for LAGGING_AFTER_MS */
    CONNECTION_RECONNECTING, /* the link is lost, and a new welcome will end this state */
    CONNECTION_FAILED,       /* for good */
};

/* How long a connection that reconnects waits for a server that has stopped. */
enum retry_policy {
    RETRY_UNLESS_TOLD,     /* it fails at `shutdown`, or after CONNECTION_REFUSED_BEATS */
    RETRY_BRIEFLY,         /* CONNECTION_REFUSED_BEATS, even after a `shutdown` that keeps seats */
    RETRY_WHILE_SEAT_HELD, /* CONNECTION_RETRY_BEATS */
    RETRY_FOR_EVER,
};

enum connection_route {
    ROUTE_TLS,
    ROUTE_HOSTED,  /* the same, to a server that we have just started, whose key is always accepted
                    */
    ROUTE_PLAIN,   /* in clear, and so with no identity, token or key */
    ROUTE_PRIVATE, /* in clear, to a server that we have started for ourselves alone */
    ROUTE_GUEST,   /* each link comes from the SSH gateway, and `address` is only shown */
};

/* The strings are copied. */
struct connection_options {
    struct address address;
    const char *name;
    const char *password;      /* NULL or "" for none */
    const char *identity;      /* likewise */
    const char *organiser_key; /* likewise */
    bool offers_own_key;       /* without one, that in `data_folder`, if it is that server's */
    const char *data_folder;   /* NULL for the default one; it must outlive the connection */
    const char *accepted_key;  /* the only one to trust, whatever was there before; or NULL */
    bool ignores_new_key;      /* as no password will ever be sent */
    enum connection_route route;
    bool reconnect; /* after a lost link */
    bool predicts;  /* asks for `steering`; the owner must answer its `confirm` */
    bool pingless;  /* so that neither side minds silence, however long we are suspended */
    bool keep_seat; /* keep the token on disk for a restarted client; for players only */
    int beat_ms;    /* 0: CONNECTION_BEAT_MS */
};

/* Any of them may be NULL. */
struct connection_callbacks {
    /* The state has changed. */
    void (*changed)(void *context);

    /* A checked message, which is freed after the call: to keep it, copy the struct and zero this
     * one's memory. Fatal errors come as CONNECTION_FAILED instead.
     * Each reconnection brings another welcome: unless it names a `room`, join again. After a
     * pong, the status's `ping_us` has a new value. */
    void (*reply)(void *context, struct reply *reply);

    /* The same messages as they came, just before, along with fatal errors and unknown types and
     * without pongs. */
    void (*line)(void *context, const char *line, size_t length);
};

struct connection_status {
    enum connection_state state;
    int32_t ping_us;        /* the last round trip, or -1 */
    struct failure failure; /* why it has failed or is reconnecting */
    enum error_code error;  /* the fatal error that ended it, or else ERROR_OTHER */
    bool has_stopped;       /* the server has said so, and may come back */
    struct trust trust;
};

struct connection;

/* `callbacks` must outlive the connection. The process must ignore SIGPIPE. */
struct connection *connection_open(uv_loop_t *loop, const struct connection_options *options,
                                   const struct connection_callbacks *callbacks, void *context);

/* Turns `keep_seat` on, for a spectator who has since taken a seat. */
void connection_keep_seat(struct connection *connection);

void connection_set_retry_policy(struct connection *connection, enum retry_policy retry_policy);

/* Makes no more callbacks. What was sent is still delivered, and the memory freed, as the loop
 * runs on. To give up a seat, send `leave` first. */
void connection_close(struct connection *connection);

/* Writes the message at once. Unless online or lagging, drops it and returns false. */
bool connection_send(struct connection *connection, const struct request *request);

const struct connection_status *connection_status(const struct connection *connection);

#endif
