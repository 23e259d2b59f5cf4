#include "client/screens/seekbar.h"

#include <stdio.h>

#include "client/dialogs/leave.h"
#include "client/dialogs/review.h"
#include "client/widgets/bars.h"
#include "common/figures.h"
#include "common/language.h"
#include "common/util/text.h"

enum {
    SEEK_TICKS = 5 * TICKS_PER_SECOND
};

static int column_of(struct rect bar, int32_t tick, int32_t length)
{
    return bar.x + (int)((int64_t)min_int(tick, length) * (bar.width - 1) / length);
}

static void draw_progress(struct pen pen, const struct model *model)
{
    const struct room_info *room = model_room(model);
    const int32_t length = max_int(room->playback.ticks, 1);
    const int32_t tick = min_int(model->tick, length);
    pen_write_last(&pen, INK_WARNING,
                   room->playback.cut ? FORMAT("  %s", tr("the file is cut short")) : "");
    pen_write_last(&pen, INK_PLAIN,
                   FORMAT(" %s  %gx%s", figure_clock(length).text, room->playback.speed / 100.0,
                          room->paused ? FORMAT("  %s", tr("paused"))
                                       : FORMAT("  %*s", text_width(tr("paused")), "")));
    pen_print(&pen, INK_ACCENT, "%s ", tr("Replay"));
    pen_print(&pen, INK_STRONG, "%s ", figure_stopwatch(tick).text);
    const struct rect bar = {pen.x, pen.y, pen.end - pen.x, 1};
    const int knob = column_of(bar, tick, length);
    while (pen.x < pen.end) {
        pen_glyph(&pen, pen.x < knob ? INK_ACCENT : INK_BORDER,
                  pen.x < knob ? GLYPH_PROGRESS : GLYPH_ACROSS);
    }
    if (bar.width <= 0) {
        return;
    }
    for (int i = 0; i < room->playback.mark_count; i++) {
        struct pen mark = pen;
        mark.x = column_of(bar, room->playback.marks[i], length);
        pen_write(&mark, INK_DANGER, "x");
    }
    scene_glyph(pen.scene, knob, pen.y, GLYPH_ON, INK_ACCENT);
}

void seekbar_draw(struct app *app, struct scene *scene)
{
    review_draw(app, scene);
    const struct pen header = bars_header(scene);
    struct pen pen = bars_footer(scene);
    if (header.x == header.end) { /* with one line to spare, the bar matters most */
        draw_progress(pen, app_model(app));
        return;
    }
    draw_progress(header, app_model(app));
    pen_hint(&pen, "Space", tr("pause"));
    pen_hint(&pen, tr("Left/Right"), tr("seek"));
    review_hint(&pen, app);
    bars_hint(&pen, app, CONTROL_HELP, tr("help"));
    bars_hint(&pen, app, CONTROL_LEAVE, tr("leave"));
    bars_hint(&pen, app, CONTROL_COPY, tr("copy fumen"));
    pen_hint(&pen, tr("Up/Down"), tr("speed"));
    pen_hint(&pen, ", .", tr("step"));
    pen_hint(&pen, "0-9", tr("jump"));
    bars_hint(&pen, app, CONTROL_NEXT_OPPONENT, tr("enlarge"));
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
    const struct model *model = app_steered(app);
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
            return review_key(app, stroke);
        }
    }
    session_send_steered(app->session, request);
    return true;
}
