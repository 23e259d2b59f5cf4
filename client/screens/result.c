#include "client/screens/result.h"

#include "client/dialogs/invitation.h"
#include "client/dialogs/records.h"
#include "client/dialogs/review.h"
#include "client/dialogs/room_menu.h"
#include "client/dialogs/warm_up_key.h"
#include "client/screens/lobby.h"
#include "client/ui/board_widget.h"
#include "client/ui/duel_plot.h"
#include "client/ui/figures_widget.h"
#include "client/ui/lettering.h"
#include "client/widgets/bars.h"
#include "client/widgets/chat.h"
#include "common/figures.h"
#include "common/language.h"
#include "common/util/text.h"

enum {
    RESULT_WIDTH = 76,
    RESULT_WIDTH_MIN = 54, /* beside which a board may be double size, or a second one stand */
    RESULT_ROWS_MAX = 24,
    RECORDS_HEIGHT = 7,
    PLACE_WIDTH = 5,
    HEADLINE_ROWS = 15,
    HEADLINE_TABLE_ROWS = 8, /* that a headline must leave to a long table */
    TALL_PLOT_FROM = 32,     /* rows of screen */
    TABLE_ROWS_MIN = 5,      /* that the figures must leave to it */
    FRAME_ROWS = 10,         /* all but the table's own */
};

enum figure_column {
    COLUMN_WINS,
    COLUMN_TEAM,
    COLUMN_TIME,
    COLUMN_SCORE,
    COLUMN_LINES,
    COLUMN_PPS,
    COLUMN_ATTACK,
    COLUMN_APM,
    COLUMN_KNOCKOUTS,
    COLUMN_RATING,
    COLUMN_COUNT
};

static const struct {
    const char *heading;
    int width;
    bool in_battle, in_race, in_party;
} columns[COLUMN_COUNT] = {
    [COLUMN_WINS] = {N_("WINS"), 5, true, false, true},
    [COLUMN_TEAM] = {N_("TEAM"), 7, false, false, true},
    [COLUMN_TIME] = {N_("TIME"), 9, true, true, false},
    [COLUMN_SCORE] = {N_("SCORE"), 11, false, true, true},
    [COLUMN_LINES] = {N_("LINES"), 6, true, true, false},
    [COLUMN_PPS] = {N_("PIECES/S"), 9, true, true, false},
    [COLUMN_ATTACK] = {N_("SENT"), 5, true, false, false},
    [COLUMN_APM] = {N_("SENT/MIN"), 9, true, false, false},
    [COLUMN_KNOCKOUTS] = {N_("KNOCKOUTS"), 10, true, false, false},
    [COLUMN_RATING] = {N_("RATING"), 10, true, false, false},
};

/* A narrow table keeps the first of these. */
static const enum figure_column by_importance[COLUMN_COUNT] = {
    COLUMN_WINS,   COLUMN_SCORE, COLUMN_TEAM,   COLUMN_TIME, COLUMN_LINES,
    COLUMN_ATTACK, COLUMN_PPS,   COLUMN_RATING, COLUMN_APM,  COLUMN_KNOCKOUTS,
};

static int64_t result_time(const struct app *app)
{
    return model_latest_at(app_model(app), REPLY_RESULT);
}

static bool is_seated(const struct model *model)
{
    return model_player(model, model->self) != NULL;
}

bool result_is_up(const struct app *app)
{
    const struct model *model = app_model(app);
    const bool attended = is_seated(model) || model_is_replay(model);
    return model_result(model) && result_time(app) != app->view.result_seen_at &&
           (attended || app_now(app) - result_time(app) < RESULT_UNATTENDED_MS);
}

