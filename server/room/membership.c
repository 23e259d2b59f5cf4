#include "server/room/membership.h"

#include <stdlib.h>

#include "server/bots/bot_process.h"
#include "server/records/standings.h"
#include "server/room/flow.h"
#include "server/room/outside_bot.h"
#include "server/room/room_update.h"
#include "server/room/round.h"
#include "server/support/secret.h"

static int32_t smallest_team(const struct room *room)
{
    if (!settings_use_teams(&room->settings)) {
        return 0;
    }
    int sizes[TEAMS_MAX + 1] = {0};
    LIST_EACH (member, &room->members, struct member, in_room) {
        sizes[member->team]++;
    }
    int32_t smallest = 1;
    for (int32_t team = 2; team <= room->settings.teams; team++) {
        if (sizes[team] < sizes[smallest]) {
            smallest = team;
        }
    }
    return smallest;
}

/* `step` is 1 for a member who comes, and -1 for one who goes. */
static void count_member(const struct member *member, int step)
{
    struct room *room = member->room;
    if (member->role == ROLE_PLAYER) {
        room->players += step;
    } else {
        room->spectators += step;
    }
    if (!person_is_bot(member->person)) {
        room->humans += step;
    }
    room_changed(room);
}

/* A crowd's comings and goings would bury the chat. */
static void tell_of_seat(const struct member *member, enum sentence news)
{
    const struct room *room = member->room;
    if (member->role == ROLE_PLAYER && !person_is_bot(member->person) && !room->closing &&
        room->players <= ALL_LIVE_BOARDS_MAX) {
        room_tell_others(member, phrase_make(news, (const char *[]){member->person->name, NULL}));
    }
}

static void enter(struct room *room, struct person *person, enum role role)
{
    struct member *member = member_create(room, person, role);
    member->team = role == ROLE_PLAYER ? smallest_team(room) : 0;
    member->ready = person_is_bot(person);
    member->came_mid_round = room_state(room) == ROOM_PLAYING;
    person->member = member;
    count_member(member, 1);
    tell_of_seat(member, SAY_took_seat);
}

/* Frees the member, and leaves the room's phase for the caller to settle. */
static void step_out(struct member *member)
{
    struct room *room = member->room;
    if (room->round) {
        membership_forfeit(member);
        round_part(room->round, member);
    }
    tell_of_seat(member, member->parting ? member->parting : SAY_left_seat);
    bot_process_dismiss(member->process);
    topic_unsubscribe(&member->update);
    list_remove(&member->in_room);
    if (member->role == ROLE_PLAYER && !room_owner(room)) {
        room->paused = false; /* nobody is left who could lift it */
    }
    count_member(member, -1);
    member->person->member = NULL;
    free(member);
}

/* Sends a member out through no fault of theirs. */
static void dismiss(struct member *member)
{
    struct person *person = member->person;
    step_out(member);
    if (person->peer) {
        reply_encode(&(struct reply){.type = REPLY_LEFT, .left.reason = LEFT_CLOSED},
                     peer_output_deferred(person->peer, 0)); /* a whole crowd may be going */
    } else {
        person_release(person); /* a bot, or someone who has no seat left to come back to */
    }
}

void membership_close(struct room *room)
{
    flow_close(room);
    if (room->saved.digest) {
        room->rooms->hooks->closing_saved(room);
    }
    LIST_EACH (member, &room->members, struct member, in_room) {
        dismiss(member);
    }
    room_free(room);
}

/* Brings a member's new connection or role up to date. */
static void greet(struct member *member, enum room_cause cause)
{
    struct room *room = member->room;
    if (member->person->peer) {
        room_update_send_to(member, cause);
        if (room->round) {
            round_greet(room->round, member);
        }
    }
    flow_settle(room);
}

void membership_admit(struct room *room, struct person *person, enum role role,
                      enum room_cause cause)
{
    if (!person->member || person->member->room != room) {
        membership_leave(person);
        enter(room, person, role);
    } else if (person->member->role != role) {
        step_out(person->member);
        enter(room, person, role);
    }
    greet(person->member, cause);
}

void membership_excuse(const struct person *person)
{
    struct room *room = person->member ? person->member->room : NULL;
    if (room && member_is_in_play(person->member)) {
        room->round->cut_short = true;
        if (room->tournament_match) {
            flow_abort(room, 0);
        }
    }
}

