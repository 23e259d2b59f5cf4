#include "client/ui/board_widget.h"

#include <stdio.h>
#include <string.h>

#include "client/ui/field_tiles.h"
#include "client/ui/lettering.h"
#include "client/ui/moment.h"
#include "client/ui/sidebar.h"
#include "common/figures.h"
#include "common/language.h"
#include "common/util/text.h"

enum {
    TOO_LATE_MS = 700, /* how long the sign for discarded keys stays */
    WIPED_MS = 2000,
    ATTACK_FLASH_MS = 300,
    METER_MAX = 99,
};

/* A slot's well, with its border. The column to its left is the meter's. */
static const struct well {
    int left, width, height;
    int scale; /* of a full-size well, which has a top edge; 0 for the smaller ones */
    int panels;
} wells[SIZE_COUNT] = {
    [SIZE_GIANT] = {18, 42, 42, 2, 2},     [SIZE_GIANT_SLIM] = {2, 42, 42, 2, 1},
    [SIZE_GIANT_BARE] = {2, 42, 42, 2, 0}, [SIZE_FULL] = {10, 22, 22, 1, 2},
    [SIZE_SLIM] = {2, 22, 22, 1, 1},       [SIZE_BARE] = {1, 22, 22, 1, 0},
    [SIZE_HALF] = {1, 12, 11, 0, 0},       [SIZE_SQUAT] = {1, 12, 11, 0, 0},
    [SIZE_THUMB] = {1, 7, 6, 0, 0},
};

static struct rect well_box(const struct slot *slot)
{
    const struct well *well = &wells[slot->size];
    return (struct rect){slot->box.x + well->left, slot->box.y, well->width, well->height};
}

struct rect board_widget_field(const struct slot *slot)
{
    const struct rect box = well_box(slot);
    const int top_edge = wells[slot->size].scale > 0;
    return (struct rect){box.x + 1, box.y + top_edge, box.width - 2, box.height - 1 - top_edge};
}

bool board_widget_has_clock(const struct board_widget *widget)
{
    return wells[widget->slot->size].panels == 2 && !model_mode(widget->model)->battle;
}

static bool is_ours(const struct board_widget *widget)
{
    return widget->board->id == widget->model->self;
}

/* With one opponent there is no choice, and so nothing to mark. */
static bool has_marks(const struct board_widget *widget)
{
    return widget->model->boards.count > 2 && model_is_playing(widget->model);
}

static bool is_our_target(const struct board_widget *widget)
{
    return has_marks(widget) &&
           boards_find(&widget->model->boards, widget->model->self)->view.target ==
               widget->board->id;
}

static bool is_our_attacker(const struct scene *scene, const struct board_widget *widget)
{
    return has_marks(widget) && board_attacks_us(widget->board, scene->now);
}

static enum ink border_ink(const struct scene *scene, const struct board_widget *widget)
{
    if (is_our_target(widget)) {
        return INK_ACCENT;
    }
    if (is_our_attacker(scene, widget)) {
        return INK_WARNING;
    }
    if (board_in_danger(widget->board)) {
        return INK_DANGER;
    }
    return is_ours(widget) ? INK_QUIET : INK_BORDER;
}

static enum ink name_ink(const struct board_widget *widget)
{
    if (!widget->board->view.alive) {
        return INK_QUIET;
    }
    const enum ink other = wells[widget->slot->size].scale ? INK_STRONG : INK_PLAIN;
    return ink_of_team(widget->board->team, is_ours(widget) ? INK_ACCENT : other);
}

static void write_on_floor(struct scene *scene, const struct slot *slot, enum ink ink,
                           const char *text)
{
    const struct rect box = well_box(slot);
    const char *gap = text_width(text) + 4 <= box.width ? " " : "";
    scene_line(scene, box, box.height - 1, ALIGN_CENTRE, ink, "%s%s%s", gap, text, gap);
}

static void draw_name(struct scene *scene, const struct board_state *board, const struct slot *slot,
                      enum ink ink)
{
    const bool is_tagged = slot->size != SIZE_THUMB;
    const struct words help = words_of(" %s", figure_worth(board->view.help).text);
    const char *suffix = is_tagged && board->view.help ? help.text : "";
    const struct words name =
        scene_fit_name(scene,
                       FORMAT("%s%s", is_tagged && board->team ? FORMAT("%d:", board->team) : "",
                              board->view.health_max > 0 ? tr(board->name) : board->name),
                       well_box(slot).width - 2 - text_width(suffix));
    write_on_floor(scene, slot, ink, FORMAT("%s%s", name.text, suffix));
}

