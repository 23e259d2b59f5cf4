/* The organiser's rows for a tournament, from its entries to its end. */
#include "client/dialogs/organiser.h"
#include "client/model/bracket.h"
#include "client/widgets/confirm.h"
#include "common/figures.h"

static const char *const seeding_labels[] = {"by rating", "at random", "in order of entry"};

static const struct tournament_info *tournament_of(const struct app *app)
{
    return model_tournament(app_model(app));
}

static void ask_to_remove(struct app *app, int32_t index, enum press press)
{
    (void)press;
    confirm_open(app, REQUEST_TOURNAMENT_REMOVE, "Remove", tournament_of(app)->entrants[index].name,
                 "They lose every match that they have not played.")
        ->tournament_remove.name = app->question.name;
}

static void fill_entrants(struct app *app, struct menu *menu)
{
    const struct tournament_info *tournament = tournament_of(app);
    menu_set_title(menu, "Remove an entrant");
    for (int i = 0; tournament && i < tournament->entrant_count; i++) {
        const struct entrant_info *entrant = &tournament->entrants[i];
        if (!entrant->withdrawn && !entrant->place) {
            row_set_value(menu_add(menu, entrant->name, ask_to_remove, i), "%s",
                          entrant->bot ? "bot" : "");
        }
    }
    if (menu->count == 0) {
        menu_add(menu, "Nobody is in.", NULL, 0);
    }
}

static const struct page entrants_page = {.fill = fill_entrants, .width = 44};

/* As chosen; or else the next size of bracket that has no byes. */
static int32_t places_to_fill(const struct app *app)
{
    const int32_t entrants = tournament_of(app)->entrant_count;
    int32_t places = ENTRANTS_MIN;
    while (places <= entrants) {
        places *= 2;
    }
    return app->drafts.tournament.places > entrants ? app->drafts.tournament.places : places;
}

static void fill_with_bots(struct app *app, int32_t argument, enum press press)
{
    (void)argument;
    const int32_t entrants = tournament_of(app)->entrant_count;
    const int32_t places = places_to_fill(app);
    if (press != PRESS_ENTER) {
        app->drafts.tournament.places = press_step(press, places, entrants + 1, ENTRANTS_MAX, 1);
        return;
    }
    session_send(
        app_foreground(app),
        (struct request){.type = REQUEST_TOURNAMENT_ADD_BOTS,
                         .tournament_add_bots = {app->drafts.bot_level, places - entrants}});
    app_top(app)->cursor = 0; /* on to the start, and off a row that would add as many again */
}

static void change_level(struct app *app, int32_t argument, enum press press)
{
    (void)argument;
    app->drafts.bot_level = press_step(press, app->drafts.bot_level, 1, BOT_LEVEL_MAX, 1);
}

static void change_seeding(struct app *app, int32_t argument, enum press press)
{
    (void)argument;
    enum seeding *seeding = &app->drafts.tournament.seeding;
    *seeding =
        (enum seeding)press_step(press, (int32_t)*seeding, 0, COUNT_OF(seeding_labels) - 1, 1);
}

static void ask_to_start(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    confirm_open(app, REQUEST_TOURNAMENT_START, "Start", tournament_of(app)->name,
                 "The draw is made, and players go to their matches.")
        ->tournament_start.seeding = app->drafts.tournament.seeding;
}

static void ask_to_cancel(struct app *app, int32_t argument, enum press press)
{
    (void)argument, (void)press;
    const struct tournament_info *tournament = tournament_of(app);
    const bool finished = tournament->state == TOURNAMENT_FINISHED;
    confirm_open(app, REQUEST_TOURNAMENT_CANCEL, finished ? "Clear away" : "Cancel",
                 tournament->name,
                 finished ? "It leaves every screen. The standings keep its winner."
                          : "Its entries and results are lost.");
}

static void add_entry_rows(struct app *app, struct menu *menu)
{
    const int32_t entrants = tournament_of(app)->entrant_count;
    row_set_value(menu_add(menu, "Start the tournament", ask_to_start, 0), "%s",
                  figure_of(entrants, "entrant").text);
    if (entrants < ENTRANTS_MAX) {
        struct menu_row *row = menu_add_choice(menu, "Fill with bots", fill_with_bots, 0, "");
        row_set_value(row, "to %d places", places_to_fill(app));
        row->help = "Enter adds them";
        menu_add_choice(menu, "Their level", change_level, 0,
                        figure_count(app->drafts.bot_level).text);
    }
    menu_add_choice(menu, "Seeding", change_seeding, 0,
                    seeding_labels[app->drafts.tournament.seeding]);
}

void organiser_add_tournament_rows(struct app *app, struct menu *menu)
{
    const struct tournament_info *tournament = tournament_of(app);
    const bool finished = tournament && tournament->state == TOURNAMENT_FINISHED;
    if (!tournament) {
        menu_add(menu, "New tournament", organiser_begin_tournament, 0);
        return;
    }
    menu_set_title(menu, "Organiser: %s, %s", tournament->name,
                   tournament_state_names[tournament->state]);
    if (tournament->state == TOURNAMENT_OPEN) {
        add_entry_rows(app, menu);
    } else {
        menu_add_link(menu, "Show the bracket", &tournament_page);
        menu_add_link(menu, "Award or correct a match", &matches_page);
    }
    if (finished) {
        menu_add(menu, "New tournament", organiser_begin_tournament, 0);
    } else {
        menu_add_link(menu, "Remove an entrant", &entrants_page);
    }
    menu_add(menu, finished ? "Clear the tournament away" : "Cancel the tournament", ask_to_cancel,
             0);
}
