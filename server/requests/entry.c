#include "server/requests/handlers.h"

#include "common/name.h"
#include "server/room/membership.h"
#include "server/room/playback.h"
#include "server/room/rooms.h"

enum verdict {
    PASSWORD_RIGHT,
    PASSWORD_MISSING,
    PASSWORD_WRONG,
    PASSWORD_POSTPONED, /* the line will be handled again */
};

static enum verdict check_password(const struct call *call, const char *password,
                                   const char *attempt)
{
    struct guessers *guessers = call->services->guessers;
    const int64_t now = call->services->clock->now;
    if (!password) {
        return PASSWORD_RIGHT;
    }
    if (!attempt || !*attempt) {
        return PASSWORD_MISSING;
    }
    if (!guessers_allow(guessers, call->peer->address, now)) {
        peer_postpone(call->peer, call->line);
        return PASSWORD_POSTPONED;
    }
    if (secret_matches(password, attempt)) {
        return PASSWORD_RIGHT;
    }
    guessers_note_wrong(guessers, call->peer->address, now);
    return PASSWORD_WRONG;
}

static void send_welcome(const struct call *call, const struct person *person)
{
    const struct services *services = call->services;
    const char *bots[OUTSIDE_BOTS_MAX];
    for (int i = 0; i < services->offers->count; i++) {
        bots[i] = services->offers->names[i];
    }
    peer_send(call->peer,
              &(struct reply){.type = REPLY_WELCOME,
                              .welcome = {
                                  .protocol = call->peer->dialect->version,
                                  .id = person->id,
                                  .name = person->name,
                                  .token = person->token,
                                  .server = services->name,
                                  .room = person->member ? person->member->room->name : NULL,
                                  .addresses = services->addresses,
                                  .address_count = services->address_count,
                                  .bots = bots,
                                  .bot_count = services->offers->count,
                                  .web = services->serves_web,
                                  .locked = services->password != NULL,
                                  .ssh_port = {services->ssh_port > 0, services->ssh_port},
                                  .ssh_fingerprint = services->ssh_fingerprint,
                              }});
}

static void welcome(const struct call *call, struct person *person)
{
    /* While a seat was held, its room may have turned to a game that this client does not know. */
    struct failure why;
    const bool outdated = person->member && !room_settings_suit(&person->member->room->settings,
                                                                call->peer->dialect, &why);
    if (outdated) {
        membership_leave(person);
    }
    person_connect(person, call->peer);
    send_welcome(call, person);
    log_note(call->services->log, "%s (%d) is %s", person->name, person->id,
             person->member ? "back" : "here");
    if (outdated) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "%s", why.text);
    } else if (person->member) {
        membership_note_return(person->member);
    }
}

static void welcome_newcomer(const struct call *call)
{
    const struct request *request = call->request;
    struct failure why;
    if (!name_check(request->hello.name, PLAYER_NAME_COLUMNS_MAX, &why)) {
        peer_fail(call->peer, ERROR_BAD_NAME, "%s", why.text);
        return;
    }
    const enum verdict verdict =
        check_password(call, call->services->password, request->hello.password);
    if (verdict == PASSWORD_RIGHT) {
        welcome(call, person_create(call->services->people, request->hello.name));
    } else if (verdict != PASSWORD_POSTPONED) {
        peer_fail(call->peer, ERROR_BAD_PASSWORD,
                  verdict == PASSWORD_WRONG ? "wrong password" : "this server needs a password");
    }
}

static struct person *find_returning(const struct call *call)
{
    const struct request *request = call->request;
    struct people *people = call->services->people;
    struct person *known =
        request->hello.resume ? people_find_by_token(people, request->hello.resume) : NULL;
    return known ? known : people_find_by_ssh_key(people, call->peer->ssh_key, request->hello.name);
}

void handle_hello(const struct call *call)
{
    const struct request *request = call->request;
    if (call->person) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "hello: this connection has said it already");
        return;
    }
    const struct dialect *dialect = dialect_agree(request->hello.protocol);
    if (!dialect) {
        peer_fail(call->peer, ERROR_BAD_PROTOCOL, "this server speaks protocol %d to %d, not %d",
                  PROTOCOL_OLDEST, PROTOCOL_VERSION, request->hello.protocol);
        return;
    }
    call->peer->dialect = dialect;
    call->peer->predicts = request->hello.predicts;
    struct person *known = find_returning(call);
    if (known) {
        welcome(call, known);
    } else {
        welcome_newcomer(call);
    }
}