/* The surprise that a board has, or the rescue; or "". */
static struct words party_news(const struct board_widget *widget)
{
    const struct view *view = &widget->board->view;
    const struct board_state *rescuer = boards_find(&widget->model->boards, view->rescuer);
    if (view->surprise != SURPRISE_NONE) {
        return words_of(
            "%s", tr(sentence_texts[SAY_surprise_sweep + (int)(view->surprise - SURPRISE_SWEEP)]));
    }
    return rescuer && is_ours(widget) ? phrase_words(PHRASE(dug_out_by, rescuer->name))
                                      : (struct words){""};
}

static void draw_meter(struct scene *scene, const struct view *view, const struct slot *slot)
{
    const struct rect inside = board_widget_field(slot);
    const int x = inside.x - 2;
    for (int row = 0; view->alive && row < inside.height; row++) {
        const int rows_below = row * FIELD_VISIBLE / inside.height;
        if (rows_below < view->pending) {
            scene_glyph(scene, x, inside.y + inside.height - 1 - row, GLYPH_METER,
                        rows_below < view->ripe ? INK_DANGER : INK_WARNING);
        }
    }
}

static void draw_marks(struct scene *scene, const struct board_widget *widget)
{
    const struct rect inside = board_widget_field(widget->slot);
    const int x = inside.x - 2;
    if (is_our_target(widget)) {
        scene_glyph(scene, x, inside.y, GLYPH_TARGET, INK_ACCENT);
    }
    if (is_our_attacker(scene, widget)) {
        scene_glyph(scene, x, inside.y + 1, GLYPH_ATTACKER, INK_WARNING);
    }
}

/* Under the meter. Where the slot has only one column for it, a second digit covers the corner. */
static void draw_pending(struct scene *scene, const struct board_widget *widget)
{
    const struct view *view = &widget->board->view;
    const struct rect box = well_box(widget->slot);
    if (view->alive && view->pending > 0 && widget->slot->size != SIZE_THUMB) {
        const struct words rows = figure_count(min_int(view->pending, METER_MAX));
        const int x = max_int(widget->slot->box.x, box.x - text_width(rows.text));
        struct pen pen = {scene, x, box.y + box.height - 1, box.x + 1};
        pen_write(&pen, view->ripe > 0 ? INK_DANGER : INK_WARNING, rows.text);
    }
}

static bool is_flashing(struct scene *scene, const struct timed_event *attack)
{
    return attack->event.rows >= SIDEBAR_BIG_ATTACK &&
           scene_age(scene, attack->at, ATTACK_FLASH_MS, 1) == 0;
}

/* A big attack lights up the walls of both the board that sent it and the one that it hit. */
static void draw_attack_flash(struct scene *scene, const struct board_widget *widget)
{
    const bool hit = is_flashing(scene, &widget->board->hit);
    if (hit || is_flashing(scene, &widget->board->last[EVENT_ATTACK])) {
        const struct rect inside = board_widget_field(widget->slot);
        for (int y = inside.y; y < inside.y + inside.height; y++) {
            scene_paint(scene, inside.x - 1, y, hit ? INK_DANGER : INK_ACCENT);
            scene_paint(scene, inside.x + inside.width, y, hit ? INK_DANGER : INK_ACCENT);
        }
    }
}

static void draw_pace(struct scene *scene, const struct board_widget *widget, struct rect area,
                      int row)
{
    const struct view *view = &widget->board->view;
    const int32_t ticks = model_board_clock(widget->model, widget->board, scene->now);
    const bool roomy = area.width >= 2 * FIELD_WIDTH;
    if (model_mode(widget->model)->party) {
        scene_write(scene, area, row, ALIGN_RIGHT, INK_STRONG, figure_count(view->score).text);
        return;
    }
    scene_line(scene, area, row, ALIGN_LEFT, INK_QUIET, "%s%s",
               figure_pps(view->pieces, ticks).text, roomy ? "pps" : "p");
    scene_line(scene, area, row, ALIGN_RIGHT, INK_QUIET, "%s%s",
               figure_apm(view->attack, ticks).text, roomy ? "apm" : "a");
}

static void draw_label(struct scene *scene, const struct board_widget *widget, enum ink ink,
                       const char *text)
{
    const struct rect inside = board_widget_field(widget->slot);
    const char *gap = text_width(text) + 2 <= inside.width ? " " : "";
    scene_line(scene, inside, inside.height * 2 / 5, ALIGN_CENTRE, ink, "%s%s%s", gap, text, gap);
}

