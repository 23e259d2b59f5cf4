#include "client/widgets/prompt.h"

#include <stdio.h>

#include "client/widgets/bars.h"
#include "common/language.h"
#include "common/name.h"
#include "common/util/text.h"

enum {
    PROMPT_WIDTH = 56,
    PROMPT_HEIGHT = 6,
};

static void draw(struct app *app, struct scene *scene)
{
    const struct prompt *prompt = &app->prompt;
    const struct rect box = rect_centred(bars_body(scene), PROMPT_WIDTH, PROMPT_HEIGHT);
    struct rect inside = scene_panel(scene, box, prompt->title);
    struct pen pen = scene_pen(scene, rect_take_top(&inside, 2), 1);
    pen_glyph(&pen, INK_ACCENT, GLYPH_MORE);
    pen.x++;
    editor_draw(&prompt->editor, &pen);
    scene_paragraph(scene, inside, INK_DANGER, prompt->complaint.text);

    pen = bars_footer(scene);
    pen_hint(&pen, "Enter", tr("accept"));
    pen_hint(&pen, "Esc", tr("cancel"));
}

static const struct page prompt_page;

void prompt_reopen(struct app *app, const char *complaint)
{
    failure_set(&app->prompt.complaint, "%s", complaint);
    app_open(app, &prompt_page, 0);
}

static void answer(struct app *app)
{
    const struct editor typed = app->prompt.editor;
    struct failure why;
    app_close(app);
    if (!app->prompt.submit(app, typed.text, &why)) {
        prompt_reopen(app, why.text);
    }
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    (void)control;
    if (stroke->code == KEYCODE_ENTER) {
        answer(app);
    } else if (stroke->code != KEYCODE_ESCAPE) {
        editor_key(&app->prompt.editor, stroke);
    } else {
        app_close(app);
        if (app->prompt.cancel) {
            app->prompt.cancel(app);
        }
    }
}

static struct editor *editor(struct app *app)
{
    return &app->prompt.editor;
}

static const struct page prompt_page = {.draw = draw, .key = key, .editor = editor};

struct prompt *prompt_open(struct app *app, const char *title, const char *text,
                           prompt_submit *submit)
{
    app->prompt = (struct prompt){.submit = submit};
    text_copy_safe(app->prompt.title, sizeof app->prompt.title, title);
    editor_insert(&app->prompt.editor, text);
    app_open(app, &prompt_page, 0);
    return &app->prompt;
}

bool prompt_read_number(const char *text, int32_t low, int32_t high, int32_t *number,
                        struct failure *why)
{
    uint64_t value = 0;
    if (!decimal_parse(text, &value) || value < (uint64_t)low || value > (uint64_t)high) {
        return FAIL(why, "%s", phrase_words(PHRASE(give_number, NUMBER(low), NUMBER(high))).text);
    }
    *number = (int32_t)value;
    return true;
}

bool prompt_read_name(const char *text, int columns, char out[NAME_BYTES_MAX + 1],
                      struct failure *why)
{
    if (!name_check(text, columns, why)) {
        failure_put(why, phrase_words(PHRASE(bad_name, why->text)).text);
        return false;
    }
    snprintf(out, NAME_BYTES_MAX + 1, "%s", text);
    return true;
}
