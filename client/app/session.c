#include "client/app/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/model/bracket.h"
#include "client/system/launcher.h"
#include "common/name.h"

int64_t session_now(const uv_loop_t *loop)
{
    return (int64_t)uv_now(loop) + 1;
}

enum connection_state session_link(const struct session *session)
{
    return session->connection ? connection_state(session->connection) : CONNECTION_CONNECTING;
}

void session_send(struct session *session, struct request request)
{
    if (session->connection) {
        connection_send(session->connection, &request);
    }
}

void session_act(struct session *session, enum action action)
{
    if (model_is_running(&session->model) && model_is_playing(&session->model)) {
        session->seq = session->seq % INT32_MAX + 1;
        model_predict(&session->model, session->seq, action);
        if (session->hooks->predicted) {
            session->hooks->predicted(session);
        }
        session_send(session,
                     (struct request){.type = REQUEST_INPUT,
                                      .input = {session->seq, action, SOME(session->model.tick)}});
    }
}

static void ask_to_join(struct session *session, const struct room_choice *room)
{
    session->wanted = *room;
    session->joining = true;
    room = &session->wanted;
    session_send(session, (struct request){
                              .type = REQUEST_JOIN,
                              .join = {room->name, room->role,
                                       room->password[0] ? room->password : NULL, room->settings},
                          });
}

static bool speaks_first_version(const struct session *session)
{
    return model_latest(&session->model, REPLY_WELCOME)->welcome.protocol == 1;
}

static void ask_for_overview(struct session *session)
{
    if (session->plan.projector && !speaks_first_version(session)) {
        session_send(session, (struct request){.type = REQUEST_OVERVIEW,
                                               .overview = {true, session->plan.follows}});
    }
}

void session_join(struct session *session, const struct room_choice *room)
{
    if (session->plan.follows) {
        session->plan.follows = false;
        ask_for_overview(session);
    }
    ask_to_join(session, room);
}

void session_enter(struct session *session, const char *name, enum role role)
{
    struct room_choice room = {.role = role};
    snprintf(room.name, sizeof room.name, "%s", name);
    session_join(session, &room);
}

void session_set_ready(struct session *session, bool ready)
{
    session_send(session, (struct request){.type = REQUEST_READY, .ready.ready = ready});
}

void session_set_paused(struct session *session, bool paused)
{
    if (paused) {
        model_hold_clock(&session->model, session_now(session->loop));
    }
    session_send(session, (struct request){.type = REQUEST_PAUSE, .pause.paused = paused});
}

void session_restart(struct session *session)
{
    const struct room_info *room = model_room(&session->model);
    if (room && room->state == ROOM_WAITING) {
        session_set_ready(session, true);
    } else if (!session->restarting) {
        session->restarting = true;
        session_send(session, (struct request){.type = REQUEST_ABORT});
    }
}

void session_watch(struct session *session, const int32_t *ids, int count)
{
    const size_t size = (size_t)count * sizeof *ids;
    if (count != session->watched_count || memcmp(ids, session->watched, size) != 0) {
        memcpy(session->watched, ids, size);
        session->watched_count = count;
        session_send(session, (struct request){.type = REQUEST_WATCH, .watch = {ids, count}});
    }
}

/* The hook may close the session, so a caller must not touch the session afterwards. */
static void tell(struct session *session, enum session_news news, const char *text)
{
    session->hooks->news(session, news, text);
}

static bool same_name(const char *a, const char *b)
{
    return name_key_of(a) == name_key_of(b);
}

static void ask_for_standings(struct session *session)
{
    if (!model_is_replay(&session->model) && !session->standings_due) {
        session->standings_due = true;
        session_send(session, (struct request){.type = REQUEST_LIST_STANDINGS});
    }
}

/* A tournament survives a restart of its server, so its guests wait for one. An SSH guest cannot,
 * as the gateway ends with the server. */
static void choose_patience(struct session *session)
{
    const struct tournament_info *tournament = model_tournament(&session->model);
    session->patience = PATIENCE_NONE;
    if (session->plan.projector) {
        session->patience = PATIENCE_ENDLESS;
    } else if (tournament && tournament->state != TOURNAMENT_FINISHED && !session->plan.guest) {
        session->patience = PATIENCE_SEAT;
    }
    connection_set_patience(session->connection, session->patience);
}

