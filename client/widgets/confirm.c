#include "client/widgets/confirm.h"

#include <stdio.h>

void confirm_decline(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    app_close(app);
}

static void agree(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    app_close(app);
    if (app->question.request.type == REQUEST_STOP_SERVER) {
        app_stop_server(app);
    } else {
        session_send(app_foreground(app), app->question.request);
    }
}

static void fill(struct app *app, struct menu *menu)
{
    const struct question *question = &app->question;
    menu_set_title(menu, "%s%s%s?", question->yes, question->name[0] ? " " : "", question->name);
    menu_add(menu, question->detail, NULL, 0);
    menu_add(menu, "", NULL, 0);
    menu_add(menu, "No", confirm_decline, 0);
    row_set_value(menu_add(menu, question->yes, agree, 0), "Y");
    if (question->add_rows) {
        question->add_rows(app, menu);
    }
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    if (stroke->code == 'y' || stroke->base == 'y') {
        agree(app, 0, PRESS_ENTER);
    } else {
        menu_dialog_key(app, stroke, control);
    }
}

static const struct page confirm_page = {.fill = fill, .width = 60, .key = key};

struct request *confirm_open(struct app *app, enum request_type type, const char *yes,
                             const char *name, const char *detail)
{
    app->question = (struct question){.yes = yes, .detail = detail, .request.type = type};
    snprintf(app->question.name, sizeof app->question.name, "%s", name ? name : "");
    app_open(app, &confirm_page, 0);
    return &app->question.request;
}
