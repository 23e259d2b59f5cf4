/* The interactive client's state, and the steps that take it from the menu to a server and back.
 * client/screens/ draws it and reads keys for it, and client/commands/console.c ties both to a
 * terminal. The app knows a page only as a pointer, and reaches the screens through hooks.
 *
 * One page, the base, follows from where we are: the menu, a lobby, a round. Dialogs stack on it.
 */
#ifndef CLIENT_APP_APP_H
#define CLIENT_APP_APP_H

#include "client/app/newcomer.h"
#include "client/app/session.h"
#include "client/config/config.h"
#include "client/model/lineup.h"
#include "client/net/download.h"
#include "client/net/finder.h"
#include "client/ui/editor.h"
#include "client/ui/layout.h"
#include "client/ui/scene.h"

enum {
    APP_DIALOGS_MAX = 8,
};

struct app;
struct page;

/* What the app needs of the screens. */
struct app_hooks {
    /* By the news that asks for one: each opens a dialog. */
    void (*ask[SESSION_ENDED])(struct app *app);

    /* Asks a newcomer for their name, and then calls app_begin(). */
    void (*ask_name)(struct app *app);

    /* Whether the top dialog holds a half-typed line. */
    bool (*is_typing)(struct app *app);
    /* Offers an action to the top page, and returns whether it took it. */
    bool (*take_action)(struct app *app, enum action action);
    void (*take_input)(struct app *app, const struct input *input);
    void (*show_form)(struct app *app, const char *name, int32_t match);
    /* Offers a message to the forms, and returns whether they took it. */
    bool (*take_reply)(struct app *app, const struct reply *reply);
};

/* A page that is open. */
struct page_state {
    const struct page *page;
    int cursor;        /* the chosen row, or how far the page is scrolled */
    int turned;        /* pages, of a table that has several */
    int32_t subject;   /* what it is about, such as a player's id */
    int64_t polled_at; /* when it last asked the server for its list */

    /* The row that the cursor was last seen on, so that it can follow that row. */
    uint64_t chosen_key;
    int chosen_at;
    bool is_adrift; /* that row has gone unasked, so none is chosen until the cursor is moved */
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

/* The same for a fumen, which is pasted and may be far longer than a line. */
struct fumen_prompt {
    struct buffer text;
    int64_t typed_at; /* when a key last added to it, or 0 */
    bool pasting;     /* more parts of a paste are to come */
    void (*submit)(struct app *app, const struct settings_patch *start);
};

/* A line for the foot of the screen. */
struct notice {
    struct words words;
    int64_t at; /* 0: there is none */
    bool trouble;
    /* For what has happened unasked: the bytes that say so, before what comes next. Otherwise 0. */
    int unasked_bytes;
};

/* Where the talk about the server's forms stands. */
struct forms {
    int unanswered;
    int64_t asked_at;
    struct buffer typed_ahead; /* strokes that wait for the answer */
    int32_t typed_row;         /* that the prompt is for */
    bool has_answer;           /* to the last opening */
    bool has_sent_text, is_stale;
};

/* What the player has filled in, on pages that end with doing something. */
struct drafts {
    struct plan host;
    struct room_choice room;
    struct settings bot_game, practice;
    struct start_board drawing;
    int32_t solo_goals[SOLO_COUNT]; /* 0: the usual one */
    int32_t bots, bot_level;
    int32_t bot_pace; /* pieces a minute, or 0 for each bot's own */
    struct editor chat;
};

/* How the round is shown, whichever page shows it. */
struct round_view {
    struct lineup lineup;
    struct layout layout;
    int board_page;
    uint64_t past_key;      /* of the past tournament that is open */
    struct rect guide_area; /* what the guide's panel leaves free under it; empty without one */
    struct rect chat_area;  /* where the base page would have the chat */
    int64_t result_seen_at; /* the time of a result that has been dismissed */
};

/* What the player last did, and what was on the screen for it. */
struct gestures {
    int64_t steered_at; /* a key for a board, with none for anything else since */
    int64_t decided_at; /* Enter, or another key that takes a menu's row */
    int64_t clicked_at;
    int clicked_row;
    struct menu_spot menu;
    int columns;
};

struct app {
    uv_loop_t *loop;
    const struct options *options;
    const struct app_hooks *hooks;
    void (*show_moves)(struct app *app); /* optional: draws moved pieces without waiting */
    struct config config;
    int32_t last_character; /* the highest that the terminal can draw */
    struct handling handling;
    struct newcomer newcomer;
    char identity[TOKEN_BYTES_MAX + 1]; /* "" until a visit needs it */
    struct finder *finder;              /* while the menu is up */
    struct session *session;            /* NULL in the menu */
    struct download download;
    bool has_menu; /* to come back to when the session is over */

    struct page_state base;
    struct page_state dialogs[APP_DIALOGS_MAX];
    int dialog_count;
    bool paused_for_dialog;
    struct prompt prompt;
    struct fumen_prompt fumen_prompt;
    struct forms forms;
    struct notice notice;
    struct drafts drafts;
    struct round_view view;
    struct gestures gestures;
    int32_t seated_match; /* the tournament's match that we had a seat in when last told, or 0 */
    bool was_offered;     /* a tournament was open for entries then */
    bool was_playing, link_was_lost, search_settled;

    /* For the console to act on. */
    bool dirty; /* something besides the model has changed */
    bool ring;
    const char *to_copy; /* for the clipboard, or NULL; set it only while drawing */
    bool finished;
    int status;
    struct failure exit_message; /* for standard error, or "" */
};

/* Begins what the options ask for. `app` is zeroed but for `loop`, `options` and `config`. */
void app_start(struct app *app, const struct app_hooks *hooks);

/* The part of that which waits until a newcomer has given their name. */
void app_begin(struct app *app);

/* Lets go of every server and socket. */
void app_stop(struct app *app);

/* Ends the program at the next turn of the loop. `exit_message` may be "". */
void app_finish(struct app *app, int status, const char *exit_message);

/* Leaves the menu for a server. */
void app_visit(struct app *app, const struct plan *plan);

/* Gives up any seat, and goes back to the menu or ends the program. */
void app_leave(struct app *app);

/* Stops the server for everyone, and then goes the same way. */
void app_stop_server(struct app *app);

/* Whether the side board shows a replay, which then has the whole screen. */
bool app_is_reviewing(const struct app *app);

/* That replay's model, or else the session's. There must be a session. */
const struct model *app_model(const struct app *app);

/* The one whose board takes the keys, which is another while we warm up. */
const struct model *app_steered(const struct app *app);

int64_t app_now(const struct app *app);

/* Fetches a replay from the server, into the current directory. */
void app_save_replay(struct app *app, const char *name);

/* The page that has the keys. */
struct page_state *app_top(struct app *app);

/* A game that nobody else plays in is paused while a dialog is open. */
void app_open(struct app *app, const struct page *page, int32_t subject);
void app_close(struct app *app);
void app_close_all(struct app *app);

/* Pauses a round that nobody else plays in, and returns whether it did. */
bool app_pause(struct app *app);

void app_notify(struct app *app, bool is_trouble, const char *text);
#define app_remark(app, ...) app_notify(app, false, FORMAT(__VA_ARGS__))
#define app_complain(app, text) app_notify(app, true, text)

#endif
