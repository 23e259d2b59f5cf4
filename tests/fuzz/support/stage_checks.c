/* What must hold on a stage whenever it has settled. */
#include <string.h>

#include "server/room/round.h"
#include "tests/fuzz/support/stage.h"

enum {
    BOARDS_CHECKED_MAX = 4 /* for each guest */
};

/* NULL unless the guest has read all that their person was sent. */
static const struct person *person_of(const struct stage *stage, const struct guest *guest)
{
    if (!guest->model.self || guest->dismissed || guest->garbled || guest->wire.stalled ||
        guest->wire.closed) {
        return NULL;
    }
    LIST_EACH (person, &stage->server.people.all, struct person, in_people) {
        if (person->peer && strcmp(person->token, guest->token) == 0) {
            return person;
        }
    }
    return NULL;
}

/* With so few connections, every change goes out at once, unless the server is strained. */
static void check_boards(const struct oracle *oracle, const struct member *member)
{
    if (!member || !member->room->round) {
        return;
    }
    const struct match *match = member->room->round->match;
    const struct setup *setup = match_setup(match);
    for (int seat = 0; seat < setup->seat_count && seat < BOARDS_CHECKED_MAX; seat++) {
        if (seat_set_has(&member->receiver.live, seat) &&
            !seat_set_has(&member->receiver.stale, seat)) {
            struct view truth;
            match_view(match, seat, &truth);
            const char *difference = oracle_difference(oracle, setup->seats[seat].id, &truth);
            FUZZ_REQUIRE(!difference, "%s is out of step: %s", member->person->name, difference);
        }
    }
}

static void check_room(const struct room *room)
{
    int players = 0;
    int members = 0;
    int humans = 0;
    LIST_EACH (member, &room->members, struct member, in_room) {
        players += member->role == ROLE_PLAYER;
        humans += !person_is_bot(member->person);
        members++;
        FUZZ_REQUIRE(member->seat == NO_SEAT || (room->round && member->role == ROLE_PLAYER),
                     "%s has a board, and no right to one", member->person->name);
        FUZZ_REQUIRE(!room->tournament_match || member->role != ROLE_PLAYER ||
                         member->person == room->tournament_match->players[0] ||
                         member->person == room->tournament_match->players[1],
                     "%s sits in the match of two others", member->person->name);
    }
    FUZZ_REQUIRE(players == room->players && members == players + room->spectators &&
                     humans == room->humans,
                 "room %s has lost count", room->name);
    FUZZ_REQUIRE(humans > 0 || room->kept || room->tournament_match ||
                     room->rooms->clock->now < room->reserved_until,
                 "room %s is deserted", room->name);
    FUZZ_REQUIRE(room->playback || players <= room->settings.max_players, "room %s is overfull",
                 room->name);
}

void stage_check(const struct stage *stage, bool boards)
{
    LIST_EACH (room, &stage->server.rooms.all, struct room, in_rooms) {
        check_room(room);
    }
    for (int i = 0; boards && !stage->server.peers.strained && i < STAGE_GUESTS; i++) {
        const struct guest *guest = &stage->guests[i];
        const struct person *person = person_of(stage, guest);
        if (person) {
            check_boards(&guest->boards, person->member);
            check_boards(&guest->side_boards, person->side_board);
        }
    }
}
