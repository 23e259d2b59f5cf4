/* The handlers in dispatch.c's table. Each is called only when its sender has what its row
 * needs. One that refuses sends the error itself, and changes nothing. */
#ifndef SERVER_REQUESTS_HANDLERS_H
#define SERVER_REQUESTS_HANDLERS_H

#include "protocol/message.h"
#include "server/requests/services.h"

struct call {
    const struct services *services;
    struct peer *peer;
    struct person *person; /* NULL in `hello` */
    struct member *member; /* NULL outside a room */
    struct room *room;     /* the member's */
    const struct request *request;
    const char *line;
};

/* entry.c: getting on to the server and into its rooms */
void handle_hello(const struct call *call);
void handle_ping(const struct call *call);
void handle_list_rooms(const struct call *call);
void handle_join(const struct call *call);
void handle_leave(const struct call *call);

/* member.c: what anyone in a room may do */
void handle_input(const struct call *call);
void handle_seen(const struct call *call);
void handle_target(const struct call *call);
void handle_watch(const struct call *call);
void handle_ready(const struct call *call);
void handle_chat(const struct call *call);
void handle_seat(const struct call *call);
void handle_playback(const struct call *call);

/* owner.c: running a room */
void handle_configure(const struct call *call);
void handle_start(const struct call *call);
void handle_abort(const struct call *call);
void handle_pause(const struct call *call);
void handle_kick(const struct call *call);

/* bots.c */
void handle_add_bot(const struct call *call);
void handle_remove_bots(const struct call *call);

/* archive.c */
void handle_list_standings(const struct call *call);
void handle_list_replays(const struct call *call);
void handle_get_replay(const struct call *call);

#endif
