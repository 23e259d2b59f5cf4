/* How the client of an SSH guest reaches its server without dialling: it makes a socket pair, and
 * hands one end to the gateway, which passes it on along with who the guest is. */
#ifndef COMMON_OS_GUEST_LINK_H
#define COMMON_OS_GUEST_LINK_H

enum {
    GUEST_LINK_GATEWAY = 3 /* the client's descriptor for its socket to the gateway */
};

/* For the client. Returns its end of a new link, or a libuv error. */
int guest_link_open(void);

/* For the gateway, when its socket to the client is readable. Returns the server's end of a new
 * link, or -1 if the client has gone or has sent anything else. */
int guest_link_accept(int client);

#endif