static struct words figure_in(const struct model *model, const struct placing *row,
                              enum figure_column column)
{
    const struct player_info *player = model_player(model, row->id);
    const struct rating_change *rating = model_rating(model, row->id);
    switch (column) {
    case COLUMN_WINS:
        return figure_count(player ? player->wins : 0);
    case COLUMN_TEAM:
        return row->team_score ? figure_count(row->team_score) : (struct words){""};
    case COLUMN_TIME:
        return figure_stopwatch(row->ticks);
    case COLUMN_SCORE:
        return figure_count(row->score);
    case COLUMN_LINES:
        return figure_count(row->lines);
    case COLUMN_PPS:
        return figure_pps(row->pieces, row->ticks);
    case COLUMN_ATTACK:
        return figure_count(row->attack);
    case COLUMN_APM:
        return figure_apm(row->attack, row->ticks);
    case COLUMN_RATING:
        return rating ? words_of("%d %+d", rating->rating, rating->change) : (struct words){""};
    default:
        return figure_count(row->knockouts);
    }
}

/* A replay has no series, and not every round is rated. */
static bool is_known(const struct model *model, enum figure_column column)
{
    if (column == COLUMN_RATING) {
        return model_latest(model, REPLY_RATINGS) != NULL;
    }
    if (column == COLUMN_TEAM) {
        return model_result(model)->ranking->team_score > 0;
    }
    return column != COLUMN_WINS ||
           (!model_is_replay(model) &&
            (!model_mode(model)->party || model_room(model)->settings.first_to > 1));
}

static struct words remark_on(const struct placing *row)
{
    return row->forfeit ? words_of(" %s", tr("forfeit")) : (struct words){""};
}

static struct words praise_of(const struct placing *row)
{
    return phrase_words(phrase_make(row->praise.sentence,
                                    (const char *[]){figure_count(row->praise.value).text, NULL}));
}

static bool suits_mode(enum figure_column column, const struct mode_traits *mode)
{
    if (mode->party) {
        return columns[column].in_party;
    }
    return mode->battle ? columns[column].in_battle : columns[column].in_race;
}

static void choose_columns(const struct model *model, int width, bool shown[COLUMN_COUNT])
{
    const struct result *result = model_result(model);
    int room = width - PLACE_WIDTH;
    for (const struct placing *row = result->ranking; row < result->ranking + result->ranking_count;
         row++) {
        room = min_int(room, width - PLACE_WIDTH - text_width(row->name) -
                                 text_width(remark_on(row).text));
    }
    for (int i = 0; i < COLUMN_COUNT; i++) {
        const enum figure_column column = by_importance[i];
        shown[column] = suits_mode(column, model_mode(model)) && is_known(model, column) &&
                        columns[column].width <= room;
        room -= shown[column] ? columns[column].width : 0;
    }
}

/* Without a `row`, it draws the headings. */
static void draw_row(struct pen pen, const struct model *model, const struct placing *row)
{
    const enum ink plain = row && row->id == model->self ? INK_ACCENT : INK_PLAIN;
    bool shown[COLUMN_COUNT];
    choose_columns(model, pen.end - pen.x, shown);
    for (int i = COLUMN_COUNT - 1; i >= 0; i--) {
        if (shown[i]) {
            struct pen cell = {pen.scene, pen.end - columns[i].width, pen.y, pen.end};
            pen.end = cell.x;
            pen_column(&cell, columns[i].width, ALIGN_RIGHT, row ? plain : INK_QUIET,
                       row ? figure_in(model, row, (enum figure_column)i).text
                           : tr(columns[i].heading));
        }
    }
    if (row) {
        const struct board_state *board = boards_find(&model->boards, row->id);
        if (model_result(model)->ranking_count > 1 && model_result(model)->reason != END_ABORTED &&
            !model_mode(model)->has_boss) {
            pen_column(&pen, PLACE_WIDTH, ALIGN_LEFT, row->won ? INK_WARNING : INK_QUIET,
                       figure_place(row->place).text);
        }
        pen_write(&pen, ink_of_team(board ? board->team : 0, plain), row->name);
        pen_write(&pen, INK_QUIET, remark_on(row).text);
        pen.x += 2;
        pen_write(&pen, INK_SPECIAL, praise_of(row).text);
    }
}

