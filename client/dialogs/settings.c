#include "client/dialogs/settings.h"

#include <stdio.h>

#include "client/app/language_choice.h"
#include "client/config/config_file.h"
#include "client/widgets/bars.h"
#include "client/widgets/form.h"
#include "client/widgets/menu.h"
#include "client/widgets/prompt.h"
#include "common/language.h"

static void save(struct app *app)
{
    struct failure why;
    app->handling.rates = app->config.rates;
    if (!app->options->guest && !config_file_save(app->options->config, &app->config, &why)) {
        app_complain(app, why.text);
    }
}

static bool keep_name(struct app *app, const char *text, struct failure *why)
{
    const bool is_set = config_set_name(&app->config, text, why);
    if (is_set) {
        save(app);
    }
    return is_set;
}

/* On a server, it is kept only once the server has agreed. */
static bool set_name(struct app *app, const char *text, struct failure *why)
{
    if (!app->session) {
        return keep_name(app, text, why);
    }
    struct config wanted = app->config;
    if (!config_set_name(&wanted, text, why)) {
        return false;
    }
    const struct words name = config_player_name(&wanted);
    session_send(app->session, (struct request){.type = REQUEST_RENAME, .rename.name = name.text});
    return true;
}

void settings_take_reply(struct app *app, const struct reply *reply)
{
    if (reply->type == REPLY_RENAMED) {
        keep_name(app, reply->renamed.name, NULL);
    }
}

static bool set_first_name(struct app *app, const char *text, struct failure *why)
{
    const bool is_set = set_name(app, text, why);
    if (is_set) {
        app_begin(app);
    }
    return is_set;
}

void settings_ask_name(struct app *app)
{
    prompt_open(app, tr("Welcome! What is your name?"), "", set_first_name)->cancel = app_begin;
}

static bool set_milliseconds(struct app *app, const char *text, struct failure *why)
{
    const enum config_id id = (enum config_id)app_top(app)->subject;
    int32_t value = 0;
    if (!prompt_read_number(text, config_table[id].min, config_table[id].max, &value, why)) {
        return false;
    }
    config_set(&app->config, id, value);
    save(app);
    return true;
}

/* The settings page's `subject` remembers which option is being typed. */
static void ask_milliseconds(struct app *app, enum config_id id)
{
    const struct config_option *option = &config_table[id];
    app_top(app)->subject = (int32_t)id;
    prompt_open(
        app, TR("{0}, {1} to {2} ms", tr(option->label), NUMBER(option->min), NUMBER(option->max)),
        "", set_milliseconds);
}

static void change_option(struct app *app, int32_t id, enum press press)
{
    if (id == CONFIG_NAME) {
        prompt_open(app, tr("Your name"), app->config.name, set_name);
    } else if (config_table[id].type == CONFIG_TYPE_MILLISECONDS && press == PRESS_ENTER) {
        ask_milliseconds(app, (enum config_id)id);
    } else {
        config_step(&app->config, (enum config_id)id, press == PRESS_LESS ? -1 : 1);
        if (id == CONFIG_LANGUAGE) {
            app_choose_language(app, app->config.language);
        }
        save(app);
    }
}

/* Custom keys are replaced only by Enter, so that a stray arrow cannot lose them. */
static void change_preset(struct app *app, int32_t current, enum press press)
{
    const int32_t preset = press_step(press, current, 0, PRESET_COUNT - 1, 1);
    app->config.bindings = bindings_preset((enum preset)preset);
    save(app);
}

static void draw_capture(struct app *app, struct scene *scene)
{
    const enum control control = (enum control)app_top(app)->subject;
    const struct rect box = rect_centred(bars_body(scene), 50, 7);
    const struct rect inside = scene_panel(scene, box, control_label(control));
    scene_line(scene, inside, 1, ALIGN_CENTRE, INK_ACCENT, "%s", tr("Press the key to add"));
    scene_line(scene, inside, 3, ALIGN_CENTRE, INK_QUIET, "%s",
               tr("Shift, Ctrl and Alt need the kitty protocol"));
    struct pen pen = bars_footer(scene);
    pen_hint(&pen, "Esc", tr("cancel"));
}

