#include "server/room/rooms.h"

#include <string.h>

#include "common/name.h"
#include "server/room/flow.h"
#include "server/room/membership.h"
#include "server/room/room_update.h"
#include "server/room/round.h"

void rooms_init(struct rooms *rooms)
{
    list_init(&rooms->all);
    list_init(&rooms->running);
    list_init(&rooms->touched);
    list_init(&rooms->unsaved);
}

struct room *rooms_find(struct rooms *rooms, const char *name)
{
    const uint64_t key = name_key_of(name);
    LIST_EACH (room, &rooms->all, struct room, in_rooms) {
        if (room->name_key == key) {
            return room;
        }
    }
    return NULL;
}

struct room *rooms_find_by_key(struct rooms *rooms, uint64_t key)
{
    LIST_EACH (room, &rooms->all, struct room, in_rooms) {
        if (room->key == key) {
            return room;
        }
    }
    return NULL;
}

struct room_summary room_summarise(const struct room *room)
{
    const struct settings shown = room->lock.is_set ? settings_default() : room->settings;
    struct room_summary summary = {
        .name = room->name,
        .state = room_state_names[room->lock.is_set ? ROOM_WAITING : room_state(room)],
        .game = game_names(shown.rules, shown.mode),
        .goal = shown.goal,
        .players = room->players,
        .max_players = shown.max_players,
        .spectators = room->spectators,
        .first_to = shown.first_to > 1 ? shown.first_to : 0,
        .match = room->tournament_match ? room->tournament_match->id : 0,
        .stage = room->tournament_match ? room->tournament_match->stage : NULL,
        .locked = room->lock.is_set,
        .held = room->starts_blocked,
        .kept = room->kept,
    };
    summary.score_count = room->lock.is_set ? 0 : room_scores(room, summary.scores);
    return summary;
}

/* Puts a room in its place among `count` summaries, busiest first. Returns their new count. */
static int insert_summary(const struct room *room, struct room_summary *summaries, int count,
                          int capacity)
{
    const int32_t people = room->players + room->spectators;
    int at = count;
    while (at > 0 && summaries[at - 1].players + summaries[at - 1].spectators < people) {
        at--;
    }
    if (at == capacity) {
        return count;
    }
    count = min_int(count + 1, capacity);
    memmove(summaries + at + 1, summaries + at, (size_t)(count - at - 1) * sizeof *summaries);
    summaries[at] = room_summarise(room);
    return count;
}

int rooms_list(struct rooms *rooms, struct room_summary *summaries, int capacity, int32_t *total)
{
    int count = 0;
    *total = 0;
    LIST_EACH (room, &rooms->all, struct room, in_rooms) {
        count = insert_summary(room, summaries, count, capacity);
        ++*total;
    }
    return count;
}

struct bots_in_use rooms_count_bots(const struct rooms *rooms)
{
    struct bots_in_use bots = {0};
    LIST_EACH (room, &rooms->all, struct room, in_rooms) {
        bots.all += room->round ? room->round->bot_seats : 0;
        LIST_EACH (member, &room->members, struct member, in_room) {
            bots.all += member->seat == NO_SEAT && person_is_bot(member->person);
            bots.outside += member->process != NULL;
        }
    }
    return bots;
}

static void flush_room(struct room *room)
{
    list_remove(&room->in_touched);
    room_update_flush(room);
    if (room->round) {
        round_flush(room->round);
        room->quiet_ticks = round_quiet_ticks(room->round);
    }
}

void rooms_sweep(struct rooms *rooms)
{
    LIST_EACH (room, &rooms->all, struct room, in_rooms) {
        if (room_is_deserted(room)) {
            membership_close(room);
        } else if (room->phase == PHASE_WAITING) {
            flow_settle(room);
            flush_room(room); /* now, while the room is in the cache */
        }
    }
}

void rooms_tick(struct rooms *rooms)
{
    LIST_EACH (room, &rooms->running, struct room, in_running) {
        if (room->quiet_ticks > 0) {
            room->quiet_ticks--;
            room->skipped_ticks++;
            continue;
        }
        flow_tick(room);
        flush_room(room); /* now, while the room is in the cache */
    }
}

void rooms_flush(struct rooms *rooms)
{
    LIST_EACH (room, &rooms->touched, struct room, in_touched) {
        flush_room(room);
    }
}

static void note_hold(struct turn *turn)
{
    flow_note_hold(CONTAINER_OF(turn, struct room, hold_turn));
}

void rooms_hold(struct rooms *rooms, bool held)
{
    rooms->starts_blocked = held;
    LIST_EACH (room, &rooms->all, struct room, in_rooms) {
        room->hold_turn.take = note_hold;
        turns_join(rooms->turns, &room->hold_turn);
    }
}

void rooms_stop(struct rooms *rooms)
{
    LIST_EACH (room, &rooms->all, struct room, in_rooms) {
        flow_close(room);
    }
}

void rooms_close(struct rooms *rooms)
{
    LIST_EACH (room, &rooms->all, struct room, in_rooms) {
        membership_close(room);
    }
}