static void draw_countdown(struct scene *scene, const struct board_widget *widget)
{
    const int seconds = min_int(scene_seconds_until(scene, model_starts_at(widget->model)), 99);
    struct rect inside = board_widget_field(widget->slot);
    lettering_draw(scene, rect_take_top(&inside, inside.height / 2), figure_count(seconds).text,
                   (enum kind)(seconds % KIND_COUNT));
}

static void draw_hint_keys(struct scene *scene, const struct board_widget *widget)
{
    const struct hint_info *hint = &widget->board->hint;
    if (hint->key_count == 0) {
        return;
    }
    const struct words keys =
        bindings_spell(&widget->config->bindings, hint->keys, hint->key_count);
    struct rect area = board_widget_field(widget->slot);
    rect_take_top(&area, area.height / 5);
    area.height = scene_count_lines(keys.text, area.width);
    scene_clear(scene, area);
    scene_paragraph(scene, area, INK_WARNING, keys.text);
}

static void draw_advice(struct scene *scene, const struct board_widget *widget)
{
    const struct board_state *board = widget->board;
    if (scene_age(scene, board->discarded_at, TOO_LATE_MS, 1) == 0) {
        draw_label(scene, widget, INK_ALERT, tr("TOO LATE"));
    } else if (board->hint.hold) {
        draw_label(scene, widget, INK_SELECTED, tr("HOLD FIRST"));
    } else if (board->hint.spin != SPIN_NONE) {
        draw_label(scene, widget, INK_SPECIAL, tr("SPIN IT IN"));
    } else if (board->view.resting) {
        draw_label(scene, widget, INK_ALERT,
                   widget->slot->size == SIZE_THUMB ? tr("TOP")
                                                    : tr(sentence_texts[SAY_back_soon]));
    } else if (!model_mode(widget->model)->party &&
               scene_age(scene, board->last[EVENT_WIPE].at, WIPED_MS, 1) == 0) {
        draw_label(scene, widget, INK_ALERT,
                   widget->slot->size == SIZE_THUMB ? tr("TOP") : tr("TOPPED OUT"));
    } else if (!is_ours(widget) && wells[widget->slot->size].scale > 0 &&
               party_news(widget).text[0]) {
        draw_label(scene, widget, INK_SPECIAL, party_news(widget).text);
    }
}

/* Says across the well what state its player is in, if that is not plain play. */
static void draw_state(struct scene *scene, const struct board_widget *widget)
{
    const struct room_info *room = model_room(widget->model);
    const struct player_info *player = model_player(widget->model, widget->board->id);
    const struct placing *placing = model_placing(widget->model, widget->board->id);
    const struct view *view = &widget->board->view;
    const bool tiny = widget->slot->size == SIZE_THUMB;
    if (placing && placing->won && widget->model->boards.count > 1) {
        draw_label(scene, widget, INK_SELECTED, tiny ? tr("WIN") : tr("WINNER"));
    } else if (!view->alive) {
        const bool placed = view->place && widget->model->boards.count > 2;
        draw_label(scene, widget, INK_STRONG, placed ? figure_place(view->place).text : tr("OUT"));
    } else if (view->ended && !placing && widget->model->boards.count > 1) {
        draw_label(scene, widget, INK_GOOD, tiny ? tr("DONE") : tr("FINISHED"));
    } else if (player && !player->connected) {
        draw_label(scene, widget, INK_ALERT, tiny ? tr("GONE") : tr("OFFLINE"));
    } else if (player && player->lagging) {
        draw_label(scene, widget, INK_ALERT, tiny ? tr("LAG") : tr("LAGGING"));
    } else if (room->state == ROOM_COUNTDOWN && widget->slot->rank == 0) {
        draw_countdown(scene, widget);
    } else if (room->paused && widget->slot->rank == 0 && !model_is_replay(widget->model)) {
        draw_label(scene, widget, INK_SELECTED, tr("PAUSED"));
    } else {
        draw_advice(scene, widget);
        draw_hint_keys(scene, widget);
    }
}

/* A half-size one is drawn without erasing anything. */
static void draw_tiles(struct scene *scene, const struct field_tiles *field,
                       const struct board_state *board, const struct slot *slot, uint64_t rows)
{
    const struct rect inside = board_widget_field(slot);
    const int scale = wells[slot->size].scale;
    if (scale > 0) {
        field_tiles_draw_full(scene, field, inside, scale, 1 + slot->headroom, rows);
    } else if (slot->size != SIZE_THUMB) {
        field_tiles_draw_half(scene, field, inside, slot->headroom);
    } else {
        const enum ink ink = board_in_danger(board) ? INK_DANGER : INK_PLAIN;
        field_tiles_draw_thumb(scene, field, inside, board->view.alive ? ink : INK_BORDER);
    }
}