/* The last row on show is our own, if that would otherwise be out of sight below. */
static void draw_table(struct scene *scene, struct rect area, const struct model *model, int *first)
{
    const struct result *result = model_result(model);
    const struct placing *own = model_placing(model, model->self);
    const struct board_state *top = boards_find(&model->boards, result->ranking->id);
    /* A boss is first or last, and gets no row. */
    const struct placing *ranking = result->ranking + (top && top->view.health_max > 0);
    const int count = result->ranking_count - model_mode(model)->has_boss;
    const int rows = min_int(area.height - 1, count);
    *first = clamp_int(*first, 0, count - rows);
    draw_row(scene_pen(scene, area, 0), model, NULL);
    for (int i = 0; i < rows; i++) {
        const struct placing *row = &ranking[*first + i];
        const bool pinned = i == rows - 1 && own && own > row;
        draw_row(scene_pen(scene, area, 1 + i), model, pinned ? own : row);
    }
    if (*first + rows < count) {
        scene_glyph(scene, area.x + area.width + 1, area.y + rows, GLYPH_BELOW, INK_ACCENT);
    }
}

static void draw_verdict(struct scene *scene, struct rect area, const struct model *model)
{
    const struct placing *own = model_placing(model, model->self);
    const struct reply *best = model_latest(model, REPLY_BEST);
    const struct rating_change *rating = model_rating(model, model->self);
    scene_write(scene, area, 0, ALIGN_CENTRE, own && own->won ? INK_GOOD : INK_WARNING,
                model_verdict(model).text);
    if (own && model_mode(model)->party) {
        scene_line(scene, area, 1, ALIGN_CENTRE, INK_PLAIN, "%s",
                   TRN("You scored {0} point.", "You scored {0} points.", NUMBER(own->score)));
    } else if (own) {
        scene_line(scene, area, 1, ALIGN_CENTRE, INK_PLAIN, "%s%s",
                   TRN("You cleared {1} line in {0}.", "You cleared {1} lines in {0}.",
                       figure_clock(own->ticks).text, NUMBER(own->lines)),
                   own->attack > 0 ? FORMAT(" %s", TRN("You sent {0} row.", "You sent {0} rows.",
                                                       NUMBER(own->attack)))
                                   : "");
    }
    if (own && own->praise.sentence) {
        scene_write(scene, area, 2, ALIGN_CENTRE, INK_SPECIAL, praise_of(own).text);
    } else if (best) {
        scene_line(scene, area, 2, ALIGN_CENTRE, INK_SPECIAL, "%s",
                   phrase_words(best->best.news).text);
    } else if (rating) {
        scene_line(scene, area, 2, ALIGN_CENTRE, rating->change < 0 ? INK_PLAIN : INK_GOOD, "%s",
                   TR("Your rating is now {0} ({1})", NUMBER(rating->rating),
                      FORMAT("%+d", rating->change)));
    }
}

/* The result hides the chat, just when people have something to say. */
static void draw_remark(const struct model *model, struct pen pen)
{
    const struct chat_line *line = chat_recent(&model->chat, 0);
    if (line && line->name[0]) {
        chat_draw_latest(pen, model);
    }
}

static void draw_next_step(const struct app *app, struct scene *scene, struct rect area)
{
    const struct model *model = app_model(app);
    if (model_is_replay(model)) {
        return;
    }
    if (model_room(model)->state != ROOM_WAITING) {
        scene_paragraph(scene, area, INK_QUIET, tr("The next round is about to start"));
    } else if (!is_seated(model)) {
        invitation_draw(app, scene, area);
    } else if (!model_is_alone(model)) {
        lobby_draw_status(scene, area, model);
    }
}

static void draw_footer(const struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    struct pen pen = bars_footer(scene);
    if (model_room(model)->state == ROOM_WAITING) {
        if (is_seated(model) && room_menu_has_next_round(model)) {
            bars_hint(&pen, app, CONTROL_READY, tr("play again"));
        }
        if (model_is_alone(model)) {
            bars_hint(&pen, app, CONTROL_RESTART, tr("restart"));
        }
        pen_hint(&pen, "Esc", tr("lobby"));
    }
    review_hint_open(&pen, app, true);
    warm_up_key_hint(&pen, app);
    bars_hint(&pen, app, CONTROL_CHAT, tr("chat"));
    bars_hint(&pen, app, CONTROL_LEAVE, tr("leave"));
}

