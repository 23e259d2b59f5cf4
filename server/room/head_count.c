#include "server/room/head_count.h"

static void add_side(struct sides *sides, const struct member *member)
{
    sides->players++;
    if (member->team == 0 || !sides->has_team[member->team]) {
        sides->sides++;
    }
    sides->has_team[member->team] = true;
}

int head_count_sides_needed(const struct room *room)
{
    const struct mode_traits *mode = &mode_table[room->settings.mode];
    return (mode->battle && !mode->has_boss) || room->tournament_match ? 2 : 1;
}

bool head_count_is_enough(const struct room *room, struct sides sides)
{
    return sides.sides >= head_count_sides_needed(room);
}

bool head_count_is_all_ready(const struct head_count *heads)
{
    return heads->ready.players == heads->present.players &&
           heads->human_is_ready == heads->human_is_seated;
}

struct head_count head_count_of(const struct room *room)
{
    struct head_count heads = {0};
    LIST_EACH (member, &room->members, struct member, in_room) {
        heads.human_is_connected |= member->person->peer != NULL;
        if (member->role != ROLE_PLAYER || member_is_benched(member)) {
            continue;
        }
        add_side(&heads.seated, member);
        heads.human_is_seated |= !person_is_bot(member->person);
        if (person_is_present(member->person)) {
            add_side(&heads.present, member);
        }
        if (member_is_entrant(member)) {
            add_side(&heads.ready, member);
            heads.human_is_ready |= !person_is_bot(member->person);
        }
    }
    return heads;
}
