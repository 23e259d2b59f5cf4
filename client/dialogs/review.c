#include "client/dialogs/review.h"

#include <stdlib.h>

#include "common/language.h"

enum {
    OPEN_KEY = 'v',
    ANALYSE_KEY = 'a',
    PLAY_ON_KEY = 'p',
    PUZZLE_KEY = 't',
    NOTE_GAP = 3, /* rows from a piece's centre, which is clear of its cells */
};

static const struct step {
    int32_t key;
    int32_t pieces, faults, mistakes;
} steps[] = {{'b', .pieces = -1},
             {'n', .pieces = 1},
             {'m', .faults = 1},
             {'v', .faults = -1},
             {ANALYSE_KEY, .mistakes = 1}};

/* That of the result on show; or without one, as after a match's room has closed, of our last. */
static const char *replay_on_offer(const struct app *app)
{
    const struct model *model = app_model(app);
    if (model_result(model)) {
        return model_result(model)->replay;
    }
    return model->last_replay[0] && !model_is_playing(model) ? model->last_replay : NULL;
}

void review_hint_open(struct pen *pen, const struct app *app, bool with_analysis)
{
    if (replay_on_offer(app)) {
        pen_hint(pen, with_analysis ? "A" : "", tr("analyse"));
        pen_hint(pen, "V", tr("review"));
    }
}

bool review_open_key(struct app *app, const struct stroke *stroke, enum control control,
                     bool with_analysis)
{
    const char *replay = replay_on_offer(app);
    const bool is_free = control == CONTROL_NONE || control_is_action(control);
    const bool analyses = with_analysis && stroke->code == ANALYSE_KEY;
    if ((stroke->code != OPEN_KEY && !analyses) || stroke->phase != STROKE_PRESS || !is_free) {
        return false;
    }
    if (replay) {
        session_review(app->session, replay, analyses);
    } else {
        app_complain(app, tr("No replay of this round is on offer"));
    }
    return true;
}

static void hint_analysis(struct pen *pen, const struct guide_info *guide)
{
    if (!guide) {
        pen_hint(pen, "A", tr("analyse"));
    } else if (guide->mistakes > 0) {
        pen_hint(pen, "A", tr("next mistake"));
        pen_hint(pen, "T", tr("try it again"));
    }
}

void review_hint(struct pen *pen, const struct app *app)
{
    const struct playback_info *playback = &model_room(app_model(app))->playback;
    if (playback->pieces > 0) {
        pen_hint(pen, "B N", tr("piece"));
    }
    if (playback->faulty > 0) {
        pen_hint(pen, "M", tr("next fault"));
    }
    pen_hint(pen, "P", tr("practise"));
    if (app->view.guide_area.width == 0) {
        hint_analysis(pen, model_guide(app_model(app)));
    }
}

/* The player under review is whoever has been picked. */
static int32_t choose_subject(struct app *app)
{
    const struct model *model = app_steered(app);
    const int32_t reviewed = model_room(model)->playback.id;
    if (model->boards.count > 2 && !app->view.lineup.picked) { /* their board must stay in view */
        app->view.lineup.picked = model->boards.all[app->view.lineup.seats[0]].id;
    }
    return app->view.lineup.picked ? app->view.lineup.picked : reviewed;
}

static void take_step(struct app *app, const struct step *step)
{
    const struct playback_info *playback = &model_room(app_steered(app))->playback;
    const int32_t id = choose_subject(app);
    if (step->faults && id == playback->id && playback->faulty == 0) {
        app_remark(app, "%s", tr("No finesse faults are marked for this player"));
        return;
    }
    session_send_steered(app->session, (struct request){.type = REQUEST_PLAYBACK,
                                                        .playback = {.id = id,
                                                                     .pieces = step->pieces,
                                                                     .faults = step->faults,
                                                                     .mistakes = step->mistakes}});
}

