/* Stand-ins for a server that say exactly what a test tells them to. They run on
 * wait_loop(), beside the client code under test, and live until the test ends. */
#ifndef TESTS_SUPPORT_PUPPET_H
#define TESTS_SUPPORT_PUPPET_H

#include "common/os/address.h"
#include "common/os/link.h"
#include "protocol/wire/discovery.h"
#include "server/net/server_key.h"
#include "tests/support/wait.h"

#define PUPPET_WELCOME                                                                             \
    "{\"type\":\"welcome\",\"protocol\":2,\"id\":1,\"name\":\"ada\",\"token\":\"t0k\","            \
    "\"server\":\"den\"}\n"

/* Accepts connections, and talks to the newest. */
struct puppet {
    struct address address;
    char where[ADDRESS_TEXT_SIZE];
    const char *greeting;         /* the answer to hello: PUPPET_WELCOME at first; NULL for none */
    const char *answer;           /* to any other request but a ping; NULL for none */
    bool mute;                    /* leaves pings unanswered */
    const struct server_key *key; /* at first, one that all puppets share; NULL to speak in clear */
    int accepted;
    struct buffer heard; /* every line but the pings */

    uv_tcp_t listener;
    struct link *link; /* NULL while nobody is connected */
};

/* Answers LAN searches. */
struct beacon {
    struct discovery answer; /* the nonce is filled in */
    const char *junk;        /* sent ahead of each answer, or NULL */
    int servers;             /* if over 1, it answers as that many, with ids of their own */
    bool mute;
    int probes;
    char where[ADDRESS_TEXT_SIZE]; /* for LINEFALL_DISCOVERY */

    uv_udp_t socket;
    char packet[DISCOVERY_PACKET_SIZE];
};

/* Listens on a free port of this loopback address. Returns NULL if the machine lacks it. */
struct puppet *puppet_start(const char *host);
void puppet_say(struct puppet *puppet, const char *text);
void puppet_hang_up(struct puppet *puppet);
void puppet_stop_listening(struct puppet *puppet);

/* Port 0 picks a free one. The server that it tells of has `name` as its id too. */
struct beacon *beacon_start(const char *host, int port, const char *name);

#endif
