#include "server/requests/handlers.h"

#include <string.h>

#include "server/records/recorder.h"
#include "server/room/flow.h"
#include "server/room/lesson_page.h"
#include "server/room/membership.h"
#include "server/room/room_update.h"
#include "server/room/round.h"
#include "server/room/side_board.h"
#include "server/room/status.h"

bool call_is_from_owner(const struct call *call)
{
    return call->member ? member_manages(call->member) : call->person->visit.organiser;
}

bool call_accepts_settings(const struct call *call, const struct settings *settings)
{
    const struct setting *misfit = settings_misfit(settings);
    if (misfit) {
        return REFUSE(call->refusal, rule_misfit, ENGLISH(rules_names[settings->rules]),
                      misfit->name);
    }
    return lesson_page_accepts(settings, call->refusal);
}

void handle_configure(const struct call *call)
{
    struct settings_patch patch = call->request->configure.settings;
    struct room *room = call->room;
    struct settings settings = room->settings;
    /* A mode's own limit is for a new room, or for one that had a single seat. */
    if (!(patch.given & 1U << SETTING_MAX_PLAYERS) && room->settings.max_players > 1) {
        patch.given |= 1U << SETTING_MAX_PLAYERS;
        patch.values.max_players = room->settings.max_players;
    }
    settings_apply(&settings, &patch);
    if (room->kept && !call->person->visit.organiser) {
        *call->refusal = PHRASE(settings_kept);
    } else if (settings.max_players < room->players) {
        *call->refusal = PHRASE(limit_too_low, NUMBER(room->players));
    } else if (call_accepts_settings(call, &settings)) {
        membership_configure(room, &settings);
        if (room->kept) {
            organiser_keep_room(call->services->organiser, room, &(struct phrase){0});
        }
    }
}

void handle_start(const struct call *call)
{
    if (room_blocks_starts(call->room) && !call->person->visit.organiser) {
        *call->refusal = PHRASE(start_held);
    } else {
        flow_start(call->room, call->refusal);
    }
}

static bool others_are_playing(const struct call *call)
{
    LIST_EACH (member, &call->room->members, struct member, in_room) {
        if (member != call->member && !person_is_bot(member->person) && member->seat != NO_SEAT) {
            return true;
        }
    }
    return false;
}

static void tell_who_aborts(const struct call *call)
{
    struct room *room = call->room;
    if (room->round && !call->member) {
        room->round->called_off = PHRASE(called_off_by_organiser);
    } else if (room->round && room->humans > 1) {
        room->round->called_off = PHRASE(called_off_by, call->person->name);
    } else if (!room->round && room->humans > (call->member != NULL)) {
        room_announce(room, &(struct reply){.type = REPLY_NEWS,
                                            .news = PHRASE(stopped_series, call->person->name)});
    }
}

void handle_abort(const struct call *call)
{
    if (call->room->phase == PHASE_WAITING && !call->room->series.under_way) {
        *call->refusal = PHRASE(nothing_to_abort);
    } else if (call->room->ending == ENDING_NONE) { /* that round is over, and is about to say so */
        if (call->request->abort.restart && call->room->round && !others_are_playing(call)) {
            recording_discard(call->room->round->recording);
            call->room->round->recording = NULL;
        }
        tell_who_aborts(call);
        flow_abort(call->room, call->person->id);
    }
}

void handle_pause(const struct call *call)
{
    struct room *room = call->room;
    if (!room->round) {
        *call->refusal = PHRASE(no_round);
    } else if (call->request->pause.paused && others_are_playing(call)) {
        *call->refusal = PHRASE(others_playing);
    } else {
        room->paused = call->request->pause.paused;
        room->round->paused_by = call->person->id;
        room_changed(room);
        if (call->member) {
            /* A large room's watchers hear at the usual pace. */
            room_update_send_to(call->member, CAUSE_NONE);
        }
    }
}

/* A kick spoils the round, which would spare the caller a loss. */
static bool would_dodge_rating(const struct call *call, const struct member *kicked)
{
    return member_is_in_play(kicked) && !call->person->visit.organiser && call->member &&
           call->member->seat != NO_SEAT && status_is_rated(call->room);
}

void handle_kick(const struct call *call)
{
    struct member *member = room_find_member(call->room, call->request->kick.id);
    if (!member || member == call->member) {
        *call->refusal = PHRASE(nobody_to_kick);
        return;
    }
    struct person *person = member->person;
    if (person->visit.organiser || room_expects(call->room, person)) {
        *call->refusal = person->visit.organiser ? PHRASE(kicks_organiser, person->name)
                                                 : PHRASE(kicks_entrant, person->name);
        return;
    }
    if (would_dodge_rating(call, member)) {
        *call->refusal = PHRASE(kicks_opponent, person->name);
        return;
    }
    log_note(call->services->log, "room %s: %s removes %s", call->room->name, call->person->name,
             person->name);
    if (!person_is_bot(person)) {
        room_note_kick(call->room, person);
    }
    char room_name[NAME_BYTES_MAX + 1]; /* the room may close with their going */
    memcpy(room_name, call->room->name, sizeof room_name);
    member->parting = SAY_was_kicked;
    membership_excuse(person);
    if (person->peer) {
        side_board_end(person);
        membership_leave(person);
        peer_send(person->peer, &(struct reply){.type = REPLY_LEFT, .left.reason = LEFT_KICKED});
        person_notify(person, PHRASE(kicked, room_name));
    } else {
        person_release(person);
    }
}

void handle_arrange_teams(const struct call *call)
{
    if (settings_use_teams(&call->room->settings)) {
        membership_arrange_teams(call->room, call->request->arrange_teams.by == ARRANGE_RATING);
    } else {
        *call->refusal = PHRASE(no_teams);
    }
}
