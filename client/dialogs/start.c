/* The menu's dialogs for a game on this machine: solo, or hosted for the LAN. */
#include "client/app/host_answers.h"
#include "client/dialogs/passwords.h"
#include "client/dialogs/practice_setup.h"
#include "client/widgets/menu.h"
#include "common/language.h"

static void act_on_solo(struct app *app, int32_t game, enum press press)
{
    int32_t *goal = &app->drafts.solo_goals[game];
    if (mode_table[solo_games[game].mode].practice) {
        practice_setup_open(app);
    } else if (press == PRESS_ENTER) {
        const struct plan plan = plan_solo((enum solo_game)game, *goal);
        app_visit(app, &plan);
    } else {
        *goal = mode_step_goal(solo_games[game].mode, *goal, press_direction(press));
    }
}

static void fill_solo(struct app *app, struct menu *menu)
{
    menu_set_title(menu, "%s", tr("Play solo"));
    for (int game = 0; game < SOLO_COUNT; game++) {
        const struct solo_offer *offer = &solo_games[game];
        struct menu_row *row = menu_add(menu, tr(offer->label), act_on_solo, game);
        if (mode_offers_goals(offer->mode)) {
            row_set_value(
                row, "%s",
                TR(offer->summary, NUMBER(mode_goal(offer->mode, app->drafts.solo_goals[game]))));
            row->steps = true;
            row->help = tr("Press Enter to play. Each goal has its own best time");
        } else {
            row_set_value(row, "%s", tr(offer->summary));
        }
    }
}

const struct page solo_page = {.fill = fill_solo, .width = 48, .paste = practice_setup_paste};

enum host_row {
    HOST_START,
    HOST_GAME,
    HOST_NAME,
    HOST_PASSWORD,
    HOST_SSH,
};

/* Returns true, as an answer that cannot be kept is still good for now. */
static bool remember(struct app *app)
{
    struct failure why;
    if (!host_answers_save(&app->drafts.host, &why)) {
        app_complain(app, why.text);
    }
    return true;
}

static bool set_name(struct app *app, const char *text, struct failure *why)
{
    if (!*text) {
        app->drafts.host.server_name[0] = '\0';
    } else if (!prompt_read_name(text, SERVER_NAME_COLUMNS_MAX, app->drafts.host.server_name,
                                 why)) {
        return false;
    }
    return remember(app);
}

static bool set_password(struct app *app, const char *text, struct failure *why)
{
    return passwords_read(text, app->drafts.host.password, why) && remember(app);
}

static void act_on_host(struct app *app, int32_t row, enum press press)
{
    struct settings_patch *settings = &app->drafts.host.room.settings;
    if (row == HOST_START) {
        app_visit(app, &app->drafts.host);
    } else if (row == HOST_GAME) {
        *settings = menu_step_battle(settings->values.mode, press);
    } else if (row == HOST_NAME) {
        prompt_open(app, tr("Server name"), app->drafts.host.server_name, set_name);
    } else if (row == HOST_SSH) {
        app->drafts.host.ssh_port.given = !app->drafts.host.ssh_port.given;
        remember(app);
    } else {
        passwords_ask_for_new(app, set_password);
    }
}

static void fill_host(struct app *app, struct menu *menu)
{
    const struct plan *plan = &app->drafts.host;
    menu_set_title(menu, "%s", tr("Host a game"));
    menu_add(menu, tr("Start the server"), act_on_host, HOST_START)->help =
        tr("If you leave, it keeps running until it is empty");
    menu_add_battle(menu, plan->room.settings.values.mode, act_on_host, HOST_GAME);
    row_set_value(menu_add(menu, tr("Server name"), act_on_host, HOST_NAME), "%s",
                  plan->server_name[0] ? plan->server_name : tr("this machine's"));
    row_set_value(menu_add(menu, tr("Password"), act_on_host, HOST_PASSWORD), "%s",
                  plan->password[0] ? tr("set") : tr("none"));
    menu_add_choice(menu, tr("Guests by ssh"), act_on_host, HOST_SSH,
                    plan->ssh_port.given ? tr("on") : tr("off"))
        ->help = tr("Guests need only ssh. They can reach nothing but the game");
}

const struct page host_page = {.fill = fill_host, .width = 52};
