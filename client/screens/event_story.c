#include "client/screens/event_story.h"

#include <stdio.h>

#include "client/dialogs/invitation.h"
#include "client/dialogs/records.h"
#include "client/model/bracket.h"
#include "client/ui/bracket_widget.h"
#include "client/ui/lettering.h"
#include "client/ui/match_cards.h"
#include "client/ui/qr_widget.h"
#include "common/language.h"

enum {
    LARGE_NAME_COLUMNS = 46,
    ADDRESS_FROM_ROWS = 30,
    COLUMN_WIDTH_MIN = 34,
    NEXT_ROWS_MIN = 5,
};

/* A match in the panel of those that are up next. */
struct upcoming {
    const struct match_info *match;
    const struct room_thumbnail *room; /* if that is open, and waits for its players; else NULL */
};

/* Those whose rooms are open come first. */
static int list_upcoming(const struct model *model, struct upcoming *list)
{
    const struct tournament_info *tournament = model_tournament(model);
    const struct reply *overview = model_latest(model, REPLY_OVERVIEW);
    int count = 0;
    for (int i = 0; i < overview->overview.room_count; i++) {
        const struct room_thumbnail *room = &overview->overview.rooms[i];
        const struct match_info *match = bracket_match(tournament, room->room.match);
        if (match && !match_is_decided(match) && !match_cards_in_play(room)) {
            list[count++] = (struct upcoming){match, room};
        }
    }
    for (int i = 0; i < tournament->up_next_count; i++) {
        list[count++] = (struct upcoming){&tournament->up_next[i], NULL};
    }
    return count;
}

static struct words names_of(const struct upcoming *next)
{
    const char *const *players = next->match->players;
    return words_of("%s - %s", players[0] ? players[0] : "?", players[1] ? players[1] : "?");
}

/* Who is missing, and for how much longer. */
static struct words wait_of(const struct upcoming *next)
{
    if (!next->room || !next->room->seconds.given) {
        return phrase_words(next->room ? next->room->status : (struct phrase){0});
    }
    const int32_t seconds = min_int(next->room->seconds.value, NO_SHOW_SECONDS_MAX);
    return words_of("%s (%s)", phrase_words(next->room->status).text,
                    figure_clock(seconds * TICKS_PER_SECOND).text);
}

/* The rows that its names take: in large letters if they fit so, and otherwise wrapped. */
static int name_rows(const struct scene *scene, const struct upcoming *next, int width,
                     bool *is_large)
{
    const struct rect line = {0, 0, width, LETTERING_SMALL_HEIGHT};
    *is_large = lettering_rows(scene, line, names_of(next).text) > 1;
    return *is_large ? LETTERING_SMALL_HEIGHT : scene_count_lines(names_of(next).text, width);
}

static void draw_up_next(struct scene *scene, struct rect box, const struct model *model)
{
    struct upcoming list[OVERVIEW_ROOMS_MAX + UP_NEXT_MAX];
    const int listed = list_upcoming(model, list);
    const int width = rect_inset(box, 2, 1).width;
    bool is_large = false;
    int count = 0;
    int height = 2;
    for (; count < listed; count++) {
        const int rows = name_rows(scene, &list[count], width, &is_large) +
                         scene_count_lines(wait_of(&list[count]).text, width);
        if (height + rows > box.height) {
            break;
        }
        height += rows;
    }
    if (count == 0) {
        return;
    }
    struct rect area = scene_panel(scene, rect_take_top(&box, height), tr("Up next"));
    for (const struct upcoming *next = list; next < list + count; next++) {
        const struct rect names = rect_take_top(&area, name_rows(scene, next, width, &is_large));
        if (is_large) {
            lettering_write(scene, names, ALIGN_LEFT, INK_STRONG, names_of(next).text);
        } else {
            scene_paragraph(scene, names, INK_STRONG, names_of(next).text);
        }
        rect_take_top(&area,
                      max_int(scene_paragraph(scene, area, INK_WARNING, wait_of(next).text), 1));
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