/* Those who stay hear of it once, at the first call. */
static void tell_of_call(const struct member *called, struct person *const players[2])
{
    const struct room *room = called->room;
    person_notify(called->person, PHRASE(called_to_match, room->name));
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (!room->round->cut_short && member->seat != NO_SEAT && member->person != players[0] &&
            member->person != players[1]) {
            person_notify(member->person, PHRASE(others_called_to_match));
        }
    }
}

void membership_admit_both(struct room *room, struct person *const players[2])
{
    for (int side = 0; side < 2; side++) {
        struct member *before = players[side]->member;
        if (member_is_in_play(before)) {
            tell_of_call(before, players);
        }
        if (before) {
            before->parting = SAY_went_to_match;
        }
        membership_excuse(players[side]);
        membership_leave(players[side]);
        enter(room, players[side], ROLE_PLAYER);
    }
    greet(players[0]->member, CAUSE_MATCH);
    greet(players[1]->member, CAUSE_MATCH);
}

void membership_seat(struct room *room, struct person *person)
{
    enter(room, person, ROLE_PLAYER);
    outside_bot_prepare(person->member);
}

void membership_leave(struct person *person)
{
    if (!person->member) {
        return;
    }
    struct room *room = person->member->room;
    step_out(person->member);
    if (room_is_deserted(room)) {
        membership_close(room);
    } else {
        flow_settle(room);
    }
}

void membership_note_absence(struct member *member)
{
    struct room *room = member->room;
    if (room->round) {
        round_note_absence(room->round, member);
    }
    tell_of_seat(member, SAY_lost_link);
    room_changed(room);
    flow_settle(room);
}

void membership_note_return(struct member *member)
{
    struct room *room = member->room;
    struct person *person = member->person;
    room_changed(room);
    tell_of_seat(member, SAY_is_back);
    greet(member, CAUSE_RESUMED);
    if (member->has_result && person->heard_at < room->result_at + RESULT_SEEN_MS) {
        buffer_append(peer_output(person->peer), room->result.bytes, room->result.length);
    }
    if (member->is_restored) {
        member->is_restored = false;
        person_notify(person, PHRASE(restarted, room->name));
    }
}

void membership_forfeit(struct member *member)
{
    struct room *room = member->room;
    if (!room->round) {
        return;
    }
    if (room->paused && room->round->paused_by == member->person->id) {
        room->paused = false;
        room_changed(room);
    }
    if (round_command(room->round, member, (struct command){.type = COMMAND_FORFEIT})) {
        room->round->has_new_forfeit = true;
        room_changed(room);
    }
}

void membership_configure(struct room *room, const struct settings *settings)
{
    const bool same_teams = settings->teams == room->settings.teams &&
                            settings_use_teams(settings) == settings_use_teams(&room->settings);
    room->settings = *settings;
    flow_drop_series(room);
    int32_t dealt = 0;
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (!same_teams && member->role == ROLE_PLAYER) {
            member->team = settings_use_teams(settings) ? 1 + dealt % settings->teams : 0;
            dealt++;
        }
    }
    room_changed(room);
    flow_settle(room);
}

struct pick {
    struct member *member;
    int32_t strength;
};

static int strongest_first(const void *one, const void *other)
{
    const int32_t a = ((const struct pick *)one)->strength;
    const int32_t b = ((const struct pick *)other)->strength;
    return (a < b) - (a > b);
}

void membership_arrange_teams(struct room *room, bool by_rating)
{
    struct pick picks[ROOM_PLAYERS_MAX];
    size_t count = 0;
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->role == ROLE_PLAYER) {
            const int32_t rating =
                standings_rating(room->rooms->archive, member->person->key.skeleton);
            picks[count++] =
                (struct pick){member, by_rating ? rating : (int32_t)(secret_number() % INT32_MAX)};
        }
    }
    qsort(picks, count, sizeof *picks, strongest_first);
    int sizes[TEAMS_MAX] = {0};
    int64_t strengths[TEAMS_MAX] = {0};
    for (size_t i = 0; i < count; i++) {
        int best = 0;
        for (int team = 1; team < room->settings.teams; team++) {
            if (sizes[team] < sizes[best] ||
                (sizes[team] == sizes[best] && strengths[team] < strengths[best])) {
                best = team;
            }
        }
        sizes[best]++;
        strengths[best] += picks[i].strength;
        if (picks[i].member->team != best + 1) {
            person_notify(picks[i].member->person, PHRASE(teams_dealt, NUMBER(best + 1)));
        }
        picks[i].member->team = best + 1;
    }
    room_changed(room);
    flow_settle(room);
}
