#include "server/requests/handlers.h"

#include "server/room/flow.h"
#include "server/room/membership.h"
#include "server/room/rooms.h"

enum {
    PROCESS_CHARGE = 50 /* messages, for starting an outside bot */
};

static bool has_space_for_bots(const struct call *call, int count, bool outside)
{
    const int seats = call->room->settings.max_players - call->room->players;
    const struct bots_in_use in_use = rooms_count_bots(call->services->rooms);
    return (count <= seats || REFUSE(call->refusal, too_few_seats, NUMBER(seats))) &&
           (in_use.all + count <= BOTS_MAX ||
            REFUSE(call->refusal, too_many_bots, NUMBER(BOTS_MAX))) &&
           (!outside || in_use.outside + count <= OUTSIDE_BOT_SEATS_MAX ||
            REFUSE(call->refusal, too_many_outside_bots, NUMBER(OUTSIDE_BOT_SEATS_MAX)));
}

/* `name` is NULL for built-in bots. */
static void seat_bots(const struct call *call, struct bot bot, const char *name)
{
    struct people *people = call->services->people;
    const int count = max_int(call->request->add_bot.count, 1);
    if (!has_space_for_bots(call, count, bot.command != NULL)) {
        return;
    }
    for (int i = 0; i < count; i++) {
        membership_seat(call->room,
                        person_create_bot(
                            people, name ? name : bot_name(bot.level, people->last_id).text, bot));
    }
    peer_charge(call->peer, count * (bot.command ? PROCESS_CHARGE : 1));
    flow_settle(call->room);
}

void handle_add_bot(const struct call *call)
{
    const struct bot_offers *offers = call->services->offers;
    const char *name = call->request->add_bot.name;
    const int32_t level = call->request->add_bot.level;
    const int32_t pace = call->request->add_bot.pace;
    const int offer = name ? bot_offers_find(offers, name) : -1;
    if ((name != NULL) == (level != 0)) {
        *call->refusal = PHRASE(level_or_name);
    } else if (!name) {
        seat_bots(call, (struct bot){.level = level, .pace = pace}, NULL);
    } else if (offer < 0) {
        *call->refusal = PHRASE(no_such_bot, name);
    } else if (!settings_suit_outside_bots(&call->room->settings)) {
        *call->refusal = PHRASE(outside_bot_rules);
    } else {
        seat_bots(call, (struct bot){BOT_LEVEL_MAX, pace, offers->commands[offer]},
                  offers->names[offer]);
    }
}

void handle_remove_bots(const struct call *call)
{
    struct person *bots[ROOM_PLAYERS_MAX];
    int count = 0;
    LIST_EACH (member, &call->room->members, struct member, in_room) {
        if (person_is_bot(member->person)) {
            bots[count++] = member->person;
        }
    }
    const int32_t asked = call->request->remove_bots.count;
    const int kept = asked ? max_int(count - asked, 0) : 0;
    while (count > kept) {
        person_release(bots[--count]);
    }
}
