#include "client/screens/seekbar.h"

#include <stdio.h>

#include "client/model/figures.h"
#include "client/screens/bars.h"
#include "client/screens/leave.h"

enum {
    SEEK_TICKS = 5 * TICKS_PER_SECOND
};

static void draw_progress(struct pen pen, const struct model *model)
{
    const struct room_info *room = model_room(model);
    const int32_t length = max_int(room->playback.ticks, 1);
    const int32_t tick = min_int(model->tick, length);
    char status[64];
    snprintf(status, sizeof status, " %s  %gx%s", figure_clock(length).text,
             room->playback.speed / 100.0, room->paused ? "  paused" : "        ");
    pen_write_last(&pen, INK_WARNING, room->playback.cut ? "  the file is cut short" : "");
    pen_write_last(&pen, INK_PLAIN, status);
    pen_write(&pen, INK_ACCENT, "Replay ");
    pen_print(&pen, INK_STRONG, "%s ", figure_stopwatch(tick).text);
    const int knob = pen.x + (int)((int64_t)tick * (pen.end - pen.x - 1) / length);
    while (pen.x < knob) {
        pen_glyph(&pen, INK_ACCENT, GLYPH_PROGRESS);
    }
    pen_glyph(&pen, INK_ACCENT, GLYPH_ON);
    while (pen.x < pen.end) {
        pen_glyph(&pen, INK_BORDER, GLYPH_ACROSS);
    }
}

void seekbar_draw(const struct app *app, struct scene *scene)
{
    const struct pen header = bars_header(scene);
    struct pen pen = bars_footer(scene);
    if (header.x == header.end) { /* with one line to spare, the bar matters most */
        draw_progress(pen, app_model(app));
        return;
    }
    draw_progress(header, app_model(app));
    pen_hint(&pen, "Space", "pause");
    pen_hint(&pen, "Left/Right", "seek");
    pen_hint(&pen, "Up/Down", "speed");
    pen_hint(&pen, ", .", "step");
    pen_hint(&pen, "0-9", "jump");
    bars_hint(&pen, app, CONTROL_LEAVE, "leave");
    bars_hint(&pen, app, CONTROL_NEXT_OPPONENT, "enlarge");
}

/* The tick that a key seeks, if it seeks one. */
static struct maybe seek_of(int32_t key, int32_t tick, int32_t length)
{
    if (key >= '0' && key <= '9') {
        return SOME(length / 10 * (key - '0'));
    }
    if (key == KEYCODE_HOME || key == KEYCODE_END) {
        return SOME(key == KEYCODE_HOME ? 0 : length);
    }
    if (key == KEYCODE_LEFT) {
        return SOME(max_int(tick - SEEK_TICKS, 0));
    }
    if (key == KEYCODE_RIGHT) {
        return SOME(min_int(tick, length - SEEK_TICKS) + SEEK_TICKS);
    }
    return (struct maybe){0};
}

bool seekbar_key(struct app *app, const struct stroke *stroke)
{
    const struct model *model = app_model(app);
    const struct room_info *room = model_room(model);
    const int32_t key = stroke->code;
    struct request request = {.type = REQUEST_PLAYBACK};
    if (key == KEYCODE_ESCAPE) {
        leave_ask(app);
        return true;
    }
    if (key == KEYCODE_SPACE && stroke->phase == STROKE_PRESS) {
        request.playback.paused = SOME(!room->paused);
    } else if (key == KEYCODE_UP || key == KEYCODE_DOWN) {
        const int32_t speed = room->playback.speed;
        request.playback.speed = clamp_int(key == KEYCODE_UP ? speed * 2 : speed / 2,
                                           PLAYBACK_SPEED_MIN, PLAYBACK_SPEED_MAX);
    } else if (key == ',' || key == '.') {
        request.playback.step = key == ',' ? -1 : 1;
    } else {
        request.playback.seek = seek_of(key, model->tick, room->playback.ticks);
        if (!request.playback.seek.given) {
            return false;
        }
    }
    session_send(app_foreground(app), request);
    return true;
}
