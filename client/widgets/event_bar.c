#include "client/widgets/event_bar.h"

#include "client/model/bracket.h"

#include <stdio.h>

#include "client/widgets/event_keys.h"
#include "common/language.h"
#include "common/util/text.h"

/* No chat is ever drawn in this place or these colours. It takes one row, so as to cover nothing
 * that matters, and shows its lines in turn. */
static void draw_announcement(struct scene *scene, const struct model *model, int y)
{
    const struct reply *reply = model_latest(model, REPLY_ANNOUNCEMENT);
    const struct words announcer = words_of(" %s ", tr("ORGANISER"));
    const int indent = text_width(announcer.text) + 1;
    const struct rect bar = {0, y, scene->canvas->width, 1};
    const struct rect area = {indent, y, bar.width - indent - 1, 1};
    const char *text = reply ? reply->announcement.text : "";
    const int lines = scene_count_lines(text, area.width);
    const int turn = scene_age(scene, model_latest_at(model, REPLY_ANNOUNCEMENT),
                               ANNOUNCEMENT_MS / lines, lines);
    for (int i = 0; i < turn; i++) {
        text += scene_wrap(text, area.width);
    }
    if (turn >= 0) {
        canvas_fill(scene->canvas, bar, ' ', scene->theme->inks[INK_ALERT]);
        scene_write(scene, bar, 0, ALIGN_LEFT, INK_SELECTED, announcer.text);
        scene_line(scene, area, 0, ALIGN_LEFT, INK_ALERT, "%.*s", (int)scene_wrap(text, area.width),
                   text);
    }
    if (turn >= 0 && turn + 1 < lines) {
        scene_glyph(scene, bar.width - 1, y, GLYPH_ELLIPSIS, INK_ALERT);
    }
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
        return words_of(
            " %s ", TR("{0} forfeits in {1}", absent->name, scene_time_left(scene, deadline).text));
    }
    return self && self->benched ? words_of(" %s ", tr("You play after this series"))
                                 : (struct words){""};
}

static struct words describe_tournament(const struct app *app)
{
    const struct model *model = app_model(app);
    const struct tournament_info *tournament = model_tournament(model);
    if (!tournament || model_is_playing(model) || app->session->plan.projector) {
        return (struct words){""};
    }
    const char *key = event_keys_may_use(app, TOURNAMENT_KEY) ? "E" : tr("Menu");
    const bool on_its_page =
        app->base.page == &tournament_page ||
        (app->dialog_count > 0 && app->dialogs[app->dialog_count - 1].page == &tournament_page);
    if (event_keys_offer_entry(app)) {
        return words_of(" %s: %s ", key, TR("enter {0}", tournament->name));
    }
    if (on_its_page || app->base.page->draw_moves) { /* boards need the whole header */
        return (struct words){""};
    }
    const bool is_in =
        tournament->state == TOURNAMENT_OPEN && bracket_entrant(tournament, model_name(model));
    return is_in ? words_of(" %s ", TR("You are in {0}", tournament->name))
                 : words_of(" %s: %s ", key, tr("bracket"));
}

int event_bar_width(const struct app *app, struct scene *scene)
{
    const int width = text_width(describe_round(scene, app_model(app)).text);
    return width > 0 ? width : text_width(describe_tournament(app).text);
}

void event_bar_draw(const struct app *app, struct scene *scene)
{
    if (!app->session) {
        return;
    }
    struct pen pen = scene_pen(scene, canvas_area(scene->canvas), 0);
    const struct words round = describe_round(scene, app_model(app));
    pen_write_last(&pen, round.text[0] ? INK_ALERT : INK_SELECTED,
                   round.text[0] ? round.text : describe_tournament(app).text);
    const bool has_score = app->base.page->draw_moves && model_is_running(app_model(app));
    draw_announcement(scene, &app->session->model, has_score ? scene->canvas->height - 1 : 0);
}
