#include "client/dialogs/room_settings.h"

#include <stdio.h>

#include "client/widgets/fumen_prompt.h"
#include "client/widgets/prompt.h"
#include "common/figures.h"
#include "protocol/schema/setting_text.h"

static const struct {
    const char *help;
    const char *zero; /* what a value of 0 means */
} notes[SETTING_COUNT] = {
    [SETTING_RULES] = {"How pieces are dealt, turned and scored", NULL},
    [SETTING_MODE] = {"A battle, or a race for time or score", NULL},
    [SETTING_GOAL] = {"Lines to clear, or rows to dig. Enter types any", NULL},
    [SETTING_FIRST_TO] = {"Round wins that take the series", NULL},
    [SETTING_TEAMS] = {"Pick sides under Players", "none"},
    [SETTING_MAX_PLAYERS] = {"Anyone past the limit can still watch", NULL},
    [SETTING_SUDDEN_DEATH] = {"When rows that cannot be cleared start to rise", "never"},
    [SETTING_GRAVITY] = {"Off: nothing falls until it is dropped", NULL},
    [SETTING_SEED] = {"A fixed seed deals the same pieces every round", "fresh each round"},
    [SETTING_LEVEL] = {"In practice: how fast pieces fall, with gravity on", "for practice"},
    [SETTING_BOARD] = {"In practice: a fumen to start from", NULL},
    [SETTING_QUEUE] = {"In practice: the first pieces. [T]IO holds a T", "random"},
};

static struct figure describe(const struct settings *settings, enum setting_id id)
{
    const struct setting *row = &setting_table[id];
    const int32_t value = setting_is_text(row) ? 0 : settings_get(settings, id);
    struct figure figure = figure_count(value);
    const char *words = value == 0 ? notes[id].zero : NULL;
    if (row->type == SETTING_TYPE_CHOICE) {
        words = row->choices[value];
    } else if (row->type == SETTING_TYPE_FLAG) {
        words = value ? "on" : "off";
    }
    if (words) {
        snprintf(figure.text, sizeof figure.text, "%s", words);
    }
    return figure;
}

struct menu_row *room_settings_add_row(struct menu *menu, const struct settings *settings,
                                       enum setting_id id, row_action *act)
{
    struct menu_row *row = menu_add_choice(menu, setting_table[id].label, act, (int32_t)id,
                                           describe(settings, id).text);
    if (id == SETTING_BOARD) {
        row_set_value(row, "%s", fumen_prompt_describe(&settings->board).text);
    } else if (setting_is_text(&setting_table[id]) && !settings_has_default(settings, id)) {
        struct buffer text = {0};
        setting_text_write(id, settings, &text);
        row_set_value(row, "%s", text.bytes);
        buffer_free(&text);
    }
    row->steps = act && !setting_is_text(&setting_table[id]);
    row->help = act ? notes[id].help : NULL;
    return row;
}

int32_t room_settings_step_goal(enum mode mode, int32_t goal, enum press press)
{
    const int32_t *goals = mode_table[mode].goals;
    goal = mode_goal(mode, goal);
    for (int i = 0; i < MODE_GOALS; i++) {
        if (press == PRESS_LESS && goals[MODE_GOALS - 1 - i] < goal) {
            return goals[MODE_GOALS - 1 - i];
        }
        if (press != PRESS_LESS && goals[i] > goal) {
            return goals[i];
        }
    }
    return goals[press == PRESS_LESS ? MODE_GOALS - 1 : 0];
}

void room_settings_step(struct settings *settings, enum setting_id id, enum press press)
{
    const struct setting *row = &setting_table[id];
    int32_t value = press_step(press, settings_get(settings, id), row->min, row->max, row->step);
    if (id == SETTING_TEAMS && value == 1) { /* one team is the same as none */
        value = press == PRESS_LESS ? 0 : 2;
    } else if (id == SETTING_GOAL) {
        value = room_settings_step_goal(settings->mode, settings->goal, press);
    }
    settings_set(settings, id, value);
}

