/* The interactive client's state, and the steps that take it from place to place. console.c ties
 * it to a terminal, and client/screens/ draws it and reads keys for it.
 *
 * One page, the base, follows from where we are: the menu, a lobby, a round. Dialogs stack on it.
 */
#ifndef CLIENT_APP_APP_H
#define CLIENT_APP_APP_H

#include "client/app/session.h"
#include "client/config/config.h"
#include "client/model/lineup.h"
#include "client/net/download.h"
#include "client/net/finder.h"
#include "client/ui/editor.h"
#include "client/ui/layout.h"

enum {
    APP_DIALOGS_MAX = 8
};

struct app;

/* A page that is open. */
struct page_state {
    const struct page *page;
    int cursor;        /* the chosen row, or how far the page is scrolled */
    int32_t subject;   /* what it is about, such as a player's id */
    int64_t polled_at; /* when it last asked the server for its list */
};

/* A question that is answered by typing. */
struct prompt {
    char title[NAME_BYTES_MAX + 32];
    struct editor editor;
    struct failure complaint;
    /* Called with the prompt already closed. It opens again if the answer is refused. */
    bool (*submit)(struct app *app, const char *text, struct failure *why);
    void (*cancel)(struct app *app); /* or NULL */
};

/* A line for the foot of the screen. */
struct notice {
    struct failure words;
    int64_t at; /* 0: there is none */
    bool trouble;
};

/* A replay from a server's list, which is fetched and then played by a private server. */
struct replay_viewer {
    struct download download;
    char directory[PATH_SIZE]; /* a temporary one, or "" when the file is to be kept */
    struct session *session;   /* while it plays */
};

/* What the player has filled in, on pages that end with doing something. */
struct drafts {
    struct plan host;
    struct room_choice room;
    struct settings bot_game;
    int32_t bots, bot_level;
    struct editor chat;
};

struct app {
    uv_loop_t *loop;
    const struct options *options;
    struct config config;
    struct handling handling;
    struct finder *finder;   /* while the menu is up */
    struct session *session; /* NULL in the menu */
    struct replay_viewer viewer;
    bool has_menu; /* to come back to when the session is over */

    struct page_state base;
    struct page_state dialogs[APP_DIALOGS_MAX];
    int dialog_count;
    bool paused_for_dialog;
    struct prompt prompt;
    struct notice notice;
    struct drafts drafts;
    struct lineup lineup;
    struct layout layout; /* of the round on the screen */
    int board_page;
    struct rect chat_area;  /* where the base page would have the chat */
    int64_t result_seen_at; /* the time of a result that has been dismissed */
    bool was_playing, link_was_lost, search_settled;

    /* For the console to act on. */
    bool dirty; /* something besides the model has changed */
    bool ring;
    bool finished;
    int status;
    struct failure exit_message; /* for standard error, or "" */
};

/* Sets out on what the options ask for. `app` is zeroed but for `loop`, `options` and `config`. */
void app_start(struct app *app);

/* Lets go of every server and socket. */
void app_stop(struct app *app);

/* Ends the program at the next turn of the loop. `exit_message` may be "". */
void app_finish(struct app *app, int status, const char *exit_message);

/* Leaves the menu for a server. */
void app_visit(struct app *app, const struct plan *plan);

/* Gives up any seat, and goes back to the menu or ends the program. */
void app_leave(struct app *app);

/* The session on the screen, or NULL. */
struct session *app_session(const struct app *app);

/* That session's model. There must be one. */
const struct model *app_model(const struct app *app);

int64_t app_now(const struct app *app);

/* The page that has the keys. */
struct page_state *app_top(struct app *app);

/* A game that nobody else plays in is paused while a dialog is open. */
void app_open(struct app *app, const struct page *page, int32_t subject);
void app_close(struct app *app);
void app_close_all(struct app *app);

/* Pauses a round that nobody else plays in, and returns whether it did. */
bool app_pause(struct app *app);

void app_remark(struct app *app, const char *format, ...) PRINTF_LIKE(2, 3);
void app_complain(struct app *app, const char *text);

#endif
