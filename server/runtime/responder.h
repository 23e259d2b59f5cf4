/* Answers LAN searches. Several servers on one machine share the port, and each hears every
 * broadcast. */
#ifndef SERVER_RUNTIME_RESPONDER_H
#define SERVER_RUNTIME_RESPONDER_H

#include "protocol/wire/discovery.h"
#include "server/runtime/listener.h"

struct responder {
    uv_udp_t udp; /* the owner closes it, even if opening failed */
    const struct listener *listener;
    int64_t second;
    int answers_this_second;
    uint8_t answers_by_address[256]; /* addresses that share a slot share its allowance */
    char id[17];
};

bool responder_open(struct responder *responder, const struct listener *listener,
                    struct failure *why);

#endif
