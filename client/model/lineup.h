/* The order in which a round's boards are shown. Rank 0 is the main board: our own, the one that
 * a watcher picked, or wherever the action is. Boards trade places only when they must, so that
 * the eye finds each where it last saw it. Start with a zeroed lineup. */
#ifndef CLIENT_MODEL_LINEUP_H
#define CLIENT_MODEL_LINEUP_H

#include "client/model/model.h"

enum {
    LINEUP_DWELL_MS = 6000,  /* the least time for which the action is followed on one board */
    LINEUP_LINGER_MS = 1500, /* how long a main board stays after it stops */
    LINEUP_AS_SEATED = -1,   /* for `front`: no board stands out, so only teams move them */
};

/* How much a board matters to us. */
enum interest {
    INTEREST_OUT,
    INTEREST_IN_PLAY,
    INTEREST_ATTACKER,
    INTEREST_TARGET,
};

struct lineup {
    int seats[ROOM_PLAYERS_MAX]; /* by rank */
    int count;
    int dropped;    /* how many of the last ranks are out, and no longer shown */
    int resets;     /* the boards' own count, as of the last update */
    int32_t picked; /* the id that a watcher chose, or 0 to follow the action */
    int64_t main_since;
};

/* Whether the main board is our own. It is while we play, and for a moment after. */
bool lineup_is_ours(const struct model *model, int64_t now);

enum interest lineup_interest(const struct model *model, const struct board_state *board,
                              int64_t now);

/* How many boards to lay out: all of them, less those that lineup_drop_out() has taken away. */
int lineup_shown(const struct lineup *lineup, const struct model *model, int64_t now);

/* How many that would be after lineup_drop_out(). Two always stay. */
int lineup_survivors(const struct model *model, int64_t now);

/* Stops showing the boards that went out more than a moment ago. */
void lineup_drop_out(struct lineup *lineup, const struct model *model, int64_t now);

/* Chooses the main board, and moves our target, our attackers and then anyone still in play into
 * the `front` ranks that follow it. Team-mates stand together. */
void lineup_update(struct lineup *lineup, const struct model *model, int front, int64_t now);

/* The id of the first board in play after (1) or before (-1) that of `from`, going round, or 0.
 * Our own and our team-mates' are passed over while we play. */
int32_t lineup_neighbour(const struct model *model, int32_t from, int direction);

#endif
