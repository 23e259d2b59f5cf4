/* The tournament as its guests see it: the way in, and the bracket between matches. */
#ifndef CLIENT_SCREENS_TOURNAMENT_H
#define CLIENT_SCREENS_TOURNAMENT_H

#include "client/screens/page.h"

enum {
    TOURNAMENT_KEY = 'e',
    ORGANISER_KEY = 'o',
};

/* Whether we could enter a tournament now, and have not. */
bool tournament_is_offered(const struct app *app);

/* Enters a tournament that is on offer, and otherwise opens its page. */
void tournament_enter_or_show(struct app *app);

/* Whether the key does its job here, rather than one that the player has bound it to. */
bool tournament_key_is_free(const struct app *app, int32_t key);

/* Takes the keys for the tournament and for the organiser's screen, and returns whether it was
 * one. */
bool tournament_shortcut(struct app *app, const struct stroke *stroke);

/* Hints for those keys, where they apply. */
void tournament_hint(struct pen *pen, const struct app *app);

#endif
