#include "server/room/room_update.h"

#include "common/help.h"
#include "protocol/schema/setting_text.h"
#include "server/room/lesson.h"
#include "server/room/outside_bot.h"
#include "server/room/playback.h"
#include "server/room/round.h"
#include "server/room/status.h"

enum {
    INTERVAL_MS = 1000,
    INTERVAL_IN_PLAY_MS = 3000, /* longer, as frames already tell who is out */
};

static int32_t best_form(const struct room *room)
{
    int32_t best = 0;
    LIST_EACH (member, &room->members, struct member, in_room) {
        best = member->role == ROLE_PLAYER ? max_int(best, member->person->form) : best;
    }
    return best;
}

static struct player_info describe_player(const struct room *room, const struct member *member,
                                          int32_t best)
{
    const int32_t worth = help_worth(help_aim(&room->settings, best), member->person->form, 0);
    const enum player_status status =
        room->round ? round_status(room->round, member) : STATUS_QUEUED;
    return (struct player_info){
        .id = member->person->id,
        .name = member->person->name,
        .status = status,
        .wins = member_wins(member),
        .team = member->team,
        .handicap = member->handicap,
        .help = worth > WORTH_USUAL ? worth : 0,
        .wait_ms = person_wait_ms(member->person, status == STATUS_PLAYING &&
                                                      !mode_table[room->settings.mode].party),
        .ready = member->ready,
        .benched = member_is_benched(member),
        .connected = person_is_present(member->person),
        .lagging = member->person->peer && member->person->peer->lagging,
        .bot = person_is_bot(member->person),
        .pace = member->person->bot.pace,
        .program = outside_bot_program(member),
    };
}

/* Adds the spectators who have chatted, or those who have not, while they fit. */
static int32_t add_watchers(const struct room *room, bool chatted, struct watcher_info *watchers,
                            int32_t count)
{
    LIST_EACH (member, &room->members, struct member, in_room) {
        const bool has_chatted = member->person->chat_count > 0;
        if (member->role == ROLE_SPECTATOR && has_chatted == chatted &&
            count < LISTED_WATCHERS_MAX) {
            watchers[count++] = (struct watcher_info){member->person->id, member->person->name};
        }
    }
    return count;
}

/* If they do not all fit, those who have chatted come first: only they can be a nuisance. */
static int32_t list_watchers(const struct room *room, struct watcher_info *watchers)
{
    const int32_t talkers = add_watchers(room, true, watchers, 0);
    return add_watchers(room, false, watchers, talkers);
}

static void encode(const struct room *room, enum room_cause cause, struct buffer *out)
{
    struct player_info players[ROOM_PLAYERS_MAX];
    struct watcher_info watchers[LISTED_WATCHERS_MAX];
    struct shape first_shapes[1 + PREVIEWS_MAX];
    const struct member *owner = room_owner(room);
    const int32_t best = best_form(room);
    struct room_info info = {
        .name = room->name,
        .cause = cause,
        .state = room_state(room),
        .starts_in_ms = room_starts_in_ms(room),
        .owner = owner ? owner->person->id : 0,
        .settings = room->settings,
        .spectators = room->spectators,
        .players = players,
        .watchers = watchers,
        .watcher_count = list_watchers(room, watchers),
        .round = room->phase == PHASE_COUNTDOWN ? room->round_number + 1 : room->round_number,
        .first_shapes = first_shapes,
        .status = status_of(room),
        .unrated = status_why_unrated(room),
        .aim = room->round ? (struct phrase){0} : setting_text_aim(&room->settings),
        .rated = room->rooms->archive && status_is_rated(room),
        .locked = room->lock.is_set,
        .paused = room->paused,
        .held = room_blocks_starts(room),
        .kept = room->kept,
        .seeking = room->seeks_duel,
    };
    if (room->tournament_match) {
        info.match = room->tournament_match->id;
        info.stage = room->tournament_match->stage;
        info.shut_out = room->tournament_match->shut_out;
        info.no_show_ms =
            (struct maybe){room_awaits_players(room), room->tournament_match->no_show_ms};
    }
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->role == ROLE_PLAYER) {
            players[info.player_count++] = describe_player(room, member, best);
        }
    }
    if (room->phase == PHASE_REPLAY) {
        playback_describe(room, &info, players);
    }
    if (room->phase == PHASE_COUNTDOWN) {
        info.first_shape_count =
            match_first_shapes(lesson_settings(room), room->seed, first_shapes);
    }
    room_encode(room, (struct reply){.type = REPLY_ROOM, .room = info}, out);
}

void room_update_send_to(struct member *member, enum room_cause cause)
{
    struct room *room = member->room;
    encode(room, cause, peer_output(member->person->peer));
    topic_subscribe(&room->update, &member->update, &member->person->peer, room->update.version);
}

void room_update_send_to_all(struct room *room)
{
    room_changed(room);
    encode(room, CAUSE_NONE, topic_renew(&room->update));
    if (topic_send_to_all(&room->update, room->humans)) {
        topic_drop_line(&room->update);
    }
}

void room_update_flush(struct room *room)
{
    const bool is_large = room->players + room->spectators > SMALL_ROOM_MEMBERS_MAX;
    const int interval = room->round ? INTERVAL_IN_PLAY_MS : INTERVAL_MS;
    if (topic_is_due(&room->update, is_large ? interval + 1 : 0)) {
        encode(room, CAUSE_NONE, topic_renew(&room->update));
    }
    if (room->update.line && topic_share(&room->update, room->humans, NULL)) {
        topic_drop_line(&room->update);
    }
}
