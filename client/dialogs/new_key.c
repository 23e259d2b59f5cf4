#include "client/dialogs/new_key.h"

#include "client/widgets/bars.h"
#include "client/widgets/menu.h"
#include "common/language.h"

static void answer(struct app *app, int32_t trusts, enum press press)
{
    (void)press;
    struct session *session = app->session;
    app_close(app);
    if (trusts) {
        session_retry(session, session->plan.password);
    } else {
        app_leave(app);
    }
}

static void fill(struct app *app, struct menu *menu)
{
    menu_set_title(menu, "%s", tr("A different server is at this address"));
    menu_add_note(menu, tr("That is fine if somebody else is hosting today. If not, it may be a "
                           "false one that wants your password."));
    menu_add_note(menu, tr("The host can check this key on the organiser's screen:"));
    menu_add(menu, connection_status(app->session->connection)->trust.server_key, NULL, 0);
    menu_add(menu, connection_status(app->session->connection)->trust.trouble.text, NULL, 0);
    menu_add(menu, tr("Leave"), answer, false);
    row_set_value(menu_add(menu, tr("Trust it, and go on"), answer, true), "Y");
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    const bool trusts = stroke->code == 'y' || stroke->base == 'y';
    if (trusts || stroke->code == KEYCODE_ESCAPE || bars_pressed(stroke, control, CONTROL_LEAVE)) {
        answer(app, trusts, PRESS_ENTER);
    } else {
        menu_key(app, stroke, control);
    }
}

void new_key_ask(struct app *app)
{
    static const struct page page = {.fill = fill, .width = 64, .key = key};
    app_open(app, &page, 0);
}
