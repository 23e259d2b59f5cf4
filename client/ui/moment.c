#include "client/ui/moment.h"

#include "client/ui/lettering.h"
#include "common/language.h"

enum {
    STEP_MS = 75,
    CLIMB_STEPS = 4, /* for the light to reach the top, and again for it to leave */
};

struct moment moment_of(struct scene *scene, const struct model *model,
                        const struct board_state *board)
{
    const struct placing *placing = model_placing(model, board->id);
    const struct timed_event *last = &board->last[EVENT_CLEAR];
    const struct event *clear = &last->event;
    const struct {
        bool happened;
        int64_t at;
        struct moment moment;
    } kinds[] = {
        {placing && placing->won, model_latest_at(model, REPLY_RESULT), {tr("WIN!"), INK_GOOD, 0}},
        {true, board->knocked_out_at, {"KO!", INK_DANGER, 0}},
        {clear->all_clear, last->at, {tr("PERFECT CLEAR"), INK_WARNING, 0}},
        {clear->spin == SPIN_FULL && clear->rows > 0, last->at, {"SPIN", INK_SPECIAL, 0}},
        {clear->rows == SHAPE_CELLS, last->at, {tr("QUAD"), INK_ACCENT, 0}},
    };
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        struct moment moment = kinds[i].moment;
        moment.step = kinds[i].happened ? scene_age(scene, kinds[i].at, STEP_MS, MOMENT_STEPS) : -1;
        if (moment.step >= 0) {
            return moment;
        }
    }
    return (struct moment){0};
}

void moment_draw_words(struct scene *scene, struct moment moment, struct rect field)
{
    const int rows = field.height / 5;
    rect_take_top(&field, rows);
    lettering_stack(scene, field, rows, moment.ink, moment.words);
}

void moment_draw_walls(struct scene *scene, struct moment moment, struct rect field)
{
    const int top = min_int(moment.step + 1, CLIMB_STEPS) * field.height / CLIMB_STEPS;
    const int bottom =
        max_int(moment.step - (MOMENT_STEPS - CLIMB_STEPS), 0) * field.height / CLIMB_STEPS;
    for (int row = bottom; row < top; row++) {
        const int y = field.y + field.height - 1 - row;
        scene_paint(scene, field.x - 1, y, moment.ink);
        scene_paint(scene, field.x + field.width, y, moment.ink);
    }
}
