#include "server/runtime/server.h"

#include <string.h>

#include "server/archive/backlog.h"
#include "server/records/standings.h"
#include "server/requests/dispatch.h"
#include "server/requests/expel.h"
#include "server/requests/receipts.h"
#include "server/room/membership.h"
#include "server/room/playback.h"
#include "server/room/rooms.h"
#include "server/room/side_board.h"

enum {
    /* In one flush. Either takes about half a millisecond. */
    UNHURRIED_WRITES_MAX = 64,
    UNHURRIED_BYTES_MAX = 128 * 1024,

    LONG_TURN_WORK = 1000, /* as the peers count it */
};

static struct lobby *lobby_of(const struct peer *peer)
{
    return CONTAINER_OF(peer->peers, struct lobby, peers);
}

static void on_line(struct peer *peer, const char *line, size_t length)
{
    dispatch_line(&lobby_of(peer)->services, peer, line, length);
}

/* Only a player has a seat to hold. The time for which they were seen to be silent counts. */
static void on_lost(struct peer *peer, const char *reason)
{
    struct person *person = peer->person;
    log_note(lobby_of(peer)->services.log, "%s (%d) is gone: %s", person->name, person->id, reason);
    person_disconnect(person);
    if (person->member && person->member->role == ROLE_PLAYER) {
        membership_note_absence(person->member);
        person_hold_seat(person, peer->lagging ? peer->since : peer->peers->clock->now);
        room_changed(person->member->room);
    } else {
        person_release(person);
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

static bool may_have_name(const struct person *person)
{
    const struct lobby *lobby = CONTAINER_OF(person->people, struct lobby, people);
    const struct roll_entry *entry = standings_find(lobby->services.archive, person->mark.likeness);
    if (!entry || !entry->owner[0]) {
        return true;
    }
    struct identity owner = {.proof = PROOF_SECRET};
    memcpy(owner.hash, entry->owner, sizeof owner.hash);
    identity_bind(&owner, lobby->people.server_key);
    return identity_is_same(&owner, &person->mark.identity);
}

static void on_round_ended(struct room *room, const struct setup *setup,
                           const struct result *result)
{
    standings_add(room->rooms->archive, setup, result, room->key);
}

static void on_result_held(struct room *room, const struct result *result)
{
    director_hear_result(&CONTAINER_OF(room->rooms, struct lobby, rooms)->director, room, result);
}

static void on_series_ended(struct room *room)
{
    if (room->settings.first_to > 1) {
        log_note(room->rooms->log, "room %s: the series is over", room->name);
    }
}

static void on_closing_saved(struct room *room)
{
    saved_rooms_forget(&CONTAINER_OF(room->rooms, struct lobby, rooms)->saved_rooms, room);
}

static void on_stored(struct archive *archive, uint64_t room_key, const struct reply *news)
{
    struct lobby *lobby = CONTAINER_OF(archive, struct lobby, archive);
    struct room *room = rooms_find_by_key(&lobby->rooms, room_key);
    if (room && news->type == REPLY_PACE) {
        const struct member *runner = room_find_member(room, news->pace.id);
        if (runner && runner->person->peer) {
            peer_send(runner->person->peer, news);
        }
    } else if (room && news->type == REPLY_RATINGS && news->ratings.round != room->round_number) {
        room_announce(room, news); /* a slow disk has let the next round begin */
    } else if (room) {
        room_announce_result(room, news);
    }
}

static void on_troubled(struct archive *archive, const char *trouble)
{
    organiser_warn(&CONTAINER_OF(archive, struct lobby, archive)->organiser, trouble);
}

void lobby_init(struct lobby *lobby, uv_loop_t *loop, const struct server_options *options,
                struct log *log)
{
    static const struct peer_hooks peer_hooks = {on_line, on_lost, on_lagging_changed};
    static const struct person_hooks person_hooks = {on_overdue, membership_leave, warm_up_end,
                                                     may_have_name};
    static const struct room_hooks room_hooks = {on_round_ended, on_series_ended, on_result_held,
                                                 on_closing_saved};
    memset(lobby, 0, sizeof *lobby);
    lobby->loop = loop;
    lobby->peers = (struct peers){.clock = &lobby->clock,
                                  .hooks = &peer_hooks,
                                  .open_max = options->max_clients,
                                  .lingering_max = LINGERING_PEERS_MAX,
                                  .faces_internet = options->tls_cert || options->public_url ||
                                                    options->trusted_proxies.count > 0};
    lobby->people = (struct people){
        .clock = &lobby->clock, .hooks = &person_hooks, .grace_seconds = options->grace};
    lobby->rooms = (struct rooms){.clock = &lobby->clock,
                                  .hooks = &room_hooks,
                                  .log = log,
                                  .searches = &lobby->searches,
                                  .transcript = &lobby->transcript,
                                  .countdown_seconds = options->countdown};
    lobby->side_rooms =
        (struct rooms){.clock = &lobby->clock, .searches = &lobby->searches, .side = true};
    lobby->organiser = (struct organiser){.people = &lobby->people, .rooms = &lobby->rooms};
    lobby->overview =
        (struct overview){.organiser = &lobby->organiser, .contest = &lobby->director.contest};
    lobby->services = (struct services){.clock = &lobby->clock,
                                        .log = log,
                                        .people = &lobby->people,
                                        .rooms = &lobby->rooms,
                                        .side_rooms = &lobby->side_rooms,
                                        .organiser = &lobby->organiser,
                                        .director = &lobby->director,
                                        .overview = &lobby->overview,
                                        .guessers = &lobby->guessers,
                                        .receipts = &lobby->receipts,
                                        .offers = &options->offers};
    list_init(&lobby->receipts);
    peers_init(&lobby->peers);
    search_queue_init(&lobby->searches, loop);
    people_init(&lobby->people);
    rooms_init(&lobby->rooms);
    rooms_init(&lobby->side_rooms);
    director_init(&lobby->director, &lobby->people, &lobby->rooms);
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
        .stored = on_stored,
        .troubled = on_troubled,
        .server_key = lobby->people.server_key,
        .names_have_owners = !options->private_child,
    };
    if (!archive_init(&lobby->archive, &wanted, why)) {
        return false;
    }
    lobby->rooms.archive = lobby->services.archive = &lobby->archive;
    if (!options->private_child) {
        organiser_load(&lobby->organiser, &lobby->archive);
        director_open_journal(&lobby->director, &lobby->archive);
    }
    if (!options->private_child && lobby->director.journal.directory >= 0) { /* it is ours alone */
        lobby->saved_rooms = (struct saved_rooms){
            .rooms = &lobby->rooms, .people = &lobby->people, .offers = &options->offers};
        saved_rooms_open(&lobby->saved_rooms);
    }
    return true;
}

void lobby_sweep(struct lobby *lobby, int64_t now)
{
    lobby->clock.now = now;
    backlog_sweep(lobby->services.archive);
    event_db_sweep(lobby->services.archive);
    if (lobby->archive.has_just_loaded) {
        lobby->archive.has_just_loaded = false;
        expel_impostors(&lobby->peers);
        expel_the_banned(&lobby->services);
    }
    peers_sweep(&lobby->peers);
    people_sweep(&lobby->people);
    director_sweep(&lobby->director);
    rooms_sweep(&lobby->rooms);
    saved_rooms_sweep(&lobby->saved_rooms);
    overview_sweep(&lobby->overview);
}

bool lobby_needs_ticks(const struct lobby *lobby)
{
    return !list_is_empty(&lobby->rooms.running) || !list_is_empty(&lobby->side_rooms.running);
}

void lobby_tick(struct lobby *lobby)
{
    lobby->clock.ticks++;
    rooms_tick(&lobby->rooms);
    warm_up_tick(&lobby->side_rooms);
}

static void flush_rooms_and_peers(struct lobby *lobby)
{
    /* A peer that is dropped in its flush gives its room something more to say. */
    while (!list_is_empty(&lobby->rooms.touched) || !list_is_empty(&lobby->peers.unflushed)) {
        rooms_flush(&lobby->rooms);
        peers_flush(&lobby->peers);
    }
}

void lobby_flush_urgent(struct lobby *lobby)
{
    flush_rooms_and_peers(lobby);
    rooms_flush(&lobby->side_rooms); /* real rounds are written to first */
    flush_rooms_and_peers(lobby);
}

static void flush_unhurried(struct lobby *lobby)
{
    size_t bytes = 0;
    for (int writes = 0; writes < UNHURRIED_WRITES_MAX && bytes < UNHURRIED_BYTES_MAX; writes++) {
        struct peer *peer = peers_first_due(&lobby->peers);
        if (!peer) {
            return;
        }
        bytes += peer_backlog(peer);
        peer_flush(peer);
        lobby_flush_urgent(lobby);
    }
}

static bool flush_share(struct lobby *lobby)
{
    struct peers *peers = &lobby->peers;
    turns_serve(&peers->turns);
    const bool holding = rooms_spread_hold(&lobby->rooms);
    const bool seeking = playback_work(&lobby->rooms) || playback_work(&lobby->side_rooms);
    const bool directing = director_flush(&lobby->director);
    receipts_flush(&lobby->services);
    lobby_flush_urgent(lobby);
    flush_unhurried(lobby);
    return holding || seeking || directing || turns_are_waiting(&peers->turns) ||
           peers_first_due(peers);
}

bool lobby_flush(struct lobby *lobby)
{
    lobby_flush_urgent(lobby);
    /* A turn that is long already leaves its share to the next, but never twice running. */
    lobby->has_put_off =
        !lobby->has_put_off && lobby->peers.work - lobby->work_at_poll > LONG_TURN_WORK;
    const bool unfinished = lobby->has_put_off || flush_share(lobby);
    lobby->work_at_poll = lobby->peers.work;
    return unfinished;
}

bool lobby_is_empty(const struct lobby *lobby)
{
    return people_are_gone(&lobby->people);
}

void lobby_shut_down(struct lobby *lobby)
{
    struct failure trouble;
    saved_rooms_close(&lobby->saved_rooms);
    rooms_stop(&lobby->rooms);
    if (archive_sum_up_troubles(lobby->services.archive, &trouble)) {
        failure_prefix(&trouble, "the server is stopping, and may lose: ");
        organiser_warn(&lobby->organiser, trouble.text);
    }
    peers_fail_all(&lobby->peers, ERROR_SHUTDOWN, "the server is shutting down");
    people_give_up_seats(&lobby->people);
    receipts_free(&lobby->services);
    director_close(&lobby->director);
    rooms_close(&lobby->rooms);
    overview_free(&lobby->overview);
    organiser_free(&lobby->organiser);
    backlog_close(lobby->services.archive);
}
