#include "client/screens/restart.h"

#include "client/widgets/bars.h"
#include "client/widgets/menu.h"
#include "common/language.h"

enum {
    LONG_RUN_TICKS = 60 * TICKS_PER_SECOND
};

static void restart(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    app_close_all(app);
    session_restart(app->session);
}

static void fill(struct app *app, struct menu *menu)
{
    menu_set_title(menu, "%s",
                   TR("Restart, and lose {0} of play?", figure_clock(menu->subject).text));
    menu_add(menu, tr("Keep playing"), menu_close, 0);
    row_set_value(menu_add(menu, tr("Restart"), restart, 0), "%s",
                  bindings_describe(&app->config.bindings, CONTROL_RESTART).text);
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    if (bars_pressed(stroke, control, CONTROL_RESTART)) {
        restart(app, 0, PRESS_ENTER);
    } else {
        menu_dialog_key(app, stroke, control);
    }
}

static const struct page restart_page = {.fill = fill, .width = 42, .key = key, .needs_room = true};

void restart_ask(struct app *app)
{
    const struct model *model = app_model(app);
    const int32_t ticks = model_clock(model, app_now(app));
    if (model_is_playing(model) && !model_guide(model) && ticks >= LONG_RUN_TICKS) {
        app_open(app, &restart_page, ticks);
    } else {
        session_restart(app->session);
    }
}
