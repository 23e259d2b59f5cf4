/* One visit to one server, by a plan: it starts the server if need be, connects, enters the room,
 * enters it again after a lost link, and keeps the model up to date. It needs no terminal.
 *
 * Hooks come only from the loop, and may call any session_ function. */
#ifndef CLIENT_APP_SESSION_H
#define CLIENT_APP_SESSION_H

#include "client/app/plan.h"
#include "client/model/model.h"
#include "client/net/connection.h"

enum session_news {
    SESSION_SERVER_TROUBLE,  /* our private server has a problem, and plays on */
    SESSION_TROUBLE,         /* a refusal, to be read */
    SESSION_NOTICE,          /* what has happened to us unasked, a newline, and what is next */
    SESSION_LINK,            /* the connection's state or round trip has changed; no text */
    SESSION_SIDE_BOARD,      /* one has come or gone, so keys now go elsewhere; no text */
    SESSION_NEW_KEY,         /* to trust it, call session_retry(); or else session_close() */
    SESSION_SERVER_PASSWORD, /* it is wanted: call session_retry() or session_close() */
    SESSION_ROOM_PASSWORD,   /* it is wanted for `wanted`: call session_join() again, or not */
    SESSION_ENDED,           /* for good: call session_close() */
};

struct session;

struct session_hooks {
    void (*news)(struct session *session, enum session_news news, const char *text);

    /* Optional: the model has taken this message in. Returns true if it has closed the session, or
     * has dealt with an error that should not be passed on as news. */
    bool (*reply)(struct session *session, const struct reply *reply);

    /* Optional: the model has predicted an action that is about to be sent. It is a chance to draw
     * the piece first, and must call no session_ function. */
    void (*predicted)(struct session *session);
};

/* Read anything; change only the model's `damage`. */
struct session {
    void *context;
    struct model model;
    struct model *side;               /* of the side board while we warm up, else NULL */
    struct plan plan;                 /* `room` is the room that we are in, to come back to */
    struct room_choice wanted;        /* the room last asked for */
    bool joining;                     /* and the answer is still to come */
    int32_t ping_ms;                  /* or -1 */
    struct failure standings_trouble; /* why the server has none to show, or "" */
    struct failure history_trouble;   /* likewise */

    uv_loop_t *loop;
    const struct session_hooks *hooks;
    char name[NAME_BYTES_MAX + 1];
    struct launcher *launcher;
    struct connection *connection;
    struct buffer unsent; /* the lines of the requests that wait for a link */
    int32_t seq;
    bool entered;    /* the steps that the plan takes on first entering have been taken */
    bool restarting; /* be ready as soon as the room is waiting */
    bool standings_due;
    char reviewed[NAME_BYTES_MAX + 1]; /* the replay last asked for */
    struct request way_back;           /* from practice to the moment of its review, or zeroed */
    enum retry_policy retry_policy;
    int32_t watched[WATCHED_BOARDS_MAX];
    int watched_count;
};

/* Fails if a server is to be started and cannot be. `hooks` must outlive the session. */
struct session *session_open(uv_loop_t *loop, const struct plan *plan, const char *name,
                             const struct session_hooks *hooks, void *context, struct failure *why);

/* Unless `leave` was sent first, the server holds our seat for a while. */
void session_close(struct session *session);

/* The clock of the model's times. */
int64_t session_now(const uv_loop_t *loop);

enum connection_state session_link(const struct session *session);

/* Written at once. Without a link, what the player has chosen waits for one, and the rest is
 * dropped. */
void session_send(struct session *session, struct request request);

/* The same for a request that is about the board which takes our keys. */
void session_send_steered(struct session *session, struct request request);

/* The model whose board takes our keys: the side board's, or else the room's. */
struct model *session_steered(struct session *session);

/* Puts the side board away. From practice, that leads back to its review. */
void session_end_warm_up(struct session *session);

/* With `seeks_duel`, it lasts until the server has found us an opponent. */
void session_begin_warm_up(struct session *session, bool seeks_duel);

/* Asks for a replay on the side board, to play or to be analysed. */
void session_review(struct session *session, const char *name, bool analyses);

/* Asks for practice on the board of the player with that id in a replay: from the moment on show
 * with REQUEST_PLAY_ON, or from their mistakes with REQUEST_PUZZLE. */
void session_play_on(struct session *session, int32_t id, enum request_type type);

/* Sends an action for the piece that is on the screen, and predicts its effect. `repeat` says
 * that a held key made it. */
void session_act(struct session *session, enum action action, bool repeat);

/* A projector then stays in that room. */
void session_join(struct session *session, const struct room_choice *room);

/* The same for a room that needs no password. */
void session_enter(struct session *session, const char *name, enum role role);

/* Connects again, to the server whose key was last met and no other. */
void session_retry(struct session *session, const char *password);
void session_set_ready(struct session *session, bool ready);
void session_set_paused(struct session *session, bool paused);

/* Gives up the round, if one is on, and begins another after a short countdown. For a room's only
 * person. */
void session_restart(struct session *session);

/* Asks for these boards live, unless that is already so. */
void session_watch(struct session *session, const int32_t *ids, int count);

/* Shuts down a server that we host or are the organiser of. */
void session_stop_server(struct session *session);

/* Private. session_link.c builds on session_plan.c, and both on session.c. */
void session_send_unsent(struct session *session);
void session_drop_side_board(struct session *session);
void session_plan_follow(struct session *session, const struct reply *reply);

#endif
