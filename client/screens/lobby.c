#include "client/screens/lobby.h"

#include "client/dialogs/invitation.h"
#include "client/dialogs/players.h"
#include "client/dialogs/records.h"
#include "client/dialogs/room_menu.h"
#include "client/dialogs/warm_up_key.h"
#include "client/model/bracket.h"
#include "client/model/labels.h"
#include "client/ui/lettering.h"
#include "client/ui/qr_widget.h"
#include "client/widgets/bars.h"
#include "client/widgets/chat.h"
#include "client/widgets/event_keys.h"
#include "common/figures.h"
#include "common/language.h"
#include "protocol/schema/setting_text.h"

enum {
    LOBBY_WIDTH_MAX = 124,
    PROJECTOR_WIDTH_MAX = 184,
    LOBBY_HEIGHT_MAX = 42,
    LOGO_FROM_HEIGHT = 34,
    SIDE_WIDTH = 28,
    MENU_HEIGHT = 13,
    MENU_HEIGHT_MIN = 3,
    CHAT_HEIGHT_MIN = 4,
    STANDINGS_HEIGHT_MIN = 3,
    PLAYERS_WIDTH_MIN = 48,
    STANDINGS_POLL_MS = 30 * 1000, /* as other rooms change them too */
};

/* The stage and the score, in place of the invitation. */
static void draw_match_heading(struct pen pen, const struct model *model)
{
    const struct room_info *room = model_room(model);
    const struct tournament_info *tournament = model_tournament(model);
    const struct match_info *match = tournament ? bracket_match(tournament, room->match) : NULL;
    pen_write(&pen, INK_SPECIAL, label_room(room->stage, "").text);
    if (match) {
        pen_separate(&pen);
        pen_write(&pen, INK_STRONG, bracket_describe(match).text);
    }
}

/* How a party is won, and why a round will not count. */
static struct words remark_on(const struct model *model)
{
    const struct room_info *room = model_room(model);
    const struct words house_rules = setting_text_house_rules(&room->settings);
    const struct words unrated =
        room->unrated.sentence == SAY_unrated_house_rules
            ? words_of("%s: %s", phrase_words(room->unrated).text, house_rules.text)
            : phrase_words(room->unrated);
    return model_mode(model)->party ? words_of("%s %s", phrase_words(room->aim).text, unrated.text)
                                    : unrated;
}

void lobby_draw_status(struct scene *scene, struct rect area, const struct model *model)
{
    const struct room_info *room = model_room(model);
    const int64_t deadline = model_deadline(model, REPLY_ROOM, room->status.ms);
    bool is_warning = false;
    const struct words status =
        words_of("%s%s", model_status(model, &is_warning).text,
                 deadline ? FORMAT(" (%s)", scene_time_left(scene, deadline).text) : "");
    rect_take_top(&area,
                  scene_paragraph(scene, area, is_warning || room->held ? INK_ALERT : INK_STRONG,
                                  status.text));
    if (scene_count_lines(remark_on(model).text, area.width) <= area.height) {
        scene_paragraph(scene, area, INK_QUIET, remark_on(model).text);
    }
}

static void draw_footer(const struct app *app, struct scene *scene, const struct menu *menu)
{
    struct pen pen = bars_footer(scene);
    menu_hint(&pen, menu, app->base.cursor);
    warm_up_key_hint(&pen, app);
    bars_hint(&pen, app, CONTROL_CHAT, tr("chat"));
    bars_hint(&pen, app, CONTROL_HELP, tr("help"));
    bars_hint(&pen, app, CONTROL_LEAVE, tr("leave"));
    event_keys_hint(&pen, app);
    if (warm_up_key_offers_duel(app)) {
        bars_hint(&pen, app, CONTROL_FIND_DUEL, tr("duel"));
    }
}

/* Takes the right of `area`. A spectator's QR code gets a column of its own if there is room, and
 * otherwise the place of the standings. On a projector it may take most of the menu's too, until
 * somebody moves the cursor. */
static void draw_side(struct app *app, struct scene *scene, struct rect *area,
                      const struct menu *menu)
{
    const bool is_seated = model_player(app_model(app), app_model(app)->self) != NULL;
    const struct qr_code code = is_seated ? (struct qr_code){0} : invitation_qr_code(app);
    const bool is_attended = !app->session->plan.projector || app->base.cursor > 0;
    const struct rect spare = {0, 0, area->width - SIDE_WIDTH - PLAYERS_WIDTH_MIN, area->height};
    const struct rect beside = qr_widget_size(scene, &code, spare);
    const struct rect under_menu = {0, 0, area->width - PLAYERS_WIDTH_MIN,
                                    area->height -
                                        (is_attended ? menu->count + 2 : MENU_HEIGHT_MIN)};
    const struct rect below =
        beside.width ? (struct rect){0} : qr_widget_size(scene, &code, under_menu);
    if (beside.width) {
        qr_widget_draw(scene, &code, rect_take_right(area, beside.width + 1));
    }
    const int width = max_int(SIDE_WIDTH, below.width ? below.width : area->width / 3);
    struct rect side = rect_take_right(area, width);
    qr_widget_draw(scene, &code, rect_take_bottom(&side, below.height));
    const struct rect box =
        rect_take_top(&side, below.height ? side.height : max_int(MENU_HEIGHT, menu->count + 2));
    menu_draw(scene, scene_panel(scene, box, ""), menu, app->base.cursor);
    if (side.height >= STANDINGS_HEIGHT_MIN) {
        records_draw_panel(scene, side, app->session);
    }
}

static void draw(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    struct menu menu;
    menu_make(app, &app->base, &menu);
    const int width = model_player(model, model->self) ? LOBBY_WIDTH_MAX : PROJECTOR_WIDTH_MAX;
    struct rect area = rect_centred(bars_body(scene), width, LOBBY_HEIGHT_MAX);
    const bool tall = area.height >= LOGO_FROM_HEIGHT;
    if (tall) {
        lettering_draw(scene, rect_take_top(&area, LETTERING_HEIGHT + 2), "LINEFALL", KIND_I);
    }
    if (model_room(model)->match) {
        draw_match_heading(scene_pen(scene, rect_inset(rect_take_top(&area, 1), 1, 0), 0), model);
    } else {
        const int invitation = invitation_height(app, area.width - 2);
        invitation_draw(app, scene, rect_inset(rect_take_top(&area, invitation), 1, 0));
    }
    const struct words words = remark_on(model);
    const int remark = words.text[0] ? scene_count_lines(words.text, area.width - 2) : 0;
    lobby_draw_status(scene, rect_inset(rect_take_top(&area, 1 + max_int(remark, tall)), 1, 0),
                      model);

    draw_side(app, scene, &area, &menu);
    const int wanted = min_int(players_height(model, area.width), area.height - CHAT_HEIGHT_MIN);
    const int usual = max_int(MENU_HEIGHT, area.height * 3 / 5);
    players_draw(scene, rect_take_top(&area, max_int(usual, wanted)), model);
    app->view.chat_area = area;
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

const struct page lobby_page = {.fill = room_menu_fill,
                                .draw = draw,
                                .key = key,
                                .poll = REQUEST_LIST_STANDINGS,
                                .poll_ms = STANDINGS_POLL_MS};
