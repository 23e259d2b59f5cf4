#include "server/requests/dispatch.h"

#include "server/requests/handlers.h"

/* Each need includes those before it. */
enum need {
    NEED_NOTHING,
    NEED_ROOM,
    NEED_PLAYER,
    NEED_OWNER,
};

/* A request that makes work for others counts as several against the message limit. */
enum cost {
    CHEAP = 1,
    COSTLY = 10,
    VERY_COSTLY = 40,
};

static const struct request_rule {
    void (*handle)(const struct call *call);
    enum need need;
    enum cost cost;
    bool only_while_waiting;
} rules[REQUEST_TYPE_COUNT] = {
    [REQUEST_HELLO] = {handle_hello, NEED_NOTHING, CHEAP, false},
    [REQUEST_PING] = {handle_ping, NEED_NOTHING, CHEAP, false},
    [REQUEST_LIST_ROOMS] = {handle_list_rooms, NEED_NOTHING, VERY_COSTLY, false},
    [REQUEST_JOIN] = {handle_join, NEED_NOTHING, COSTLY, false},
    [REQUEST_LEAVE] = {handle_leave, NEED_NOTHING, CHEAP, false},
    [REQUEST_INPUT] = {handle_input, NEED_NOTHING, CHEAP, false},
    [REQUEST_SEEN] = {handle_seen, NEED_NOTHING, CHEAP, false},
    [REQUEST_TARGET] = {handle_target, NEED_PLAYER, CHEAP, false},
    [REQUEST_WATCH] = {handle_watch, NEED_ROOM, COSTLY, false},
    [REQUEST_READY] = {handle_ready, NEED_PLAYER, COSTLY, false},
    [REQUEST_CHAT] = {handle_chat, NEED_ROOM, CHEAP, false},
    [REQUEST_SEAT] = {handle_seat, NEED_PLAYER, COSTLY, true},
    [REQUEST_CONFIGURE] = {handle_configure, NEED_OWNER, COSTLY, true},
    [REQUEST_START] = {handle_start, NEED_OWNER, VERY_COSTLY, true},
    [REQUEST_ABORT] = {handle_abort, NEED_OWNER, VERY_COSTLY, false},
    [REQUEST_PAUSE] = {handle_pause, NEED_OWNER, COSTLY, false},
    [REQUEST_KICK] = {handle_kick, NEED_OWNER, CHEAP, false},
    [REQUEST_ADD_BOT] = {handle_add_bot, NEED_OWNER, COSTLY, false},
    [REQUEST_REMOVE_BOTS] = {handle_remove_bots, NEED_OWNER, COSTLY, false},
    [REQUEST_PLAYBACK] = {handle_playback, NEED_ROOM, COSTLY, false},
    [REQUEST_LIST_STANDINGS] = {handle_list_standings, NEED_NOTHING, VERY_COSTLY, false},
    [REQUEST_LIST_REPLAYS] = {handle_list_replays, NEED_NOTHING, VERY_COSTLY, false},
    [REQUEST_GET_REPLAY] = {handle_get_replay, NEED_NOTHING, CHEAP, false},
};

/* Why the call breaks its rule, or NULL. */
static const char *objection(const struct request_rule *rule, const struct call *call)
{
    if (!rule->handle) {
        return "this server cannot do that";
    }
    if (rule->need == NEED_NOTHING) {
        return NULL;
    }
    if (!call->room) {
        return "join a room first";
    }
    if (rule->need == NEED_OWNER && room_owner(call->room) != call->member) {
        return "only the room's owner may do that";
    }
    if (rule->need >= NEED_PLAYER && call->member->role != ROLE_PLAYER) {
        return "only a player may do that";
    }
    if (rule->only_while_waiting && call->room->phase != PHASE_WAITING) {
        return "that has to wait until the series is over";
    }
    return NULL;
}

static void carry_out(const struct services *services, struct peer *peer,
                      const struct request *request, const char *line)
{
    const struct request_rule *rule = &rules[request->type];
    struct member *member = peer->person ? peer->person->member : NULL;
    const struct call call = {
        .services = services,
        .peer = peer,
        .person = peer->person,
        .member = member,
        .room = member ? member->room : NULL,
        .request = request,
        .line = line,
    };
    const char *refusal = objection(rule, &call);
    if (refusal) {
        peer_refuse(peer, ERROR_NOT_ALLOWED, "%s: %s", request_type_name(request->type), refusal);
    } else {
        peer_charge(peer, (int)rule->cost - 1);
        rule->handle(&call);
    }
}

void dispatch_line(const struct services *services, struct peer *peer, const char *line,
                   size_t length)
{
    struct request request;
    struct failure why;
    const enum decoding outcome = request_decode(line, length, &request, &why);
    peer->answering = request_type_given(&request, outcome);
    if (outcome == DECODE_BAD_MESSAGE || (outcome != DECODED && !peer->person)) {
        peer_fail(peer, ERROR_BAD_MESSAGE, "%s", why.text);
    } else if (outcome != DECODED) {
        peer_refuse(peer, outcome == DECODE_BAD_FIELD ? ERROR_BAD_FIELD : ERROR_UNKNOWN_TYPE, "%s",
                    why.text);
    } else if (!peer->person && request.type != REQUEST_HELLO) {
        peer_fail(peer, ERROR_BAD_MESSAGE, "the first message must be hello");
    } else {
        carry_out(services, peer, &request, line);
    }
    peer->answering = NULL;
    request_free(&request);
}
