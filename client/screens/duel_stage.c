#include "client/screens/duel_stage.h"

#include <stdio.h>

#include "client/ui/board_widget.h"
#include "client/ui/lettering.h"
#include "common/figures.h"
#include "common/language.h"

enum {
    SCORE_WIDTH = 21, /* "MATCH" in the smallest lettering */
    SCORE_WIDTH_MIN = 8,
    NAME_ROWS_MAX = LETTERING_HEIGHT + 1,
};

static enum board_size board_size_for(struct rect area)
{
    const bool wide = area.width >= 2 * layout_extent(SIZE_GIANT_BARE).width + SCORE_WIDTH;
    return wide && area.height >= DUEL_STAGE_ROWS_WANTED ? SIZE_GIANT_BARE : SIZE_BARE;
}

int duel_stage_width(struct rect area)
{
    const int boards = 2 * layout_extent(board_size_for(area)).width;
    return boards + (area.width >= boards + SCORE_WIDTH ? SCORE_WIDTH : SCORE_WIDTH_MIN);
}

static int32_t wins_of(const struct model *model, int seat)
{
    const struct player_info *player = model_player(model, model->boards.all[seat].id);
    return player ? player->wins : 0;
}

static bool is_at_match_point(const struct model *model, int seat)
{
    const int32_t first_to = model_room(model)->settings.first_to;
    return first_to > 1 && wins_of(model, seat) == first_to - 1;
}

/* The seat of the round's winner, or -1. */
static int winning_seat(const struct model *model)
{
    const struct result *result = model_result(model);
    return result && result->winner_count > 0 ? boards_seat(&model->boards, result->winners[0])
                                              : -1;
}

static bool is_decided(const struct model *model)
{
    return winning_seat(model) >= 0 && model_result(model)->series_over;
}

static enum ink ink_of(const struct model *model, int seat)
{
    if (winning_seat(model) == seat) {
        return INK_GOOD;
    }
    return is_at_match_point(model, seat) && !is_decided(model) ? INK_WARNING : INK_STRONG;
}

/* Both names get the size at which the longer one fits. */
static void draw_names(struct scene *scene, struct rect area, const struct model *model)
{
    const struct board_state *boards = model->boards.all;
    if (is_decided(model)) {
        lettering_write(scene, area, ALIGN_CENTRE, INK_GOOD,
                        TR("{0} wins", boards[winning_seat(model)].name));
        return;
    }
    struct rect half = {area.x + 1, area.y, area.width / 2 - 3, area.height};
    const int rows = min_int(lettering_rows(scene, half, boards[0].name),
                             lettering_rows(scene, half, boards[1].name));
    half = rect_take_bottom(&half, max_int(rows, min_int(area.height, LETTERING_SMALL_HEIGHT)));
    lettering_write(scene, half, ALIGN_LEFT, ink_of(model, 0), boards[0].name);
    half.x = area.x + area.width - half.width;
    lettering_write(scene, half, ALIGN_RIGHT, ink_of(model, 1), boards[1].name);
}

static int word_rows(struct rect area)
{
    return area.width < SCORE_WIDTH ? 1 : LETTERING_LINE_ROWS;
}

static void draw_word(struct scene *scene, struct rect *area, enum ink ink, const char *word)
{
    lettering_write(scene, rect_take_top(area, word_rows(*area)), ALIGN_CENTRE, ink, word);
}

/* It names the winner `with_verdict`, for a screen that has no rows for the names. */
static void draw_score(struct scene *scene, struct rect area, const struct model *model,
                       bool with_verdict)
{
    if (model_room(model)->settings.first_to > 1) {
        const int rows = area.width < SCORE_WIDTH ? 1 : LETTERING_HEIGHT;
        struct rect line = rect_inset(rect_take_top(&area, rows + 2), 0, 1);
        const int width = (line.width - 2) / 2;
        lettering_write(scene, rect_take_left(&line, width), ALIGN_CENTRE, ink_of(model, 0),
                        figure_count(wins_of(model, 0)).text);
        lettering_write(scene, rect_take_right(&line, width), ALIGN_CENTRE, ink_of(model, 1),
                        figure_count(wins_of(model, 1)).text);
        lettering_write(scene, line, ALIGN_CENTRE, INK_QUIET, ":");
    }
    rect_take_top(&area, 1);
    const bool point = is_at_match_point(model, 0) || is_at_match_point(model, 1);
    if (is_decided(model) && with_verdict) {
        draw_word(scene, &area, INK_GOOD, model->boards.all[winning_seat(model)].name);
        draw_word(scene, &area, INK_GOOD, tr("wins"));
    } else if (point && !is_decided(model)) {
        lettering_stack(scene, area, word_rows(area), INK_WARNING, tr("MATCH POINT"));
    }
    const int32_t ticks = model_clock(model, scene->now);
    const int32_t sudden_death_tick = settings_sudden_death_tick(&model_room(model)->settings);
    struct rect foot = rect_take_bottom(&area, LETTERING_LINE_ROWS);
    draw_word(scene, &foot,
              sudden_death_tick > 0 && ticks >= sudden_death_tick ? INK_DANGER : INK_QUIET,
              figure_round_clock(settings_goal_ticks(&model_room(model)->settings), ticks).text);
}

void duel_stage_draw(const struct app *app, struct scene *scene, struct rect area)
{
    const struct model *model = app_model(app);
    const enum board_size size = board_size_for(area);
    const struct rect extent = layout_extent(size);
    const int boards_height = extent.height + (size == SIZE_GIANT_BARE); /* for a new piece */
    area = rect_centred(area, duel_stage_width(area), NAME_ROWS_MAX + boards_height + 2);
    struct rect names =
        rect_take_top(&area, clamp_int(area.height - boards_height, 0, NAME_ROWS_MAX));
    names.height -= names.height > LETTERING_SMALL_HEIGHT;
    draw_names(scene, names, model);
    const struct slot slots[] = {layout_lone_slot(size, rect_take_left(&area, extent.width)),
                                 layout_lone_slot(size, rect_take_right(&area, extent.width))};
    area.x += size == SIZE_GIANT_BARE; /* whose spare column is on its left */
    draw_score(scene, (struct rect){area.x, slots[0].box.y, area.width, extent.height}, model,
               names.height == 0);
    for (int seat = 0; seat < COUNT_OF(slots); seat++) {
        board_widget_draw(scene, &(struct board_widget){model, &app->config,
                                                        &model->boards.all[seat], &slots[seat]});
    }
}
