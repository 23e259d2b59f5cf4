/* A party's race for points, and its boss's health. */
#ifndef CLIENT_UI_POINTS_RACE_H
#define CLIENT_UI_POINTS_RACE_H

#include "client/model/model.h"
#include "client/ui/scene.h"

enum {
    POINTS_RACE_LINE_WIDTH = 46,
};

/* On one line: the boss, or else the leader and our own side. */
void points_race_draw_line(struct pen pen, const struct model *model);

/* For those who watch. It takes its room off `area`, if there is enough. */
void points_race_draw(struct scene *scene, struct rect *area, const struct model *model);

#endif
