#include "client/screens/review.h"

#include <stdlib.h>

#include "client/ui/board_widget.h"

enum {
    OPEN_KEY = 'v',
    NOTE_GAP = 3, /* rows from a piece's centre, which is clear of its cells */
};

static const struct {
    int32_t key;
    int32_t pieces, faults;
} steps[] = {{'b', .pieces = -1}, {'n', .pieces = 1}, {'m', .faults = 1}, {'v', .faults = -1}};

void review_hint_open(struct pen *pen, const struct app *app)
{
    if (model_result(app_model(app))->replay && !app->options->guest) {
        pen_hint(pen, "V", "review");
    }
}

bool review_open_key(struct app *app, const struct stroke *stroke, enum control control)
{
    const char *replay = model_result(app_model(app))->replay;
    const bool is_free = control == CONTROL_NONE || control_is_action(control);
    if (stroke->code != OPEN_KEY || stroke->phase != STROKE_PRESS || !is_free) {
        return false;
    }
    if (app->options->guest) {
        app_complain(app, "Replays cannot be opened over ssh: that takes the linefall program");
    } else if (app_foreground(app) != app->visit || !replay) {
        app_complain(app, "No replay of this round is on offer");
    } else {
        app_watch_replay(app, replay);
        app->viewer.subject = app_model(app)->self;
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
}

static void step(struct app *app, int32_t pieces, int32_t faults)
{
    const struct model *model = app_model(app);
    const struct playback_info *playback = &model_room(model)->playback;
    if (model->boards.count > 2 && !app->lineup.picked) { /* their board must stay in view */
        app->lineup.picked = model->boards.all[app->lineup.seats[0]].id;
    }
    const int32_t id = app->lineup.picked ? app->lineup.picked : playback->id;
    if (faults && id == playback->id && playback->faulty == 0) {
        app_remark(app, "No finesse faults are marked for this player");
        return;
    }
    session_send(app_foreground(app),
                 (struct request){.type = REQUEST_PLAYBACK,
                                  .playback = {.id = id, .pieces = pieces, .faults = faults}});
}

bool review_key(struct app *app, const struct stroke *stroke)
{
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

static void draw_note(struct scene *scene, struct rect field, const struct view *view,
                      const struct playback_info *playback)
{
    const int row = field.height - 1 - note_row(view) * field.height / FIELD_VISIBLE;
    const bool fault = playback->fewest.given && playback->presses > playback->fewest.value;
    scene_line(scene, field, row - 1, ALIGN_CENTRE, fault ? INK_ALERT : INK_QUIET, " %s %d of %d ",
               fault ? "FAULT at" : "Piece", playback->piece, playback->pieces);
    if (playback->fewest.given) {
        scene_line(scene, field, row, ALIGN_CENTRE, fault ? INK_WARNING : INK_GOOD,
                   "%d press%s, fewest %d", playback->presses, playback->presses == 1 ? "" : "es",
                   playback->fewest.value);
    } else {
        scene_line(scene, field, row, ALIGN_CENTRE, INK_QUIET, " not judged ");
    }
}

/* The player under review is whoever has been picked. */
static void follow_pick(struct app *app)
{
    const struct model *model = app_model(app);
    const int32_t reviewed = model_room(model)->playback.id;
    if (reviewed && app->lineup.picked != reviewed && model_player(model, app->lineup.picked)) {
        session_send(app_foreground(app),
                     (struct request){.type = REQUEST_PLAYBACK, .playback.id = app->lineup.picked});
    }
}

void review_draw(struct app *app, struct scene *scene)
{
    const struct model *model = app_model(app);
    const struct playback_info *playback = &model_room(model)->playback;
    follow_pick(app);
    for (int i = 0; playback->piece > 0 && i < app->layout.count; i++) {
        const struct slot *slot = &app->layout.slots[i];
        const struct board_state *board = &model->boards.all[app->lineup.seats[slot->rank]];
        if (board->id == playback->id && board->view.has_piece) {
            draw_note(scene, board_widget_field(slot), &board->view, playback);
        }
    }
}
