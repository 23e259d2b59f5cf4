/* Turns a match's changes into frames for everyone who receives them.
 *
 * Each board has three cadences: its own player gets a change at once, those who have it live get
 * it at the room's pace, and the rest get a summary each second. A board's diff is encoded once
 * for each cadence. Nobody waits for a slow reader: its boards are marked stale, and sent full as
 * it drains. */
#ifndef SERVER_ROOM_BROADCAST_H
#define SERVER_ROOM_BROADCAST_H

#include "common/game/forecaster.h"
#include "common/game/match.h"
#include "common/util/list.h"
#include "protocol/schema/schema.h"
#include "server/people/person.h"

/* One connection's standing in a broadcast. Start zeroed, apart from `watched` and `side`. */
struct receiver {
    struct list in_broadcast;
    struct peer *peer;
    int32_t seat; /* of its own board, or negative */
    bool packed;  /* it gets diffs in their short form */
    struct maybe ack;
    struct seat_set live, stale;
    const struct watch_list *watched;
    struct prediction_state
        *prediction; /* while it is attached, has a seat and predicts; else NULL */
    bool side;       /* its frames are marked as a side board's */
};

enum sharing {
    SHARE_IF_SMALL, /* in a large room, only own boards and acks go out */
    SHARE_NOW,
    SHARE_WITH_PLAYERS, /* the same, but watchers miss it, and must be sent every board */
    SHARE_WITH_TICK,    /* and send a frame even if nothing changed */
    SHARE_EVERYTHING,   /* summaries too, and to slow readers unless they are far behind */
};

struct broadcast;

/* The match and the memo must outlive the broadcast. */
struct broadcast *broadcast_create(struct match *match, struct forecaster *forecaster);

/* Detaches the receivers too. */
void broadcast_destroy(struct broadcast *broadcast);

/* Starts, or starts again, sending to a receiver. Every board goes to it in full. */
void broadcast_attach(struct broadcast *broadcast, struct receiver *receiver, struct peer *peer,
                      int32_t seat);

/* Does nothing to a receiver that is not attached. */
void broadcast_detach(struct broadcast *broadcast, struct receiver *receiver);

/* Acts on a change to the receiver's watch list. */
void broadcast_rewatch(struct broadcast *broadcast, struct receiver *receiver);

/* For a receiver that has a seat. */
void broadcast_acknowledge(struct broadcast *broadcast, struct receiver *receiver, int32_t seq);

/* The prediction state of whoever plays this seat, or NULL. */
struct prediction_state *broadcast_prediction_state(const struct broadcast *broadcast,
                                                    int32_t seat);

/* Has the seat's own player sent a frame at the next flush, for what their prediction state has to
 * say. */
void broadcast_prompt(struct broadcast *broadcast, int32_t seat);

/* Appends a frame to the output of each receiver that has something due. */
void broadcast_flush(struct broadcast *broadcast, enum sharing sharing);

/* After a flush: whether later ones have nothing to send until the match changes. */
bool broadcast_is_done(const struct broadcast *broadcast);

#endif
