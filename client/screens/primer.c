#include "client/screens/primer.h"

#include "common/language.h"

enum {
    KEYS_WIDTH = 18,
    KEY_COLUMN_WIDTH = 8,
};

static int32_t key_of(const struct app *app, int basic)
{
    return app->config.bindings.keys[basics[basic].action][0];
}

static bool applies(const struct app *app, int basic)
{
    return key_of(app, basic) != KEYCODE_NONE &&
           (basics[basic].action != ACTION_HOLD || model_has_hold(app_model(app)));
}

bool primer_is_wanted(const struct app *app)
{
    bool wanted = false;
    for (int i = 0; i < BASIC_COUNT; i++) {
        wanted |= applies(app, i) && !app->newcomer.used[i];
    }
    return wanted && model_is_playing(app_model(app));
}

struct words primer_key_label(int32_t key, const struct theme *theme)
{
    static const char *const arrows[] = {"←", "→", "↑", "↓"};
    const bool arrow = theme->blocks && key >= KEYCODE_LEFT && key <= KEYCODE_DOWN;
    return arrow ? words_of("%s", arrows[key - KEYCODE_LEFT]) : keycode_name(key);
}

void primer_draw_keys(const struct app *app, struct scene *scene, struct rect area)
{
    const struct rect box = rect_centred(area, KEYS_WIDTH, BASIC_COUNT);
    int row = 0;
    scene_clear(scene, (struct rect){area.x, box.y, area.width, box.height});
    for (int i = 0; i < BASIC_COUNT; i++) {
        if (applies(app, i)) {
            struct pen pen = scene_pen(scene, box, row++);
            pen_column(&pen, KEY_COLUMN_WIDTH, ALIGN_RIGHT, INK_ACCENT,
                       primer_key_label(key_of(app, i), scene->theme).text);
            pen_print(&pen, INK_PLAIN, "  %s", tr(basics[i].word));
        }
    }
}

void primer_draw_line(const struct app *app, struct pen *pen)
{
    const struct model *model = app_model(app);
    if (model_room(model)->state == ROOM_COUNTDOWN) {
        pen_write(pen, INK_STRONG, phrase_words(model_room(model)->aim).text);
        pen->x += 2;
        return;
    }
    for (int i = 0; i < BASIC_COUNT; i++) {
        if (applies(app, i) && !app->newcomer.used[i]) {
            pen_hint(pen, primer_key_label(key_of(app, i), pen->scene->theme).text,
                     tr(basics[i].word));
        }
    }
}
