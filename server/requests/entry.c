#include "server/requests/handlers.h"

#include "common/name.h"
#include "server/room/playback.h"

enum verdict {
    PASSWORD_RIGHT,
    PASSWORD_MISSING,
    PASSWORD_WRONG,
    PASSWORD_POSTPONED, /* the line will be handled again */
};

static enum verdict check_password(const struct call *call, const char *password,
                                   const char *attempt)
{
    struct lobby *lobby = call->lobby;
    if (!password) {
        return PASSWORD_RIGHT;
    }
    if (!attempt || !*attempt) {
        return PASSWORD_MISSING;
    }
    if (!guessers_allow(&lobby->guessers, call->peer->address, lobby->now)) {
        peer_postpone(call->peer, call->line);
        return PASSWORD_POSTPONED;
    }
    if (secret_matches(password, attempt)) {
        return PASSWORD_RIGHT;
    }
    guessers_note_wrong(&lobby->guessers, call->peer->address, lobby->now);
    return PASSWORD_WRONG;
}

static void welcome(const struct call *call, struct person *person)
{
    const struct lobby *lobby = call->lobby;
    const struct bot_offers *offers = &lobby->options->offers;
    const char *bots[OUTSIDE_BOTS_MAX];
    for (int i = 0; i < offers->count; i++) {
        bots[i] = offers->names[i];
    }
    person_connect(person, call->peer);
    peer_send(call->peer,
              &(struct reply){.type = REPLY_WELCOME,
                              .welcome = {
                                  .protocol = dialect_agree(call->request->hello.protocol)->version,
                                  .id = person->id,
                                  .name = person->name,
                                  .token = person->token,
                                  .server = lobby->name,
                                  .room = person->room ? person->room->name : NULL,
                                  .addresses = lobby->addresses,
                                  .address_count = lobby->address_count,
                                  .bots = bots,
                                  .bot_count = offers->count,
                              }});
    log_note(lobby->log, "%s (%d) is %s", person->name, person->id, person->room ? "back" : "here");
    if (person->room) {
        room_note_return(person);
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
        check_password(call, call->lobby->password, request->hello.password);
    if (verdict == PASSWORD_RIGHT) {
        welcome(call, person_create(call->lobby, request->hello.name));
    } else if (verdict != PASSWORD_POSTPONED) {
        peer_fail(call->peer, ERROR_BAD_PASSWORD,
                  verdict == PASSWORD_WRONG ? "wrong password" : "this server needs a password");
    }
}

void handle_hello(const struct call *call)
{
    const struct request *request = call->request;
    if (call->person) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "hello: this connection has said it already");
        return;
    }
    if (!dialect_agree(request->hello.protocol)) {
        peer_fail(call->peer, ERROR_BAD_PROTOCOL, "this server speaks protocol %d to %d, not %d",
                  PROTOCOL_OLDEST, PROTOCOL_VERSION, request->hello.protocol);
        return;
    }
    struct person *known =
        request->hello.resume ? person_find_by_token(call->lobby, request->hello.resume) : NULL;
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
    const int count = room_list(call->lobby, rooms, LISTED_ROOMS_MAX, NULL);
    peer_send(call->peer, &(struct reply){.type = REPLY_ROOMS, .rooms = {rooms, count}});
}

static bool may_enter(const struct call *call, const struct room *room)
{
    const struct person *person = call->person;
    if (person->kicked_from == room->key && call->lobby->now - person->kicked_at <= KICK_MS) {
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
    const bool seated = call->room == room && call->person->member.role == ROLE_PLAYER;
    if (call->request->join.role == ROLE_PLAYER && !seated &&
        room->players >= room->settings.max_players) {
        peer_refuse(call->peer, ERROR_ROOM_FULL, "%s is full (limit %d); you can still watch",
                    room->name, room->settings.max_players);
        return false;
    }
    return true;
}

/* Whatever room is asked for, there is the one, so viewers cannot multiply the work. */
static void join_replay(const struct call *call)
{
    struct room *room = LIST_FIRST(&call->lobby->rooms, struct room, in_lobby);
    if (call->request->join.role == ROLE_PLAYER) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED,
                    "this server shows a replay; you can only watch");
        return;
    }
    if (!room) {
        room = room_create(call->lobby, "main", NULL, &(struct settings_patch){0});
        playback_open(room, call->lobby->replay);
    }
    room_admit(room, call->person, ROLE_SPECTATOR);
}

void handle_join(const struct call *call)
{
    const struct request *request = call->request;
    struct failure why;
    if (!name_check(request->join.room, ROOM_NAME_COLUMNS_MAX, &why)) {
        peer_refuse(call->peer, ERROR_BAD_NAME, "room: %s", why.text);
        return;
    }
    if (call->lobby->replay) {
        join_replay(call);
        return;
    }
    struct room *room = room_find(call->lobby, request->join.room);
    if (!room) {
        room = room_create(call->lobby, request->join.room, request->join.password,
                           &request->join.settings);
    } else if ((room != call->room && !may_enter(call, room)) || !has_space(call, room)) {
        return;
    }
    room_admit(room, call->person, request->join.role);
}

void handle_leave(const struct call *call)
{
    room_remove(call->person);
    peer_send(call->peer, &(struct reply){.type = REPLY_LEFT, .left.reason = LEFT_ON_REQUEST});
}
