/* Builds forms, and takes their presses.
 *
 * A form is a function that adds its rows from the server's state as it is now. Adding the row that
 * has been pressed returns true, and the function then says what follows. It changes nothing but
 * the draft by itself: it sends requests, which are checked and carried out as the client's own. */
#ifndef SERVER_FORMS_FORM_H
#define SERVER_FORMS_FORM_H

#include "server/organiser/organiser.h"
#include "server/tournament/tournament_runner.h"

struct form;
typedef void form_fill(struct form *form);

/* A form that is open, and what it is about. */
struct form_place {
    form_fill *fill;
    int32_t id;
    char name[NAME_BYTES_MAX + 1];
    int32_t serial;
};

/* What the organiser has chosen, and not yet sent. */
struct draft {
    struct settings settings;
    int32_t format, minutes, no_show;
    int32_t final_first_to, rounds, groups, advance;
    bool bronze;
    int32_t places, bot_level, seeding;
    int32_t seed_ids[ENTRANTS_MAX], seed_count; /* of people, once the seeds have been looked at */
    char member[NAME_BYTES_MAX + 1];            /* who is to be renamed or merged */
};

/* What one person has open. It outlasts a lost link. Start zeroed. */
struct open_forms {
    struct form_place places[FORM_DEPTH_MAX];
    int32_t depth, last_serial;
    bool as_organiser;       /* they were that when they last asked */
    enum form_sequel sequel; /* for the next answer */
    struct draft draft;
};

struct form {
    /* Set by whoever calls form_serve(). */
    struct person *person;
    const struct request *request; /* a `form` */
    struct organiser *organiser;
    struct tournament_runner *runner;
    const char *secure_url; /* of the page, or NULL if there is none */

    struct form_place about;
    struct draft *draft;
    struct phrase title, warning;
    struct buffer rows; /* of struct form_row */
    struct message_memory memory;
    bool takes_press;
    struct buffer to_send; /* a request's line */
};

/* Only the label is needed. A row that opens or sends is a button, unless it has another kind. */
struct row {
    struct phrase label, value, help, asks;
    enum row_kind kind;
    bool is_fixed; /* for form_step(): it is shown, and cannot be changed */
    uint64_t key;  /* needed if the label may change, or be another row's too */
    const struct request *sends;
    form_fill *opens; /* about `id` and `name`, or if the row asks, about a player's name */
    int32_t id;
    const char *name;
};

/* Takes any press, and answers with the top form. A `root` first takes the place of all that are
 * open, and may itself be none. */
void form_serve(struct form *form, const struct form_place *root);

/* These add a row. They return whether it has been pressed, with text if it asks for some. */
bool form_add(struct form *form, struct row row);
bool form_button(struct form *form, struct row row);
bool form_step(struct form *form, struct row row, int32_t *value, int32_t low, int32_t high,
               int32_t step);
bool form_switch(struct form *form, struct row row, bool is_on, enum sentence on,
                 enum sentence off);
void form_note(struct form *form, struct phrase note);

/* The rows for those of the settings `which` that are offered, as `given` in a patch; and if those
 * are house rules, one that undoes them. Returns what a press has changed. */
struct settings_patch form_settings(struct form *form, const struct settings *settings,
                                    uint32_t which, bool may_change);

/* The one entry that the house rules sit behind. */
void form_house_rules_entry(struct form *form, const struct settings *settings, form_fill *opens);

/* Makes the form a question. Either answer closes it. Yes sends the request, if any, and returns
 * true. */
bool form_confirm(struct form *form, struct phrase title, struct phrase detail, struct phrase yes,
                  const struct request *sends);

/* What can follow a press. `name` may be NULL. */
void form_open(struct form *form, form_fill *fill, int32_t id, const char *name);
void form_close(struct form *form);
void form_send(struct form *form, struct request request);

/* Opens a form about the name that was typed, or refuses that. */
bool form_open_named(struct form *form, form_fill *fill, int columns_max);

/* Whether any more rows would be left out. */
bool form_is_full(const struct form *form);

#endif