/* Watchers see the standings between rounds, and solo players their bests. */
static bool shows_records(const struct app *app)
{
    const struct model *model = app_model(app);
    const bool shared = app->session->plan.server_kind != SERVER_KIND_PRIVATE;
    return !model_is_replay(model) && !model_mode(model)->party &&
           (!model_mode(model)->battle || (shared && !is_seated(model)));
}

static const struct board_state *winning_board(const struct model *model)
{
    const struct result *result = model_result(model);
    return result->winner_count > 0 ? boards_find(&model->boards, result->winners[0]) : NULL;
}

static void draw_board(const struct app *app, struct scene *scene, const struct board_state *board,
                       enum board_size size, struct rect area)
{
    const struct slot slot = layout_lone_slot(size, area);
    board_widget_draw(scene, &(struct board_widget){app_model(app), &app->config, board, &slot});
}

/* Our own last board stands on the left, and the winner's on the right if there is room or we have
 * none. Returns what is left between them. */
static struct rect draw_last_boards(const struct app *app, struct scene *scene, struct rect area)
{
    const struct model *model = app_model(app);
    const struct board_state *own = boards_find(&model->boards, model->self);
    const struct board_state *winner = winning_board(model);
    if (!own && !winner && model->boards.count > 0) {
        winner = &model->boards.all[app->view.lineup.seats[0]];
    }
    const struct rect giant = layout_extent(SIZE_GIANT_BARE);
    const bool roomy = area.height > giant.height && area.width >= giant.width + RESULT_WIDTH_MIN;
    const enum board_size size = roomy ? SIZE_GIANT_BARE : SIZE_BARE;
    const int width = layout_extent(size).width;
    const bool both = own && winner && winner != own && area.width >= 2 * width + RESULT_WIDTH_MIN;
    area = rect_centred(area, (both ? 2 : 1) * width + RESULT_WIDTH, area.height);
    if (both) {
        draw_board(app, scene, winner, size, rect_take_right(&area, width));
    }
    if (own || winner) {
        draw_board(app, scene, own ? own : winner, size, rect_take_left(&area, width));
    }
    return rect_inset(area, roomy, 0);
}

/* The winner's name in large letters. It takes its rows off the top of `area`. */
static void draw_headline(struct scene *scene, struct rect *area, const struct model *model)
{
    const struct words winner = phrase_words(model_latest(model, REPLY_RESULT)->verdict.victor);
    if (winner.text[0] && model_result(model)->ranking_count > 1) {
        struct rect headline = rect_take_top(area, HEADLINE_ROWS);
        lettering_write(scene, rect_take_bottom(&headline, LETTERING_HEIGHT + 2), ALIGN_CENTRE,
                        INK_STRONG, tr("wins"));
        lettering_write(scene, headline, ALIGN_CENTRE, INK_GOOD, winner.text);
    }
}

/* The same on one line, above so many rows. It is left out unless it is in large letters. */
static void draw_small_headline(struct scene *scene, struct rect *area, const struct model *model,
                                int rows)
{
    const struct placing *own = model_placing(model, model->self);
    const struct words winner = phrase_words(model_latest(model, REPLY_RESULT)->verdict.victor);
    const struct words text =
        own && own->won ? words_of("%s", tr("You win!")) : tr_words("{0} wins", winner.text);
    const struct rect line = {0, 0, area->width, LETTERING_SMALL_HEIGHT};
    if (winner.text[0] && model_result(model)->ranking_count > 1 &&
        lettering_rows(scene, line, text.text) > 1) {
        *area = rect_centred(*area, area->width, LETTERING_LINE_ROWS + rows);
        lettering_write(scene, rect_take_top(area, LETTERING_LINE_ROWS), ALIGN_CENTRE, INK_GOOD,
                        text.text);
    }
}

