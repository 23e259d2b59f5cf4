/* Every control with the keys that it has now, and how this terminal treats a held key. */
#include "client/screens/bars.h"

enum {
    HELP_WIDTH = 78,
    HELP_HEIGHT = 22,
    LABEL_WIDTH = 20,
};

static void draw_controls(struct scene *scene, struct rect area, const struct bindings *bindings,
                          int first, int end)
{
    for (int control = first; control < end; control++) {
        struct pen pen = scene_pen(scene, area, control - first);
        char keys[BINDINGS_TEXT_SIZE];
        bindings_describe(bindings, (enum control)control, keys);
        pen_column(&pen, LABEL_WIDTH, ALIGN_LEFT, INK_PLAIN, control_label((enum control)control));
        pen_column(&pen, pen.end - pen.x - 1, ALIGN_LEFT, *keys ? INK_ACCENT : INK_QUIET,
                   *keys ? keys : "no key");
    }
}

static void draw_key_mode(struct scene *scene, struct rect area, const struct app *app)
{
    const struct handling_rates *rates = &app->config.rates;
    struct pen pen = scene_pen(scene, rect_take_top(&area, 1), 0);
    if (app->handling.releases) {
        pen_write(&pen, INK_GOOD, "Held keys are on");
        pen_print(&pen, INK_QUIET, ": DAS %d ms, ARR %d ms", rates->das_ms, rates->arr_ms);
        scene_paragraph(scene, area, INK_QUIET,
                        "This terminal reports key releases. Tune the timing in Settings.");
    } else {
        pen_write(&pen, INK_WARNING, "One press is one move");
        pen_write(&pen, INK_QUIET, ": this terminal reports no releases.");
        scene_paragraph(scene, area, INK_QUIET,
                        "Use the to-the-wall keys. For true held keys, play in kitty, foot, "
                        "Alacritty, Ghostty, WezTerm or iTerm2, outside tmux.");
    }
}

static void draw(struct app *app, struct scene *scene)
{
    const struct rect box = rect_centred(bars_body(scene), HELP_WIDTH, HELP_HEIGHT);
    struct rect left = scene_panel(scene, box, "Help");
    rect_take_top(&left, 1);
    draw_key_mode(scene, rect_take_bottom(&left, box.width < HELP_WIDTH ? 4 : 3), app);
    const struct rect right = rect_take_right(&left, left.width / 2);
    draw_controls(scene, left, &app->config.bindings, 0, ACTION_COUNT);
    draw_controls(scene, right, &app->config.bindings, ACTION_COUNT, CONTROL_COUNT);
    left.y += ACTION_COUNT + 1;
    left.width -= 3;
    scene_paragraph(scene, (struct rect){left.x, left.y, left.width, 3}, INK_QUIET,
                    "Clear two or more lines at once to send garbage.");

    struct pen pen = bars_footer(scene);
    pen_hint(&pen, "Esc", "back");
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    (void)control;
    if (stroke->phase == STROKE_PRESS && stroke->code != KEYCODE_SHIFT) {
        app_close(app);
    }
}

const struct page help_page = {.draw = draw, .key = key};