/* A match's room is never asked for by name here: if it has gone, that would make a new one. */
static void take_welcome(struct session *session, bool resumed)
{
    const struct room_choice *room = &session->plan.room;
    const bool was_in_room = room->name[0] && !resumed;
    session->watched_count = 0;
    session->restarting = session->standings_due = session->joining = false;
    session->resuming = resumed;
    session->rewatching = was_in_room && session->match && room->role == ROLE_SPECTATOR;
    session->seat_lost =
        was_in_room && !session->match && session->entered && room->role == ROLE_PLAYER;
    if (was_in_room && !session->match) {
        ask_to_join(session, room);
    }
    session->joining |= resumed;
    ask_for_overview(session);
    choose_patience(session);
}

/* Takes a spectator back to their match, and everyone to the main room if the event is called
 * off. */
static void follow_tournament(struct session *session)
{
    const struct tournament_info *tournament = model_tournament(&session->model);
    const struct match_info *match = tournament ? bracket_match(tournament, session->match) : NULL;
    choose_patience(session);
    if (model_room(&session->model) || session->joining || !session->match) {
        return;
    }
    if (session->rewatching && match && match->room) {
        session->rewatching = false;
        session_enter(session, match->room, ROLE_SPECTATOR);
    } else if (!tournament) {
        session_enter(session, PLAN_DEFAULT_ROOM, plan_usual_role(&session->plan));
    }
}

static void do_entry_steps(struct session *session)
{
    const struct plan *plan = &session->plan;
    session->entered = true;
    for (int32_t level = 1; level <= BOT_LEVEL_MAX; level++) {
        if (plan->bots[level - 1] > 0) {
            session_send(session,
                         (struct request){.type = REQUEST_ADD_BOT,
                                          .add_bot = {level, NULL, plan->bots[level - 1]}});
        }
    }
    if (plan->ready && plan->room.role == ROLE_PLAYER) {
        session_set_ready(session, true);
    }
    if (plan->then_watch) {
        struct room_choice room = plan->room;
        room.role = ROLE_SPECTATOR;
        session_join(session, &room);
    }
}

/* On disk, that is. The server itself knows an SSH guest again, by their key. */
static bool seat_is_worth_keeping(const struct plan *plan)
{
    return plan->server_kind != SERVER_KIND_PRIVATE && plan->room.role == ROLE_PLAYER &&
           !plan->guest;
}

static void settle_in(struct session *session, const struct room_info *room)
{
    session->match = room->match;
    session->watched_count = 0;
    session->rewatching = false;
    if (seat_is_worth_keeping(&session->plan)) {
        connection_keep_seat(session->connection);
    }
    if (!session->entered) {
        do_entry_steps(session);
    }
    if (room->state == ROOM_WAITING) {
        ask_for_standings(session);
    }
}

/* We did not ask for this room: it has our seat or our match, or it is the featured one. A client
 * that was started for another room goes on to that, unless a match is waiting here. */
static void accept_move(struct session *session, const struct room_info *room, enum role role)
{
    struct room_choice *choice = &session->plan.room;
    const bool elsewhere = !same_name(choice->name, room->name);
    if (session->plan.follows) {
        session->watched_count = 0;
    } else if (elsewhere && !session->entered && !room->match &&
               !same_name(choice->name, PLAN_DEFAULT_ROOM)) {
        ask_to_join(session, choice);
    } else {
        if (elsewhere) {
            *choice = (struct room_choice){0};
            snprintf(choice->name, sizeof choice->name, "%s", room->name);
        }
        choice->role = role;
        settle_in(session, room);
    }
}

