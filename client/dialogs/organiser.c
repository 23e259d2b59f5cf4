#include "client/dialogs/organiser.h"

#include "client/widgets/bars.h"
#include "client/widgets/confirm.h"
#include "client/widgets/prompt.h"
#include "common/name.h"

enum {
    TROUBLE_ROWS = 4
};

const struct organiser_info *organiser_view(const struct app *app)
{
    static const struct organiser_info unknown;
    const struct reply *reply = model_latest(app_model(app), REPLY_ORGANISER);
    return reply ? &reply->organiser : &unknown;
}

static bool announce(struct app *app, const char *text, struct failure *why)
{
    if (!chat_check(text, why)) {
        failure_prefix(why, "The line ");
        return false;
    }
    if (session_link(app_foreground(app)) != CONNECTION_ONLINE) {
        return FAIL(why, "The server is not answering");
    }
    session_send(app_foreground(app),
                 (struct request){.type = REQUEST_ANNOUNCE, .announce.text = text});
    return true;
}

static bool ask_to_release(struct app *app, const char *text, struct failure *why)
{
    char name[NAME_BYTES_MAX + 1];
    if (!prompt_read_name(text, PLAYER_NAME_COLUMNS_MAX, name, why)) {
        return false;
    }
    confirm_open(app, REQUEST_RELEASE_NAME, "Release", name,
                 "The next to use it gets its rating and place, even from a player.")
        ->release_name.name = app->question.name;
    return true;
}

static bool ask_to_remove(struct app *app, const char *text, struct failure *why)
{
    char name[NAME_BYTES_MAX + 1];
    if (!prompt_read_name(text, PLAYER_NAME_COLUMNS_MAX, name, why)) {
        return false;
    }
    confirm_open(app, REQUEST_REMOVE_NAME, "Remove", name,
                 "Its rating and personal bests are deleted for good.")
        ->remove_name.name = app->question.name;
    return true;
}

void organiser_add_unsaved(struct app *app, struct menu *menu)
{
    if (organiser_view(app)->trouble) {
        menu_add(menu, "", NULL, 0);
        menu_add(menu, "NOT SAVED, and lost if the server stops:", NULL, 0);
        menu_add(menu, organiser_view(app)->trouble, NULL, 0);
    }
}

static void act(struct app *app, int32_t type, enum press press)
{
    const struct organiser_info *view = organiser_view(app);
    struct request request = {.type = (enum request_type)type};
    if (type == REQUEST_ANNOUNCE) {
        prompt_open(app, "Announce to everyone", "", announce);
    } else if (type == REQUEST_RELEASE_NAME) {
        prompt_open(app, "The name to release", "", ask_to_release);
    } else if (type == REQUEST_REMOVE_NAME) {
        prompt_open(app, "The name to remove from the standings", "", ask_to_remove);
    } else if (type == REQUEST_STOP_SERVER) {
        confirm_open(app, request.type, "Stop the server", NULL,
                     "A tournament is kept, and rooms and seats for ten minutes.");
        app->question.add_rows = organiser_add_unsaved;
    } else if (type == REQUEST_HOLD) {
        request.hold.held = menu_step(app, press, view->held, 0, 1, 1);
        session_send(app_foreground(app), request);
    } else {
        request.hide_chat.hidden = menu_step(app, press, view->chat_hidden, 0, 1, 1);
        session_send(app_foreground(app), request);
    }
}

static void fill(struct app *app, struct menu *menu)
{
    const struct organiser_info *view = organiser_view(app);
    menu_set_title(menu, "Organiser");
    organiser_add_tournament_rows(app, menu);
    menu_add(menu, "", NULL, 0);
    menu_add(menu, "Announce", act, REQUEST_ANNOUNCE)->help = "A line across every screen";
    menu_add_choice(menu, "Hold all starts", act, REQUEST_HOLD, view->held ? "held" : "no")->help =
        "No round starts by itself, and no-show timers stop";
    menu_add_choice(menu, "Chat on projectors", act, REQUEST_HIDE_CHAT,
                    view->chat_hidden ? "hidden" : "shown");
    struct menu_row *row = menu_add_link(menu, "People", &people_page);
    row->help = "Mute or ban somebody";
    row_set_value(row, "%d", view->people_count);
    row_set_value(menu_add_link(menu, "Bans", &bans_page), "%d", view->ban_count);
    menu_add_link(menu, "Rooms", &managed_rooms_page)->help = "Hold, keep, start or enter any room";
    menu_add(menu, "Release a name", act, REQUEST_RELEASE_NAME)->help =
        "For somebody who has changed machine or browser";
    menu_add(menu, "Remove a name from the standings", act, REQUEST_REMOVE_NAME);
    menu_add(menu, "Stop the server", act, REQUEST_STOP_SERVER);
    row_set_value(menu_add(menu, "Key", NULL, 0), "%s",
                  connection_server_key(app_foreground(app)->connection));
}

static void draw(struct app *app, struct scene *scene)
{
    const char *trouble = organiser_view(app)->trouble;
    struct rect area = bars_body(scene);
    if (trouble) {
        struct rect banner = rect_take_top(&area, TROUBLE_ROWS);
        canvas_fill(scene->canvas, banner, ' ', scene->theme->inks[INK_ALERT]);
        banner = rect_inset(banner, 1, 0);
        scene_line(scene, rect_take_top(&banner, 1), 0, ALIGN_LEFT, INK_ALERT,
                   "NOT BEING SAVED. The event goes on until the server stops.");
        scene_paragraph(scene, banner, INK_ALERT, trouble);
    }
    menu_dialog_draw_in(app, scene, area);
}

const struct page organiser_page = {.fill = fill,
                                    .width = 60,
                                    .draw = draw,
                                    .poll = REQUEST_GET_ORGANISER,
                                    .poll_ms = ORGANISER_POLL_MS};
