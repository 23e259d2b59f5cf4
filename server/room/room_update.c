#include "server/room/room_update.h"

#include "server/room/outside_bot.h"
#include "server/room/playback.h"
#include "server/room/round.h"

enum {
    INTERVAL_MS = 1000,
    INTERVAL_IN_PLAY_MS = 3000, /* longer, as frames already tell who is out */
    SHARE_BYTES = 512 * 1024,   /* for each tick or sweep */
};

static struct player_info describe_player(const struct room *room, const struct member *member)
{
    const enum player_status status =
        room->round ? round_status(room->round, member) : STATUS_QUEUED;
    return (struct player_info){
        .id = member->person->id,
        .name = member->person->name,
        .status = status,
        .wins = room_wins(room, member->person->id),
        .team = member->team,
        .handicap = member->handicap,
        .wait_ms = person_wait_ms(member->person, status == STATUS_PLAYING),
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
        .locked = room->lock.is_set,
        .paused = room->paused,
        .held = room_blocks_starts(room),
        .kept = room->kept,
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
            players[info.player_count++] = describe_player(room, member);
        }
    }
    if (room->phase == PHASE_REPLAY) {
        playback_describe(room, &info, players);
    }
    if (room->phase == PHASE_COUNTDOWN) {
        info.first_shape_count = match_first_shapes(&room->settings, room->seed, first_shapes);
    }
    reply_encode(&(struct reply){.type = REPLY_ROOM, .side = room->rooms->side, .room = info}, out);
}

static void make_line(struct room *room)
{
    struct room_update *update = &room->update;
    shared_line_release(update->line);
    update->line = shared_line_create();
    encode(room, CAUSE_NONE, &update->line->text);
    update->line_version = update->version;
    update->made_at = room->rooms->clock->now;
}

/* Unless it is urgent, stops at the budget. Returns whether everyone has it, but for slow readers,
 * who get the newest once they have caught up. */
static bool hand_out(struct room *room, bool urgent)
{
    struct room_update *update = &room->update;
    size_t sent = 0;
    bool someone_is_slow = false;
    LIST_EACH (member, &room->members, struct member, in_room) {
        struct peer *peer = member->person->peer;
        if (!peer || member->updated_to >= update->line_version) {
            continue;
        }
        if (!urgent && sent >= SHARE_BYTES) {
            return false;
        }
        if ((urgent || !peer_is_congested(peer)) && peer_tell(peer, update->line, room->humans)) {
            member->updated_to = update->line_version;
            sent += update->line->text.length;
        } else {
            someone_is_slow = true;
        }
    }
    if (!someone_is_slow) {
        shared_line_release(update->line);
        update->line = NULL;
    }
    return true;
}

void room_update_send_to(struct member *member, enum room_cause cause)
{
    const struct room *room = member->room;
    encode(room, cause, peer_output(member->person->peer));
    member->updated_to = room->update.version;
}

void room_update_send_to_all(struct room *room)
{
    room_changed(room);
    if (room->humans > 0) {
        make_line(room);
        hand_out(room, true);
    }
}

/* A flush follows every input, so it is ticks and sweeps that set a large room's pace. */
static void flush_large(struct room *room)
{
    struct room_update *update = &room->update;
    const struct server_clock *clock = room->rooms->clock;
    if (update->shared_at.now == clock->now && update->shared_at.ticks == clock->ticks) {
        return;
    }
    update->shared_at = *clock;
    if (update->line && !hand_out(room, false)) {
        return;
    }
    const int64_t age = room->rooms->clock->now - update->made_at;
    if (update->line_version != update->version &&
        age > (room->round ? INTERVAL_IN_PLAY_MS : INTERVAL_MS)) {
        make_line(room);
        hand_out(room, false);
    }
}

void room_update_flush(struct room *room)
{
    const struct room_update *update = &room->update;
    if (!update->line && update->line_version == update->version) {
        return;
    }
    if (room->players + room->spectators > SMALL_ROOM_MEMBERS_MAX) {
        flush_large(room);
        return;
    }
    if (update->line_version != update->version) {
        make_line(room);
    }
    hand_out(room, false);
}
