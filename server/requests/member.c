#include "server/requests/handlers.h"

#include <string.h>

#include "common/name.h"
#include "server/room/flow.h"
#include "server/room/playback.h"
#include "server/room/round.h"

void handle_input(const struct call *call)
{
    if (call->room && call->room->round) {
        round_input(call->room->round, call->member, call->request);
    }
}

void handle_seen(const struct call *call)
{
    if (call->room && call->room->round) {
        round_confirm(call->member, call->request->seen.tick);
    }
}

void handle_target(const struct call *call)
{
    struct round *round = call->room->round;
    if (!round) {
        return; /* like an input, it may simply have crossed with the result */
    }
    struct command command = {.type = COMMAND_TARGET, .mode = call->request->target.mode};
    if (command.mode == TARGET_CHOSEN) {
        command.chosen = setup_find_seat(match_setup(round->match), call->request->target.id);
    }
    if (command.chosen < 0) {
        *call->refusal = PHRASE(not_in_round);
    } else {
        round_command(round, call->member, command);
    }
}

void handle_watch(const struct call *call)
{
    struct watch_list *watched = &call->person->watched;
    watched->count = call->request->watch.count;
    memcpy(watched->ids, call->request->watch.boards,
           (size_t)watched->count * sizeof *watched->ids);
    if (call->room->round) {
        broadcast_rewatch(call->room->round->broadcast, &call->member->receiver);
        room_touch(call->room);
    }
}

void handle_ready(const struct call *call)
{
    struct member *member = call->member;
    member->came_mid_round = false; /* they have now said what they want */
    member->quick = call->request->ready.ready && call->request->ready.quick;
    if (member->ready != call->request->ready.ready) {
        member->ready = call->request->ready.ready;
        room_changed(call->room);
        flow_settle(call->room);
    }
}

void handle_chat(const struct call *call)
{
    struct person *person = call->person;
    const char *text = call->request->chat.text;
    struct failure why;
    if (!chat_check(text, &why)) {
        *call->refusal = PHRASE(bad_text, ENGLISH(why.text));
    } else if (organiser_has_muted(call->services->organiser, person)) {
        *call->refusal = PHRASE(muted);
    } else if (!person_may_chat(person)) {
        *call->refusal =
            PHRASE(chat_too_fast, NUMBER(CHAT_LINES_MAX), NUMBER(CHAT_WINDOW_MS / 1000));
    } else {
        if (person->chat_count == 1 && call->room->spectators > LISTED_WATCHERS_MAX) {
            room_changed(call->room); /* they may now belong in its list of watchers */
        }
        room_announce(call->room, &(struct reply){.type = REPLY_CHAT,
                                                  .chat = {person->id, person->name, text}});
    }
}

void handle_seat(const struct call *call)
{
    struct room *room = call->room;
    const struct maybe team = call->request->seat.team;
    const struct maybe handicap = call->request->seat.handicap;
    const int32_t id = call->request->seat.id;
    struct member *subject = id ? room_find_member(room, id) : call->member;
    if (!call->person->visit.organiser && call->member->role != ROLE_PLAYER) {
        *call->refusal = PHRASE(player_only);
    } else if ((subject != call->member || handicap.given) && !call_is_from_owner(call)) {
        *call->refusal = PHRASE(owner_seats_others);
    } else if (!subject || subject->role != ROLE_PLAYER) {
        *call->refusal = PHRASE(not_seated);
    } else if (team.given &&
               (!settings_use_teams(&room->settings) || team.value > room->settings.teams)) {
        *call->refusal = PHRASE(no_such_team, NUMBER(team.value));
    } else {
        if (subject != call->member && team.given) {
            person_notify(subject->person,
                          PHRASE(team_given, call->person->name, NUMBER(team.value)));
        }
        if (subject != call->member && handicap.given) {
            person_notify(subject->person,
                          PHRASE(handicap_given, call->person->name, NUMBER(handicap.value)));
        }
        subject->team = team.given ? team.value : subject->team;
        subject->handicap = handicap.given ? handicap.value : subject->handicap;
        room_changed(room);
        flow_settle(room);
    }
}

void handle_playback(const struct call *call)
{
    if (call->room->phase == PHASE_REPLAY) {
        playback_steer(call->room, call->request, call->refusal);
    } else {
        *call->refusal = PHRASE(no_replay_shown);
    }
}
