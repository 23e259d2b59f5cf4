/* What passes between the server and its SSH gateway, linefall-ssh. The gateway starts with these
 * descriptors from the server, and each of its processes may send reports. */
#ifndef SERVER_SUPPORT_GATEWAY_H
#define SERVER_SUPPORT_GATEWAY_H

#include "common/limits.h"
#include "common/os/address.h"

#define GATEWAY_PROGRAM "linefall-ssh"

enum gateway_descriptor {
    GATEWAY_LIFELINE = 0,        /* carries nothing, and ends when the server stops or dies */
    GATEWAY_REPORTS = 3,         /* one struct gateway_report in each datagram */
    GATEWAY_LISTENER = 4,        /* the SSH port */
    GATEWAY_SECOND_LISTENER = 5, /* the same for IPv6, or else a copy of the first */
    GATEWAY_DESCRIPTORS
};

enum gateway_report_type {
    GATEWAY_READY,   /* `key` is the host's */
    GATEWAY_PROBLEM, /* `text` is for the log. Before GATEWAY_READY, it is why there is none. */
    GATEWAY_NOTE,    /* `text` is for the log */
    GATEWAY_LINK,    /* comes with a socket to the client of a guest at `host`, who proved `key` */
};

struct gateway_report {
    enum gateway_report_type type;
    char key[FINGERPRINT_BYTES_MAX + 1]; /* a fingerprint, or "" */
    char host[HOST_SIZE];
    char text[sizeof(struct failure)];
};

#endif
