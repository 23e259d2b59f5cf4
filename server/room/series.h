/* A run of rounds, and the wins in it. The wins stay on show after it ends, until the next begins.
 * Start zeroed. */
#ifndef SERVER_ROOM_SERIES_H
#define SERVER_ROOM_SERIES_H

#include "common/util/base.h"

struct series {
    bool under_way; /* so the next round adds to the wins, rather than clearing them */
    bool is_duel;   /* it began with two players and takes several wins, so nobody else joins in */
    struct series_score {
        int32_t id, wins;
    } * scores; /* of those who have won a round */
    int32_t score_count;
};

void series_free(struct series *series);

/* Call as a countdown begins: clears the wins, unless a series is under way. */
void series_prepare(struct series *series);

/* Returns how many the player now has. */
int32_t series_add_win(struct series *series, int32_t id);

int32_t series_wins(const struct series *series, int32_t id);

/* A player who gives up their seat gives up their wins. */
void series_forget(struct series *series, int32_t id);

#endif
