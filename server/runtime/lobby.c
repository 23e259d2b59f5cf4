#include "server/runtime/lobby.h"

#include <string.h>

#include "server/archive/standings.h"
#include "server/requests/dispatch.h"
#include "server/room/membership.h"
#include "server/room/rooms.h"

enum {
    UNHURRIED_WRITES_MAX = 64 /* in one flush: about half a millisecond */
};

static struct lobby *lobby_of(const struct peer *peer)
{
    return CONTAINER_OF(peer->peers, struct lobby, peers);
}

static void on_line(struct peer *peer, const char *line, size_t length)
{
    dispatch_line(&lobby_of(peer)->services, peer, line, length);
}

/* Only a player has a seat to hold. */
static void on_lost(struct peer *peer, const char *reason)
{
    struct person *person = peer->person;
    log_note(lobby_of(peer)->services.log, "%s (%d) is gone: %s", person->name, person->id, reason);
    person_disconnect(person);
    if (person->member && person->member->role == ROLE_PLAYER) {
        membership_note_absence(person->member);
        person_hold_seat(person);
    } else {
        person_destroy(person);
    }
}

static void on_lagging_changed(struct peer *peer)
{
    if (peer->person->member) {
        room_changed(peer->person->member->room);
    }
}

static void on_overdue(struct person *person)
{
    membership_forfeit(person->member);
}

static void on_round_ended(struct room *room, const struct setup *setup,
                           const struct result *result)
{
    log_note(room->rooms->log, "room %s: round %d ends: %s", room->name, result->round,
             end_reason_names[result->reason]);
    standings_add(room->rooms->archive, setup, result);
}

static void on_series_ended(struct room *room)
{
    if (room->settings.first_to > 1) {
        log_note(room->rooms->log, "room %s: the series is over", room->name);
    }
}

static void on_best_set(struct archive *archive, const struct reply *news)
{
    struct lobby *lobby = CONTAINER_OF(archive, struct lobby, archive);
    const struct person *person = people_find(&lobby->people, news->best.id);
    if (person && person->member) {
        room_announce(person->member->room, news);
    }
}

void lobby_init(struct lobby *lobby, uv_loop_t *loop, const struct server_options *options,
                struct log *log)
{
    static const struct peer_hooks peer_hooks = {on_line, on_lost, on_lagging_changed};
    static const struct person_hooks person_hooks = {on_overdue, membership_leave};
    static const struct room_hooks room_hooks = {on_round_ended, on_series_ended};
    memset(lobby, 0, sizeof *lobby);
    lobby->loop = loop;
    lobby->peers = (struct peers){.clock = &lobby->clock,
                                  .hooks = &peer_hooks,
                                  .open_max = options->max_clients,
                                  .lingering_max = LINGERING_PEERS_MAX};
    lobby->people = (struct people){
        .clock = &lobby->clock, .hooks = &person_hooks, .grace_seconds = options->grace};
    lobby->rooms = (struct rooms){.clock = &lobby->clock,
                                  .hooks = &room_hooks,
                                  .log = log,
                                  .searches = &lobby->searches,
                                  .countdown_seconds = options->countdown};
    lobby->services = (struct services){.clock = &lobby->clock,
                                        .log = log,
                                        .people = &lobby->people,
                                        .rooms = &lobby->rooms,
                                        .guessers = &lobby->guessers,
                                        .offers = &options->offers};
    peers_init(&lobby->peers);
    search_queue_init(&lobby->searches, loop);
    people_init(&lobby->people);
    rooms_init(&lobby->rooms);
}

bool lobby_open_archive(struct lobby *lobby, const struct server_options *options,
                        struct failure *why)
{
    const struct archive_options wanted = {
        .loop = lobby->loop,
        .clock = &lobby->clock,
        .log = lobby->services.log,
        .directory = options->data_dir,
        .replay_budget = options->replay_budget,
        .best_set = on_best_set,
    };
    if (!archive_init(&lobby->archive, &wanted, why)) {
        return false;
    }
    lobby->rooms.archive = lobby->services.archive = &lobby->archive;
    return true;
}

void lobby_sweep(struct lobby *lobby, int64_t now)
{
    lobby->clock.now = now;
    standings_sweep(lobby->services.archive);
    peers_sweep(&lobby->peers);
    people_sweep(&lobby->people);
    rooms_sweep(&lobby->rooms);
}

bool lobby_needs_ticks(const struct lobby *lobby)
{
    return !list_is_empty(&lobby->rooms.running);
}

void lobby_tick(struct lobby *lobby)
{
    lobby->clock.ticks++;
    rooms_tick(&lobby->rooms);
}

static void flush_urgent(struct lobby *lobby)
{
    /* A peer that is dropped in its flush gives its room something more to say. */
    while (!list_is_empty(&lobby->rooms.touched) || !list_is_empty(&lobby->peers.unflushed)) {
        rooms_flush(&lobby->rooms);
        peers_flush(&lobby->peers);
    }
}

bool lobby_flush(struct lobby *lobby)
{
    struct peers *peers = &lobby->peers;
    flush_urgent(lobby);
    for (int writes = 0; writes < UNHURRIED_WRITES_MAX && peers_first_due(peers); writes++) {
        peer_flush(peers_first_due(peers));
        flush_urgent(lobby);
    }
    return peers_first_due(peers) != NULL;
}

bool lobby_is_empty(const struct lobby *lobby)
{
    return list_is_empty(&lobby->people.all);
}

void lobby_shut_down(struct lobby *lobby)
{
    rooms_stop(&lobby->rooms);
    peers_fail_all(&lobby->peers, ERROR_SHUTDOWN, "the server is shutting down");
    people_give_up_seats(&lobby->people);
    rooms_close(&lobby->rooms);
    standings_close(lobby->services.archive);
}
