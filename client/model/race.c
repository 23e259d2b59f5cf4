#include "client/model/race.h"
#include <string.h>

int32_t race_left(const struct model *model, const struct view *view)
{
    const int32_t goal = settings_goal_lines(&model_room(model)->settings);
    if (model_mode(model)->digs && view->pieces > 0) { /* in the countdown a view is blank */
        return view->garbage_left;
    }
    return max_int(goal - view->lines, 0);
}

bool race_is_of_room(const struct best *best, const struct room_info *room)
{
    return strcmp(best->game.rules, room->game.rules) == 0 &&
           strcmp(best->game.mode, room->game.mode) == 0 &&
           mode_goal(room->settings.mode, best->goal) == room->settings.goal;
}

static const struct reply *pace_for_room(const struct model *model)
{
    const struct reply *reply = model_latest(model, REPLY_BEST_SPLITS);
    return reply && race_is_of_room(&reply->best_splits.best, model_room(model)) ? reply : NULL;
}

struct maybe race_best(const struct model *model)
{
    const struct reply *reply = pace_for_room(model);
    return reply ? SOME(reply->best_splits.best.ticks) : (struct maybe){0};
}

/* A best from before splits were kept is taken to have been run at an even pace. */
struct maybe race_behind(const struct model *model)
{
    const struct reply *reply = pace_for_room(model);
    const int reached = model->figures.split_count;
    if (!reply || reached == 0) {
        return (struct maybe){0};
    }
    const int32_t then =
        reached <= reply->best_splits.split_count
            ? reply->best_splits.splits[reached - 1]
            : (int32_t)((int64_t)reply->best_splits.best.ticks * reached / SPLITS_MAX);
    return SOME(model->figures.splits[reached - 1] - then);
}
