#include "client/widgets/fumen_prompt.h"

#include <stdio.h>

#include "client/widgets/bars.h"
#include "common/language.h"
#include "protocol/fumen/fumen.h"
#include "protocol/schema/setting_text.h"

enum {
    BOX_WIDTH = 60,
    BOX_HEIGHT = 11,
    /* Without bracketed paste, a wrapped fumen comes as keys, with an Enter after each line. One
     * that follows a key this closely is taken for a line break. */
    PASTE_GAP_MS = 200,
};

static bool is_arriving(const struct app *app)
{
    const struct fumen_prompt *prompt = &app->fumen_prompt;
    return prompt->pasting || (prompt->typed_at && app_now(app) - prompt->typed_at < PASTE_GAP_MS);
}

static bool read_start(const struct app *app, struct settings_patch *start, struct failure *why)
{
    const struct buffer *text = &app->fumen_prompt.text;
    *start = (struct settings_patch){0};
    return setting_text_read(SETTING_BOARD, text->length > 0 ? text->bytes : NULL, start, why);
}

static void draw_verdict(const struct app *app, struct scene *scene, struct rect area)
{
    struct settings_patch start;
    struct failure words;
    if (!read_start(app, &start, &words)) {
        scene_paragraph(scene, area, INK_DANGER, TR("Cannot use it: {0}", words.text));
        return;
    }
    const struct words queue = start_queue_format(&start.values.queue);
    scene_line(
        scene, rect_take_top(&area, 1), 0, ALIGN_LEFT, INK_GOOD, "%s",
        TR("Board: {0}", phrase_words(setting_text_describe(SETTING_BOARD, &start.values)).text));
    scene_paragraph(scene, area, INK_GOOD,
                    TR("Queue: {0}",
                       queue.text[0] ? queue.text : tr("what the lesson needs, and then random")));
}

static void draw(struct app *app, struct scene *scene)
{
    const struct buffer *text = &app->fumen_prompt.text;
    const struct rect box = rect_centred(bars_body(scene), BOX_WIDTH, BOX_HEIGHT);
    struct rect inside = scene_panel(scene, box, tr("The board to start from"));
    struct pen pen = scene_pen(scene, rect_take_top(&inside, 3), 1);
    pen_glyph(&pen, INK_ACCENT, GLYPH_MORE);
    pen.x++;
    pen_column(&pen, pen.end - pen.x, ALIGN_LEFT, INK_PLAIN, text->length > 0 ? text->bytes : "");
    pen = bars_footer(scene);
    if (is_arriving(app)) {
        scene_paragraph(scene, inside, INK_QUIET, tr("Reading..."));
        scene_wake_at(scene, scene->now + PASTE_GAP_MS);
    } else if (text->length > 0) {
        draw_verdict(app, scene, inside);
        pen_hint(&pen, "Enter", tr("use it"));
        pen_hint(&pen, "Backspace", tr("clear"));
    } else {
        scene_paragraph(scene, inside, INK_QUIET,
                        tr("Paste a fumen here: its v115@... text, or a whole link. Grey cells are "
                           "there from the start, and coloured ones are yours to build."));
        pen_hint(&pen, "Enter", tr("use an empty board"));
    }
    pen_hint(&pen, "Esc", tr("cancel"));
}

/* It keeps a little more than the limit, so that the reader can name the cause. */
static void add_text(struct app *app, const char *text)
{
    if (app->fumen_prompt.text.length <= FUMEN_BYTES_MAX) {
        buffer_append_text(&app->fumen_prompt.text, text);
    }
}

static void paste(struct app *app, const struct input *input)
{
    if (!app->fumen_prompt.pasting) {
        buffer_free(&app->fumen_prompt.text);
    }
    add_text(app, input->paste);
    app->fumen_prompt.pasting = input->paste_goes_on;
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    (void)control;
    struct settings_patch start;
    struct failure why;
    if (stroke->code == KEYCODE_ESCAPE) {
        app_close(app);
    } else if (stroke->code == KEYCODE_BACKSPACE) {
        buffer_free(&app->fumen_prompt.text);
    } else if (stroke->code == KEYCODE_ENTER && !is_arriving(app)) {
        if (read_start(app, &start, &why)) {
            app_close(app);
            app->fumen_prompt.submit(app, &start);
        }
    } else if (stroke->text[0]) {
        add_text(app, stroke->text);
        app->fumen_prompt.typed_at = app_now(app);
    }
}

static const struct page fumen_prompt_page = {.draw = draw, .key = key, .paste = paste};

void fumen_prompt_open(struct app *app, fumen_submit *submit)
{
    buffer_free(&app->fumen_prompt.text);
    app->fumen_prompt = (struct fumen_prompt){.submit = submit};
    app_open(app, &fumen_prompt_page, 0);
}
