#include "client/screens/lobby.h"

#include "client/screens/bars.h"
#include "client/screens/chat.h"
#include "client/screens/players.h"
#include "client/screens/records.h"
#include "client/screens/room_menu.h"
#include "client/ui/lettering.h"

enum {
    LOBBY_WIDTH_MAX = 124,
    LOBBY_HEIGHT_MAX = 42,
    LOGO_FROM_HEIGHT = 34,
    SIDE_WIDTH = 28,
    MENU_HEIGHT = 13,
};

static bool all_on_one_team(const struct room_info *room)
{
    bool same = settings_use_teams(&room->settings);
    for (int i = 1; i < room->player_count; i++) {
        same &= room->players[i].team == room->players[0].team;
    }
    return same;
}

void lobby_draw_status(struct pen pen, const struct model *model)
{
    const struct room_info *room = model_room(model);
    const struct player_info *self = model_player(model, model->self);
    int ready = 0;
    for (int i = 0; i < room->player_count; i++) {
        ready += room->players[i].ready;
    }
    if (model_starts_at(model)) {
        pen_print(&pen, INK_ALERT, " Starting in %d s, %s ",
                  scene_seconds_until(pen.scene, model_starts_at(model)),
                  self && !self->ready ? "without you unless you are ready"
                                       : "with those who are ready");
    } else if (model_mode(model)->battle && room->player_count < 2) {
        pen_write(&pen, INK_STRONG, self ? "Waiting for an opponent" : "Waiting for players");
        pen_write(&pen, INK_QUIET, model_is_owner(model) ? ": invite a friend, or add a bot" : "");
    } else if (all_on_one_team(room)) {
        pen_write(&pen, INK_STRONG, "Everyone is on one team");
        pen_write(&pen, INK_QUIET, ": somebody must change sides");
    } else {
        pen_print(&pen, INK_STRONG, "%d of %d ready", ready, room->player_count);
        pen_write(&pen, INK_QUIET,
                  ready < room->player_count ? ". The round starts when all are." : ".");
    }
}

static void draw_footer(const struct app *app, struct scene *scene, const struct menu *menu)
{
    struct pen pen = bars_footer(scene);
    menu_hint(&pen, menu, app->base.cursor);
    bars_hint(&pen, app, CONTROL_CHAT, "chat");
    bars_hint(&pen, app, CONTROL_HELP, "help");
    bars_hint(&pen, app, CONTROL_LEAVE, "leave");
}

static void draw(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    struct menu menu;
    menu_make(app, &app->base, &menu);
    struct rect area = rect_centred(bars_body(scene), LOBBY_WIDTH_MAX, LOBBY_HEIGHT_MAX);
    const bool tall = area.height >= LOGO_FROM_HEIGHT;
    if (tall) {
        lettering_draw(scene, rect_take_top(&area, LETTERING_HEIGHT + 2), "LINEFALL", KIND_I);
    }
    const struct rect lines = rect_inset(rect_take_top(&area, tall ? 3 : 2), 1, 0);
    bars_draw_invitation(app, scene_pen(scene, lines, 0));
    lobby_draw_status(scene_pen(scene, lines, 1), model);

    struct rect side = rect_take_right(&area, max_int(SIDE_WIDTH, area.width / 3));
    menu_draw(scene, scene_panel(scene, rect_take_top(&side, MENU_HEIGHT), ""), &menu,
              app->base.cursor);
    records_draw_panel(scene, side, app_foreground(app));
    players_draw(scene, rect_take_top(&area, max_int(MENU_HEIGHT, area.height * 3 / 5)), model);
    app->chat_area = area;
    chat_draw_panel(scene, area, model);
    bars_draw_room(app, scene);
    draw_footer(app, scene, &menu);
}

/* Enter acts on the menu, whose first row is the ready flag. Any other key for that works too. */
static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    if (bars_pressed(stroke, control, CONTROL_READY) && stroke->code != KEYCODE_ENTER) {
        room_menu_toggle_ready(app);
    } else if (stroke->code == KEYCODE_ESCAPE && control != CONTROL_LEAVE) {
        app->base.cursor = 0;
    } else if (!room_menu_shortcut(app, stroke, control)) {
        menu_key(app, stroke, control);
    }
}

const struct page lobby_page = {.fill = room_menu_fill, .draw = draw, .key = key};
