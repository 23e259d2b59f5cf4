/* The part of a session that starts its server, connects, and takes in what comes. */
#include "client/app/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/system/launcher.h"

/* The hook may close the session, so a caller must not touch the session afterwards. */
static void tell(struct session *session, enum session_news news, const char *text)
{
    session->hooks->news(session, news, text);
}

static void take_error(struct session *session, const struct reply *reply)
{
    const struct words words = reply_words(reply);
    const char *message = words.text;
    const bool unavailable = reply->error.code == ERROR_UNAVAILABLE;
    const bool refuses_join = session->joining && reply_refuses(reply, REQUEST_JOIN);
    if (refuses_join) {
        session->joining = false;
    }
    if (reply_refuses(reply, REQUEST_WARM_UP)) {
        return; /* our round came first, which the screen shows */
    }
    if (reply_refuses(reply, REQUEST_ABORT)) {
        session->restarting = false;
    }
    if (session->standings_due && reply_refuses(reply, REQUEST_LIST_STANDINGS)) {
        session->standings_due = false;
        failure_set(&session->standings_trouble, "%s", message);
    } else if (unavailable && reply_refuses(reply, REQUEST_GET_HISTORY)) {
        failure_set(&session->history_trouble, "%s", message);
    } else if (refuses_join && reply->error.code == ERROR_BAD_PASSWORD) {
        tell(session, SESSION_ROOM_PASSWORD, message);
    } else if (refuses_join && session->plan.server_kind == SERVER_KIND_PRIVATE &&
               !session->entered) {
        tell(session, SESSION_ENDED, message); /* the server was started for that room alone */
    } else {
        if (unavailable) { /* several can come at once, and the footer holds one */
            chat_add(&session->model.chat, session_now(session->loop), "", message);
        }
        tell(session, SESSION_TROUBLE, message);
    }
}

static void take_pong(struct session *session)
{
    const int32_t ping_ms = connection_status(session->connection)->ping_us / 1000;
    if (ping_ms != session->ping_ms) {
        session->ping_ms = ping_ms;
        tell(session, SESSION_LINK, "");
    }
}

/* Returns whether the message could be true. If not, the session has ended. */
static bool receive(struct session *session, struct model *model, struct reply *reply)
{
    struct failure why;
    if (model_receive(model, reply, session_now(session->loop), &why)) {
        if (reply->type == REPLY_FRAME && reply->frame.steering.confirm) {
            session_send(session, (struct request){.type = REQUEST_SEEN,
                                                   .side = reply->side,
                                                   .seen = {reply->frame.tick}});
        }
        return true;
    }
    failure_prefix(&why, "the server does not speak Linefall's protocol: ");
    tell(session, SESSION_ENDED, why.text);
    return false;
}

/* The model's own `self` is nobody while it shows a replay. */
static int32_t own_id(const struct session *session)
{
    const struct reply *welcome = model_latest(&session->model, REPLY_WELCOME);
    return welcome ? welcome->welcome.id : MODEL_NOBODY;
}

static void take_side_reply(struct session *session, struct reply *reply)
{
    const bool had_one = session->side != NULL;
    if (reply->type == REPLY_LEFT) {
        session_drop_side_board(session);
    } else if (reply->type == REPLY_ROOM && !had_one) {
        session->side = must_alloc(1, sizeof *session->side);
        session->side->self = own_id(session);
    }
    if (session->side && !receive(session, session->side, reply)) {
        return;
    }
    if (had_one != (session->side != NULL)) {
        tell(session, SESSION_SIDE_BOARD, "");
    }
}

