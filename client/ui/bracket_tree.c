#include "client/ui/bracket_tree.h"

#include <string.h>

#include "client/model/bracket.h"
#include "client/ui/lettering.h"
#include "common/figures.h"
#include "common/language.h"
#include "common/util/text.h"

enum {
    COLUMN_WIDTH_MIN = 14,
    COLUMN_WIDTH_MAX = 36,
    LARGE_COLUMN_WIDTH_MAX = 72,
    LARGE_SCORE_WIDTH = 5,
    ROWS_PER_NAME_MAX = 6,
};

/* A round of a tree. */
struct column {
    const struct match_info *sample; /* one of its matches; NULL if all are byes */
    int slots;                       /* its matches, counting byes */
};

/* The winners' side with the final, the losers' side, or the bronze match. */
struct tree {
    enum bracket bracket;
    struct column columns[TREE_COLUMNS_MAX];
    int count;
    int focus_column; /* the one that must be shown */
};

/* -1 if the match is not in this tree. */
static int column_of(const struct tree *tree, const struct match_info *match)
{
    return match->tree == tree->bracket ? match->column - 1 : -1;
}

static struct tree make_tree(const struct tournament_info *tournament, enum bracket bracket,
                             const struct match_info *focus)
{
    struct tree tree = {.bracket = bracket};
    int undecided = TREE_COLUMNS_MAX;
    for (int i = 0; i < tournament->match_count; i++) {
        const struct match_info *match = &tournament->matches[i];
        const int column = column_of(&tree, match);
        if (column >= 0) {
            tree.columns[column] = (struct column){match, max_int(match->slots, 1)};
            tree.count = max_int(tree.count, column + 1);
            undecided = match_is_decided(match) ? undecided : min_int(undecided, column);
        }
    }
    const int focused = column_of(&tree, focus);
    tree.focus_column = focused >= 0 ? focused : clamp_int(undecided, 0, tree.count - 1);
    return tree;
}

/* From this column on, with the row of headings. */
static int rows_needed(const struct tree *tree, int column)
{
    return 1 + 2 * tree->columns[column].slots;
}

static enum ink ink_of_side(const struct bracket_widget *widget, const struct match_info *match,
                            const char *name)
{
    if (match->id == widget->chosen) {
        return INK_SELECTED;
    }
    if (bracket_same_name(name, widget->self)) {
        return INK_ACCENT;
    }
    if (match_is_decided(match)) {
        return bracket_same_name(name, match->winner) ? INK_STRONG : INK_QUIET;
    }
    return INK_PLAIN;
}

static enum ink ink_of_lines(const struct match_info *match)
{
    return match->room && !match->winner ? INK_GOOD : INK_BORDER;
}

static void draw_line_to_end(struct pen *pen, enum ink ink)
{
    while (pen->x < pen->end) {
        pen_glyph(pen, ink, GLYPH_ACROSS);
    }
}

static void draw_name(struct pen *pen, enum ink ink, const char *name)
{
    pen_write(pen, ink, " ");
    pen_name(pen, ink, name);
    pen_write(pen, ink, " ");
}

/* A match that was not played has no score. One that was corrected has its score, with a star. */
static struct words score_of(const struct match_info *match, int side)
{
    if (!match->room && !match_is_decided(match)) {
        return (struct words){""};
    }
    const bool won = bracket_same_name(match->players[side], match->winner);
    if (match->award == AWARD_CORRECTION) {
        return words_of("%s%d", won ? "*" : "", match->wins[side]);
    }
    return match->awarded ? words_of("%s", won ? "W" : "-") : figure_count(match->wins[side]);
}

static struct rect row_above(struct pen pen)
{
    return (struct rect){pen.x + 1, pen.y - LETTERING_SMALL_HEIGHT, pen.end - pen.x - 2,
                         LETTERING_SMALL_HEIGHT};
}

