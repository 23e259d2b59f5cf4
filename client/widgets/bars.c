#include "client/widgets/bars.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "client/model/bracket.h"
#include "client/model/labels.h"
#include "client/widgets/event_bar.h"
#include "common/language.h"
#include "common/util/text.h"

enum {
    HEADER_FROM_ROWS = 24,
    REMARK_MS = 5000,
    UNASKED_MS_MIN = 8000,
};

static int header_rows(const struct scene *scene)
{
    return scene->canvas->height >= HEADER_FROM_ROWS ? 1 : 0;
}

struct rect bars_body(const struct scene *scene)
{
    struct rect area = canvas_area(scene->canvas);
    rect_take_top(&area, header_rows(scene));
    rect_take_bottom(&area, 1);
    return area;
}

static struct pen clear_bar(struct scene *scene, struct rect bar)
{
    scene_clear(scene, bar);
    return scene_pen(scene, rect_inset(bar, 1, 0), 0);
}

struct pen bars_header(struct scene *scene)
{
    struct rect area = canvas_area(scene->canvas);
    return clear_bar(scene, rect_take_top(&area, header_rows(scene)));
}

struct pen bars_footer(struct scene *scene)
{
    struct rect area = canvas_area(scene->canvas);
    return clear_bar(scene, rect_take_bottom(&area, 1));
}

static void draw_watchers_and_ping(const struct session *session, struct pen *pen)
{
    const int32_t watchers = model_room(&session->model)->spectators;
    const struct words ping =
        words_of("  %s%d ms", session->ping_ms ? "" : "<", max_int(session->ping_ms, 1));
    const struct words audience = words_of("  %s", TR("{0} watching", NUMBER(watchers)));
    if (session->ping_ms >= 0 && pen_has_room(pen, ping.text)) {
        pen_write_last(pen, INK_QUIET, ping.text);
    }
    if (watchers > 0 && pen_has_room(pen, audience.text)) {
        pen_write_last(pen, INK_QUIET, audience.text);
    }
}

struct words bars_event_clock(struct scene *scene, const struct model *model)
{
    const struct tournament_info *tournament = model_tournament(model);
    if (!tournament || tournament->held || !tournament->ends_in_ms.given) {
        return words_of("%s", tournament && tournament->held ? tr("On hold") : "");
    }
    const int64_t ends_at = model_deadline(model, REPLY_TOURNAMENT, tournament->ends_in_ms);
    return ends_at > scene->now ? tr_words("{0} left", scene_time_left(scene, ends_at).text)
                                : words_of("%s", tr("Time is up"));
}

/* It is left out unless all of it fits. */
static void add_detail(struct pen *pen, enum ink ink, const char *text)
{
    if (*text && pen_has_room(pen, FORMAT(" - %s", text))) {
        pen_separate(pen);
        pen_write(pen, ink, text);
    }
}

static void add_event_score(struct pen *pen, const struct model *model)
{
    const struct tournament_info *tournament = model_tournament(model);
    const struct entrant_info *own =
        tournament ? bracket_entrant(tournament, model_name(model)) : NULL;
    add_detail(pen, INK_STRONG, bars_event_clock(pen->scene, model).text);
    if (own && tournament->ends_in_ms.given) {
        add_detail(pen, INK_STRONG, TR("{0} pt", NUMBER(own->points.value)));
    }
}

struct pen bars_draw_room(const struct app *app, struct scene *scene)
{
    const struct session *session = app->session;
    const struct room_info *room = model_room(&session->model);
    const struct settings *settings = &room->settings;
    const struct game_names game = room->game;
    struct pen pen = bars_header(scene);
    pen.end = max_int(pen.x, pen.end - event_bar_width(app, scene));
    pen_write(&pen, INK_ACCENT, label_room(room->stage, room->name).text);
    if (room->match) {
        add_event_score(&pen, &session->model);
    }
    add_detail(&pen, INK_QUIET,
               settings->mode == settings_default().mode ? tr(game.rules)
                                                         : label_game(game, settings->goal).text);
    if (settings_have_house_rules(settings)) {
        add_detail(&pen, INK_WARNING, tr("house rules"));
    }
    if (model_mode(&session->model)->battle && settings->first_to > 1) {
        add_detail(&pen, INK_QUIET, TR("first to {0}", NUMBER(settings->first_to)));
    }
    if (session->plan.server_kind != SERVER_KIND_PRIVATE) {
        draw_watchers_and_ping(session, &pen);
    }
    return pen;
}

static void draw_banner(struct scene *scene, enum ink ink, const char *text)
{
    struct rect area = canvas_area(scene->canvas);
    const struct rect banner = rect_take_bottom(&area, scene_count_lines(text, area.width - 2));
    char sentence[sizeof(struct failure)];
    COPY_TEXT(sentence, text);
    /* A cause gets a capital. A host, a path or a whole sentence, which may open with a name, does
     * not. */
    if (text[0] >= 'a' && text[0] <= 'z' && strcspn(text, " ") < strcspn(text, ".:/") &&
        !strchr(". ", text[strlen(text) - 1])) {
        sentence[0] = (char)toupper(text[0]);
    }
    canvas_fill(scene->canvas, banner, ' ', scene->theme->inks[ink]);
    scene_paragraph(scene, rect_inset(banner, 1, 0), ink, sentence);
}

void bars_dismiss_notice(struct app *app, enum control control)
{
    const bool is_typed_over = app->notice.unasked_bytes > 0 && control_is_action(control) &&
                               app_now(app) - app->notice.at < UNASKED_MS_MIN;
    app->notice.at = is_typed_over ? app->notice.at : 0;
}

void bars_draw_notice(const struct app *app, struct scene *scene)
{
    const struct notice *notice = &app->notice;
    const enum connection_state link =
        app->session ? session_link(app->session) : CONNECTION_CONNECTING;
    const bool waits_for_key = notice->trouble && !app->base.page->draw_moves;
    const char *promise =
        app->session && app->session->unsent.length > 0 ? tr("Your choice will be sent.") : "";
    if (link == CONNECTION_RECONNECTING) {
        const bool has_stopped = connection_status(app->session->connection)->has_stopped;
        draw_banner(scene, INK_ALERT,
                    FORMAT("%s %s %s",
                           has_stopped ? tr("The server was shut down.") : tr("Connection lost."),
                           tr("Reconnecting..."), promise));
    } else if (link == CONNECTION_LAGGING) {
        draw_banner(scene, INK_ALERT,
                    FORMAT("%s %s", tr("The server is not answering. Waiting for it..."), promise));
    } else if (notice->at && (waits_for_key || scene_age(scene, notice->at, REMARK_MS,
                                                         notice->unasked_bytes > 0 ? 2 : 1) >= 0)) {
        draw_banner(scene, notice->trouble ? INK_ALERT : INK_SELECTED, notice->words.text);
    }
}

void bars_hint(struct pen *pen, const struct app *app, enum control control, const char *what)
{
    const int32_t key = app->config.bindings.keys[control][0];
    if (key != KEYCODE_NONE) {
        pen_hint(pen, keycode_name(key).text, what);
    }
}

bool bars_pressed(const struct stroke *stroke, enum control control, enum control wanted)
{
    return control == wanted && stroke->phase == STROKE_PRESS;
}
