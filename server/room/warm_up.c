#include "server/room/warm_up.h"

#include <stdlib.h>

#include "server/room/room_update.h"
#include "server/room/round.h"
#include "server/support/secret.h"

enum {
    TOPPED_OUT_TICKS = TICKS_PER_SECOND /* for the player to see it, and let go of the keys */
};

static bool is_called(const struct member *member)
{
    return member->room->phase == PHASE_COUNTDOWN && member_is_entrant(member);
}

static bool is_needed(const struct member *member)
{
    const struct round *round = member->room->round;
    return is_called(member) || (round && round_status(round, member) == STATUS_PLAYING);
}

static void begin_round(struct room *room)
{
    if (room->round) {
        round_destroy(room->round);
    }
    room->round_number++;
    room->seed = secret_number();
    room->ticks_left = TOPPED_OUT_TICKS;
    room->round = round_begin(room);
    room_update_send_to_all(room);
}

static struct member *open_room(struct rooms *side_rooms, struct person *person)
{
    struct settings settings = settings_default();
    settings.mode = MODE_ENDLESS;
    settings.max_players = 1;
    struct room *room = room_create(side_rooms, "warm-up", NULL, &settings);
    struct member *member = must_alloc(1, sizeof *member);
    *member = (struct member){
        .person = person,
        .room = room,
        .role = ROLE_PLAYER,
        .seat = NO_SEAT,
        .receiver = {.watched = &person->watched, .side = true},
        .ready = true,
    };
    list_append(&room->members, &member->in_room);
    room_set_phase(room, PHASE_ROUND);
    return member;
}

bool warm_up_begin(struct rooms *side_rooms, struct person *person, struct failure *why)
{
    if (person->member && is_needed(person->member)) {
        return FAIL(why, "you have a round to play");
    }
    if (!person->side_board) {
        person->side_board = open_room(side_rooms, person);
    }
    struct room *room = person->side_board->room;
    if (person->member) {
        room->settings.rules = person->member->room->settings.rules;
    }
    begin_round(room);
    return true;
}

void warm_up_end(struct person *person)
{
    struct member *member = person->side_board;
    if (!member) {
        return;
    }
    round_destroy(member->room->round);
    room_set_phase(member->room, PHASE_WAITING);
    list_remove(&member->in_room);
    room_free(member->room);
    free(member);
    person->side_board = NULL;
    if (person->peer) {
        peer_send(
            person->peer,
            &(struct reply){.type = REPLY_LEFT, .side = true, .left.reason = LEFT_ON_REQUEST});
    }
}

void warm_up_give_way(const struct room *room)
{
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (is_called(member)) {
            warm_up_end(member->person);
        }
    }
}

void warm_up_tick(struct rooms *side_rooms)
{
    LIST_EACH (room, &side_rooms->running, struct room, in_running) {
        if (round_step(room->round) && --room->ticks_left == 0) {
            begin_round(room);
        }
        room_touch(room);
    }
}
