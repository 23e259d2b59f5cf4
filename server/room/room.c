#include "server/room/room.h"

#include <assert.h>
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
    padlock_set_password(&room->lock, password);
    room->settings = *settings;
    text_copy_safe(room->name, sizeof room->name, name);
    topic_init(&room->update, rooms->clock);
    list_init(&room->members);
    list_append(&rooms->all, &room->in_rooms);
    return room;
}

void room_free(struct room *room)
{
    assert(room->phase == PHASE_WAITING && list_is_empty(&room->members));
    list_remove(&room->in_rooms);
    list_remove(&room->in_touched);
    turns_leave(&room->hold_turn);
    list_remove(&room->saved.in_unsaved);
    buffer_free(&room->result);
    topic_drop_line(&room->update);
    free(room->kicks);
    free(room->lesson);
    padlock_close(&room->lock);
    free(room);
}

void room_set_phase(struct room *room, enum room_phase phase)
{
    room->phase = phase;
    room->paused = false;
    room->ending = ENDING_NONE;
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
        return SOME(max_int(0, (int)(room->idle_until - room->rooms->clock->now)));
    }
    return (struct maybe){0};
}

bool room_blocks_starts(const struct room *room)
{
    return room->starts_blocked || room->rooms->starts_blocked;
}

bool room_is_deserted(const struct room *room)
{
    return room->humans == 0 && !room->kept && !room->tournament_match &&
           room->rooms->clock->now >= room->reserved_until;
}

bool room_expects(const struct room *room, const struct person *person)
{
    return room->tournament_match && (room->tournament_match->players[0] == person ||
                                      room->tournament_match->players[1] == person);
}

bool room_awaits_players(const struct room *room)
{
    return room->phase == PHASE_WAITING && !room->tournament_match->winner &&
           !room_blocks_starts(room) && !room->tournament_match->shut_out;
}

int32_t member_wins(const struct member *member)
{
    const struct tournament_match *match = member->room->tournament_match;
    return match ? match->wins[match->players[1] == member->person] : member->wins;
}

/* Puts a player in their place among `count` scores, most wins first. Returns their new count. */
static int32_t insert_score(const struct member *member, struct score *scores, int32_t count)
{
    const struct score score = {member->person->name, member->wins};
    int32_t at = count;
    for (; at > 0 && scores[at - 1].wins < score.wins; at--) {
        if (at < LISTED_SCORES_MAX) {
            scores[at] = scores[at - 1];
        }
    }
    if (at < LISTED_SCORES_MAX) {
        scores[at] = score;
    }
    return min_int(count + 1, LISTED_SCORES_MAX);
}

int32_t room_scores(const struct room *room, struct score scores[LISTED_SCORES_MAX])
{
    if (room->tournament_match) { /* both of them, here or not, and each on their own side */
        for (int side = 0; side < 2; side++) {
            scores[side] = (struct score){room->tournament_match->players[side]->name,
                                          room->tournament_match->wins[side]};
        }
        return 2;
    }
    int32_t count = 0;
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->role == ROLE_PLAYER && !member_is_benched(member)) {
            count = insert_score(member, scores, count);
        }
    }
    return count;
}

void room_note_kick(struct room *room, const struct person *person)
{
    if (!room->kicks) {
        room->kicks = must_alloc(KICKS_REMEMBERED, sizeof *room->kicks);
    }
    room->kicks[room->kick_count++ % KICKS_REMEMBERED] =
        (struct kick){person_single_out(person), room->rooms->clock->now};
}

bool room_has_kicked(const struct room *room, const struct person *person)
{
    for (int i = 0; i < min_int(room->kick_count, KICKS_REMEMBERED); i++) {
        if (room->rooms->clock->now - room->kicks[i].at <= KICK_MS &&
            person_key_matches(&room->kicks[i].key, &person->key)) {
            return true;
        }
    }
    return false;
}

struct member *room_owner(const struct room *room)
{
    if (room->tournament_match) {
        return NULL;
    }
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

bool member_is_benched(const struct member *member)
{
    const struct series *series = &member->room->series;
    return series->under_way && series->is_duel && !member->in_series;
}

bool member_is_entrant(const struct member *member)
{
    return member->role == ROLE_PLAYER && member->ready && !member_is_benched(member) &&
           person_is_present(member->person);
}

struct member *member_create(struct room *room, struct person *person, enum role role)
{
    struct member *member = must_alloc(1, sizeof *member);
    *member = (struct member){.person = person,
                              .room = room,
                              .role = role,
                              .seat = NO_SEAT,
                              .receiver.watched = &person->watched};
    list_append(&room->members, &member->in_room);
    return member;
}

bool member_manages(const struct member *member)
{
    return member->person->visit.organiser || room_owner(member->room) == member;
}

bool member_is_called(const struct member *member)
{
    return member->room->phase == PHASE_COUNTDOWN && member_is_entrant(member);
}

uint64_t room_archive_key(const struct room *room)
{
    return room->lock.is_set ? room->key : OPEN_ROOM;
}

void room_encode(const struct room *room, struct reply reply, struct buffer *out)
{
    reply.side = room->rooms->side;
    reply_encode(&reply, out);
}

/* Returns the line, for the caller to release. A member who has yet to be shown the room is told
 * nothing. */
static struct shared_line *announce(const struct room *room, const struct reply *reply,
                                    const struct member *except)
{
    struct shared_line *line = shared_line_create();
    room_encode(room, *reply, &line->text);
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->person->peer && member != except && member->update.peer) {
            peer_tell(member->person->peer, line, room->humans);
        }
    }
    return line;
}

void room_announce(const struct room *room, const struct reply *reply)
{
    shared_line_release(announce(room, reply, NULL));
}

void room_announce_result(struct room *room, const struct reply *reply)
{
    struct shared_line *line = announce(room, reply, NULL);
    buffer_append(&room->result, line->text.bytes, line->text.length);
    shared_line_release(line);
}

void room_tell_others(const struct member *member, struct phrase news)
{
    if (member->room->humans > 1) {
        shared_line_release(
            announce(member->room, &(struct reply){.type = REPLY_NEWS, .news = news}, member));
    }
}

void room_changed(struct room *room)
{
    list_append(&room->rooms->unsaved, &room->saved.in_unsaved);
    room->update.version++;
    room_touch(room);
}

void room_touch(struct room *room)
{
    room->quiet_ticks = 0;
    list_append(&room->rooms->touched, &room->in_touched);
}
