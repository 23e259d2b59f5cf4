/* One round among bots, with no clock: it goes as fast as they think. */
#ifndef SERVER_BOT_DUELS_HEADLESS_ROUND_H
#define SERVER_BOT_DUELS_HEADLESS_ROUND_H

#include "server/bots/driver.h"

struct bout_seat {
    struct driver *driver;
    double cpu_seconds; /* that this thread has spent on it */
};

struct bout {
    struct match *match;
    struct bout_seat *seats;
    struct buffer *replay; /* or NULL */
    uint64_t chain;        /* of the replay's checks */
};

/* One kit for each seat. `names` may be NULL. */
struct bout bout_begin(const struct settings *settings, uint64_t seed,
                       const struct driver_kit *kits, const char *const *names, int count);

/* Before the first step: has the round's replay appended to `replay` as it goes. */
void bout_record(struct bout *bout, int32_t round, struct buffer *replay);

/* One tick. Giving outside bots time to answer, between two ticks, is for the caller. */
void bout_step(struct bout *bout);

/* What that seat's driver has used of this thread. */
double bout_cpu_seconds(const struct bout *bout, int seat);

void bout_destroy(struct bout *bout);

#endif
