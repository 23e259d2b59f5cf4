#include "server/requests/dispatch.h"

#include "server/requests/handlers.h"
#include "server/room/flow.h"
#include "server/room/rooms.h"
#include "server/room/round.h"
#include <string.h>

/* Who may send a request, and when. A row may have several of these. */
enum need {
    NEED_NOTHING = 0,
    NEED_ROOM = 1 << 0,
    NEED_PLAYER = 1 << 1 | NEED_ROOM,
    NEED_OWNER = 1 << 2 | NEED_ROOM, /* or the organiser */
    NEED_ORGANISER = 1 << 3,
    NEED_WAITING = 1 << 4 | NEED_ROOM,
    NEED_NO_MATCH = 1 << 5 | NEED_ROOM, /* a tournament's room is as the tournament made it */
    /* It waits until the sender's earlier requests have been answered. Any that may wait for the
     * disk needs this. The rest are carried out at once, and may overtake. */
    NEED_IN_ORDER = 1 << 6,
};

/* The least that a request counts as against the message limit. */
enum cost {
    PROMPT = 0, /* as one, like CHEAP, but it makes so little work that it never waits for a turn */
    CHEAP = 1,
    COSTLY = 10,
    VERY_COSTLY = 40,
};

enum {
    PLAYERS_PER_WORK = 8 /* for each message of its cost, in a request that acts on a room */
};

static const struct request_rule {
    void (*handle)(const struct call *call);
    unsigned needs;
    enum cost cost;
} rules[REQUEST_TYPE_COUNT] = {
#define SERVE(type, handler, needs, cost) [REQUEST_##type] = {handler, needs, cost},
#include "server/requests/request_table.h"
};

static bool has_need(const struct request_rule *rule, enum need need)
{
    return (rule->needs & need) == need;
}

/* Why the call breaks its rule, or SAY_NOTHING. */
static enum sentence objection(const struct request_rule *rule, const struct call *call)
{
    const bool organiser = call->person && call->person->visit.organiser;
    if (has_need(rule, NEED_ORGANISER) && !organiser) {
        return SAY_organiser_only;
    }
    if (call->request->room && !call->member && !organiser) {
        return SAY_not_your_room;
    }
    if (call->request->room && !call->room) {
        return SAY_no_such_room;
    }
    if (!call->room) {
        return has_need(rule, NEED_ROOM) ? SAY_room_first : SAY_NOTHING;
    }
    if (has_need(rule, NEED_OWNER) && !call_is_from_owner(call)) {
        return SAY_owner_only;
    }
    if (has_need(rule, NEED_PLAYER) && (!call->member || call->member->role != ROLE_PLAYER)) {
        return SAY_player_only;
    }
    if (has_need(rule, NEED_NO_MATCH) && call->room->tournament_match) {
        return SAY_in_match;
    }
    if (has_need(rule, NEED_WAITING) && call->room->phase != PHASE_WAITING) {
        return SAY_in_series;
    }
    return SAY_NOTHING;
}

static struct member *place_of(const struct person *person, const struct request *request)
{
    return request->side ? person->side_board : person->member;
}

static int players_around(const struct person *person)
{
    return person && person->member ? person->member->room->players : 0;
}

static bool is_in_play(const struct peer *peer)
{
    return peer->person && member_is_in_play(peer->person->member);
}

/* Charges for the size of the room and for what was sent, on top of the rule's cost. A player who
 * has a board in play is let off that, or their keys would wait while they paid. */
static void handle_in_turn(const struct request_rule *rule, const struct call *call)
{
    struct peer *peer = call->peer;
    if (rule->cost == PROMPT) {
        rule->handle(call);
        return;
    }
    if (!turns_have_budget(&peer->peers->turns) && !is_in_play(peer)) {
        peer_await_turn(peer, call->line);
        return;
    }
    const int64_t work_before = peer->peers->work;
    const int players = call->room ? call->room->players : 0;
    peer_charge(peer, (int)rule->cost - 1);
    peer_use_slice(peer, 1);
    rule->handle(call);

    int64_t work = peer->peers->work - work_before;
    if (has_need(rule, NEED_ROOM) || call->request->type == REQUEST_JOIN) {
        work += (int)rule->cost * max_int(players, players_around(peer->person)) / PLAYERS_PER_WORK;
    }
    const int surcharge = min_int((int)(work / WORK_PER_MESSAGE), SURCHARGE_MAX);
    if (is_in_play(peer)) {
        peer_use_slice(peer, surcharge);
    } else {
        peer_charge(peer, surcharge);
    }
}

static void carry_out(const struct services *services, struct peer *peer,
                      const struct request *request, const char *line)
{
    const struct request_rule *rule = &rules[request->type];
    struct member *member = peer->person ? place_of(peer->person, request) : NULL;
    struct room *own_room = member ? member->room : NULL;
    struct room *room = request->room ? rooms_find(services->rooms, request->room) : own_room;
    struct phrase refusal = {0};
    const struct call call = {
        .services = services,
        .peer = peer,
        .person = peer->person,
        .room = room,
        .member = room == own_room ? member : NULL,
        .request = request,
        .line = line,
        .refusal = &refusal,
    };
    if (rule->cost != PROMPT) {
        flow_finish_ending(room);
    }
    refusal.sentence = objection(rule, &call);
    if (!refusal.sentence) {
        handle_in_turn(rule, &call);
    }
    if (refusal.sentence) {
        peer_refuse(peer, refusal);
    }
}

/* A failure to decode reads "configure: settings: seed: must be...". A person is told its end. */
static struct phrase explain_bad_field(const struct failure *why)
{
    struct failure field = {""};
    const char *cause = why->text;
    for (size_t length = 0;
         (length = strcspn(cause, ": ")) > 0 && cause[length] == ':' && cause[length + 1] == ' ';
         cause += length + strlen(": ")) {
        failure_set(&field, "%.*s", (int)length, cause);
    }
    return PHRASE(bad_field, ENGLISH(field.text), ENGLISH(cause));
}

void dispatch_line(const struct services *services, struct peer *peer, const char *line,
                   size_t length)
{
    struct request request;
    struct failure why;
    const enum decoding outcome = request_decode(line, length, &request, &why);
    peer->answering = request_type_given(&request, outcome);
    const bool in_order = outcome != DECODED || has_need(&rules[request.type], NEED_IN_ORDER);
    if (outcome == DECODE_BAD_MESSAGE || (outcome != DECODED && !peer->person)) {
        peer_fail(peer, PHRASE(bad_message, why.text));
    } else if (in_order && peer_queue_line(peer, line)) {
        peer_use_slice(peer, 1);
    } else if (outcome != DECODED) {
        peer_refuse_line(
            peer, outcome == DECODE_BAD_FIELD ? explain_bad_field(&why) : PHRASE(unknown_type),
            why.text);
    } else if (!peer->person && request.type != REQUEST_HELLO) {
        peer_fail(peer, PHRASE(hello_first));
    } else {
        carry_out(services, peer, &request, line);
    }
    peer->answering = NULL;
    request_free(&request);
}
