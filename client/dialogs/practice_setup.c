#include "client/dialogs/practice_setup.h"

#include "client/dialogs/board_editor.h"
#include "client/widgets/fumen_prompt.h"
#include "client/widgets/menu.h"
#include "client/widgets/prompt.h"
#include "common/language.h"
#include "common/lessons.h"
#include "protocol/fumen/fumen_start.h"
#include "protocol/schema/setting_text.h"

static void play(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    const struct plan plan = plan_practice(&app->drafts.practice);
    struct session *session = app->session;
    if (!session) {
        app_visit(app, &plan);
        return;
    }
    const struct request configure = {.type = REQUEST_CONFIGURE,
                                      .configure.settings = plan.room.settings};
    app_close_all(app);
    /* Settings change only between rounds. A restart ends the round now, and readies us later. */
    if (model_room(&session->model)->state == ROOM_WAITING) {
        session_send(session, configure);
        session_restart(session);
    } else {
        session_restart(session);
        session_send(session, configure);
    }
}

/* The cursor goes back to Play, which is most likely next. */
static void take_start(struct app *app, const struct settings_patch *start)
{
    settings_copy(&app->drafts.practice, start);
    app_top(app)->cursor = 0;
}

static bool take_queue(struct app *app, const char *text, struct failure *why)
{
    struct settings_patch start = {.given = 1U << SETTING_QUEUE};
    const bool read = start_queue_parse(text, &start.values.queue, why);
    if (read) {
        take_start(app, &start);
    }
    return read;
}

static void change(struct app *app, int32_t id, enum press press)
{
    struct settings *settings = &app->drafts.practice;
    if (id == SETTING_BOARD) {
        fumen_prompt_open(app, take_start);
    } else if (id == SETTING_QUEUE) {
        prompt_open(app, tr("The first pieces, or nothing for random ones"),
                    start_queue_format(&settings->queue).text, take_queue);
    } else if (id == SETTING_PAGE) {
        settings->page = press_step(press, max_int(settings->page, 1), 1,
                                    fumen_start_count_pages(&settings->board), 1);
    } else if (id == SETTING_LEVEL) {
        const int32_t level =
            press_step(press, settings->gravity ? settings->level : 0, 0, PRACTICE_LEVEL_MAX, 1);
        settings->gravity = level > 0;
        settings->level = max_int(level, 1);
    } else {
        settings_step(settings, (enum setting_id)id, press_direction(press));
    }
}

/* `chosen` counts from 1, and 0 is none. */
static void change_lesson(struct app *app, int32_t chosen, enum press press)
{
    struct settings_patch start = {0};
    chosen = press_step(press, chosen, 0, LESSON_COUNT, 1);
    setting_text_read(SETTING_BOARD, chosen ? lesson_offers[chosen - 1].name : NULL, &start, NULL);
    settings_copy(&app->drafts.practice, &start);
}

static void draw_board(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    board_editor_open(app, &app->drafts.practice.board, take_start);
}

static void fill(struct app *app, struct menu *menu)
{
    const struct settings *settings = &app->drafts.practice;
    menu_set_title(menu, "%s", tr("Practice"));
    menu_add(menu, tr("Play"), play, 0)->help = tr("To start from a fumen, paste it now");
    menu_add_setting(menu, settings, SETTING_BOARD, change)->help =
        tr("Paste a fumen, or a link to one");
    const struct lesson_offer *lesson = lesson_offer_find(settings->board.text);
    menu_add_setting(menu, settings, SETTING_QUEUE, change)->help =
        tr("The first pieces, such as TIO. [T]IO holds a T");
    struct menu_row *row = menu_add_choice(menu, tr("Gravity"), change, SETTING_LEVEL, tr("off"));
    row->help = tr("Off: nothing falls until you drop it");
    if (settings->gravity) {
        row_set_value(row, "%s", TR("level {0}", NUMBER(settings->level)));
    }
    menu_add_setting(menu, settings, SETTING_RULES, change);
    menu_add_choice(menu, tr("Lesson"), change_lesson,
                    lesson ? (int32_t)(lesson - lesson_offers) + 1 : 0,
                    lesson ? lesson->name : tr("none"))
        ->help = lesson ? tr(sentence_texts[lesson->about])
                        : tr("Openers to learn, and a drill of perfect clears");
    if (fumen_start_count_pages(&settings->board) > 1) {
        menu_add_setting(menu, settings, SETTING_PAGE, change);
    }
    menu_add(menu, tr("Draw a board"), draw_board, 0)->help =
        tr("Cells to start from, and a shape to build");
}

/* A terminal without bracketed paste types the fumen, so a letter begins one here too. */
static void key(struct app *app, const struct stroke *stroke, enum control control)
{
    if (stroke->text[0] > ' ' && control != CONTROL_LEAVE && stroke->phase == STROKE_PRESS) {
        fumen_prompt_open(app, take_start);
        app_top(app)->page->key(app, stroke, control);
    } else {
        menu_dialog_key(app, stroke, control);
    }
}

static void paste(struct app *app, const struct input *input)
{
    fumen_prompt_open(app, take_start);
    app_top(app)->page->paste(app, input);
}

static const struct page menu_setup_page = {.fill = fill, .width = 54, .key = key, .paste = paste};
static const struct page room_setup_page = {
    .fill = fill, .width = 54, .key = key, .paste = paste, .needs_room = true};

bool practice_setup_is_offered(const struct app *app)
{
    return !app->session ||
           (model_is_alone(app_model(app)) && model_mode(app_model(app))->practice);
}

void practice_setup_open(struct app *app)
{
    if (app->session) {
        app->drafts.practice = model_room(app_model(app))->settings;
    }
    app_open(app, app->session ? &room_setup_page : &menu_setup_page, 0);
}

void practice_setup_turn_to(struct app *app, int32_t page)
{
    app->drafts.practice = model_room(app_model(app))->settings;
    app->drafts.practice.page = page;
    play(app, 0, PRESS_ENTER);
}

void practice_setup_paste(struct app *app, const struct input *input)
{
    if (practice_setup_is_offered(app)) {
        practice_setup_open(app);
        paste(app, input);
    }
}
