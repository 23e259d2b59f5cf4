#include "client/dialogs/review.h"

#include <stdlib.h>

enum {
    OPEN_KEY = 'v',
    PLAY_ON_KEY = 'p',
    NOTE_GAP = 3, /* rows from a piece's centre, which is clear of its cells */
};

static const struct {
    int32_t key;
    int32_t pieces, faults;
} steps[] = {{'b', .pieces = -1}, {'n', .pieces = 1}, {'m', .faults = 1}, {'v', .faults = -1}};

/* That of the result on show; or without one, as after a match's room has closed, of our last. */
static const char *replay_on_offer(const struct app *app)
{
    const struct model *model = app_model(app);
    if (model_result(model)) {
        return model_result(model)->replay;
    }
    return model->last_replay[0] && !model_is_playing(model) ? model->last_replay : NULL;
}

void review_hint_open(struct pen *pen, const struct app *app)
{
    if (replay_on_offer(app)) {
        pen_hint(pen, "V", "review");
    }
}

bool review_open_key(struct app *app, const struct stroke *stroke, enum control control)
{
    const char *replay = replay_on_offer(app);
    const bool is_free = control == CONTROL_NONE || control_is_action(control);
    if (stroke->code != OPEN_KEY || stroke->phase != STROKE_PRESS || !is_free) {
        return false;
    }
    if (replay) {
        session_review(app->session, replay);
    } else {
        app_complain(app, "No replay of this round is on offer");
    }
    return true;
}

void review_hint(struct pen *pen, const struct app *app)
{
    const struct playback_info *playback = &model_room(app_model(app))->playback;
    if (playback->pieces > 0) {
        pen_hint(pen, "B N", "piece");
    }
    if (playback->faulty > 0) {
        pen_hint(pen, "M", "next fault");
    }
    pen_hint(pen, "P", "play on");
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

static void step(struct app *app, int32_t pieces, int32_t faults)
{
    const struct playback_info *playback = &model_room(app_steered(app))->playback;
    const int32_t id = choose_subject(app);
    if (faults && id == playback->id && playback->faulty == 0) {
        app_remark(app, "No finesse faults are marked for this player");
        return;
    }
    session_send_steered(
        app->session, (struct request){.type = REQUEST_PLAYBACK,
                                       .playback = {.id = id, .pieces = pieces, .faults = faults}});
}

bool review_key(struct app *app, const struct stroke *stroke)
{
    if (stroke->code == PLAY_ON_KEY && stroke->phase == STROKE_PRESS) {
        session_play_on(app->session, choose_subject(app));
        return true;
    }
    for (int i = 0; i < COUNT_OF(steps); i++) {
        if (stroke->code == steps[i].key) {
            step(app, steps[i].pieces, steps[i].faults);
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

/* A slide to the wall is a held key. */
static void draw_fewest_keys(struct scene *scene, struct rect area,
                             const struct board_widget *widget)
{
    const struct playback_info *playback = &model_room(widget->model)->playback;
    struct words keys = {""};
    for (int i = 0; i < playback->key_count; i++) {
        const enum action action = playback->keys[i];
        const bool slides = action == ACTION_LEFT_WALL || action == ACTION_RIGHT_WALL;
        const enum action pressed = slides ? action - ACTION_LEFT_WALL + ACTION_LEFT : action;
        keys = words_of("%s%s%s%s", keys.text, i > 0 ? ", " : "", slides ? "hold " : "",
                        keycode_name(widget->config->bindings.keys[pressed][0]).text);
    }
    const struct words advice = words_of("Try: %s", keys.text[0] ? keys.text : "just drop it");
    area.height = min_int(area.height, scene_count_lines(advice.text, area.width));
    scene_clear(scene, area);
    scene_paragraph(scene, area, INK_WARNING, advice.text);
}

static void mark_piece(struct scene *scene, const struct board_widget *widget)
{
    const struct playback_info *playback = &model_room(widget->model)->playback;
    const struct view *view = &widget->board->view;
    if (playback->piece == 0 || widget->board->id != playback->id || !view->has_piece) {
        return;
    }
    struct rect field = board_widget_field(widget->slot);
    const int row = field.height - 1 - note_row(view) * field.height / FIELD_VISIBLE;
    const bool fault = playback->fewest.given && playback->presses > playback->fewest.value;
    scene_line(scene, field, row - 1, ALIGN_CENTRE, fault ? INK_ALERT : INK_QUIET, " %s %d of %d ",
               fault ? "FAULT at" : "Piece", playback->piece, playback->pieces);
    if (playback->fewest.given) {
        scene_line(scene, field, row, ALIGN_CENTRE, fault ? INK_WARNING : INK_GOOD,
                   "%d press%s, fewest %d", playback->presses, playback->presses == 1 ? "" : "es",
                   playback->fewest.value);
        rect_take_top(&field, row + 1);
        if (fault) {
            draw_fewest_keys(scene, field, widget);
        }
    } else {
        scene_line(scene, field, row, ALIGN_CENTRE, INK_QUIET, " not judged ");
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
    for (int i = 0; i < app->view.layout.count; i++) {
        const struct slot *slot = &app->view.layout.slots[i];
        const struct board_state *board = &model->boards.all[app->view.lineup.seats[slot->rank]];
        mark_piece(scene, &(struct board_widget){model, &app->config, board, slot});
    }
}