static void on_reply(void *context, struct reply *reply)
{
    struct session *session = context;
    if (reply->side) {
        take_side_reply(session, reply);
        return;
    }
    if (!receive(session, &session->model, reply)) {
        return;
    }
    session_plan_follow(session, reply);
    if (session->unsent.length > 0) { /* after any `join` that a welcome has brought about */
        session_send_unsent(session);
    }
    if (reply->type == REPLY_WELCOME && session->side) { /* that one ended with the old link */
        const bool warmed_up =
            !model_is_replay(session->side) && !model_mode(session->side)->practice;
        const bool was_seeking = model_room(session->side)->seeking;
        session_drop_side_board(session);
        session_send(session, (struct request){.type = REQUEST_WARM_UP,
                                               .warm_up = {warmed_up, was_seeking}});
    }
    if (session->hooks->reply && session->hooks->reply(session, reply)) {
        return;
    }
    if (reply->type == REPLY_ERROR) {
        take_error(session, reply);
    } else if (reply->type == REPLY_PONG) {
        take_pong(session);
    } else if (reply->type == REPLY_WELCOME && !session->entered &&
               *connection_status(session->connection)->trust.trouble.text) {
        tell(session, SESSION_TROUBLE, connection_status(session->connection)->trust.trouble.text);
    } else if (reply->type == REPLY_NOTICE) {
        tell(session, SESSION_NOTICE,
             FORMAT("%s\n%s", phrase_words(reply->notice).text, phrase_words(reply->next).text));
    }
}

static void on_link_changed(void *context)
{
    struct session *session = context;
    if (session_link(session) != CONNECTION_FAILED) {
        tell(session, SESSION_LINK, "");
        return;
    }
    const bool locked = connection_status(session->connection)->error == ERROR_BAD_PASSWORD;
    const enum session_news news = locked ? SESSION_SERVER_PASSWORD : SESSION_ENDED;
    tell(session,
         connection_status(session->connection)->trust.met_new_key ? SESSION_NEW_KEY : news,
         connection_status(session->connection)->failure.text);
}

static enum connection_route route_of(const struct plan *plan)
{
    static const enum connection_route usual[] = {[SERVER_KIND_REMOTE] = ROUTE_TLS,
                                                  [SERVER_KIND_HOSTED] = ROUTE_HOSTED,
                                                  [SERVER_KIND_PRIVATE] = ROUTE_PRIVATE};
    if (plan->guest) {
        return ROUTE_GUEST;
    }
    return plan->plain ? ROUTE_PLAIN : usual[plan->server_kind];
}

static void connect_to_server(struct session *session, const char *accepted_key)
{
    static const struct connection_callbacks callbacks = {on_link_changed, on_reply, NULL};
    const struct plan *plan = &session->plan;
    const struct connection_options options = {
        .address = plan->address,
        .name = session->name,
        .password = plan->password,
        .identity = plan->identity,
        .organiser_key = plan->organiser_key,
        .offers_own_key = true,
        .data_folder = plan->hosting ? plan->hosting->data_dir : NULL,
        .accepted_key = accepted_key,
        .reconnect = true,
        .predicts = true,
        .route = route_of(plan),
        .pingless = plan->server_kind == SERVER_KIND_PRIVATE,
        .keep_seat = plan_keeps_seat(plan),
    };
    session->connection = connection_open(session->loop, &options, &callbacks, session);
}

void session_retry(struct session *session, const char *password)
{
    struct connection *failed = session->connection;
    memmove(session->plan.password, password, strlen(password) + 1);
    connect_to_server(session, connection_status(failed)->trust.server_key);
    connection_close(failed);
}

static void on_server_started(void *context, const struct address *address)
{
    struct session *session = context;
    session->plan.address = *address;
    connect_to_server(session, NULL);
}

/* A hosted server outlives its client, so a taken port is most often the host's own. */
static void on_server_ended(void *context, const char *reason)
{
    const struct session *session = context;
    struct failure why;
    if (session->retry_policy > RETRY_BRIEFLY) {
        return;
    }
    if (strstr(reason, uv_strerror(UV_EADDRINUSE))) {
        failure_set(&why, "%s. If your server still runs, join it%s; or give another %s", reason,
                    plan_hosts_with_data_dir(&session->plan) ? " with the same --data-dir" : "",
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
        .bots = plan->offered_bots,
        .transcript = plan->transcript,
        .replay = plan->replay[0] ? plan->replay : NULL,
        .port = plan->port,
        .ssh_port = plan->ssh_port,
        .hosting = plan->hosting,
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
    COPY_TEXT(session->name, name);
    if (plan->server_kind == SERVER_KIND_REMOTE) {
        connect_to_server(session, NULL);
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
    session_drop_side_board(session);
    buffer_free(&session->unsent);
    model_free(&session->model);
    free(session);
}
