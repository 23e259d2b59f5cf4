#include "client/model/news.h"

#include <stdio.h>

#include "client/model/labels.h"
#include "common/figures.h"

static const char *change_of(const struct player_info *before, const struct player_info *player)
{
    if (!before) {
        return "took a seat";
    }
    if (before->connected != player->connected) {
        return player->connected ? "is back" : "lost the connection";
    }
    return NULL;
}

void news_of_room(struct chat *chat, const struct room_info *before, const struct room_info *room,
                  int32_t self, int64_t now)
{
    for (int i = 0; i < before->player_count; i++) {
        const struct player_info *player = &before->players[i];
        if (!player->bot && player->id != self && !room_info_player(room, player->id)) {
            chat_add_news(chat, now, "%s left their seat", player->name);
        }
    }
    for (int i = 0; i < room->player_count; i++) {
        const struct player_info *player = &room->players[i];
        const char *change = change_of(room_info_player(before, player->id), player);
        if (change && !player->bot && player->id != self) {
            chat_add_news(chat, now, "%s %s", player->name, change);
        }
    }
}

/* A duel's one knockout is its result, and a crowd's would bury the chat. */
static bool is_worth_telling(const struct boards *boards, const struct event *event, int32_t self)
{
    const bool ours = event->id == self || event->other == self;
    return boards->count > 2 && (ours || boards_alive(boards) <= ALL_LIVE_BOARDS_MAX);
}

void news_of_event(struct chat *chat, const struct boards *boards, const struct event *event,
                   int32_t self, int64_t now)
{
    const struct board_state *victim = boards_find(boards, event->id);
    if (event->type != EVENT_OUT || !victim || !is_worth_telling(boards, event, self)) {
        return;
    }
    const struct board_state *victor = boards_find(boards, event->other);
    if (victor && !event->forfeit) {
        chat_add_news(chat, now, "%s knocked out %s", victor->name, victim->name);
    } else {
        chat_add_news(chat, now, "%s %s", victim->name,
                      event->forfeit ? "forfeited" : "topped out");
    }
}

const char *news_best(const struct reply *reply, char out[NEWS_SIZE])
{
    const struct best *best = &reply->best.best;
    const struct maybe previous = reply->best.previous;
    const bool comparable = previous.given && !best->newer.mode; /* else its unit is unknown */
    snprintf(out, NEWS_SIZE, "New personal best for %s: %s%s%s", best->name, label_best(best).text,
             comparable ? ", was " : "",
             comparable ? figure_record(best->mode, previous.value).text : "");
    return out;
}

void news_of_best(struct chat *chat, const struct reply *reply, int64_t now)
{
    char text[NEWS_SIZE];
    chat_add(chat, now, "", news_best(reply, text));
}