static void draw_side(struct pen pen, const struct bracket_widget *widget,
                      const struct match_info *match, int side)
{
    const char *name = match->players[side];
    const enum ink ink = ink_of_side(widget, match, name);
    const struct words score = score_of(match, side);
    pen.end--;
    if (name && widget->large) {
        struct rect above = row_above(pen);
        lettering_write(pen.scene, rect_take_right(&above, LARGE_SCORE_WIDTH), ALIGN_RIGHT, ink,
                        score.text);
        lettering_write(pen.scene, above, ALIGN_LEFT, ink, name);
    } else if (name) {
        pen_write_last(&pen, ink, score.text[0] ? FORMAT(" %s ", score.text) : "");
        draw_name(&pen, ink, name);
    }
    draw_line_to_end(&pen, ink == INK_SELECTED ? ink : ink_of_lines(match));
}

void bracket_tree_draw_match(struct pen first, struct pen second,
                             const struct bracket_widget *widget, const struct match_info *match)
{
    const int top = min_int(first.y, second.y);
    const int bottom = max_int(first.y, second.y);
    const int x = first.end - 1;
    draw_side(first, widget, match, 0);
    draw_side(second, widget, match, 1);
    for (int y = top + 1; y < bottom; y++) {
        scene_glyph(first.scene, x, y, GLYPH_UPRIGHT, ink_of_lines(match));
    }
    scene_glyph(first.scene, x, top, GLYPH_TOP_RIGHT, ink_of_lines(match));
    scene_glyph(first.scene, x, bottom, GLYPH_BOTTOM_RIGHT, ink_of_lines(match));
}

/* The side that the winner of a match in the same tree takes. */
static int fed_side(const struct tournament_info *tournament, const struct match_info *match)
{
    for (int i = 0; i < tournament->match_count; i++) {
        const struct match_info *earlier = &tournament->matches[i];
        if (earlier->next == match->id && earlier->tree == match->tree) {
            const bool first = match_is_decided(earlier)
                                   ? bracket_match_has(earlier, match->players[0])
                                   : !match->players[0];
            return first ? 0 : 1;
        }
    }
    return 1;
}

/* `box` is the match's share of its column, and its winner leaves by the middle row. In a round
 * that does not halve the one before, one player arrives by that row too. */
static void draw_node(struct scene *scene, struct rect box, const struct bracket_widget *widget,
                      const struct match_info *match, bool halves)
{
    const int middle = box.height / 2;
    const int bottom = halves ? box.height * 3 / 4 : middle;
    const struct pen lower = scene_pen(scene, box, bottom);
    struct pen upper = scene_pen(scene, box, box.height / 4);
    upper.x += halves ? 0 : 1; /* clear of the match before, which does not lead here */
    if (halves || fed_side(widget->tournament, match) == 1) {
        bracket_tree_draw_match(upper, lower, widget, match);
    } else {
        bracket_tree_draw_match(lower, upper, widget, match);
    }
    scene_glyph(scene, box.x + box.width - 1, box.y + middle,
                middle == bottom ? GLYPH_BOTTOM_BRANCH : GLYPH_BRANCH, ink_of_lines(match));
}

static void draw_column(struct scene *scene, struct rect area, const struct bracket_widget *widget,
                        const struct tree *tree, int column, bool halves)
{
    const int slots = tree->columns[column].slots;
    for (int i = 0; i < widget->tournament->match_count; i++) {
        const struct match_info *match = &widget->tournament->matches[i];
        if (column_of(tree, match) == column) {
            const int span = area.height / slots;
            const int slot = clamp_int(match->number - 1, 0, slots - 1);
            draw_node(scene, (struct rect){area.x, area.y + slot * span, area.width, span}, widget,
                      match, halves);
        }
    }
}

