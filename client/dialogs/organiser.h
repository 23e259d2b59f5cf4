/* The parts of the organiser's screen, which organiser.c puts together. */
#ifndef CLIENT_DIALOGS_ORGANISER_H
#define CLIENT_DIALOGS_ORGANISER_H

#include "client/widgets/menu.h"

enum {
    ORGANISER_POLL_MS = 2000
};

/* The rows that suit the state of the tournament. */
void organiser_add_tournament_rows(struct app *app, struct menu *menu);

/* Asks for a name, and then shows the form. */
void organiser_begin_tournament(struct app *app, int32_t argument, enum press press);

/* What the server last told the organiser. Before it has, nobody is listed and nothing is on. */
const struct organiser_info *organiser_view(const struct app *app);

/* For a dialog that offers to stop the server: what that would lose, if anything. */
void organiser_add_unsaved(struct app *app, struct menu *menu);

/* Its subject is a match's id. */
extern const struct page award_page;

extern const struct page matches_page, people_page, bans_page, managed_rooms_page;

#endif
