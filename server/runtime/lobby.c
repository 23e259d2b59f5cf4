#include "server/runtime/lobby.h"

#include "server/archive/standings.h"
#include "server/net/peer.h"
#include "server/people/person.h"
#include "server/room/flow.h"
#include "server/room/playback.h"

enum {
    UNHURRIED_WRITES_MAX = 64 /* in one flush: about half a millisecond */
};

void lobby_init(struct lobby *lobby)
{
    search_queue_init(&lobby->searches, lobby->loop);
    list_init(&lobby->peers);
    list_init(&lobby->unflushed);
    list_init(&lobby->unhurried);
    list_init(&lobby->people);
    list_init(&lobby->away);
    list_init(&lobby->rooms);
    list_init(&lobby->running);
    list_init(&lobby->touched);
}

void lobby_sweep(struct lobby *lobby, int64_t now)
{
    lobby->now = now;
    standings_sweep(lobby->archive);
    LIST_EACH (peer, &lobby->peers, struct peer, in_lobby) {
        peer_sweep(peer);
    }
    LIST_EACH (person, &lobby->away, struct person, in_away) {
        person_sweep(person);
    }
    LIST_EACH (room, &lobby->rooms, struct room, in_lobby) {
        if (room->state == ROOM_WAITING) { /* the others have ticks */
            flow_settle(room);
            room_touch(room);
        }
    }
}

bool lobby_needs_ticks(const struct lobby *lobby)
{
    return !list_is_empty(&lobby->running);
}

void lobby_tick(struct lobby *lobby)
{
    lobby->ticks++;
    LIST_EACH (room, &lobby->running, struct room, in_running) {
        (room->playback ? playback_tick : flow_tick)(room);
        room_flush(room); /* now, while the room is in the cache */
    }
}

static struct peer *first_due(struct lobby *lobby)
{
    struct peer *peer = LIST_FIRST(&lobby->unhurried, struct peer, in_unhurried);
    return peer && peer->write_by <= lobby->ticks ? peer : NULL;
}

static void flush_urgent(struct lobby *lobby)
{
    /* A peer that is dropped in its flush gives its room something more to say. */
    while (!list_is_empty(&lobby->touched) || !list_is_empty(&lobby->unflushed)) {
        LIST_EACH (room, &lobby->touched, struct room, in_touched) {
            room_flush(room);
        }
        LIST_EACH (peer, &lobby->unflushed, struct peer, in_unflushed) {
            peer_flush(peer);
        }
    }
}

bool lobby_flush(struct lobby *lobby)
{
    flush_urgent(lobby);
    for (int writes = 0; writes < UNHURRIED_WRITES_MAX && first_due(lobby); writes++) {
        peer_flush(first_due(lobby));
        flush_urgent(lobby);
    }
    return first_due(lobby) != NULL;
}

bool lobby_is_empty(const struct lobby *lobby)
{
    return list_is_empty(&lobby->people);
}

void lobby_shut_down(struct lobby *lobby)
{
    LIST_EACH (room, &lobby->rooms, struct room, in_lobby) {
        flow_close(room);
    }
    LIST_EACH (peer, &lobby->peers, struct peer, in_lobby) {
        peer_fail(peer, ERROR_SHUTDOWN, "the server is shutting down");
    }
    LIST_EACH (person, &lobby->away, struct person, in_away) {
        person_destroy(person);
    }
    standings_close(lobby->archive);
}

void lobby_close_peers(struct lobby *lobby)
{
    LIST_EACH (peer, &lobby->peers, struct peer, in_lobby) {
        link_close(&peer->link);
    }
}
