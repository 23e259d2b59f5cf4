/* The keys as they are now, the basics first, and how this terminal treats a held key. In a replay,
 * the replay's keys. */
#include "client/widgets/bars.h"
#include "client/widgets/event_keys.h"
#include "common/language.h"

enum {
    HELP_WIDTH = 78,
    HELP_HEIGHT = 22,
    REPLAY_WIDTH = 56,
    REPLAY_HEIGHT = 22,
    LABEL_WIDTH = 20,
    MORE_KEY = KEYCODE_TAB,
};

/* Each list ends with CONTROL_NONE. */
static const enum control basic_moves[] = {CONTROL_LEFT, CONTROL_RIGHT, CONTROL_CW,  CONTROL_DOWN,
                                           CONTROL_DROP, CONTROL_HOLD,  CONTROL_NONE};
static const enum control further_moves[] = {CONTROL_CCW,        CONTROL_FLIP,  CONTROL_LEFT_WALL,
                                             CONTROL_RIGHT_WALL, CONTROL_FLOOR, CONTROL_NONE};
static const enum control replay_controls[] = {CONTROL_NEXT_OPPONENT, CONTROL_PREVIOUS_OPPONENT,
                                               CONTROL_FOLLOW,        CONTROL_NEXT_PAGE,
                                               CONTROL_PREVIOUS_PAGE, CONTROL_COPY,
                                               CONTROL_LEAVE,         CONTROL_NONE};

/* Those that seekbar.c and review.c take. */
static const struct {
    const char *label, *keys;
} replay_keys[] = {
    {N_("Pause, resume"), "Space"},
    {N_("5 s back, forward"), N_("Left, Right")},
    {N_("Frame back, forward"), N_("Comma, Period")},
    {N_("Faster, slower"), N_("Up, Down")},
    {N_("Jump to 0% to 90%"), N_("0 to 9")},
    {N_("To the start, end"), "Home, End"},
    {N_("Piece back, forward"), "B, N"},
    {N_("Fault back, forward"), "V, M"},
    {N_("Practise from here"), "P"},
    {N_("Analyse, try again"), "A, T"},
};

/* Those that event_keys.c takes. */
static const struct {
    const char *label;
    int32_t key;
} event_keys[] = {{N_("Tournament"), TOURNAMENT_KEY}, {N_("Organiser's screen"), ORGANISER_KEY}};

/* Each of these takes its rows from the top of `area`. */

static void draw_row(struct scene *scene, struct rect *area, const char *label, const char *keys)
{
    struct pen pen = scene_pen(scene, rect_take_top(area, 1), 0);
    pen_column(&pen, LABEL_WIDTH, ALIGN_LEFT, INK_PLAIN, label);
    pen_column(&pen, pen.end - pen.x - 1, ALIGN_LEFT, *keys ? INK_ACCENT : INK_QUIET,
               *keys ? keys : tr("no key"));
}

static void draw_control(struct scene *scene, struct rect *area, const struct app *app,
                         enum control control)
{
    draw_row(scene, area, control_label(control),
             bindings_describe(&app->config.bindings, control).text);
}

static void draw_list(struct scene *scene, struct rect *area, const struct app *app,
                      const char *title, const enum control *controls)
{
    scene_line(scene, rect_take_top(area, 1), 0, ALIGN_LEFT, INK_STRONG, "%s", title);
    for (; *controls != CONTROL_NONE; controls++) {
        draw_control(scene, area, app, *controls);
    }
}

static void draw_key_mode(struct scene *scene, struct rect area, const struct app *app)
{
    const struct handling_rates *rates = &app->config.rates;
    struct pen pen = scene_pen(scene, rect_take_top(&area, 1), 0);
    if (app->handling.releases) {
        pen_write(&pen, INK_GOOD, tr("Held keys are on"));
        pen_print(&pen, INK_QUIET, ": DAS %d ms, ARR %d ms", rates->das_ms, rates->arr_ms);
        scene_paragraph(scene, area, INK_QUIET, tr("Tune the timing, and try it, in Settings."));
    } else {
        pen_write(&pen, INK_WARNING, tr("One press is one move: this terminal cannot hold keys."));
        scene_paragraph(
            scene, area, INK_QUIET,
            tr("Use the to-the-wall keys, or double-tap (see Settings). The browser has "
               "true held keys."));
    }
}

/* Every key that is no move, a column at a time. `turns` is how often more was asked for. */
static void draw_commands(struct scene *scene, struct rect area, const struct app *app, int turns)
{
    const int controls = CONTROL_COUNT - (int)ACTION_COUNT;
    const int count = controls + COUNT_OF(event_keys);
    const int columns = (count + area.height - 1) / area.height;
    for (int i = turns % columns * area.height; i < count && area.height > 0; i++) {
        if (i < controls) {
            draw_control(scene, &area, app, (enum control)(ACTION_COUNT + i));
        } else {
            const int32_t key = event_keys[i - controls].key;
            draw_row(scene, &area, tr(event_keys[i - controls].label),
                     event_keys_may_use(app, key) ? keycode_name(key).text : "");
        }
    }
}

static void draw_playing_help(struct app *app, struct scene *scene)
{
    const struct rect box = rect_centred(bars_body(scene), HELP_WIDTH, HELP_HEIGHT);
    struct rect left = scene_panel(scene, box, tr("Help"));
    const bool is_party =
        app->session && model_room(app_model(app)) && model_mode(app_model(app))->party;
    scene_write(scene, rect_take_top(&left, 1), 0, ALIGN_LEFT, INK_ACCENT,
                is_party ? tr(sentence_texts[SAY_party_points])
                         : tr("Fill rows to clear them. Two at once send garbage."));
    draw_key_mode(scene, rect_take_bottom(&left, 3), app);
    struct rect right = rect_take_right(&left, left.width / 2);
    rect_take_top(&left, 1);
    draw_list(scene, &left, app, tr("The basics"), basic_moves);
    rect_take_top(&left, 1);
    draw_list(scene, &left, app, tr("More moves"), further_moves);
    draw_commands(scene, right, app, app_top(app)->cursor);
}

static void draw_replay_help(const struct app *app, struct scene *scene)
{
    const struct rect box = rect_centred(bars_body(scene), REPLAY_WIDTH, REPLAY_HEIGHT);
    struct rect inside = scene_panel(scene, box, tr("Help for replays"));
    for (int i = 0; i < COUNT_OF(replay_keys); i++) {
        draw_row(scene, &inside, tr(replay_keys[i].label), tr(replay_keys[i].keys));
    }
    rect_take_top(&inside, 1);
    draw_list(scene, &inside, app, tr("The view"), replay_controls);
}

static bool is_for_replay(const struct app *app)
{
    return app->session && model_is_replay(app_steered(app));
}

static void draw(struct app *app, struct scene *scene)
{
    struct pen pen = bars_footer(scene);
    if (is_for_replay(app)) {
        draw_replay_help(app, scene);
    } else {
        draw_playing_help(app, scene);
        pen_hint(&pen, "Tab", tr("more keys"));
    }
    pen_hint(&pen, "Esc", tr("back"));
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    (void)control;
    if (stroke->phase != STROKE_PRESS || keycode_is_modifier(stroke->code)) {
        return;
    }
    if (stroke->code == MORE_KEY && !is_for_replay(app)) {
        app_top(app)->cursor++;
    } else {
        app_close(app);
    }
}

const struct page help_page = {.draw = draw, .key = key};
