#include "tests/soak/happenings.h"

#include <stdio.h>

static const char *const names[HAPPENING_COUNT] = {
    [SAW_WEBSOCKET_FRAME] = "frames by WebSocket",
    [SAW_PAGE] = "answers by HTTP",
    [SAW_SSH_ROUND] = "rounds played by ssh",
    [SAW_RESUME] = "seats resumed",
    [SAW_RETURN_BY_IDENTITY] = "returns by identity",
    [SAW_ANNOUNCEMENT] = "announcements heard",
    [SAW_BAN] = "refusals of the banned",
    [SAW_QUEUED_PLAYER] = "rooms with a queue",
    [SAW_WATCHER] = "rooms with watchers",
    [SAW_OVERVIEW] = "overviews",
    [SAW_PROJECTED_MATCH] = "projected match rounds",
    [SAW_MOVES] = "tables of moves",
    [SAW_CONFIRM] = "locks to confirm",
    [SAW_PACKED_FRAME] = "packed frames",
    [SAW_SIDE_FRAME] = "side-board frames",
    [SAW_REVIEW] = "pieces reviewed",
    [SAW_DIG] = "digs finished",
    [SAW_BEST] = "bests",
    [SAW_PACE] = "paces",
    [SAW_HISTORY] = "histories checked",
    [SAW_RATINGS] = "rating changes",
    [SAW_HINT] = "hints",
    [SAW_FUMEN] = "fumens",
    [SAW_UNDO] = "undos checked",
    [SAW_DOWNLOAD] = "replays downloaded",
    [SAW_SEEK] = "seeks checked",
    [SAW_PLAY_ON] = "replays played on from",
    [SAW_TOURNAMENT + FORMAT_SINGLE] = "single eliminations",
    [SAW_TOURNAMENT + FORMAT_DOUBLE] = "double eliminations",
    [SAW_TOURNAMENT + FORMAT_ROUND_ROBIN] = "round robins",
    [SAW_TOURNAMENT + FORMAT_ARENA] = "arenas",
    [SAW_TOURNAMENT + FORMAT_SWISS] = "Swiss tournaments",
    [SAW_TOURNAMENT + FORMAT_GROUPS] = "groups with knockouts",
};

static bool has_queue(const struct room_info *room)
{
    for (int i = 0; i < room->player_count; i++) {
        if (room->state == ROOM_PLAYING && room->players[i].status == STATUS_QUEUED) {
            return true;
        }
    }
    return false;
}

void happenings_note(struct happenings *happenings, const struct reply *reply)
{
    long *counts = happenings->counts;
    const enum reply_type type = reply->type;
    counts[SAW_RESUME] += type == REPLY_WELCOME && reply->welcome.room;
    counts[SAW_ANNOUNCEMENT] += type == REPLY_ANNOUNCEMENT;
    counts[SAW_BAN] += type == REPLY_ERROR && reply->error.code == ERROR_BANNED;
    counts[SAW_QUEUED_PLAYER] += type == REPLY_ROOM && has_queue(&reply->room);
    counts[SAW_WATCHER] += type == REPLY_ROOM && reply->room.watcher_count > 0;
    counts[SAW_OVERVIEW] += type == REPLY_OVERVIEW;
    counts[SAW_MOVES] += type == REPLY_FRAME && reply->frame.steering.moves;
    counts[SAW_CONFIRM] += type == REPLY_FRAME && reply->frame.steering.confirm;
    counts[SAW_SIDE_FRAME] += type == REPLY_FRAME && reply->side;
    counts[SAW_REVIEW] += type == REPLY_ROOM && reply->side && reply->room.playback.piece > 0;
    counts[SAW_BEST] += type == REPLY_BEST;
    counts[SAW_PACE] += type == REPLY_BEST_SPLITS;
    counts[SAW_RATINGS] += type == REPLY_RATINGS;
    counts[SAW_HINT] += type == REPLY_HINT && reply->hint.cell_count > 0;
    counts[SAW_FUMEN] += type == REPLY_FUMEN;
}

const char *happenings_missing(const struct happenings *happenings, bool every_format)
{
    for (int i = 0; i < (every_format ? HAPPENING_COUNT : SAW_TOURNAMENT + 1); i++) {
        if (happenings->counts[i] == 0) {
            return names[i];
        }
    }
    return NULL;
}

void happenings_print(const struct happenings *happenings)
{
    for (int i = 0; i < HAPPENING_COUNT; i++) {
        const bool ends_line = i % 3 == 2 || i == HAPPENING_COUNT - 1;
        printf("%9ld %-*s%s", happenings->counts[i], ends_line ? 0 : 22, names[i],
               ends_line ? "\n" : "");
    }
}
