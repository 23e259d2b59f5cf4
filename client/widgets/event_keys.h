/* The two keys that work on nearly every page: the tournament's and the organiser's. */
#ifndef CLIENT_WIDGETS_EVENT_KEYS_H
#define CLIENT_WIDGETS_EVENT_KEYS_H

#include "client/widgets/page.h"

enum {
    TOURNAMENT_KEY = 'e',
    ORGANISER_KEY = 'o',
};

/* Whether we could enter a tournament now, and have not. */
bool event_keys_offer_entry(const struct app *app);

/* Enters a tournament that is on offer, and otherwise opens its page. */
void event_keys_enter_or_show(struct app *app);

/* Whether the key does its job here, rather than one that the player has bound it to. */
bool event_keys_may_use(const struct app *app, int32_t key);

/* Whether the stroke is a fresh, plain press of that key. */
bool event_keys_pressed(const struct stroke *stroke, int32_t key);

/* Takes the keys for the tournament and for the organiser's screen, and returns whether it was
 * one. */
bool event_keys_take(struct app *app, const struct stroke *stroke);

/* Hints for those keys, where they apply. */
void event_keys_hint(struct pen *pen, const struct app *app);

#endif
