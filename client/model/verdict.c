#include "client/model/verdict.h"

#include <stdio.h>

#include "common/figures.h"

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

const char *verdict_winner(const struct model *model, char out[VERDICT_SIZE])
{
    const struct placing *winner = first_winner(model);
    const struct board_state *board = winner ? boards_find(&model->boards, winner->id) : NULL;
    if (board && board->team) {
        snprintf(out, VERDICT_SIZE, "Team %d", board->team);
        return out;
    }
    return winner ? winner->name : NULL;
}

static void tell_victory(const struct model *model, char out[VERDICT_SIZE])
{
    const struct placing *own = model_placing(model, model->self);
    const char *how = all_losers_forfeited(model_result(model)) ? " by forfeit" : "";
    if (own && own->won) {
        snprintf(out, VERDICT_SIZE, "You win%s%s!", prize(model), how);
        return;
    }
    char team[VERDICT_SIZE];
    const char *side = verdict_winner(model, team);
    const char *loss = own && own->forfeit ? "You forfeited. " : "You lose. ";
    snprintf(out, VERDICT_SIZE, "%s%.*s wins%s%s", own ? loss : "", NAME_BYTES_MAX, side,
             prize(model), own ? "" : how);
}

static void tell_goal(const struct model *model, const struct placing *winner,
                      char out[VERDICT_SIZE])
{
    const struct room_info *room = model_room(model);
    const enum mode mode = room ? room->settings.mode : settings_default().mode;
    const bool timed = mode_table[mode].ranked_by_time;
    const char *ending = mode_table[mode].goal_ticks > 0 ? "Time is up" : "Goal reached";
    const struct figure record = figure_record(mode, timed ? winner->ticks : winner->score);
    const char *unit = timed ? "" : " points";
    if (winner->id == model->self) {
        snprintf(out, VERDICT_SIZE, "%s: %s%s", ending, record.text, unit);
    } else {
        snprintf(out, VERDICT_SIZE, "%s for %s: %s%s", ending, winner->name, record.text, unit);
    }
}

const char *verdict_describe(const struct model *model, char out[VERDICT_SIZE])
{
    const struct result *result = model_result(model);
    const struct placing *winner = first_winner(model);
    const struct placing *own = model_placing(model, model->self);
    if (winner && result->reason == END_GOAL) {
        tell_goal(model, winner, out);
    } else if (winner) {
        tell_victory(model, out);
    } else if (result->reason == END_ABORTED) {
        snprintf(out, VERDICT_SIZE, "The round was called off");
    } else if (result->reason == END_DRAW) {
        snprintf(out, VERDICT_SIZE, "A draw: the last boards fell together");
    } else {
        snprintf(out, VERDICT_SIZE, "%s", own && own->forfeit ? "You forfeited" : "Game over");
    }
    return out;
}
