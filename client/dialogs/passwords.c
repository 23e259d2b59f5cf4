#include "client/dialogs/passwords.h"

#include <stdio.h>
#include <string.h>

#include "common/language.h"

bool passwords_read(const char *text, char out[PASSWORD_BYTES_MAX + 1], struct failure *why)
{
    if (strlen(text) > PASSWORD_BYTES_MAX) {
        return FAIL(why, "%s", TR("A password has at most {0} bytes", NUMBER(PASSWORD_BYTES_MAX)));
    }
    snprintf(out, PASSWORD_BYTES_MAX + 1, "%s", text);
    return true;
}

static struct prompt *ask(struct app *app, const char *title, const char *tried,
                          prompt_submit *submit)
{
    struct prompt *prompt = prompt_open(app, title, "", submit);
    prompt->editor.hidden = true;
    if (*tried) {
        failure_put(&prompt->complaint, tr("That password is wrong"));
    }
    return prompt;
}

static bool retry_server(struct app *app, const char *text, struct failure *why)
{
    char password[PASSWORD_BYTES_MAX + 1];
    if (!passwords_read(text, password, why)) {
        return false;
    }
    session_retry(app->session, password);
    return true;
}

void passwords_ask_for_server(struct app *app)
{
    ask(app, tr("The server's password"), app->session->plan.password, retry_server)->cancel =
        app_leave;
}

static bool retry_room(struct app *app, const char *text, struct failure *why)
{
    struct room_choice room = app->session->wanted;
    if (!passwords_read(text, room.password, why)) {
        return false;
    }
    session_join(app->session, &room);
    return true;
}

void passwords_ask_for_room(struct app *app)
{
    const struct room_choice *room = &app->session->wanted;
    ask(app, TR("The password of {0}", room->name), room->password, retry_room);
}

void passwords_ask_for_new(struct app *app, prompt_submit *submit)
{
    ask(app, tr("Password, or nothing for none"), "", submit);
}
