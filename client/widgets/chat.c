#include "client/widgets/chat.h"

#include <stdio.h>
#include <string.h>

#include "client/widgets/bars.h"
#include "common/language.h"
#include "common/name.h"

enum {
    FRESH_MS = 8000,
    SCROLL_PAGE = 4,
};

static enum ink ink_of(const struct chat_line *line)
{
    if (line->announced) {
        return INK_ALERT;
    }
    return line->name[0] ? INK_PLAIN : INK_QUIET;
}

/* Draws a message so that its last row is just above row `below`, and returns its first row. */
static int draw_message(struct scene *scene, struct rect area, const struct chat_line *line,
                        int below)
{
    const struct words spoken =
        words_of("%s%s%s", line->name, line->name[0] ? ": " : "", line->text);
    int top = below;
    for (const char *text = spoken.text; *text; text += scene_wrap(text, area.width)) {
        top--;
    }
    const char *text = spoken.text;
    for (int row = top; row < below; row++) {
        const size_t length = scene_wrap(text, area.width);
        struct pen pen = scene_pen(scene, area, row);
        pen_print(&pen, ink_of(line), "%.*s", (int)length, text);
        text += length;
    }
    struct pen pen = scene_pen(scene, area, top);
    pen_write(&pen, INK_ACCENT, line->name);
    return top;
}

/* The organiser may keep people's words off the projectors, which alone get the overview. */
static bool is_hidden(const struct model *model, const struct chat_line *line)
{
    const struct reply *reply = model_latest(model, REPLY_OVERVIEW);
    return reply && reply->overview.chat_hidden && line->name[0];
}

/* `skipped` is how many of the newest messages are scrolled out of sight. */
static void draw_log(struct scene *scene, struct rect area, const struct model *model, int skipped)
{
    const struct chat *chat = &model->chat;
    for (int age = skipped, row = area.height; row > 0 && chat_recent(chat, age); age++) {
        if (!is_hidden(model, chat_recent(chat, age))) {
            row = draw_message(scene, area, chat_recent(chat, age), row);
        }
    }
}

void chat_draw_panel(struct scene *scene, struct rect box, const struct model *model)
{
    draw_log(scene, scene_panel(scene, box, tr("Chat")), model, 0);
}

bool chat_draw_latest(struct pen pen, const struct model *model)
{
    const struct chat_line *line = chat_recent(&model->chat, 0);
    if (!line || is_hidden(model, line) || scene_age(pen.scene, line->at, FRESH_MS, 1) < 0) {
        return false;
    }
    if (line->name[0]) {
        pen_print(&pen, INK_ACCENT, "%s: ", line->name);
    }
    pen_column(&pen, pen.end - pen.x, ALIGN_LEFT, ink_of(line), line->text);
    return true;
}

static void draw(struct app *app, struct scene *scene)
{
    const int skipped = app_top(app)->cursor;
    struct rect inside =
        scene_panel(scene, app->view.chat_area, skipped ? tr("Chat, earlier") : tr("Chat"));
    struct pen pen = scene_pen(scene, rect_take_bottom(&inside, 1), 0);
    draw_log(scene, inside, app_model(app), skipped);
    pen_glyph(&pen, INK_ACCENT, GLYPH_MORE);
    pen.x++;
    editor_draw(&app->drafts.chat, &pen);

    pen = bars_footer(scene);
    pen_hint(&pen, "Enter", tr("send"));
    pen_hint(&pen, tr("Up/Down"), tr("scroll"));
    pen_hint(&pen, "Esc", tr("close"));
}

static void say(struct app *app)
{
    const char *text = app->drafts.chat.text;
    struct failure why;
    if (text[strspn(text, " ")] == '\0') {
        app_close(app);
    } else if (session_link(app->session) != CONNECTION_ONLINE) {
        return; /* the line might be lost, so it stays in the editor */
    } else if (chat_check(text, &why)) {
        session_send(app->session, (struct request){.type = REQUEST_CHAT, .chat.text = text});
        app_close(app);
    } else {
        app_complain(app, why.text);
        return;
    }
    app->drafts.chat = (struct editor){0};
}

static int scroll_of(int32_t key)
{
    switch (key) {
    case KEYCODE_UP:
        return 1;
    case KEYCODE_DOWN:
        return -1;
    case KEYCODE_PAGE_UP:
        return SCROLL_PAGE;
    case KEYCODE_PAGE_DOWN:
        return -SCROLL_PAGE;
    default:
        return 0;
    }
}

static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    (void)control;
    struct page_state *state = app_top(app);
    if (stroke->code == KEYCODE_ENTER) {
        say(app);
    } else if (stroke->code == KEYCODE_ESCAPE) {
        app_close(app);
    } else if (scroll_of(stroke->code)) {
        state->cursor =
            clamp_int(state->cursor + scroll_of(stroke->code), 0, app_model(app)->chat.count - 1);
    } else {
        editor_key(&app->drafts.chat, stroke);
    }
}

static struct editor *editor(struct app *app)
{
    return &app->drafts.chat;
}

const struct page chat_page = {
    .draw = draw, .key = key, .editor = editor, .needs_room = true, .see_through = true};
