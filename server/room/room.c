#include "server/room/room.h"

#include <stdlib.h>

#include "common/name.h"
#include "common/util/text.h"
#include "server/support/secret.h"

struct room *room_create(struct rooms *rooms, const char *name, const char *password,
                         const struct settings *settings)
{
    struct room *room = must_alloc(1, sizeof *room);
    room->rooms = rooms;
    room->key = secret_number();
    room->name_key = name_key_of(name);
    room->password = password && *password ? must_copy(password) : NULL;
    room->settings = *settings;
    text_copy_safe(room->name, sizeof room->name, name);
    list_init(&room->members);
    list_append(&rooms->all, &room->in_rooms);
    return room;
}

void room_free(struct room *room)
{
    list_remove(&room->in_rooms);
    list_remove(&room->in_touched);
    buffer_free(&room->update.line);
    series_free(&room->series);
    free(room->password);
    free(room);
}

void room_set_phase(struct room *room, enum room_phase phase)
{
    room->phase = phase;
    room->paused = false;
    room->idle_timer_running = false;
    if (phase == PHASE_WAITING) {
        list_remove(&room->in_running);
    } else {
        list_append(&room->rooms->running, &room->in_running);
    }
}

enum room_state room_state(const struct room *room)
{
    static const enum room_state states[] = {
        [PHASE_WAITING] = ROOM_WAITING, [PHASE_COUNTDOWN] = ROOM_COUNTDOWN,
        [PHASE_ROUND] = ROOM_PLAYING,   [PHASE_REST] = ROOM_PLAYING,
        [PHASE_REPLAY] = ROOM_PLAYING,
    };
    return states[room->phase];
}

struct maybe room_starts_in_ms(const struct room *room)
{
    if (room->phase == PHASE_COUNTDOWN) {
        return SOME(room->ticks_left * 1000 / TICKS_PER_SECOND);
    }
    if (room->idle_timer_running) {
        return SOME(max_int(0, (int)(room->idle_since + IDLE_START_MS - room->rooms->clock->now)));
    }
    return (struct maybe){0};
}

struct member *room_owner(const struct room *room)
{
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->person->peer && member->role == ROLE_PLAYER) {
            return member;
        }
    }
    return NULL;
}

struct member *room_find_member(const struct room *room, int32_t id)
{
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->person->id == id) {
            return member;
        }
    }
    return NULL;
}

bool member_is_entrant(const struct member *member)
{
    return member->role == ROLE_PLAYER && member->ready && person_is_present(member->person);
}

bool room_settings_suit(const struct settings *settings, const struct dialect *dialect,
                        struct failure *why)
{
    return dialect_knows(dialect, settings->rules, settings->mode) ||
           FAIL(why, "a newer client is needed for a room that plays %s %s",
                rules_names[settings->rules], mode_names[settings->mode]);
}

uint64_t room_archive_key(const struct room *room)
{
    return room->password ? room->key : OPEN_ROOM;
}

void room_announce(const struct room *room, const struct reply *reply)
{
    struct buffer line = {0};
    reply_encode(reply, &line);
    LIST_EACH (member, &room->members, struct member, in_room) {
        struct peer *peer = member->person->peer;
        if (peer && dialect_allows(peer->dialect, reply)) {
            buffer_append(peer_output(peer), line.bytes, line.length);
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
    list_append(&room->rooms->touched, &room->in_touched);
}
