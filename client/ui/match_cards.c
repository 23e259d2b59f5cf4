#include "client/ui/match_cards.h"

#include <stdio.h>
#include <string.h>

#include "client/model/labels.h"
#include "client/ui/board_widget.h"
#include "common/figures.h"
#include "common/language.h"
#include "common/util/text.h"

static const enum board_size sizes[] = {SIZE_BARE, SIZE_SQUAT, SIZE_THUMB};

bool match_cards_in_play(const struct room_thumbnail *thumbnail)
{
    return thumbnail->board_count > 0 ||
           names_find(room_state_names, thumbnail->room.state) != ROOM_WAITING;
}

/* A duel's boards, a heading, and a blank row. */
static struct rect card_extent(enum board_size size)
{
    const struct rect board = layout_extent(size);
    return (struct rect){0, 0, 2 * board.width, board.height + 2};
}

/* How many rows of things like `extent` it takes to set `count` of them across `width`. */
static int rows_for(int count, struct rect extent, int width)
{
    const int across = width / extent.width;
    return across > 0 ? (count + across - 1) / across : CANVAS_SIDE_MAX;
}

static int32_t wins_of(const struct room_summary *room, const char *name)
{
    for (int i = 0; name && i < room->score_count; i++) {
        if (strcmp(room->scores[i].name, name) == 0) {
            return room->scores[i].wins;
        }
    }
    return 0;
}

static void draw_heading(struct scene *scene, struct rect row,
                         const struct room_thumbnail *thumbnail)
{
    const struct room_summary *room = &thumbnail->room;
    const struct rect rule = {row.x + 1, row.y, row.width - 1,
                              1}; /* which ties the boards together */
    canvas_fill(scene->canvas, rule, scene->theme->glyphs[GLYPH_ACROSS],
                scene->theme->inks[INK_BORDER]);
    if (thumbnail->winner) {
        scene_line(scene, row, 0, ALIGN_CENTRE, INK_GOOD, " %s ",
                   TR("{0} wins", thumbnail->winner));
    } else if (thumbnail->board_count == 2 && room->first_to > 1) {
        const int32_t left = wins_of(room, thumbnail->boards[0].heading.name);
        const int32_t right = wins_of(room, thumbnail->boards[1].heading.name);
        const bool point = max_int(left, right) == room->first_to - 1;
        const struct words note = words_of(" %s", tr("match point"));
        const bool roomy = row.width > (int)sizeof " 0 : 0 " + text_width(note.text);
        scene_line(scene, row, 0, ALIGN_CENTRE, point ? INK_WARNING : INK_STRONG, " %d : %d%s ",
                   left, right, point && roomy ? note.text : "");
    } else {
        scene_line(scene, row, 0, ALIGN_CENTRE, INK_QUIET, " %s ",
                   label_room(room->stage, room->name).text);
    }
}

static void draw_board(struct scene *scene, const struct board_patch *patch,
                       const struct slot *slot)
{
    struct board_state board = {.team = patch->heading.team};
    COPY_TEXT(board.name, patch->heading.name ? patch->heading.name : "?");
    view_clear(&board.view);
    board_apply(patch, &board.view);
    board_widget_draw_alone(scene, &board, slot);
}

static void draw_boards(struct scene *scene, struct rect area,
                        const struct room_thumbnail *thumbnail)
{
    enum board_size size = SIZE_THUMB;
    for (int i = COUNT_OF(sizes) - 1; i >= 0; i--) {
        const struct rect extent = layout_extent(sizes[i]);
        if (rows_for(thumbnail->board_count, extent, area.width) * extent.height <= area.height) {
            size = sizes[i];
        }
    }
    const struct rect extent = layout_extent(size);
    const int across = area.width / extent.width;
    for (int i = 0; i < min_int(thumbnail->board_count, across * (area.height / extent.height));
         i++) {
        const struct rect box = {area.x + i % across * extent.width,
                                 area.y + i / across * extent.height, extent.width, extent.height};
        draw_board(scene, &thumbnail->boards[i], &(struct slot){box, size, i, 0});
    }
}

/* A larger round comes without its boards. */
static void draw_crowd(struct scene *scene, struct rect area, const struct room_summary *room)
{
    const struct rect inside = scene_panel(scene, area, label_players(room->players).text);
    for (int i = 0; i < room->score_count; i++) {
        struct pen pen = scene_pen(scene, inside, i);
        pen_write_last(&pen, INK_STRONG, figure_count(room->scores[i].wins).text);
        pen.end--;
        pen_name(&pen, INK_PLAIN, room->scores[i].name);
    }
}

static void draw_card(struct scene *scene, struct rect area, const struct room_thumbnail *thumbnail)
{
    draw_heading(scene, rect_take_top(&area, 1), thumbnail);
    if (thumbnail->board_count > 0) {
        draw_boards(scene, area, thumbnail);
    } else {
        draw_crowd(scene, rect_inset(area, 1, 0), &thumbnail->room);
    }
}

void match_cards_draw(struct scene *scene, struct rect *area, const struct match_cards *cards)
{
    struct rect extent = card_extent(SIZE_THUMB);
    for (int i = COUNT_OF(sizes) - 1; i >= 0; i--) {
        const struct rect larger = card_extent(sizes[i]);
        const int rows = sizes[i] == SIZE_BARE ? area->height / 2 : area->height;
        if (rows_for(cards->count, larger, area->width) * larger.height <= rows) {
            extent = larger;
        }
    }
    int drawn = 0;
    while (drawn < cards->count && area->width >= extent.width && area->height >= extent.height) {
        struct rect row = rect_take_top(area, extent.height);
        const int count = min_int(cards->count - drawn, row.width / extent.width);
        const int pitch = row.width / count;
        row.height--;
        for (int i = 0; i < count; i++) {
            draw_card(scene, rect_centred(rect_take_left(&row, pitch), extent.width, extent.height),
                      cards->rooms[drawn++]);
        }
    }
    const int more = cards->count - drawn + cards->unlisted;
    if (drawn > 0 && more > 0) {
        scene_write(scene, (struct rect){area->x, area->y - 1, area->width, 1}, 0, ALIGN_CENTRE,
                    INK_QUIET, TR("and {0} more", NUMBER(more)));
    }
}