static void draw_moment(struct scene *scene, const struct board_widget *widget,
                        const struct field_tiles *field)
{
    const struct moment moment = moment_of(scene, widget->model, widget->board);
    if (!moment.words) {
        return;
    }
    const struct rect inside = board_widget_field(widget->slot);
    const int scale = wells[widget->slot->size].scale;
    moment_draw_walls(scene, moment, inside);
    if (scale > 0) {
        moment_draw_words(scene, moment, inside);
        field_tiles_draw_filled(scene, field, inside, scale);
    }
}

static void draw_field(struct scene *scene, const struct board_widget *widget, uint64_t rows)
{
    const struct slot *slot = widget->slot;
    const bool large = wells[slot->size].scale > 0;
    const struct field_tiles field = field_tiles_of_board(
        scene, widget->board, widget->config->ghost && large, widget->config->effects && large);
    if (!large) {
        scene_clear(scene, board_widget_field(slot));
    }
    if (slot->size == SIZE_SQUAT && !model_is_playing(widget->model)) {
        draw_pace(scene, widget, board_widget_field(slot), 1);
    }
    draw_tiles(scene, &field, widget->board, slot, rows);
    if (widget->config->effects) {
        draw_moment(scene, widget, &field);
    }
}

static void draw_surround(struct scene *scene, const struct board_widget *widget)
{
    const struct slot *slot = widget->slot;
    const struct rect box = well_box(slot);
    scene_clear(scene, (struct rect){box.x, box.y - slot->headroom, box.width, slot->headroom});
    scene_border(scene, box, border_ink(scene, widget), wells[slot->size].scale > 0);
    if (wells[slot->size].scale > 0 && wells[slot->size].panels == 0) {
        draw_pace(scene, widget, rect_inset(box, 1, 0), 0);
    }
    if (widget->config->effects) {
        draw_attack_flash(scene, widget);
    }
    if (is_ours(widget) && party_news(widget).text[0]) { /* where it hides nothing */
        write_on_floor(scene, slot, INK_SELECTED, party_news(widget).text);
    } else {
        draw_name(scene, widget->board, slot, name_ink(widget));
    }
    draw_pending(scene, widget);
}

void board_widget_draw_well(struct scene *scene, const struct board_widget *widget, uint64_t rows)
{
    if (rows >> FIELD_VISIBLE) { /* a piece up there lies over the top edge */
        draw_surround(scene, widget);
        rows |= UINT64_MAX << FIELD_VISIBLE;
    }
    draw_field(scene, widget, rows);
    draw_state(scene, widget);
}

void board_widget_draw(struct scene *scene, const struct board_widget *widget)
{
    const struct slot *slot = widget->slot;
    const struct rect inside = board_widget_field(slot);
    const struct well *well = &wells[slot->size];
    const int width = SIDEBAR_WIDTH * well->scale;
    const struct rect left = {slot->box.x + 1, inside.y, width, inside.height};
    const struct rect right = {inside.x + inside.width + 2, inside.y, width, inside.height};
    const struct sidebar sidebar = {widget->model, widget->board, widget->config->effects,
                                    well->scale};
    board_widget_draw_well(scene, widget, UINT64_MAX);
    draw_meter(scene, &widget->board->view, slot);
    draw_marks(scene, widget);
    if (well->panels == 2) {
        sidebar_draw_left(scene, &sidebar, left);
        sidebar_draw_right(scene, &sidebar, right);
    } else if (well->panels == 1) {
        sidebar_draw_only(scene, &sidebar, right);
    } else if (slot->size == SIZE_HALF) {
        draw_pace(scene, widget,
                  (struct rect){inside.x, slot->box.y, inside.width, slot->box.height},
                  slot->box.height - 1);
    }
}

void board_widget_draw_alone(struct scene *scene, const struct board_state *board,
                             const struct slot *slot)
{
    const struct field_tiles field = field_tiles_of_board(scene, board, false, false);
    scene_border(scene, well_box(slot), board_in_danger(board) ? INK_DANGER : INK_BORDER,
                 wells[slot->size].scale > 0);
    draw_tiles(scene, &field, board, slot, UINT64_MAX);
    draw_meter(scene, &board->view, slot);
    draw_name(scene, board, slot,
              board->view.alive ? ink_of_team(board->team, INK_STRONG) : INK_QUIET);
}