static void take_room(struct session *session, const struct room_info *room)
{
    const bool seated = model_player(&session->model, session->model.self) != NULL;
    const enum role role = seated ? ROLE_PLAYER : ROLE_SPECTATOR;
    const bool moved =
        !same_name(room->name, session->plan.room.name) || room->match != session->match;
    if (session->resuming) {
        session->resuming = session->joining = false;
        accept_move(session, room, role);
    } else if (session->joining && same_name(room->name, session->wanted.name) &&
               (role == session->wanted.role || room->match)) {
        session->joining = false;
        session->plan.room = session->wanted;
        session->plan.room.role = role;
        settle_in(session, room);
    } else if (moved && (room->match || !session->joining)) {
        accept_move(session, room, role);
    }
    if (session->restarting && room->state == ROOM_WAITING) {
        session->restarting = false;
        session_set_ready(session, true);
    }
}

static void take_error(struct session *session, const struct reply *reply)
{
    const char *message = reply->error.message;
    const bool unavailable = reply->error.code == ERROR_UNAVAILABLE;
    const bool guesses = speaks_first_version(session); /* any other names what it refuses */
    const bool refuses_join =
        session->joining && reply_refuses(reply, REQUEST_JOIN, guesses && !unavailable);
    if (refuses_join) {
        session->joining = false;
    }
    if (reply_refuses(reply, REQUEST_ABORT, true)) {
        session->restarting = false;
    }
    if (session->standings_due &&
        reply_refuses(reply, REQUEST_LIST_STANDINGS, guesses && unavailable)) {
        session->standings_due = false;
        failure_set(&session->standings_trouble, "%s", message);
    } else if (refuses_join && reply->error.code == ERROR_BAD_PASSWORD) {
        tell(session, SESSION_ROOM_PASSWORD, message);
    } else if (!reply_refuses(reply, REQUEST_OVERVIEW, false)) { /* an older server has none */
        tell(session, SESSION_TROUBLE, message);
    }
}

static void take_pong(struct session *session)
{
    const int32_t ping_ms = connection_ping_us(session->connection) / 1000;
    if (ping_ms != session->ping_ms) {
        session->ping_ms = ping_ms;
        tell(session, SESSION_LINK, "");
    }
}

static void follow_plan(struct session *session, const struct reply *reply)
{
    if (reply->type == REPLY_FRAME && reply->frame.steering.confirm) {
        session_send(session, (struct request){.type = REQUEST_SEEN, .seen = {reply->frame.tick}});
    } else if (reply->type == REPLY_WELCOME) {
        take_welcome(session, reply->welcome.room != NULL);
    } else if (reply->type == REPLY_ROOM) {
        take_room(session, &reply->room);
    } else if (reply->type == REPLY_RESULT && !session->restarting) {
        ask_for_standings(session);
    } else if (reply->type == REPLY_STANDINGS) {
        session->standings_due = false;
        session->standings_trouble.text[0] = '\0';
    } else if (reply->type == REPLY_TOURNAMENT && !session->plan.follows) {
        follow_tournament(session);
    } else if (reply->type == REPLY_LEFT && !session->plan.follows) {
        session->plan.room.name[0] = '\0';
        follow_tournament(session);
    }
}

static void on_reply(void *context, struct reply *reply)
{
    struct session *session = context;
    struct failure why;
    if (!model_receive(&session->model, reply, session_now(session->loop), &why)) {
        failure_prefix(&why, "the server does not speak Linefall's protocol: ");
        tell(session, SESSION_ENDED, why.text);
        return;
    }
    follow_plan(session, reply);
    if (session->hooks->reply && session->hooks->reply(session, reply)) {
        return;
    }
    if (reply->type == REPLY_ERROR) {
        take_error(session, reply);
    } else if (reply->type == REPLY_PONG) {
        take_pong(session);
    } else if (reply->type == REPLY_WELCOME && session->seat_lost) {
        tell(session, SESSION_TROUBLE,
             "your seat was lost: a restart of the server resets a room's settings and score");
    } else if (reply->type == REPLY_LEFT && reply->left.reason == LEFT_KICKED) {
        tell(session, SESSION_TROUBLE, "you were kicked from the room by its owner");
    } else if (reply->type == REPLY_LEFT && reply->left.reason == LEFT_OTHER) {
        tell(session, SESSION_TROUBLE, "the server has taken you out of the room");
    }
}

