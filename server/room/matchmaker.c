#include "server/room/matchmaker.h"

#include <stdlib.h>

#include "server/records/standings.h"
#include "server/room/membership.h"
#include "server/room/side_board.h"

enum {
    GATHER_MS = 2000, /* so that those who ask together are all there to choose from */
    PAIRS_A_SWEEP = 4,
};

/* NULL unless they are looking, and are free to go. */
static struct person *seeker_in(const struct room *side)
{
    if (!side->seeks_duel) {
        return NULL;
    }
    struct person *person = CONTAINER_OF(side->members.next, struct member, in_room)->person;
    const struct member *seat = person->member;
    const bool is_needed =
        seat && seat->role == ROLE_PLAYER &&
        (seat->room->tournament_match || (seat->room->series.under_way && seat->in_series));
    return is_needed ? NULL : person;
}

static int32_t rating_of(const struct rooms *rooms, const struct person *person)
{
    return standings_rating(rooms->archive, person->key.skeleton);
}

static bool choose_pair(const struct rooms *side_rooms, const struct rooms *rooms,
                        struct person *pair[2])
{
    int64_t earliest = rooms->clock->now - GATHER_MS + 1;
    pair[0] = pair[1] = NULL;
    LIST_EACH (side, &side_rooms->all, struct room, in_rooms) {
        struct person *seeker = seeker_in(side);
        if (seeker && side->seeks_since < earliest) {
            earliest = side->seeks_since;
            pair[0] = seeker;
        }
    }
    if (!pair[0]) {
        return false;
    }
    const int32_t rating = rating_of(rooms, pair[0]);
    int32_t least = INT32_MAX;
    LIST_EACH (side, &side_rooms->all, struct room, in_rooms) {
        struct person *other = seeker_in(side);
        if (other && other != pair[0]) {
            const int32_t gap = abs(rating_of(rooms, other) - rating);
            pair[1] = gap < least ? other : pair[1];
            least = min_int(gap, least);
        }
    }
    return pair[1] != NULL;
}

static void seat_pair(struct rooms *rooms, struct person *const pair[2])
{
    struct settings settings = settings_default();
    const enum rules rules = pair[0]->side_board->room->settings.rules;
    settings.rules = rules == pair[1]->side_board->room->settings.rules ? rules : settings.rules;
    settings.max_players = 2;
    int number = 1;
    while (rooms_find(rooms, FORMAT("duel %d", number))) {
        number++;
    }
    struct room *room = room_create(rooms, FORMAT("duel %d", number), NULL, &settings);
    for (int side = 0; side < 2; side++) {
        side_board_end(pair[side]);
        membership_admit(room, pair[side], ROLE_PLAYER, CAUSE_JOINED);
        person_notify(pair[side],
                      PHRASE(duel_found, pair[!side]->name, NUMBER(rating_of(rooms, pair[!side]))));
    }
}

void matchmaker_sweep(struct rooms *side_rooms, struct rooms *rooms)
{
    struct person *pair[2];
    for (int made = 0; made < PAIRS_A_SWEEP && choose_pair(side_rooms, rooms, pair); made++) {
        seat_pair(rooms, pair);
    }
}
