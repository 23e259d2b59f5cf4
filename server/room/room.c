#include "server/room/room.h"

#include <stdlib.h>
#include <string.h>

#include "common/name.h"
#include "common/util/text.h"
#include "server/archive/replay_dir.h"
#include "server/net/peer.h"
#include "server/room/flow.h"
#include "server/room/round.h"
#include "server/runtime/lobby.h"

struct room *room_find(struct lobby *lobby, const char *name)
{
    const uint64_t key = name_key_of(name);
    LIST_EACH (room, &lobby->rooms, struct room, in_lobby) {
        if (room->name_key == key) {
            return room;
        }
    }
    return NULL;
}

struct room *room_create(struct lobby *lobby, const char *name, const char *password,
                         const struct settings_patch *settings)
{
    struct room *room = must_alloc(1, sizeof *room);
    room->lobby = lobby;
    room->key = secret_number();
    room->name_key = name_key_of(name);
    room->password = password && *password ? must_copy(password) : NULL;
    room->settings = settings_default();
    settings_apply(&room->settings, settings);
    text_copy_safe(room->name, sizeof room->name, name);
    list_init(&room->members);
    list_append(&lobby->rooms, &room->in_lobby);
    return room;
}

static int32_t smallest_team(const struct room *room)
{
    int sizes[TEAMS_MAX + 1] = {0};
    LIST_EACH (person, &room->members, struct person, in_room) {
        sizes[person->member.team]++;
    }
    int32_t smallest = 1;
    for (int32_t team = 2; team <= room->settings.teams; team++) {
        smallest = sizes[team] < sizes[smallest] ? team : smallest;
    }
    return settings_use_teams(&room->settings) ? smallest : 0;
}

static void count_member(struct room *room, const struct person *person, int step)
{
    *(person->member.role == ROLE_PLAYER ? &room->players : &room->spectators) += step;
    room->humans += person_is_bot(person) ? 0 : step;
    room_changed(room);
}

static void enter(struct room *room, struct person *person, enum role role)
{
    person->member = (struct membership){
        .role = role,
        .seat = NO_SEAT,
        .team = role == ROLE_PLAYER ? smallest_team(room) : 0,
        .ready = person_is_bot(person),
        .came_mid_round = room->state == ROOM_PLAYING,
    };
    person->room = room;
    list_append(&room->members, &person->in_room);
    count_member(room, person, 1);
}

static void step_out(struct room *room, struct person *person)
{
    if (room->round) {
        room_forfeit(person);
        round_part(room->round, person);
    }
    list_remove(&person->in_room);
    if (person->member.role == ROLE_PLAYER && !room_owner(room)) {
        room->paused = false; /* nobody is left who could lift it */
    }
    count_member(room, person, -1);
    person->room = NULL;
}

static void destroy(struct room *room)
{
    flow_close(room);
    LIST_EACH (bot, &room->members, struct person, in_room) {
        step_out(room, bot);
        person_destroy(bot);
    }
    list_remove(&room->in_lobby);
    list_remove(&room->in_running);
    list_remove(&room->in_touched);
    room_update_free(&room->update);
    free(room->password);
    free(room);
}

/* Brings a member's new connection or role up to date. */
static void greet(struct room *room, struct person *person)
{
    if (person->peer) {
        room_update_send_to(room, person);
        if (room->round) {
            round_greet(room->round, person);
        }
    }
    flow_settle(room);
}

void room_admit(struct room *room, struct person *person, enum role role)
{
    if (person->room != room) {
        room_remove(person);
        enter(room, person, role);
    } else if (person->member.role != role) {
        step_out(room, person);
        enter(room, person, role);
    }
    greet(room, person);
}

void room_seat_bot(struct room *room, struct person *bot)
{
    enter(room, bot, ROLE_PLAYER);
}

void room_remove(struct person *person)
{
    struct room *room = person->room;
    if (!room) {
        return;
    }
    step_out(room, person);
    if (room->humans == 0) {
        destroy(room);
    } else {
        flow_settle(room);
    }
}

void room_note_absence(struct person *person)
{
    struct room *room = person->room;
    if (room->round) {
        round_note_absence(room->round, person);
    }
    room_changed(room);
    flow_settle(room);
}

void room_note_return(struct person *person)
{
    room_changed(person->room);
    greet(person->room, person);
}

void room_forfeit(struct person *person)
{
    struct room *room = person->room;
    if (room->round &&
        round_command(room->round, person, (struct command){.type = COMMAND_FORFEIT})) {
        room->paused &= person_is_bot(person); /* nobody else could ever lift a human's pause */
        room_changed(room);
    }
}

void room_configure(struct room *room, const struct settings *settings)
{
    const bool same_teams = settings->teams == room->settings.teams &&
                            settings_use_teams(settings) == settings_use_teams(&room->settings);
    room->settings = *settings;
    room->series_under_way = false;
    int32_t dealt = 0;
    LIST_EACH (person, &room->members, struct person, in_room) {
        if (!same_teams && person->member.role == ROLE_PLAYER) {
            person->member.team = settings_use_teams(settings) ? 1 + dealt++ % settings->teams : 0;
        }
    }
    room_changed(room);
    flow_settle(room);
}

struct person *room_owner(const struct room *room)
{
    LIST_EACH (person, &room->members, struct person, in_room) {
        if (person->peer && person->member.role == ROLE_PLAYER) {
            return person;
        }
    }
    return NULL;
}

struct person *room_find_member(const struct room *room, int32_t id)
{
    LIST_EACH (person, &room->members, struct person, in_room) {
        if (person->id == id) {
            return person;
        }
    }
    return NULL;
}

uint64_t room_archive_key(const struct room *room)
{
    return room->password ? room->key : OPEN_ROOM;
}

void room_announce(const struct room *room, const struct reply *reply)
{
    struct buffer line = {0};
    reply_encode(reply, &line);
    LIST_EACH (person, &room->members, struct person, in_room) {
        if (person->peer) {
            buffer_append(peer_output(person->peer), line.bytes, line.length);
        }
    }
    buffer_free(&line);
}

void room_changed(struct room *room)
{
    room->update.version++;
    room_touch(room);
}

void room_touch(struct room *room)
{
    list_append(&room->lobby->touched, &room->in_touched);
}

void room_flush(struct room *room)
{
    list_remove(&room->in_touched);
    room_update_flush(room);
    if (room->round) {
        round_flush(room->round);
    }
}

static struct room_summary summarise(const struct room *room)
{
    const struct settings shown = room->password ? settings_default() : room->settings;
    return (struct room_summary){
        .name = room->name,
        .state = room->password ? ROOM_WAITING : room->state,
        .rules = shown.rules,
        .mode = shown.mode,
        .players = room->players,
        .max_players = shown.max_players,
        .spectators = room->spectators,
        .locked = room->password != NULL,
    };
}

int room_list(struct lobby *lobby, struct room_summary *summaries, int capacity, int32_t *total)
{
    int count = 0;
    int32_t seen = 0;
    LIST_EACH (room, &lobby->rooms, struct room, in_lobby) {
        int at = count;
        while (at > 0 && summaries[at - 1].players + summaries[at - 1].spectators <
                             room->players + room->spectators) {
            at--;
        }
        if (at < capacity) {
            count = min_int(count + 1, capacity);
            memmove(summaries + at + 1, summaries + at,
                    (size_t)(count - at - 1) * sizeof *summaries);
            summaries[at] = summarise(room);
        }
        seen++;
    }
    if (total) {
        *total = seen;
    }
    return count;
}
