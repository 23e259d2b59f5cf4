/* The parts of a server that requests act on, and what it says of itself. All are borrowed. */
#ifndef SERVER_REQUESTS_SERVICES_H
#define SERVER_REQUESTS_SERVICES_H

#include "server/organiser/overview.h"
#include "server/replays/replay_index.h"
#include "server/support/secret.h"
#include "server/tournament/tournament_runner.h"

struct services {
    const struct server_clock *clock;
    struct log *log;
    struct people *people;
    struct rooms *rooms, *side_rooms;
    struct organiser *organiser;
    struct tournament_runner *runner;
    struct overview *overview;
    struct guessers *guessers;
    struct list *receipts;             /* see receipts.h */
    struct archive *archive;           /* or NULL */
    const struct replay_index *replay; /* to show instead of hosting games, or NULL */
    const struct bot_offers *offers;

    const char *name;
    const char *password;   /* or NULL */
    const char *public_url; /* or NULL */
    const char *addresses[LISTED_ADDRESSES_MAX];
    int32_t address_count;
    bool serves_web;
    int32_t ssh_port;            /* 0 while that door is shut */
    const char *ssh_fingerprint; /* of the host key; NULL while it is shut */
};

#endif
