#include "server/runtime/server.h"

#include <string.h>

#include "server/archive/backlog.h"
#include "server/records/standings.h"
#include "server/requests/dispatch.h"
#include "server/requests/expel.h"
#include "server/requests/receipts.h"
#include "server/room/matchmaker.h"
#include "server/room/membership.h"
#include "server/room/playback.h"
#include "server/room/rooms.h"
#include "server/room/round.h"
#include "server/room/side_board.h"

static struct server *server_of(const struct peer *peer)
{
    return CONTAINER_OF(peer->peers, struct server, peers);
}

static void on_line(struct peer *peer, const char *line, size_t length)
{
    dispatch_line(&server_of(peer)->services, peer, line, length);
}

/* Only a player has a seat to hold. The time for which they were seen to be silent counts. */
static void on_lost(struct peer *peer, const char *reason)
{
    struct person *person = peer->person;
    log_note(server_of(peer)->services.log, "%s (%d) is gone: %s", person->name, person->id,
             reason);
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

/* A party waits for nobody, so being away from one need not end a player's round. */
static void on_overdue(struct person *person)
{
    if (mode_table[person->member->room->settings.mode].party) {
        return;
    }
    if (member_is_in_play(person->member)) {
        person_notify(person, PHRASE(away_too_long));
    }
    membership_forfeit(person->member);
}

static bool may_have_name(const struct person *person)
{
    const struct server *server = CONTAINER_OF(person->people, struct server, people);
    const struct roll_entry *entry = standings_find(server->services.archive, person->key.skeleton);
    if (!entry || !entry->owner[0]) {
        return true;
    }
    const struct identity owner = identity_from_hash(entry->owner, server->people.server_key);
    return identity_is_same(&owner, &person->key.identity);
}

static void on_round_ended(struct room *room, const struct setup *setup,
                           const struct result *result)
{
    standings_add(room->rooms->archive, setup, result, room->key);
}

static void on_save_result(struct room *room, const struct result *result)
{
    tournament_runner_hear_result(&CONTAINER_OF(room->rooms, struct server, rooms)->runner, room,
                                  result);
}

static void on_series_ended(struct room *room)
{
    if (room->settings.first_to > 1) {
        log_note(room->rooms->log, "room %s: the series is over", room->name);
    }
}

static void on_closing_saved(struct room *room)
{
    saved_rooms_forget(&CONTAINER_OF(room->rooms, struct server, rooms)->saved_rooms, room);
}

static void on_stored(struct archive *archive, uint64_t room_key, const struct reply *news)
{
    struct server *server = CONTAINER_OF(archive, struct server, archive);
    struct room *room = rooms_find_by_key(&server->rooms, room_key);
    if (room && news->type == REPLY_BEST_SPLITS) {
        const struct member *racer = room_find_member(room, news->best_splits.id);
        if (racer && racer->person->peer) {
            peer_send(racer->person->peer, news);
        }
    } else if (room && news->type == REPLY_RATINGS && news->ratings.round != room->round_number) {
        room_announce(room, news); /* a slow disk has let the next round begin */
    } else if (room) {
        room_announce_result(room, news);
    }
}

static void on_troubled(struct archive *archive, const char *trouble)
{
    organiser_warn(&CONTAINER_OF(archive, struct server, archive)->organiser, trouble);
}

void server_init(struct server *server, uv_loop_t *loop, const struct server_options *options,
                 struct log *log)
{
    static const struct peer_hooks peer_hooks = {on_line, on_lost, on_lagging_changed};
    static const struct person_hooks person_hooks = {on_overdue, membership_leave, side_board_end,
                                                     may_have_name};
    static const struct room_hooks room_hooks = {on_round_ended, on_series_ended, on_save_result,
                                                 on_closing_saved, side_board_end};
    memset(server, 0, sizeof *server);
    server->loop = loop;
    server->peers = (struct peers){.clock = &server->clock,
                                   .hooks = &peer_hooks,
                                   .open_max = options->max_clients,
                                   .lingering_max = LINGERING_PEERS_MAX,
                                   .faces_internet = options->tls_cert || options->public_url ||
                                                     options->trusted_proxies.count > 0};
    server->people = (struct people){
        .clock = &server->clock, .hooks = &person_hooks, .grace_seconds = options->grace};
    server->rooms = (struct rooms){.clock = &server->clock,
                                   .hooks = &room_hooks,
                                   .turns = &server->peers.turns,
                                   .log = log,
                                   .searches = &server->searches,
                                   .transcript = &server->transcript,
                                   .countdown_seconds = options->countdown};
    server->side_rooms = (struct rooms){.clock = &server->clock,
                                        .turns = &server->peers.turns,
                                        .searches = &server->searches,
                                        .side = true};
    server->organiser = (struct organiser){.people = &server->people, .rooms = &server->rooms};
    keyrings_init(&server->organiser.keyrings);
    server->overview =
        (struct overview){.organiser = &server->organiser, .contest = &server->runner.contest};
    server->services = (struct services){.clock = &server->clock,
                                         .log = log,
                                         .people = &server->people,
                                         .rooms = &server->rooms,
                                         .side_rooms = &server->side_rooms,
                                         .organiser = &server->organiser,
                                         .runner = &server->runner,
                                         .overview = &server->overview,
                                         .guessers = &server->guessers,
                                         .receipts = &server->receipts,
                                         .offers = &options->offers};
    topic_init(&server->overview.topic, &server->clock);
    list_init(&server->receipts);
    peers_init(&server->peers);
    search_queue_init(&server->searches, loop);
    people_init(&server->people);
    rooms_init(&server->rooms);
    rooms_init(&server->side_rooms);
    tournament_runner_init(&server->runner, &server->people, &server->rooms);
}

bool server_open_archive(struct server *server, const struct server_options *options,
                         struct failure *why)
{
    const struct archive_options wanted = {
        .loop = server->loop,
        .clock = &server->clock,
        .log = server->services.log,
        .directory = options->data_dir,
        .replay_budget = options->replay_budget,
        .stored = on_stored,
        .troubled = on_troubled,
        .server_key = server->people.server_key,
        .names_have_owners = !options->private_child,
    };
    if (!archive_init(&server->archive, &wanted, why)) {
        return false;
    }
    server->rooms.archive = server->services.archive = &server->archive;
    server->side_rooms.notebook = &server->archive;
    if (!options->private_child) {
        organiser_load(&server->organiser, &server->archive);
        tournament_runner_open_journal(&server->runner, &server->archive);
    }
    if (!options->private_child && server->runner.journal.directory >= 0) { /* it is ours alone */
        server->saved_rooms = (struct saved_rooms){
            .rooms = &server->rooms, .people = &server->people, .offers = &options->offers};
        saved_rooms_open(&server->saved_rooms);
    }
    return true;
}

void server_sweep(struct server *server, int64_t now)
{
    server->clock.now = now;
    backlog_sweep(server->services.archive);
    event_db_sweep(server->services.archive);
    if (server->archive.has_just_loaded) {
        server->archive.has_just_loaded = false;
        expel_impostors(&server->peers);
        expel_the_banned(&server->services);
    }
    peers_sweep(&server->peers);
    people_sweep(&server->people);
    tournament_runner_sweep(&server->runner);
    matchmaker_sweep(&server->side_rooms, &server->rooms);
    rooms_sweep(&server->rooms);
    saved_rooms_sweep(&server->saved_rooms);
    overview_sweep(&server->overview);
}

bool server_needs_ticks(const struct server *server)
{
    return !list_is_empty(&server->rooms.running) || !list_is_empty(&server->side_rooms.running);
}

void server_tick(struct server *server)
{
    server->clock.ticks++;
    rooms_tick(&server->rooms);
    rooms_tick(&server->side_rooms);
}

static void flush_rooms_and_peers(struct server *server)
{
    /* A peer that is dropped in its flush gives its room something more to say. */
    while (!list_is_empty(&server->rooms.touched) || !list_is_empty(&server->peers.unflushed)) {
        rooms_flush(&server->rooms);
        peers_flush(&server->peers);
    }
}

void server_flush_urgent(struct server *server)
{
    flush_rooms_and_peers(server);
    rooms_flush(&server->side_rooms); /* real rounds are written to first */
    flush_rooms_and_peers(server);
}

static void flush_deferred(struct server *server)
{
    struct peer *peer = NULL;
    for (int32_t work = 0; work < SHARE_WORK && (peer = peers_first_due(&server->peers));) {
        work += peer_work_of_writing(peer_backlog(peer));
        peer_flush(peer);
        server_flush_urgent(server);
    }
}

static bool flush_share(struct server *server)
{
    struct peers *peers = &server->peers;
    tournament_runner_queue(&server->runner);
    turns_serve(&peers->turns);
    receipts_flush(&server->services);
    server_flush_urgent(server);
    flush_deferred(server);
    tournament_runner_queue(&server->runner);
    return turns_are_waiting(&peers->turns) || peers_first_due(peers);
}

bool server_flush(struct server *server)
{
    server_flush_urgent(server);
    /* Skip background work after a busy pass of the loop, at most once in a row. */
    server->skipped_background =
        !server->skipped_background && server->peers.work - server->work_at_poll > BUSY_PASS_WORK;
    const bool unfinished = server->skipped_background || flush_share(server);
    server->work_at_poll = server->peers.work;
    return unfinished;
}

void server_shut_down(struct server *server)
{
    struct failure trouble;
    const bool keeps_seats = server->saved_rooms.is_open;
    saved_rooms_close(&server->saved_rooms);
    rooms_stop(&server->rooms);
    if (archive_sum_up_troubles(server->services.archive, &trouble)) {
        failure_prefix(&trouble, "the server is stopping, and may lose: ");
        organiser_warn(&server->organiser, trouble.text);
    }
    peers_fail_all(&server->peers, keeps_seats ? PHRASE(shutdown_keeps_seats) : PHRASE(shutdown));
    people_give_up_seats(&server->people);
    receipts_free(&server->services);
    tournament_runner_close(&server->runner);
    rooms_close(&server->rooms);
    topic_drop_line(&server->overview.topic);
    organiser_free(&server->organiser);
    backlog_close(server->services.archive);
}