static void on_link_changed(void *context)
{
    struct session *session = context;
    if (session_link(session) != CONNECTION_FAILED) {
        tell(session, SESSION_LINK, "");
        return;
    }
    const bool locked = connection_error(session->connection) == ERROR_BAD_PASSWORD;
    tell(session, locked ? SESSION_SERVER_PASSWORD : SESSION_ENDED,
         connection_failure(session->connection));
}

static void connect_to_server(struct session *session)
{
    static const struct connection_callbacks callbacks = {on_link_changed, on_reply, NULL};
    const struct plan *plan = &session->plan;
    const struct connection_options options = {
        .address = plan->address,
        .name = session->name,
        .password = plan->password,
        .identity = plan->identity,
        .organiser_key = plan->organiser_key,
        .offers_own_key = plan->server_kind != SERVER_KIND_PRIVATE && !plan->guest,
        .reconnect = true,
        .predicts = true,
        .guest = plan->guest,
        .pingless = plan->server_kind == SERVER_KIND_PRIVATE,
        .keep_seat = seat_is_worth_keeping(plan),
    };
    session->connection = connection_open(session->loop, &options, &callbacks, session);
}

void session_retry(struct session *session, const char *password)
{
    snprintf(session->plan.password, sizeof session->plan.password, "%s", password);
    connection_close(session->connection);
    connect_to_server(session);
}

static void on_server_started(void *context, const struct address *address)
{
    struct session *session = context;
    session->plan.address = *address;
    connect_to_server(session);
}

/* A hosted server outlives its client, so a taken port is most often the host's own. */
static void on_server_ended(void *context, const char *reason)
{
    const struct session *session = context;
    struct failure why;
    if (session->patience != PATIENCE_NONE) {
        return;
    }
    if (strstr(reason, uv_strerror(UV_EADDRINUSE))) {
        failure_set(&why, "%s. If your server still runs, join it; or give another %s", reason,
                    strstr(reason, " for ssh ") ? "--ssh-port" : "--port");
    } else {
        failure_set(&why, "%s", reason);
    }
    tell(context, SESSION_ENDED, why.text);
}

static void on_server_complained(void *context, const char *line)
{
    tell(context, SESSION_SERVER_TROUBLE, line);
}

static bool launch_server(struct session *session, struct failure *why)
{
    static const struct launcher_callbacks callbacks = {on_server_started, on_server_ended,
                                                        on_server_complained};
    const struct plan *plan = &session->plan;
    const struct launcher_options options = {
        .hosted = plan->server_kind == SERVER_KIND_HOSTED,
        .replay = plan->replay[0] ? plan->replay : NULL,
        .port = plan->port,
        .ssh_port = plan->ssh_port,
        .bind = plan->bind,
        .name = plan->server_name[0] ? plan->server_name : NULL,
        .password = plan->password,
    };
    session->launcher = launcher_start(session->loop, &options, &callbacks, session, why);
    return session->launcher != NULL;
}

struct session *session_open(uv_loop_t *loop, const struct plan *plan, const char *name,
                             const struct session_hooks *hooks, void *context, struct failure *why)
{
    struct session *session = must_alloc(1, sizeof *session);
    session->context = context;
    session->plan = *plan;
    session->ping_ms = -1;
    session->loop = loop;
    session->hooks = hooks;
    snprintf(session->name, sizeof session->name, "%s", name);
    if (plan->server_kind == SERVER_KIND_REMOTE) {
        connect_to_server(session);
    } else if (!launch_server(session, why)) {
        free(session);
        return NULL;
    }
    return session;
}

void session_stop_server(struct session *session)
{
    if (model_is_organiser(&session->model) && session_link(session) == CONNECTION_ONLINE) {
        session_send(session, (struct request){.type = REQUEST_STOP_SERVER});
    } else if (session->launcher) {
        launcher_stop(session->launcher);
    }
}

void session_close(struct session *session)
{
    if (session->connection) {
        connection_close(session->connection);
    }
    if (session->launcher) {
        launcher_close(session->launcher);
    }
    model_free(&session->model);
    free(session);
}
