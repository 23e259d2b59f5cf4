/* The forms that are opened from outside their own file. */
#ifndef SERVER_FORMS_FORMS_H
#define SERVER_FORMS_FORMS_H

#include "server/forms/form.h"

/* The settings and the people of the room that the person is in. */
void room_settings_form(struct form *form);
void players_form(struct form *form);

/* Asks before a round is called off: in the room that the form is about, or else the person's. */
void abort_form(struct form *form);

/* Adds a note if giving up that room's round would cost the person rating. */
void form_warn_of_rating(struct form *form, const struct room *room);

/* Adds a note if that name's leaving the tournament would make somebody its champion. */
void form_warn_of_withdrawal(struct form *form, const char *name);

/* Asks an entrant before they leave the tournament. */
void withdraw_form(struct form *form);

/* The organiser's first form, and its rows for the tournament as it stands. */
void organiser_form(struct form *form);
void tournament_form_add_rows(struct form *form);

/* Awarding or correcting a match: the list of them, and the one whose id the form is about. */
void matches_form(struct form *form);
void award_form(struct form *form);

/* Both ask "Is this you?" of somebody who wanted a member's name. Once that is settled, the first
 * closes, and the second is about their own name. */
void claim_form(struct form *form);
void own_name_form(struct form *form);

/* For a browser to sign in as the organiser's. */
void sign_in_form(struct form *form);

/* The organiser's row for those who wait to be recognised, if any do, and those for the club. */
void club_form_add_claims(struct form *form);
void club_form_add_rows(struct form *form);

void people_form(struct form *form);
void bans_form(struct form *form);
void rooms_form(struct form *form);

/* The seeds as they would be, to change by hand; and the names of those so chosen who are still in.
 */
void seeds_form(struct form *form);
int32_t form_hand_seeds(const struct form *form, const char *names[ENTRANTS_MAX]);

#endif