void handle_ping(const struct call *call)
{
    call->peer->has_pinged = true;
    peer_send(call->peer, &(struct reply){.type = REPLY_PONG, .pong.id = call->request->ping.id});
}

void handle_list_rooms(const struct call *call)
{
    struct room_summary rooms[LISTED_ROOMS_MAX];
    const int count =
        rooms_list(call->services->rooms, call->peer->dialect, rooms, LISTED_ROOMS_MAX, NULL);
    peer_send(call->peer, &(struct reply){.type = REPLY_ROOMS, .rooms = {rooms, count}});
}

static bool may_enter(const struct call *call, const struct room *room)
{
    const struct person *person = call->person;
    if (person->kicked_from == room->key &&
        call->services->clock->now - person->kicked_at <= KICK_MS) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "you were removed from %s; wait a minute",
                    room->name);
        return false;
    }
    const enum verdict verdict = check_password(call, room->password, call->request->join.password);
    if (verdict == PASSWORD_MISSING || verdict == PASSWORD_WRONG) {
        peer_refuse(call->peer, ERROR_BAD_PASSWORD,
                    verdict == PASSWORD_WRONG ? "wrong password for %s" : "%s needs a password",
                    room->name);
    }
    return verdict == PASSWORD_RIGHT;
}

static bool has_space(const struct call *call, const struct room *room)
{
    const bool seated = call->room == room && call->member->role == ROLE_PLAYER;
    if (call->request->join.role == ROLE_PLAYER && !seated &&
        room->players >= room->settings.max_players) {
        peer_refuse(call->peer, ERROR_ROOM_FULL, "%s is full (limit %d); you can still watch",
                    room->name, room->settings.max_players);
        return false;
    }
    return true;
}

static bool knows_game(const struct call *call, const struct settings *settings)
{
    struct failure why;
    const bool known = room_settings_suit(settings, call->peer->dialect, &why);
    if (!known) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "%s", why.text);
    }
    return known;
}

/* Whatever room is asked for, there is the one, so viewers cannot multiply the work. */
static void join_replay(const struct call *call)
{
    const struct replay *replay = call->services->replay;
    const struct settings *settings = &replay->first.header.setup.settings;
    if (call->request->join.role == ROLE_PLAYER) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED,
                    "this server shows a replay; you can only watch");
        return;
    }
    if (!knows_game(call, settings)) {
        return;
    }
    struct room *room = rooms_find(call->services->rooms, "main");
    if (!room) {
        room = room_create(call->services->rooms, "main", NULL, settings);
        playback_open(room, replay);
    }
    membership_admit(room, call->person, ROLE_SPECTATOR);
}

static void join_new_room(const struct call *call)
{
    const struct request *request = call->request;
    struct settings settings = settings_default();
    settings_apply(&settings, &request->join.settings);
    if (knows_game(call, &settings)) {
        struct room *room = room_create(call->services->rooms, request->join.room,
                                        request->join.password, &settings);
        membership_admit(room, call->person, request->join.role);
    }
}

void handle_join(const struct call *call)
{
    const struct request *request = call->request;
    struct failure why;
    if (!name_check(request->join.room, ROOM_NAME_COLUMNS_MAX, &why)) {
        peer_refuse(call->peer, ERROR_BAD_NAME, "room: %s", why.text);
        return;
    }
    if (call->services->replay) {
        join_replay(call);
        return;
    }
    struct room *room = rooms_find(call->services->rooms, request->join.room);
    if (!room) {
        join_new_room(call);
    } else if ((room == call->room || may_enter(call, room)) && knows_game(call, &room->settings) &&
               has_space(call, room)) {
        membership_admit(room, call->person, request->join.role);
    }
}

void handle_leave(const struct call *call)
{
    membership_leave(call->person);
    peer_send(call->peer, &(struct reply){.type = REPLY_LEFT, .left.reason = LEFT_ON_REQUEST});
}
