#include "server/requests/handlers.h"
#include <stdlib.h>

#include "common/name.h"
#include "server/room/membership.h"
#include "server/room/playback.h"
#include "server/room/rooms.h"
#include "server/room/side_board.h"

void handle_ping(const struct call *call)
{
    call->peer->has_pinged = true;
    peer_send(call->peer, &(struct reply){.type = REPLY_PONG, .pong.id = call->request->ping.id});
}

void handle_list_rooms(const struct call *call)
{
    struct room_summary rooms[LISTED_ROOMS_MAX];
    const int count = rooms_list(call->services->rooms, rooms, LISTED_ROOMS_MAX, &(int32_t){0});
    peer_send(call->peer, &(struct reply){.type = REPLY_ROOMS, .rooms = {rooms, count}});
}

static bool may_enter(const struct call *call, struct room *room)
{
    if (call->person->visit.organiser || room_expects(room, call->person)) {
        return true;
    }
    if (room_has_kicked(room, call->person)) {
        return REFUSE(call->refusal, still_kicked, room->name);
    }
    const enum password_check verdict =
        call_check_password(call, &room->lock, call->request->join.password);
    if (verdict == PASSWORD_MISSING || verdict == PASSWORD_WRONG) {
        *call->refusal = verdict == PASSWORD_WRONG ? PHRASE(wrong_room_password, room->name)
                                                   : PHRASE(room_needs_password, room->name);
    }
    return verdict == PASSWORD_RIGHT;
}

static bool has_space(const struct call *call, const struct room *room)
{
    const bool seated = call->room == room && call->member->role == ROLE_PLAYER;
    if (call->request->join.role != ROLE_PLAYER || seated) {
        return true;
    }
    if (room->tournament_match && !room_expects(room, call->person)) {
        return REFUSE(call->refusal, seats_reserved, room->name,
                      room->tournament_match->players[0]->name,
                      room->tournament_match->players[1]->name);
    }
    return room->players < room->settings.max_players ||
           REFUSE(call->refusal, room_full, room->name, NUMBER(room->settings.max_players));
}

/* Whatever room is asked for, there is the one, so viewers cannot multiply the work. */
static struct room *replay_room(const struct services *services)
{
    struct room *room = rooms_find(services->rooms, "main");
    if (!room) {
        room = room_create(services->rooms, "main", NULL,
                           &services->replay->replay.first.header.setup.settings);
        playback_open(room, services->replay);
    }
    return room;
}

static void join_replay(const struct call *call)
{
    if (call->request->join.role == ROLE_PLAYER) {
        *call->refusal = PHRASE(replay_server);
    } else {
        membership_admit(replay_room(call->services), call->person, ROLE_SPECTATOR, CAUSE_JOINED);
    }
}

static bool may_make_room(const struct call *call)
{
    const uint64_t network = call->peer->network;
    int count = 0;
    if (network) {
        LIST_EACH (room, &call->services->rooms->all, struct room, in_rooms) {
            count += room->network == network;
        }
    }
    return count < ROOMS_PER_ADDRESS ||
           REFUSE(call->refusal, too_many_rooms, NUMBER(ROOMS_PER_ADDRESS));
}

static void join_new_room(const struct call *call)
{
    const struct request *request = call->request;
    struct settings settings = settings_default();
    settings_apply(&settings, &request->join.settings);
    if (call_accepts_settings(call, &settings) && may_make_room(call)) {
        struct room *room = room_create(call->services->rooms, request->join.room,
                                        request->join.password, &settings);
        room->network = call->peer->network;
        membership_admit(room, call->person, request->join.role, CAUSE_JOINED);
    }
}

/* A match's players have no other place in its room than their seats. */
static void join_room(const struct call *call, struct room *room)
{
    const struct request *request = call->request;
    const bool is_newcomer = room != call->room;
    const enum role role = room_expects(room, call->person) ? ROLE_PLAYER : request->join.role;
    if ((is_newcomer && !may_enter(call, room)) || !has_space(call, room)) {
        return;
    }
    membership_admit(room, call->person, role, CAUSE_JOINED);
    if (is_newcomer && request->join.password && request->join.password[0] && !room->lock.is_set) {
        person_notify(call->person, PHRASE(room_is_open, room->name));
    } else if (is_newcomer && request->join.returning && role == ROLE_PLAYER) {
        person_notify(call->person, PHRASE(seat_lost, room->name));
    }
}

/* It waits until they take a seat, as nobody would read it on a projector. One who may claim the
 * name is asked about it instead. */
static void tell_of_number(struct person *person)
{
    if (person->numbered && !person->claim[0] && person->member &&
        person->member->role == ROLE_PLAYER) {
        person_notify(person, *person->numbered);
        free(person->numbered);
        person->numbered = NULL;
    }
}

void handle_join(const struct call *call)
{
    const struct request *request = call->request;
    struct room *room = rooms_find(call->services->rooms, request->join.room);
    struct failure why;
    if (!name_check(request->join.room, ROOM_NAME_COLUMNS_MAX, &why)) {
        *call->refusal = PHRASE(bad_name, ENGLISH(why.text));
    } else if (call->services->replay) {
        join_replay(call);
    } else if (room) {
        join_room(call, room);
    } else if (!request->join.returning) {
        join_new_room(call);
    } else {
        membership_leave(call->person);
        peer_send(call->peer, &(struct reply){.type = REPLY_LEFT, .left.reason = LEFT_CLOSED});
        person_notify(call->person, PHRASE(room_gone, request->join.room));
    }
    tell_of_number(call->person);
}

void handle_leave(const struct call *call)
{
    membership_leave(call->person);
    peer_send(call->peer, &(struct reply){.type = REPLY_LEFT, .left.reason = LEFT_ON_REQUEST});
}

void handle_warm_up(const struct call *call)
{
    const bool seeks_duel = call->request->warm_up.duel;
    if (seeks_duel && call->services->replay) {
        *call->refusal = PHRASE(replay_server);
    } else if (call->request->warm_up.wanted) {
        side_board_begin(call->services->side_rooms, call->person, seeks_duel, call->refusal);
    } else {
        side_board_end(call->person);
    }
}

void handle_overview(const struct call *call)
{
    struct person *person = call->person;
    person->visit.follows = call->request->overview.follow;
    if (call->request->overview.wanted) {
        topic_subscribe(&call->services->overview->topic, &person->visit.overview, &person->peer,
                        -1);
        if (call->services->replay && person->visit.follows) {
            membership_admit(replay_room(call->services), person, ROLE_SPECTATOR, CAUSE_FEATURED);
        }
        overview_sweep(call->services->overview);
    } else {
        topic_unsubscribe(&person->visit.overview);
    }
}
