#include "server/room/status.h"

#include "protocol/schema/setting_text.h"
#include "server/records/round_record.h"
#include "server/room/head_count.h"
#include "server/room/round.h"

static bool is_awaited(const struct room *room, const struct person *player)
{
    return !player->member || player->member->room != room || !member_is_entrant(player->member);
}

static struct room_status of_match(const struct room *room)
{
    const struct tournament_match *match = room->tournament_match;
    const struct person *const *players = match->players;
    const bool awaited[2] = {is_awaited(room, players[0]), is_awaited(room, players[1])};
    const char *name = players[awaited[1]]->name;
    if (match->shut_out) {
        return (struct room_status){.watcher = PHRASE(awaits_unban, match->shut_out)};
    }
    if (!awaited[0] && !awaited[1]) {
        return (struct room_status){.watcher = PHRASE(all_ready)};
    }
    return (struct room_status){.watcher =
                                    awaited[0] && awaited[1]
                                        ? PHRASE(awaits_both, players[0]->name, players[1]->name)
                                        : PHRASE(awaits_one, name),
                                .player = PHRASE(awaits_opponent, name),
                                .unready = PHRASE(awaits_you),
                                .ms = SOME(match->no_show_ms)};
}

/* A player whose link is lost, or NULL. */
static const struct person *find_absent(const struct room *room)
{
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->role == ROLE_PLAYER && !member_is_benched(member) &&
            !person_is_present(member->person)) {
            return member->person;
        }
    }
    return NULL;
}

static struct room_status of_too_few(const struct room *room, const struct head_count *heads)
{
    const struct person *absent = find_absent(room);
    if (absent && head_count_is_enough(room, heads->seated)) {
        return (struct room_status){.watcher = PHRASE(awaits_return, absent->name),
                                    .owner = PHRASE(awaits_return_or_kick, absent->name),
                                    .ms = person_wait_ms(absent, false)};
    }
    if (heads->seated.players > 1) {
        return (struct room_status){.watcher = PHRASE(one_team)};
    }
    return (struct room_status){.watcher = PHRASE(awaits_players),
                                .player = PHRASE(awaits_rival),
                                .owner = PHRASE(awaits_rival_or_bot)};
}

struct room_status status_of(const struct room *room)
{
    const struct tournament_match *match = room->tournament_match;
    if (room->phase != PHASE_WAITING) {
        return (struct room_status){0};
    }
    if (match && match->winner) {
        return (struct room_status){.watcher = PHRASE(wins_match, match->winner->name)};
    }
    if (room_blocks_starts(room)) {
        return (struct room_status){.watcher = PHRASE(start_is_held)};
    }
    if (match) {
        return of_match(room);
    }
    if (room->idle_timer_running) {
        return (struct room_status){.watcher = PHRASE(starts_anyway),
                                    .unready = PHRASE(starts_without_you),
                                    .ms = room_starts_in_ms(room)};
    }
    const struct head_count heads = head_count_of(room);
    const bool is_enough = head_count_is_enough(room, heads.present);
    if (is_enough && head_count_is_all_ready(&heads)) {
        return (struct room_status){.watcher = PHRASE(all_ready)};
    }
    if (!is_enough || heads.ready.players == heads.present.players) {
        return of_too_few(room, &heads);
    }
    return (struct room_status){
        .watcher = PHRASE(some_ready, NUMBER(heads.ready.players), NUMBER(heads.present.players)),
        .player.sentence = heads.present.players == 1 ? SAY_starts_when_ready : SAY_NOTHING};
}

struct phrase status_why_unrated(const struct room *room)
{
    if (room->phase != PHASE_WAITING) {
        return (struct phrase){0};
    }
    if (settings_have_house_rules(&room->settings)) {
        return PHRASE(unrated_house_rules);
    }
    if (room->settings.help) {
        return PHRASE(unrated_help);
    }
    const struct mode_traits *mode = &mode_table[room->settings.mode];
    enum sentence why = settings_are_ranked(&room->settings) ? SAY_NOTHING : SAY_unrated_settings;
    int people = 0;
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->role == ROLE_PLAYER && person_is_bot(member->person)) {
            why = SAY_unrated_bots;
        } else if (member->role == ROLE_PLAYER) {
            people++;
            why = member->handicap > 0 && mode->battle ? SAY_unrated_handicap : why;
        }
    }
    const bool would_count =
        room->rooms->archive && !mode->practice && !mode->party && people >= (mode->battle ? 2 : 1);
    return (struct phrase){.sentence = would_count ? why : SAY_NOTHING};
}

bool status_is_rated(const struct room *room)
{
    return room->phase == PHASE_ROUND && mode_table[room->settings.mode].battle &&
           !room->round->cut_short && round_record_is_fair(match_setup(room->round->match));
}