bool review_key(struct app *app, const struct stroke *stroke)
{
    if ((stroke->code == PLAY_ON_KEY || stroke->code == PUZZLE_KEY) &&
        stroke->phase == STROKE_PRESS) {
        session_play_on(app->session, choose_subject(app),
                        stroke->code == PUZZLE_KEY ? REQUEST_PUZZLE : REQUEST_PLAY_ON);
        return true;
    }
    for (int i = 0; i < COUNT_OF(steps); i++) {
        if (stroke->code == steps[i].key) {
            take_step(app, &steps[i]);
            return true;
        }
    }
    return false;
}

/* Just above where the piece lands, or above the piece itself if that is in the way. */
static int note_row(const struct view *view)
{
    const int row = view->ghost + NOTE_GAP;
    const bool hidden = abs(view->piece.y - row) <= NOTE_GAP;
    return min_int(hidden ? view->piece.y + NOTE_GAP : row, FIELD_VISIBLE - 2);
}

static void draw_fewest_keys(struct scene *scene, struct rect area,
                             const struct board_widget *widget)
{
    const struct playback_info *playback = &model_room(widget->model)->playback;
    const struct words keys =
        bindings_spell(&widget->config->bindings, playback->keys, playback->key_count);
    const struct words advice = tr_words("Try: {0}", keys.text[0] ? keys.text : tr("just drop it"));
    area.height = min_int(area.height, scene_count_lines(advice.text, area.width));
    scene_clear(scene, area);
    scene_paragraph(scene, area, INK_WARNING, advice.text);
}

/* Beside a guide, it goes under that and leaves the board clear. */
static void mark_piece(struct scene *scene, const struct board_widget *widget, struct rect beside)
{
    const struct playback_info *playback = &model_room(widget->model)->playback;
    const struct view *view = &widget->board->view;
    if (playback->piece == 0 || widget->board->id != playback->id || !view->has_piece) {
        return;
    }
    struct rect field =
        beside.width > 0 ? rect_inset(beside, 2, 0) : board_widget_field(widget->slot);
    const int row =
        beside.width > 0 ? 2 : field.height - 1 - note_row(view) * field.height / FIELD_VISIBLE;
    const bool fault = playback->fewest.given && playback->presses > playback->fewest.value;
    scene_line(scene, field, row - 1, ALIGN_CENTRE, fault ? INK_ALERT : INK_QUIET, " %s ",
               TR(fault ? N_("Fault at {0} of {1}") : N_("Piece {0} of {1}"),
                  NUMBER(playback->piece), NUMBER(playback->pieces)));
    if (playback->fewest.given) {
        scene_line(scene, field, row, ALIGN_CENTRE, fault ? INK_WARNING : INK_GOOD, "%s",
                   TRN("{1} press, fewest {0}", "{1} presses, fewest {0}",
                       NUMBER(playback->fewest.value), NUMBER(playback->presses)));
        rect_take_top(&field, row + 1);
        if (fault) {
            draw_fewest_keys(scene, field, widget);
        }
    } else if (beside.width == 0) {
        scene_line(scene, field, row, ALIGN_CENTRE, INK_QUIET, " %s ", tr("keys not judged"));
    }
}

void review_follow_pick(struct app *app)
{
    const struct model *model = app_model(app);
    const int32_t reviewed = model_room(model)->playback.id;
    if (reviewed && app->view.lineup.picked != reviewed &&
        model_player(model, app->view.lineup.picked)) {
        session_send_steered(
            app->session,
            (struct request){.type = REQUEST_PLAYBACK, .playback.id = app->view.lineup.picked});
    }
}

void review_draw(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    struct rect beside = app->view.guide_area;
    if (beside.width > 0) {
        struct pen pen = scene_pen(scene, rect_inset(rect_take_top(&beside, 1), 2, 0), 0);
        hint_analysis(&pen, model_guide(model));
    }
    for (int i = 0; i < app->view.layout.count; i++) {
        const struct slot *slot = &app->view.layout.slots[i];
        const struct board_state *board = &model->boards.all[app->view.lineup.seats[slot->rank]];
        mark_piece(scene, &(struct board_widget){model, &app->config, board, slot}, beside);
    }
}
