/* The `room` message: building it, and pacing it. It grows with the room and goes to everyone in
 * it, so a large room's is made at intervals and handed out a share at a time. */
#ifndef SERVER_ROOM_ROOM_UPDATE_H
#define SERVER_ROOM_ROOM_UPDATE_H

#include <stdint.h>

#include "common/util/buffer.h"

struct room;
struct person;

struct room_update {
    int64_t version;      /* rises with each change to the room */
    int64_t line_version; /* the version that `line` shows, or last showed */
    int64_t made_at;
    int64_t shared_at;  /* the lobby's ticks plus its clock, when a share last went out */
    struct buffer line; /* empty once every member has had it */
};

/* Sends the room as it stands to one connected member. */
void room_update_send_to(struct room *room, struct person *person);

/* Sends the room as it stands to every member, whatever its size: for a new state. */
void room_update_send_to_all(struct room *room);

/* Sends what is due. */
void room_update_flush(struct room *room);

void room_update_free(struct room_update *update);

#endif
