/* Choosing bots: for a game of one's own from the menu, and for a room that one owns. */
#include "client/widgets/menu.h"
#include "client/widgets/prompt.h"
#include "common/figures.h"
#include "common/language.h"

enum {
    BOTS_MAX = 98,
    BUILT_IN = -1,
    PACE_STEP = 30, /* half a piece a second */
};

static const char *const level_names[BOT_LEVEL_MAX] = {
    N_("1 beginner"), N_("2 casual"), N_("3 practised"), N_("4 expert"), N_("5 merciless")};

static bool type_count(struct app *app, const char *text, struct failure *why)
{
    return prompt_read_number(text, 1, BOTS_MAX, &app->drafts.bots, why);
}

static void change_count(struct app *app, int32_t argument, enum press press)
{
    (void)argument;
    if (press == PRESS_ENTER) {
        prompt_open(app, tr("How many bots"), "", type_count);
    } else {
        app->drafts.bots = press_step(press, app->drafts.bots, 1, BOTS_MAX, 1);
    }
}

static void change_level(struct app *app, int32_t argument, enum press press)
{
    (void)argument;
    app->drafts.bot_level = press_step(press, app->drafts.bot_level, 1, BOT_LEVEL_MAX, 1);
}

static void change_pace(struct app *app, int32_t argument, enum press press)
{
    (void)argument;
    app->drafts.bot_pace = press_step(press, app->drafts.bot_pace, 0, BOT_PACE_MAX, PACE_STEP);
}

static void add_choices(const struct app *app, struct menu *menu)
{
    menu_add_choice(menu, tr("How many"), change_count, 0, figure_count(app->drafts.bots).text)
        ->help = tr("Press Enter to type a number");
    menu_add_choice(menu, tr("How strong"), change_level, 0,
                    tr(level_names[app->drafts.bot_level - 1]))
        ->help = tr("From 0.6 to 4 pieces a second");
    const int32_t pace = app->drafts.bot_pace;
    menu_add_choice(menu, tr("How fast"), change_pace, 0,
                    pace ? figure_pace(pace).text : tr("its own pace"))
        ->help = tr("Slow a strong bot down to practise against it");
}

/* `name` is an outside bot's, or NULL. */
static struct bot_order drafted_order(const struct app *app, const char *name)
{
    const struct drafts *drafts = &app->drafts;
    return (struct bot_order){name ? 0 : drafts->bot_level, name, drafts->bots, drafts->bot_pace};
}

static void change_game(struct app *app, int32_t id, enum press press)
{
    settings_step(&app->drafts.bot_game, (enum setting_id)id, press_direction(press));
}

static void change_battle(struct app *app, int32_t argument, enum press press)
{
    (void)argument;
    const struct settings_patch patch = menu_step_battle(app->drafts.bot_game.mode, press);
    settings_apply(&app->drafts.bot_game, &patch);
}

static void play(struct app *app, int32_t outside, enum press press)
{
    (void)press;
    const char *name = outside == BUILT_IN ? NULL : app->options->offers.names[outside];
    const struct plan plan = plan_bots(drafted_order(app, name), &app->drafts.bot_game);
    app_visit(app, &plan);
}

static void fill_game(struct app *app, struct menu *menu)
{
    menu_set_title(menu, "%s", tr("Play against bots"));
    struct menu_row *start = menu_add(menu, tr("Play"), play, BUILT_IN);
    for (int i = 0; i < app->options->offers.count; i++) {
        row_set_value(menu_add(menu, tr("Play an outside bot"), play, i), "%s",
                      app->options->offers.names[i]);
    }
    add_choices(app, menu);
    menu_add_setting(menu, &app->drafts.bot_game, SETTING_RULES, change_game);
    menu_add_setting(menu, &app->drafts.bot_game, SETTING_FIRST_TO, change_game);
    start->help = menu_add_battle(menu, app->drafts.bot_game.mode, change_battle, 0)->help;
    if (settings_offer(&app->drafts.bot_game, SETTING_DIFFICULTY)) {
        menu_add_setting(menu, &app->drafts.bot_game, SETTING_DIFFICULTY, change_game)->help =
            tr("How strong the boss is. The other bots are on your side");
    }
}

const struct page bot_game_page = {.fill = fill_game, .width = 48};

static const struct reply *welcome_of(const struct app *app)
{
    return model_latest(app_model(app), REPLY_WELCOME);
}

static void add_bots(struct app *app, int32_t outside, enum press press)
{
    (void)press;
    const char *name = outside == BUILT_IN ? NULL : welcome_of(app)->welcome.bots[outside];
    session_send(app->session,
                 (struct request){.type = REQUEST_ADD_BOT, .add_bot = drafted_order(app, name)});
}

static void remove_bots(struct app *app, int32_t count, enum press press)
{
    (void)press;
    session_send(app->session,
                 (struct request){.type = REQUEST_REMOVE_BOTS, .remove_bots.count = count});
}

static void fill_room(struct app *app, struct menu *menu)
{
    const struct room_info *room = model_room(app_model(app));
    const struct reply *welcome = welcome_of(app);
    const struct words how_many = trn_words("{0} bot", "{0} bots", NUMBER(app->drafts.bots));
    int present = 0;
    for (int i = 0; i < room->player_count; i++) {
        present += room->players[i].bot;
    }
    menu_set_title(menu, "%s", TR("Bots: {0} in the room", NUMBER(present)));
    row_set_value(menu_add(menu, tr("Add"), add_bots, BUILT_IN), "%s", how_many.text);
    add_choices(app, menu);
    for (int i = 0; welcome && i < welcome->welcome.bot_count; i++) {
        row_set_value(menu_add(menu, tr("Add an outside bot"), add_bots, i), "%s",
                      welcome->welcome.bots[i]);
    }
    row_set_value(menu_add(menu, tr("Remove the newest"), remove_bots, app->drafts.bots), "%s",
                  how_many.text);
    menu_add(menu, tr("Remove all"), remove_bots, 0);
}

const struct page bots_page = {.fill = fill_room, .width = 48, .needs_room = true};
