#include "client/model/race.h"

int32_t race_left(const struct model *model, const struct view *view)
{
    const int32_t goal = settings_goal_lines(&model_room(model)->settings);
    if (model_mode(model)->digs && view->pieces > 0) { /* in the countdown a view is blank */
        return view->garbage_left;
    }
    return max_int(goal - view->lines, 0);
}

static const struct reply *pace_for_room(const struct model *model)
{
    const struct reply *reply = model_latest(model, REPLY_BEST_SPLITS);
    const struct settings *settings = &model_room(model)->settings;
    if (!reply) {
        return NULL;
    }
    const struct best *best = &reply->best_splits.best;
    const bool same = best->rules == settings->rules && best->mode == settings->mode &&
                      mode_goal(best->mode, best->goal) == mode_goal(best->mode, settings->goal);
    return same ? reply : NULL;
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
