#include "client/widgets/event_bar.h"

#include <stdio.h>

#include "client/widgets/event_keys.h"
#include "common/util/text.h"

#define ANNOUNCER " ORGANISER "

/* No chat is ever drawn in this place or these colours. Over a round of ours it takes one row, and
 * shows its lines in turn. Returns whether there is one. */
static bool draw_announcement(struct scene *scene, const struct model *model, bool one_row)
{
    const struct reply *reply = model_latest(model, REPLY_ANNOUNCEMENT);
    if (!reply) {
        return false;
    }
    const int indent = text_width(ANNOUNCER) + 1;
    struct rect area = {indent, 0, scene->canvas->width - indent - 1, 1};
    const int lines = scene_count_lines(reply->announcement.text, area.width);
    const int turn = scene_age(scene, model_latest_at(model, REPLY_ANNOUNCEMENT),
                               ANNOUNCEMENT_MS / lines, lines);
    if (turn < 0) {
        return false;
    }
    const char *text = reply->announcement.text;
    for (int i = 0; one_row && i < turn; i++) {
        text += scene_wrap(text, area.width);
    }
    area.height = one_row ? 1 : lines;
    canvas_fill(scene->canvas, (struct rect){0, 0, scene->canvas->width, area.height}, ' ',
                scene->theme->inks[INK_ALERT]);
    scene_line(scene, canvas_area(scene->canvas), 0, ALIGN_LEFT, INK_SELECTED, ANNOUNCER);
    scene_paragraph(scene, area, INK_ALERT, text);
    return true;
}

/* In a crowd, somebody's link is always in trouble. */
static const struct player_info *player_about_to_forfeit(const struct room_info *room)
{
    for (int i = 0; room->player_count <= ALL_LIVE_BOARDS_MAX && i < room->player_count; i++) {
        if (room->players[i].status == STATUS_PLAYING && room->players[i].wait_ms.given) {
            return &room->players[i];
        }
    }
    return NULL;
}

static struct words describe_round(struct scene *scene, const struct model *model)
{
    const struct room_info *room = model_room(model);
    if (!room || room->state == ROOM_WAITING || model_result(model)) {
        return (struct words){""};
    }
    const struct player_info *self = model_player(model, model->self);
    const struct player_info *absent = player_about_to_forfeit(room);
    if (absent) {
        const int64_t deadline = model_deadline(model, REPLY_ROOM, absent->wait_ms);
        return words_of(" %s forfeits in %s ", absent->name, scene_time_left(scene, deadline).text);
    }
    return words_of("%s", self && self->benched ? " You play after this series " : "");
}

static struct words describe_tournament(const struct app *app)
{
    const struct model *model = app_model(app);
    const struct tournament_info *tournament = model_tournament(model);
    if (!tournament || model_is_playing(model) || app->session->plan.projector) {
        return (struct words){""};
    }
    const char *key = event_keys_may_use(app, TOURNAMENT_KEY) ? "E" : "Menu";
    const bool on_its_page =
        app->base.page == &tournament_page ||
        (app->dialog_count > 0 && app->dialogs[app->dialog_count - 1].page == &tournament_page);
    if (event_keys_offer_entry(app)) {
        return words_of(" %s: enter %s ", key, tournament->name);
    }
    if (on_its_page || app->base.page->draw_moves) { /* boards need the whole header */
        return (struct words){""};
    }
    return tournament->state == TOURNAMENT_OPEN ? words_of(" You are in %s ", tournament->name)
                                                : words_of(" %s: bracket ", key);
}

int event_bar_width(const struct app *app, struct scene *scene)
{
    const int width = text_width(describe_round(scene, app_model(app)).text);
    return width > 0 ? width : text_width(describe_tournament(app).text);
}

void event_bar_draw(const struct app *app, struct scene *scene)
{
    if (!app->session ||
        draw_announcement(scene, &app->session->model, model_is_playing(app_steered(app)))) {
        return;
    }
    struct pen pen = scene_pen(scene, canvas_area(scene->canvas), 0);
    const struct words round = describe_round(scene, app_model(app));
    pen_write_last(&pen, round.text[0] ? INK_ALERT : INK_SELECTED,
                   round.text[0] ? round.text : describe_tournament(app).text);
}
