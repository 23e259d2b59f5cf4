/* The organiser's form for a new tournament. */
#include "client/dialogs/organiser.h"
#include "client/dialogs/room_settings.h"
#include "client/model/bracket.h"
#include "client/widgets/prompt.h"
#include "common/figures.h"

enum {
    FIRST_TO_DEFAULT = 2,
    MINUTES_STEP = 5,
    NO_SHOW_STEP = 30,
};

enum form_row {
    FORM_FORMAT,
    FORM_BRONZE,
    FORM_MINUTES,
    FORM_NO_SHOW,
};

static const char *const format_help[FORMAT_COUNT] = {
    [FORMAT_SINGLE] = "One loss and you are out",
    [FORMAT_DOUBLE] = "Two losses and you are out",
    [FORMAT_ROUND_ROBIN] = "Everyone plays everyone once",
    [FORMAT_ARENA] = "Play until time is up; latecomers are welcome",
};

static void create(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    const struct tournament_draft *draft = &app->drafts.tournament;
    const uint32_t given =
        1U << SETTING_RULES | 1U << SETTING_FIRST_TO | 1U << SETTING_SUDDEN_DEATH;
    session_send(app_foreground(app),
                 (struct request){.type = REQUEST_TOURNAMENT_CREATE,
                                  .tournament_create = {
                                      .name = draft->name,
                                      .format = draft->format,
                                      .settings = {given, draft->settings},
                                      .bronze = draft->bronze && draft->format == FORMAT_SINGLE,
                                      .minutes = draft->format == FORMAT_ARENA ? draft->minutes : 0,
                                      .no_show = draft->no_show,
                                  }});
    app_close(app);
}

static void change(struct app *app, int32_t row, enum press press)
{
    struct tournament_draft *draft = &app->drafts.tournament;
    if (row == FORM_FORMAT) {
        draft->format = (enum tournament_format)press_step(press, (int32_t)draft->format, 0,
                                                           FORMAT_COUNT - 1, 1);
    } else if (row == FORM_BRONZE) {
        draft->bronze = !draft->bronze;
    } else if (row == FORM_MINUTES) {
        draft->minutes =
            press_step(press, draft->minutes, MINUTES_STEP, ARENA_MINUTES_MAX, MINUTES_STEP);
    } else {
        draft->no_show =
            press_step(press, draft->no_show, NO_SHOW_STEP, NO_SHOW_SECONDS_MAX, NO_SHOW_STEP);
    }
}

static void change_setting(struct app *app, int32_t id, enum press press)
{
    room_settings_step(&app->drafts.tournament.settings, (enum setting_id)id, press);
}

static void fill(struct app *app, struct menu *menu)
{
    const struct tournament_draft *draft = &app->drafts.tournament;
    menu_set_title(menu, "%s", draft->name);
    menu_add(menu, "Open entries", create, 0)->help =
        "Everyone is offered it, and enters with one key";
    menu_add_choice(menu, "Format", change, FORM_FORMAT, bracket_format_label(draft->format))
        ->help = format_help[draft->format];
    if (draft->format == FORMAT_SINGLE) {
        menu_add_choice(menu, "Match for third place", change, FORM_BRONZE,
                        draft->bronze ? "yes" : "no");
    } else if (draft->format == FORMAT_ARENA) {
        menu_add_choice(menu, "Minutes", change, FORM_MINUTES, figure_count(draft->minutes).text);
    }
    room_settings_add_row(menu, &draft->settings, SETTING_FIRST_TO, change_setting);
    room_settings_add_row(menu, &draft->settings, SETTING_RULES, change_setting);
    room_settings_add_row(menu, &draft->settings, SETTING_SUDDEN_DEATH, change_setting);
    menu_add_choice(menu, "Wait for a no-show", change, FORM_NO_SHOW,
                    figure_clock(draft->no_show * TICKS_PER_SECOND).text)
        ->help = "The match then goes to whoever is ready";
}

static const struct page form_page = {.fill = fill, .width = 56};

static bool take_name(struct app *app, const char *text, struct failure *why)
{
    struct tournament_draft *draft = &app->drafts.tournament;
    *draft = (struct tournament_draft){.settings = settings_default(),
                                       .minutes = ARENA_MINUTES_DEFAULT,
                                       .no_show = NO_SHOW_SECONDS_DEFAULT};
    draft->settings.first_to = FIRST_TO_DEFAULT;
    if (!prompt_read_name(text, TOURNAMENT_NAME_COLUMNS_MAX, draft->name, why)) {
        return false;
    }
    app_open(app, &form_page, 0);
    return true;
}

void organiser_begin_tournament(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    prompt_open(app, "The tournament's name", "", take_name);
}
