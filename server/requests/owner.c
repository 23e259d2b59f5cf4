#include "server/requests/handlers.h"

#include "server/room/flow.h"
#include "server/room/membership.h"
#include "server/room/room_update.h"
#include "server/room/round.h"

void handle_configure(const struct call *call)
{
    const struct settings_patch *patch = &call->request->configure.settings;
    struct room *room = call->room;
    struct settings settings = room->settings;
    settings_apply(&settings, patch);
    struct failure why;
    if (!room_settings_suit(&settings, call->peer->dialect, &why)) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "configure: %s", why.text);
        return;
    }
    if (settings.max_players < room->players && (patch->given & 1U << SETTING_MAX_PLAYERS)) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED,
                    "configure: the limit cannot be under the %d players who are here",
                    room->players);
        return;
    }
    /* A solo mode's default of one player must not unseat a room that wants to race. */
    settings.max_players = max_int(settings.max_players, room->players);
    membership_configure(room, &settings);
}

void handle_start(const struct call *call)
{
    struct failure why;
    if (!flow_start(call->room, &why)) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "%s", why.text);
    }
}

void handle_abort(const struct call *call)
{
    if (call->room->phase == PHASE_WAITING) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "abort: nothing is under way");
    } else {
        flow_abort(call->room);
    }
}

static bool others_are_playing(const struct member *owner)
{
    LIST_EACH (member, &owner->room->members, struct member, in_room) {
        if (member != owner && !person_is_bot(member->person) && member->seat != NO_SEAT) {
            return true;
        }
    }
    return false;
}

void handle_pause(const struct call *call)
{
    struct room *room = call->room;
    if (!room->round) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "pause: no round is running");
    } else if (call->request->pause.paused && others_are_playing(call->member)) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "pause: other people are in this round");
    } else {
        room->paused = call->request->pause.paused;
        room_changed(room);
        room_update_send_to(call->member); /* a large room's watchers hear at the usual pace */
    }
}

void handle_kick(const struct call *call)
{
    const struct member *member = room_find_member(call->room, call->request->kick.id);
    if (!member || member == call->member) {
        peer_refuse(call->peer, ERROR_BAD_FIELD, "kick: id: must be someone else in this room");
        return;
    }
    struct person *person = member->person;
    log_note(call->services->log, "room %s: %s removes %s", call->room->name, call->person->name,
             person->name);
    if (!person->peer) {
        person_destroy(person);
        return;
    }
    person->kicked_from = call->room->key;
    person->kicked_at = call->services->clock->now;
    membership_leave(person);
    peer_send(person->peer, &(struct reply){.type = REPLY_LEFT, .left.reason = LEFT_KICKED});
}