static void bind_key(struct app *app, enum control control, int32_t key)
{
    const enum control owner = bindings_owner(&app->config.bindings, key);
    if (!bindings_add(&app->config.bindings, control, key)) {
        app_remark(app, "%s",
                   TR("That control has {0} keys already; Backspace clears them",
                      NUMBER(CONTROL_KEYS_MAX)));
        return;
    }
    if (owner != CONTROL_NONE && owner != control) {
        const bool is_bare = bindings_count(&app->config.bindings, owner) == 0;
        app_notify(app, is_bare,
                   TR(is_bare ? N_("{0} was taken from \"{1}\", which now has no key")
                              : N_("{0} was taken from \"{1}\""),
                      keycode_name(key).text, control_label(owner)));
    }
    save(app);
}

static void capture(struct app *app, const struct stroke *stroke, enum control bound)
{
    (void)bound;
    const enum control control = (enum control)app_top(app)->subject;
    if (stroke->phase != STROKE_PRESS || !stroke->code || stroke_is_shortcut(stroke)) {
        return;
    }
    app_close(app);
    if (stroke->code != KEYCODE_ESCAPE) {
        bind_key(app, control, stroke_key(stroke));
    }
}

static const struct page capture_page = {.draw = draw_capture, .key = capture};

static void change_keys(struct app *app, int32_t control, enum press press)
{
    if (press == PRESS_OTHER) {
        bindings_clear(&app->config.bindings, (enum control)control);
        save(app);
    } else {
        app_open(app, &capture_page, control);
    }
}

static void add_keys(const struct bindings *bindings, struct menu *menu)
{
    const int preset = bindings_which_preset(bindings);
    menu_add(menu, "", NULL, 0);
    struct menu_row *row = menu_add_choice(menu, tr("Key preset"), change_preset, preset,
                                           preset < 0 ? tr("your own") : tr(preset_names[preset]));
    row->steps = preset >= 0;
    row->help =
        preset < 0 ? tr("Press Enter to restore the default keys") : tr("Arrows, WASD or vi keys");
    for (enum control control = 0; control < CONTROL_COUNT; control++) {
        row = menu_add(menu, control_label(control), change_keys, control);
        const struct words keys = bindings_describe(bindings, control);
        row_set_value(row, "%s", keys.text[0] ? keys.text : tr("no key"));
        row->help = tr("Press Enter to add a key");
        row->other = tr("clear");
    }
}

/* Says whether the handling's rows do anything here. The answer may change while the page is open,
 * so both take as many rows, or the cursor would shift. */
static void add_key_mode(const struct app *app, struct menu *menu)
{
    const bool held = app->handling.releases;
    menu_add(menu, "", NULL, 0);
    menu_add(menu,
             held ? tr("Held keys work in this terminal.")
                  : tr("This terminal does not say when a key is let go."),
             NULL, 0);
    menu_add(menu,
             held ? tr("They repeat at the rates that you set here.")
                  : tr("The next four settings have no effect. Try double-tap."),
             NULL, 0);
}

static void add_options(struct app *app, struct menu *menu, enum config_id first,
                        enum config_id end)
{
    for (enum config_id id = first; id < end; id++) {
        struct menu_row *row = menu_add_choice(menu, tr(config_table[id].label), change_option,
                                               (int32_t)id, config_describe(&app->config, id).text);
        row->steps = config_table[id].type != CONFIG_TYPE_NAME;
        row->typed = config_table[id].type == CONFIG_TYPE_MILLISECONDS;
        row->help = tr(config_table[id].help);
        row->key = (uint64_t)id + 1; /* as its label changes with the language */
    }
}

static void show_devices(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    form_show(app, "member", 0);
}

static void fill(struct app *app, struct menu *menu)
{
    menu_set_title(menu, "%s", tr("Settings"));
    menu->other_key = KEYCODE_BACKSPACE;
    add_options(app, menu, CONFIG_NAME, CONFIG_DAS);
    if (app->session && app->session->plan.server_kind != SERVER_KIND_PRIVATE) {
        menu_add(menu, tr("Your name and devices"), show_devices, 0)->help =
            tr("A PIN or a code keeps your name on another device");
    }
    add_key_mode(app, menu);
    add_options(app, menu, CONFIG_DAS, CONFIG_THEME);
    struct menu_row *row = menu_add_link(menu, tr("Try the handling"), &handling_trial_page);
    row->argument = CONTROL_NONE;
    row->help = tr("Move a mark around a small field with your keys");
    menu_add(menu, "", NULL, 0);
    add_options(app, menu, CONFIG_THEME, CONFIG_COUNT);
    add_keys(&app->config.bindings, menu);
}

const struct page settings_page = {.fill = fill, .width = 76};
