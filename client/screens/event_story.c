#include "client/screens/event_story.h"

#include <stdio.h>

#include "client/dialogs/invitation.h"
#include "client/dialogs/records.h"
#include "client/model/bracket.h"
#include "client/ui/bracket_widget.h"
#include "client/ui/lettering.h"
#include "client/ui/match_cards.h"
#include "client/ui/qr_widget.h"

enum {
    LARGE_NEXT_FROM_COLUMNS = 56,
    LARGE_NAME_COLUMNS = 46,
    ADDRESS_FROM_ROWS = 30,
    COLUMN_WIDTH_MIN = 34,
    NEXT_ROWS_MIN = 5,
};

/* Who is missing, and for how much longer. It takes a row, or in a narrow panel, two. */
static void draw_wait(struct scene *scene, struct rect area, const struct room_thumbnail *thumbnail)
{
    const struct maybe seconds = thumbnail->seconds;
    scene_paragraph(
        scene, area, INK_WARNING,
        FORMAT(
            "%s%s%s", phrase_words(thumbnail->status).text, seconds.given ? ": " : "",
            seconds.given
                ? figure_clock(min_int(seconds.value, NO_SHOW_SECONDS_MAX) * TICKS_PER_SECOND).text
                : ""));
}

/* First come the matches whose rooms are open, and wait for their players. */
static void draw_up_next(struct scene *scene, struct rect box, const struct model *model)
{
    const struct tournament_info *tournament = model_tournament(model);
    const struct reply *overview = model_latest(model, REPLY_OVERVIEW);
    const int rows = box.width >= LARGE_NEXT_FROM_COLUMNS ? LETTERING_LINE_ROWS : 1;
    const struct match_info *next[OVERVIEW_ROOMS_MAX + UP_NEXT_MAX];
    const struct room_thumbnail *waits[OVERVIEW_ROOMS_MAX];
    const int wait_rows = box.width >= LARGE_NEXT_FROM_COLUMNS ? 1 : 2;
    int count = 0;
    for (int i = 0; i < overview->overview.room_count; i++) {
        const struct room_thumbnail *thumbnail = &overview->overview.rooms[i];
        waits[count] = thumbnail;
        next[count] = bracket_match(tournament, thumbnail->room.match);
        count += next[count] && !next[count]->winner && !match_cards_in_play(thumbnail);
    }
    const int waiting = min_int(count, (box.height - 2) / (rows + wait_rows));
    const int later = waiting < count ? 0 : (box.height - 2 - waiting * (rows + wait_rows)) / rows;
    for (int i = 0; i < tournament->up_next_count; i++) {
        next[count++] = &tournament->up_next[i];
    }
    count = min_int(count, waiting + later);
    if (count <= 0) {
        return;
    }
    struct rect area =
        scene_panel(scene, rect_take_top(&box, count * rows + waiting * wait_rows + 2), "Up next");
    for (int i = 0; i < count; i++) {
        const char *const *players = next[i]->players;
        lettering_write(
            scene, rect_take_top(&area, rows), ALIGN_CENTRE,
            next[i]->room ? INK_WARNING : INK_STRONG,
            FORMAT("%s - %s", players[0] ? players[0] : "?", players[1] ? players[1] : "?"));
        if (i < waiting) {
            draw_wait(scene, rect_take_top(&area, wait_rows), waits[i]);
        }
    }
}

/* In large letters while there is room, so that people can see that they are in. */
static void draw_entrants(struct scene *scene, struct rect area,
                          const struct tournament_info *tournament)
{
    const int across = area.width / LARGE_NAME_COLUMNS;
    const int count = tournament->entrant_count;
    if (count == 0 || count > across * (area.height / LETTERING_LINE_ROWS)) {
        bracket_widget_draw(scene, area, &(struct bracket_widget){.tournament = tournament});
        return;
    }
    const int width = area.width / across;
    for (int i = 0; i < count; i++) {
        const struct rect cell = {area.x + i % across * width,
                                  area.y + i / across * LETTERING_LINE_ROWS, width - 2,
                                  LETTERING_LINE_ROWS};
        lettering_write(scene, cell, ALIGN_LEFT, INK_PLAIN, tournament->entrants[i].name);
    }
}

/* Takes its rows off the bottom of `area`, if it fits with `rows_kept` left over. */
static void draw_qr_code(const struct app *app, struct scene *scene, struct rect *area,
                         int rows_kept)
{
    const struct qr_code code = invitation_qr_code(app);
    const struct rect size =
        qr_widget_size(scene, &code, (struct rect){0, 0, area->width, area->height - rows_kept});
    qr_widget_draw(scene, &code, rect_take_bottom(area, size.height));
}

void event_story_draw(const struct app *app, struct scene *scene, struct rect area)
{
    const struct model *model = app_model(app);
    const struct tournament_info *tournament = model_tournament(model);
    const enum tournament_state state = tournament ? tournament->state : TOURNAMENT_NONE;
    const struct words url = invitation_url(app);
    if (area.height < NEXT_ROWS_MIN) {
        return;
    }
    if (state == TOURNAMENT_OPEN && area.height >= ADDRESS_FROM_ROWS && url.text[0]) {
        lettering_write(scene, rect_take_top(&area, 2 * LETTERING_LINE_ROWS), ALIGN_CENTRE,
                        INK_WARNING, url.text);
    }
    if (state == TOURNAMENT_FINISHED) {
        bracket_widget_draw(scene, rect_inset(area, 1, 0),
                            &(struct bracket_widget){.tournament = tournament, .large = true});
        return;
    }
    if (area.width >= 2 * COLUMN_WIDTH_MIN) {
        const int width = area.width - max_int(area.width / 3, COLUMN_WIDTH_MIN);
        const struct rect wide = rect_inset(rect_take_left(&area, width), 1, 0);
        if (state == TOURNAMENT_OPEN) {
            draw_entrants(scene, wide, tournament);
        } else if (tournament) {
            bracket_widget_draw(scene, wide,
                                &(struct bracket_widget){.tournament = tournament, .large = true});
        } else if (model_room(model)) {
            records_draw_panel(scene, wide, app->session);
        }
    }
    if (state == TOURNAMENT_RUNNING) {
        draw_qr_code(app, scene, &area, max_int(NEXT_ROWS_MIN, area.height / 2));
        draw_up_next(scene, area, model);
    } else {
        draw_qr_code(app, scene, &area, 0);
    }
}
