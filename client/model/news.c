#include "client/model/news.h"

#include <stdio.h>

#include "client/model/figures.h"

static bool is_listed(const struct room_info *room, int32_t id)
{
    for (int i = 0; i < room->player_count; i++) {
        if (room->players[i].id == id) {
            return true;
        }
    }
    return false;
}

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

void news_of_room(struct model *model, const struct room_info *room, int64_t now)
{
    const struct room_info *before = model_room(model);
    for (int i = 0; i < before->player_count; i++) {
        const struct player_info *player = &before->players[i];
        if (!player->bot && player->id != model->self && !is_listed(room, player->id)) {
            chat_add_news(&model->chat, now, "%s left their seat", player->name);
        }
    }
    for (int i = 0; i < room->player_count; i++) {
        const struct player_info *player = &room->players[i];
        const char *change = change_of(model_player(model, player->id), player);
        if (change && !player->bot && player->id != model->self) {
            chat_add_news(&model->chat, now, "%s %s", player->name, change);
        }
    }
}

/* A duel's one knockout is its result, and a crowd's would bury the chat. */
static bool is_worth_telling(const struct model *model, const struct event *event)
{
    const bool ours = event->id == model->self || event->other == model->self;
    return model->boards.count > 2 && (ours || boards_alive(&model->boards) <= ALL_LIVE_BOARDS_MAX);
}

void news_of_event(struct model *model, const struct event *event, int64_t now)
{
    const struct board_state *victim = boards_find(&model->boards, event->id);
    if (event->type != EVENT_OUT || !victim || !is_worth_telling(model, event)) {
        return;
    }
    const struct board_state *victor = boards_find(&model->boards, event->other);
    if (victor && !event->forfeit) {
        chat_add_news(&model->chat, now, "%s knocked out %s", victor->name, victim->name);
    } else {
        chat_add_news(&model->chat, now, "%s %s", victim->name,
                      event->forfeit ? "forfeited" : "topped out");
    }
}

const char *news_best(const struct reply *reply, char out[NEWS_SIZE])
{
    const struct best *best = &reply->best.best;
    const struct maybe previous = reply->best.previous;
    snprintf(out, NEWS_SIZE, "New personal best for %s: %s%s%s", best->name, figure_best(best).text,
             previous.given ? ", was " : "",
             previous.given ? figure_record(best->mode, previous.value).text : "");
    return out;
}

void news_of_best(struct model *model, const struct reply *reply, int64_t now)
{
    char text[NEWS_SIZE];
    chat_add(&model->chat, now, "", news_best(reply, text));
}

static const struct placing *first_winner(const struct model *model)
{
    const struct result *result = model_result(model);
    return result->winner_count > 0 ? model_placing(model, result->winners[0]) : NULL;
}

static bool all_losers_forfeited(const struct result *result)
{
    bool any = false;
    for (int i = 0; i < result->ranking_count; i++) {
        if (!result->ranking[i].won && !result->ranking[i].forfeit) {
            return false;
        }
        any |= result->ranking[i].forfeit;
    }
    return any;
}

static const char *prize(const struct model *model)
{
    const struct room_info *room = model_room(model);
    if (room && room->settings.first_to > 1 && !model_is_replay(model)) {
        return model_result(model)->series_over ? " the series" : " the round";
    }
    return "";
}

static void tell_victory(const struct model *model, const struct placing *winner,
                         char out[NEWS_SIZE])
{
    const struct placing *own = model_placing(model, model->self);
    const struct board_state *board = boards_find(&model->boards, winner->id);
    const char *how = all_losers_forfeited(model_result(model)) ? " by forfeit" : "";
    if (own && own->won) {
        snprintf(out, NEWS_SIZE, "You win%s%s!", prize(model), how);
        return;
    }
    char side[NAME_BYTES_MAX + 1];
    if (board && board->team) {
        snprintf(side, sizeof side, "Team %d", board->team);
    } else {
        snprintf(side, sizeof side, "%s", winner->name);
    }
    const char *loss = own && own->forfeit ? "You forfeited. " : "You lose. ";
    snprintf(out, NEWS_SIZE, "%s%s wins%s%s", own ? loss : "", side, prize(model), own ? "" : how);
}

static void tell_goal(const struct model *model, const struct placing *winner, char out[NEWS_SIZE])
{
    const struct room_info *room = model_room(model);
    const enum mode mode = room ? room->settings.mode : MODE_MARATHON;
    const bool timed = mode == MODE_SPRINT;
    const bool ours = winner->id == model->self;
    snprintf(out, NEWS_SIZE, "%s%s%s: %s%s", mode == MODE_ULTRA ? "Time is up" : "Goal reached",
             ours ? "" : " for ", ours ? "" : winner->name,
             figure_record(mode, timed ? winner->ticks : winner->score).text,
             timed ? "" : " points");
}

const char *news_verdict(const struct model *model, char out[NEWS_SIZE])
{
    const struct result *result = model_result(model);
    const struct placing *winner = first_winner(model);
    const struct placing *own = model_placing(model, model->self);
    if (winner && result->reason == END_GOAL) {
        tell_goal(model, winner, out);
    } else if (winner) {
        tell_victory(model, winner, out);
    } else if (result->reason == END_ABORTED) {
        snprintf(out, NEWS_SIZE, "The round was called off");
    } else if (result->reason == END_DRAW) {
        snprintf(out, NEWS_SIZE, "A draw: the last boards fell together");
    } else {
        snprintf(out, NEWS_SIZE, "%s", own && own->forfeit ? "You forfeited" : "Game over");
    }
    return out;
}
