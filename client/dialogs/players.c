#include "client/dialogs/players.h"

#include <string.h>

#include "client/model/labels.h"
#include "common/figures.h"
#include "common/language.h"
#include "common/util/text.h"

enum {
    COLUMN_WIDTH_MIN = 14,
    DETAILS_FROM_WIDTH = 36,
    COLUMN_WIDTH_WANTED = 22, /* for a name with its team and handicap */
};

static void add_tag(struct words *tags, bool applies, const char *tag)
{
    if (applies) {
        language_list(tags, tag);
    }
}

static struct words tags_of(const struct model *model, const struct player_info *player)
{
    struct words tags = {""};
    add_tag(&tags, player->team > 0, TR("team {0}", NUMBER(player->team)));
    add_tag(&tags, player->handicap > 0, TR("handicap {0}%", NUMBER(player->handicap)));
    add_tag(&tags, player->help > 0, TR("help {0}", figure_worth(player->help).text));
    add_tag(&tags, player->id == model_room(model)->owner, tr("owner"));
    add_tag(&tags, player->id == model->self, tr("you"));
    add_tag(&tags, player->bot, tr("bot"));
    add_tag(&tags, player->program, player->program);
    add_tag(&tags, player->pace > 0, figure_pace(player->pace).text);
    add_tag(&tags, player->benched, tr("sits out"));
    return tags;
}

static void draw_condition(struct pen *pen, const struct model *model,
                           const struct player_info *player, bool detailed)
{
    if (detailed && player->wait_ms.given) {
        const int64_t deadline = model_deadline(model, REPLY_ROOM, player->wait_ms);
        pen_write_last(pen, INK_QUIET, scene_time_left(pen->scene, deadline).text);
        pen->end--;
    }
    if (!player->connected) {
        pen_write_last(pen, INK_DANGER, FORMAT(" %s", detailed ? tr("offline") : tr("gone")));
    } else if (player->lagging) {
        pen_write_last(pen, INK_WARNING, FORMAT(" %s", detailed ? tr("lagging") : tr("lag")));
    } else if (detailed) {
        pen_write_last(pen, INK_GOOD,
                       player->ready ? FORMAT("   %s", tr("ready"))
                                     : FORMAT("   %*s", text_width(tr("ready")), ""));
    }
    if (player->wins > 0) {
        pen_write_last(pen, INK_WARNING,
                       (detailed ? trn_words("{0} win", "{0} wins", NUMBER(player->wins))
                                 : figure_count(player->wins))
                           .text);
        pen->end--;
    }
}

/* The team goes before the name, as on a board. The panel's title names the owner. */
static void draw_briefly(struct pen *pen, const struct model *model,
                         const struct player_info *player, enum ink ink)
{
    pen_write_last(pen, INK_QUIET, player->handicap > 0 ? FORMAT(" +%d%%", player->handicap) : "");
    pen_write_last(pen, INK_GOOD,
                   player->help > 0 ? FORMAT(" %s", figure_worth(player->help).text) : "");
    pen_write_last(pen, INK_QUIET, player->id == model->self ? FORMAT(" %s", tr("you")) : "");
    pen->x++;
    if (player->team > 0) {
        pen_print(pen, ink, "%d:", player->team);
    }
    pen_name(pen, ink, player->name);
}

static void draw_player(struct pen pen, const struct model *model, const struct player_info *player)
{
    const bool detailed = pen.end - pen.x >= DETAILS_FROM_WIDTH;
    const enum ink ink =
        ink_of_team(player->team, player->id == model->self ? INK_STRONG : INK_PLAIN);
    draw_condition(&pen, model, player, detailed);
    pen_glyph(&pen, player->ready ? INK_GOOD : INK_QUIET, player->ready ? GLYPH_ON : GLYPH_OFF);
    if (detailed) {
        pen_print(&pen, ink, " %s ", player->name);
        struct words tags = tags_of(model, player);
        while (!pen_has_room(&pen, tags.text) && strrchr(tags.text, ',')) {
            *strrchr(tags.text, ',') = '\0';
        }
        pen_write(&pen, INK_QUIET, tags.text);
    } else {
        draw_briefly(&pen, model, player, ink);
    }
}

int players_height(const struct model *model, int width)
{
    const int columns = max_int((width - 2) / COLUMN_WIDTH_WANTED, 1);
    return (model_room(model)->player_count + columns - 1) / columns + 2;
}

/* We come first, then other people, then bots, so that bots are the first to be cut from a list
 * that does not fit. */
static int group_of(const struct model *model, const struct player_info *player)
{
    if (player->id == model->self) {
        return 0;
    }
    return player->bot ? 2 : 1;
}

static void sort_players(const struct model *model, int *order)
{
    const struct room_info *room = model_room(model);
    for (int group = 0; group < 3; group++) {
        for (int i = 0; i < room->player_count; i++) {
            if (group_of(model, &room->players[i]) == group) {
                *order++ = i;
            }
        }
    }
}

void players_draw(struct scene *scene, struct rect box, const struct model *model)
{
    const struct room_info *room = model_room(model);
    const struct rect inside = scene_panel(scene, box, label_players(room->player_count).text);
    const int rows = max_int(inside.height, 1);
    const int columns =
        clamp_int((room->player_count + rows - 1) / rows, 1, (inside.width + 2) / COLUMN_WIDTH_MIN);
    const int pitch = (inside.width + 2) / columns;
    const int shown = room->player_count > rows * columns ? rows * columns - 1 : room->player_count;
    const struct player_info *owner = model_player(model, room->owner);
    if (owner && pitch - 2 < DETAILS_FROM_WIDTH) {
        scene_line(scene, rect_inset(box, 2, 0), 0, ALIGN_RIGHT, INK_QUIET, " %s ",
                   TR("owner: {0}", owner->name));
    }
    int order[ROOM_PLAYERS_MAX] = {0};
    sort_players(model, order);
    for (int i = 0; i < min_int(shown + 1, room->player_count); i++) {
        const struct rect column = {inside.x + i / rows * pitch, inside.y, pitch - 2, rows};
        if (i < shown) {
            draw_player(scene_pen(scene, column, i % rows), model, &room->players[order[i]]);
        } else {
            scene_line(scene, column, i % rows, ALIGN_LEFT, INK_QUIET, "%s",
                       TR("and {0} more", NUMBER(room->player_count - shown)));
        }
    }
}
