/* One round among bots, with no clock: it goes as fast as they think. */
#ifndef SERVER_BOT_DUELS_HEADLESS_ROUND_H
#define SERVER_BOT_DUELS_HEADLESS_ROUND_H

#include "server/bots/driver.h"

struct headless_round_seat {
    struct driver *driver;
    double cpu_seconds; /* that this thread has spent on it */
};

struct headless_round {
    struct match *match;
    struct headless_round_seat seats[ROOM_PLAYERS_MAX];
    struct buffer *replay; /* or NULL */
    uint64_t chain;        /* of the replay's checks */
};

/* One kit for each seat. `names` may be NULL. */
struct headless_round headless_round_of(const struct setup *setup, const struct driver_kit *kits);
struct headless_round headless_round_begin(const struct settings *settings, uint64_t seed,
                                           const struct driver_kit *kits, const char *const *names,
                                           int count);

/* Before the first step: has the round's replay appended to `replay` as it goes. */
void headless_round_record(struct headless_round *round, int32_t number, struct buffer *replay);

/* One tick. Giving outside bots time to answer, between two ticks, is for the caller. */
void headless_round_step(struct headless_round *round);

void headless_round_destroy(struct headless_round *round);

#endif
