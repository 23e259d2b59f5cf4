/* The pages of the client. Most are menus: a list of rows that is made afresh from the app's state
 * whenever it is drawn or takes a key. */
#ifndef CLIENT_WIDGETS_PAGE_H
#define CLIENT_WIDGETS_PAGE_H

#include "client/app/app.h"

struct menu;

struct page {
    /* A menu has these. Without `draw` and `key` it is a dialog that Escape closes. */
    void (*fill)(struct app *app, struct menu *menu);
    int width;
    void (*back)(struct app *app); /* what Escape does instead, if this is the base page */

    /* Drawing sends nothing. Afterwards, this asks the server for what the screen now needs. */
    void (*update)(struct app *app, struct scene *scene);
    void (*draw)(struct app *app, struct scene *scene);

    /* Only for a page of boards, where actions steer ours: draws just the pieces that moved. */
    void (*draw_moves)(struct app *app, struct scene *scene, const struct damage *damage);

    /* A press or a repeat, with the control that it is bound to. */
    void (*key)(struct app *app, const struct stroke *stroke, enum control control);

    /* If set, keys that are bound to actions come here instead, as they would go to a board. */
    void (*act)(struct app *app, enum action action);

    /* Where pasted text goes, if anywhere. */
    struct editor *(*editor)(struct app *app);
    void (*paste)(struct app *app, const struct input *input); /* for a page with no editor */

    /* A list that is asked for when the page opens, and again at this interval. */
    enum request_type poll;
    int poll_ms; /* 0: there is none */

    bool needs_room;  /* it closes when we are in none */
    bool see_through; /* the page under it is not greyed out */
};

/* Base pages. */
extern const struct page main_menu_page, connecting_page, rooms_page, lobby_page, game_page,
    side_board_page;

/* Base pages from the main menu, and dialogs in a room. */
extern const struct page progress_page, replays_page;

/* Dialogs. */
extern const struct page bot_game_page, solo_page, host_page;
extern const struct page room_menu_page, bots_page, invitation_page;
extern const struct page standings_page, tournament_page, past_page;
extern const struct page chat_page, help_page, settings_page, handling_trial_page;

#endif