static void configure(struct app *app, enum setting_id id, const struct settings *settings)
{
    session_send(
        app_foreground(app),
        (struct request){.type = REQUEST_CONFIGURE, .configure.settings = {1U << id, *settings}});
}

/* A mode from a later release might use any setting that is set. */
static bool is_offered(const struct room_info *room, enum setting_id id)
{
    return settings_offer(&room->settings, id) || (room->newer_settings.choices[SETTING_MODE] &&
                                                   !settings_has_default(&room->settings, id));
}

/* The settings on offer are the first rows, in their order. */
static enum setting_id setting_in_row(const struct room_info *room, int row)
{
    enum setting_id id = 0;
    for (; id < SETTING_COUNT - 1; id++) {
        if (is_offered(room, id) && row-- == 0) {
            break;
        }
    }
    return id;
}

static bool type_value(struct app *app, const char *text, struct failure *why)
{
    const enum setting_id id = setting_in_row(model_room(app_model(app)), app_top(app)->cursor);
    const struct setting *row = &setting_table[id];
    struct settings settings = settings_default();
    uint64_t seed = 0;
    int32_t number = 0;
    if (row->type > SETTING_TYPE_SEED) {
        struct request request = {.type = REQUEST_CONFIGURE};
        const bool read =
            setting_text_read(id, *text ? text : NULL, &request.configure.settings, why);
        if (read) {
            session_send(app_foreground(app), request);
        }
        return read;
    }
    if (row->type != SETTING_TYPE_SEED) {
        if (!prompt_read_number(text, row->min, row->max, &number, why)) {
            return false;
        }
        settings_set(&settings, id, number);
        menu_note_asked(app, number);
    } else if (decimal_parse(text, &seed)) {
        snprintf(settings.seed, sizeof settings.seed, "%llu", (unsigned long long)seed);
    } else if (*text) {
        return FAIL(why, "Give a number below 2^64, or nothing for a fresh seed each round");
    }
    configure(app, id, &settings);
    return true;
}

static void configure_start(struct app *app, const struct settings_patch *start)
{
    session_send(app_foreground(app),
                 (struct request){.type = REQUEST_CONFIGURE, .configure.settings = *start});
}

static void change(struct app *app, int32_t argument, enum press press)
{
    const enum setting_id id = (enum setting_id)argument;
    const enum setting_type type = setting_table[id].type;
    struct settings settings = model_room(app_model(app))->settings;
    if (type == SETTING_TYPE_FUMEN) {
        fumen_prompt_open(app, configure_start);
    } else if (press == PRESS_ENTER &&
               (type == SETTING_TYPE_NUMBER || setting_is_text(&setting_table[id]))) {
        prompt_open(app, setting_table[id].label, "", type_value);
    } else {
        settings_set(&settings, id, menu_latest_value(app, settings_get(&settings, id)));
        room_settings_step(&settings, id, press);
        menu_note_asked(app, settings_get(&settings, id));
        configure(app, id, &settings);
    }
}

static void fill(struct app *app, struct menu *menu)
{
    const struct model *model = app_model(app);
    const struct room_info *room = model_room(model);
    const struct newer_settings *newer = &room->newer_settings;
    const bool has_the_say = room->kept ? model_is_organiser(model) : model_may_manage(model);
    const bool may_change = has_the_say && room->state == ROOM_WAITING && !room->match;
    menu_set_title(menu, "Room settings");
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        if (!is_offered(room, id)) {
            continue;
        }
        struct menu_row *row =
            room_settings_add_row(menu, &room->settings, id, may_change ? change : NULL);
        if (newer->choices[id]) {
            row_set_value(row, "%s", newer->choices[id]);
        }
    }
    for (int i = 0; i < newer->other_count; i++) {
        row_set_value(menu_add(menu, newer->others[i].name, NULL, 0), "%s", newer->others[i].value);
    }
    if (!may_change) {
        menu_add(menu, "", NULL, 0);
        menu_add(menu,
                 room->kept || room->match ? "The organiser has set these."
                                           : "The owner changes these, between series.",
                 NULL, 0);
    }
}

const struct page room_settings_page = {.fill = fill, .width = 54, .needs_room = true};