/* What tells one round from the next is at the end, so it is the first word that is cut. */
static void draw_stage(struct pen pen, const char *stage)
{
    const char *rest = strchr(stage, ' ');
    pen.x++;
    if (rest && text_width(stage) > pen.end - pen.x) {
        pen_write_last(&pen, INK_SPECIAL, rest);
    }
    pen_column(&pen, pen.end - pen.x, ALIGN_LEFT, INK_SPECIAL, stage);
}

static void draw_winner(struct pen pen, const struct match_info *last, bool large)
{
    const enum ink ink = last && last->tree == BRACKET_WINNERS ? INK_WARNING : INK_STRONG;
    if (!last || !last->winner) {
        draw_name(&pen, INK_QUIET, "?");
    } else if (large) {
        pen.y += 2; /* level with the line that leads here */
        lettering_write(pen.scene, row_above(pen), ALIGN_LEFT, ink, last->winner);
    } else {
        draw_name(&pen, ink, last->winner);
    }
}

/* The column after the last round is for its winner. */
static void draw_tree(struct scene *scene, struct rect area, const struct bracket_widget *widget,
                      const struct tree *tree)
{
    const int room = area.width / COLUMN_WIDTH_MIN;
    int first = tree->focus_column;
    while (first > 0 && tree->columns[first - 1].sample && tree->count - (first - 1) < room &&
           rows_needed(tree, first - 1) <= area.height) {
        first--;
    }
    const int shown = min_int(tree->count + 1 - first, room);
    const int names = 2 * max_int(tree->columns[first].slots, 1);
    struct bracket_widget sized = *widget;
    sized.large &= area.height - 2 >= names * LETTERING_LINE_ROWS;
    const int headroom = sized.large ? 2 : 1;
    const int width =
        min_int(area.width / shown, sized.large ? LARGE_COLUMN_WIDTH_MAX : COLUMN_WIDTH_MAX);
    const int pitch = min_int((area.height - headroom) / names, ROWS_PER_NAME_MAX);
    area = rect_centred(area, width * shown, headroom + names * pitch);
    for (int i = first; i < first + shown; i++) {
        struct rect box = {area.x + (i - first) * width, area.y, width, area.height};
        const struct rect heading = rect_take_top(&box, headroom);
        if (i == tree->count) {
            draw_winner(scene_pen(scene, box, box.height / 2), tree->columns[i - 1].sample,
                        sized.large);
        } else if (tree->columns[i].sample) {
            draw_stage(scene_pen(scene, heading, 0),
                       language_reword(tree->columns[i].sample->stage).text);
            draw_column(scene, box, &sized, tree, i,
                        i == first || tree->columns[i - 1].slots != tree->columns[i].slots);
        }
    }
}

bool bracket_tree_draw(struct scene *scene, struct rect area, const struct bracket_widget *widget,
                       const struct match_info *focus)
{
    const struct tournament_info *tournament = widget->tournament;
    const struct tree upper = make_tree(tournament, BRACKET_WINNERS, focus);
    const struct tree losers = make_tree(tournament, BRACKET_LOSERS, focus);
    const struct tree lower =
        losers.count > 0 ? losers : make_tree(tournament, BRACKET_BRONZE, focus);
    const struct tree *focused = focus->tree == lower.bracket ? &lower : &upper;
    if (column_of(focused, focus) < 0 || area.width < COLUMN_WIDTH_MIN ||
        rows_needed(focused, focused->focus_column) > area.height) {
        return false;
    }
    const int upper_rows = rows_needed(&upper, upper.focus_column);
    const int lower_rows = rows_needed(&lower, lower.focus_column);
    if (upper.count == 0 || lower.count == 0 || upper_rows + 1 + lower_rows > area.height) {
        draw_tree(scene, area, widget, focused);
        return true;
    }
    const int share = losers.count > 0 ? area.height * 3 / 8 : 0;
    const int rows = clamp_int(share, lower_rows, area.height - 1 - upper_rows);
    draw_tree(scene, rect_take_bottom(&area, rows), widget, &lower);
    area.height--;
    draw_tree(scene, area, widget, &upper);
    return true;
}