/* Whose figures are shown in full: ours, or those of a replay's player or a lone one; or NULL. */
static const struct placing *featured_placing(const struct model *model)
{
    const struct result *result = model_result(model);
    if (result->ranking_count == 1) {
        return result->ranking;
    }
    return model_placing(model,
                         model_is_replay(model) ? model_room(model)->playback.id : model->self);
}

void result_draw(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    if (!result_is_up(app) || scene_age(scene, result_time(app), RESULT_DELAY_MS, 1) == 0) {
        app->base.cursor = 0;
        return;
    }
    const int records = shows_records(app) ? RECORDS_HEIGHT : 0;
    const bool is_battle = model_mode(model)->battle;
    const struct placing *featured = model_mode(model)->party ? NULL : featured_placing(model);
    const int figures = featured ? figures_widget_rows(featured, is_battle) : 0;
    const int plot = duel_plot_rows(model_result(model), scene->canvas->height >= TALL_PLOT_FROM);
    const int places = min_int(model_result(model)->ranking_count, RESULT_ROWS_MAX);
    const int rows = places + figures + plot;
    scene_clear(scene, bars_body(scene));
    struct rect area = draw_last_boards(app, scene, bars_body(scene));
    area = rect_centred(area, RESULT_WIDTH, HEADLINE_ROWS + FRAME_ROWS + rows + records);
    if (area.height >= HEADLINE_ROWS + FRAME_ROWS + min_int(rows, HEADLINE_TABLE_ROWS) + records) {
        draw_headline(scene, &area, model);
    } else if (area.height >= LETTERING_LINE_ROWS + FRAME_ROWS + rows + records) {
        draw_small_headline(scene, &area, model, FRAME_ROWS + rows + records);
    }
    struct rect box = rect_centred(area, RESULT_WIDTH, FRAME_ROWS + rows + records);
    scene_wake_at(scene, result_time(app) + RESULT_UNATTENDED_MS);
    if (records) {
        records_draw_panel(scene, rect_take_bottom(&box, records), app->session);
    }
    struct rect inside = scene_panel(scene, box, tr("Result"));
    draw_verdict(scene, rect_take_top(&inside, 4), model);
    draw_next_step(app, scene, rect_take_bottom(&inside, 2));
    draw_remark(model, scene_pen(scene, rect_take_bottom(&inside, 1), 0));
    if (plot > 0 && inside.height - figures - plot > places) {
        duel_plot_draw(scene, rect_take_bottom(&inside, plot), model_result(model));
    }
    if (figures > 0 && inside.height - figures > min_int(places, TABLE_ROWS_MIN)) {
        figures_widget_draw(scene, rect_take_bottom(&inside, figures), featured, is_battle);
    }
    draw_table(scene, inside, model, &app->base.cursor);
    draw_footer(app, scene);
}

bool result_key(struct app *app, const struct stroke *stroke, enum control control)
{
    const struct model *model = app_model(app);
    const bool over = model_room(model)->state == ROOM_WAITING;
    const bool again =
        control == CONTROL_READY || (control == CONTROL_RESTART && model_is_alone(model));
    if (!result_is_up(app)) {
        return false;
    }
    /* Until the result shows, a key may still be meant for the last piece. */
    if (app_now(app) - result_time(app) >= RESULT_DELAY_MS &&
        review_open_key(app, stroke, control, true)) {
        return true;
    }
    if (stroke->code == KEYCODE_UP || stroke->code == KEYCODE_DOWN) {
        app->base.cursor += stroke->code == KEYCODE_UP ? -1 : 1;
        return true;
    }
    if (!over || (!again && stroke->code != KEYCODE_ESCAPE)) {
        return false;
    }
    if (control == CONTROL_RESTART && again) {
        session_restart(app->session);
    } else if (again && is_seated(model)) {
        session_set_ready(app->session, true);
    }
    app->view.result_seen_at = result_time(app);
    return true;
}
