/* Keeps rooms through a restart, with their locks, settings, seats and series. A round in play is
 * not kept, and a tournament's rooms come back from its journal instead. Start zeroed, to save
 * nothing. */
#ifndef SERVER_RUNTIME_SAVED_ROOMS_H
#define SERVER_RUNTIME_SAVED_ROOMS_H

#include "common/bot_offers.h"
#include "server/room/room.h"

struct saved_rooms {
    /* Set before saved_rooms_open(). */
    struct rooms *rooms;
    struct people *people;
    const struct bot_offers *offers;

    bool is_open;
    struct buffer closed; /* of uint64_t: the keys of rooms whose files are still to be removed */
    int64_t retry_at, touch_at;
};

/* Reopens the rooms of a server that stopped no longer ago than a seat is held. It blocks. */
void saved_rooms_open(struct saved_rooms *saved);

/* Sends a share of the rooms that have changed to the disk. */
void saved_rooms_sweep(struct saved_rooms *saved);

/* For a room that is closing for good. */
void saved_rooms_forget(struct saved_rooms *saved, const struct room *room);

/* Sends all that is left. Nothing that happens to the rooms afterwards is saved. */
void saved_rooms_close(struct saved_rooms *saved);

#endif
