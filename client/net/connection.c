#include "client/net/connection.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/channel.h"
#include "client/net/seat_token.h"
#include "client/system/handles.h"
#include "common/language.h"
#include "common/os/digest.h"
#include "common/os/tls.h"

enum {
    LAGGING_BEATS = LAGGING_AFTER_MS / CONNECTION_BEAT_MS,
    SILENCE_BEATS = SILENCE_TIMEOUT_MS / CONNECTION_BEAT_MS,
};

struct connection {
    const struct connection_callbacks *callbacks;
    void *context;
    struct connection_options options; /* whose texts are not to be read */
    char where[ADDRESS_TEXT_SIZE];
    char *name; /* as asked for; after a welcome, as given */
    char *password, *identity, *organiser_key;
    char seat_name[NAME_BYTES_MAX + 1]; /* the name that a restarted client will ask for */
    enum retry_policy retry_policy;

    struct connection_status status;
    struct channel *channel; /* NULL between attempts */
    bool greeted;            /* hello has been sent on it */
    int silent_beats;        /* since hello or, once welcomed, since the last line */
    int age_beats;           /* since the last link was lost, or since the start */
    int refusals;            /* in a row */
    char token[TOKEN_BYTES_MAX + 1];
    struct seat_token seat;

    struct handles handles;
    uv_timer_t beat;
};

static bool is_welcomed(const struct connection *connection)
{
    return connection->status.state == CONNECTION_ONLINE ||
           connection->status.state == CONNECTION_LAGGING;
}

static void set_state(struct connection *connection, enum connection_state state)
{
    const bool changed = connection->status.state != state;
    connection->status.state = state;
    if (changed && connection->callbacks->changed) {
        connection->callbacks->changed(connection->context);
    }
}

static void drop_channel(struct connection *connection)
{
    if (connection->channel) {
        channel_close(connection->channel);
    }
    connection->channel = NULL;
    connection->greeted = false;
}

/* `failure` has been set, here and in lose_link(). */
static void give_up(struct connection *connection)
{
    drop_channel(connection);
    uv_timer_stop(&connection->beat);
    set_state(connection, CONNECTION_FAILED);
}

static void open_channel(struct connection *connection);

static void lose_link(struct connection *connection)
{
    if (!connection->options.reconnect || connection->status.state == CONNECTION_CONNECTING) {
        give_up(connection);
        return;
    }
    drop_channel(connection);
    if (is_welcomed(connection)) {
        /* Try at once, unless the last link was lost within a beat: a server that welcomes us and
         * hangs up must not set off a busy loop. */
        if (connection->age_beats > 0) {
            open_channel(connection);
        }
        connection->age_beats = 0;
        connection->status.ping_us = -1;
        set_state(connection, CONNECTION_RECONNECTING);
    }
}

static void fail_on_bad_message(struct connection *connection)
{
    failure_prefix(&connection->status.failure,
                   "%s does not speak Linefall's protocol: ", connection->where);
    give_up(connection);
}

/* A ping's id is the time of sending, in microseconds that wrap round. */
static int32_t clock_us(void)
{
    return (int32_t)(uv_hrtime() / 1000 & INT32_MAX);
}

static void send_ping(struct connection *connection)
{
    connection_send(connection, &(struct request){.type = REQUEST_PING, .ping.id = clock_us()});
}

static void take_error(struct connection *connection, const struct reply *reply)
{
    failure_set(&connection->status.failure, "%s: %s", connection->where, reply_words(reply).text);
    const bool keeps_seats = reply->error.phrase.sentence == SAY_shutdown_keeps_seats;
    connection->status.has_stopped =
        reply->error.code == ERROR_SHUTDOWN &&
        connection->retry_policy >= (keeps_seats ? RETRY_BRIEFLY : RETRY_WHILE_SEAT_HELD);
    if (reply->error.code == ERROR_TIMEOUT || connection->status.has_stopped) {
        lose_link(connection);
        return;
    }
    if (reply->error.code == ERROR_REPLACED || reply->error.code == ERROR_SHUTDOWN) {
        seat_token_store(&connection->seat, "");
    }
    connection->status.error = reply->error.code;
    give_up(connection);
}

static void take_name(struct connection *connection, const char *name)
{
    free(connection->name);
    connection->name = must_copy(name);
}

static void take_welcome(struct connection *connection, const struct reply *reply)
{
    COPY_TEXT(connection->token, reply->welcome.token);
    seat_token_store(&connection->seat, connection->token);
    connection->refusals = 0;
    connection->status.has_stopped = false;
    take_name(connection, reply->welcome.name);
}

/* Fails on a message that cannot come at this point of the conversation. */
static bool check_order(const struct connection *connection, const struct reply *reply,
                        struct failure *why)
{
    if (reply->type != REPLY_WELCOME) {
        return is_welcomed(connection) || FAIL(why, "its first message is not a welcome");
    }
    if (reply->welcome.protocol > PROTOCOL_VERSION) {
        return FAIL(why, "it insists on version %d", reply->welcome.protocol);
    }
    return !is_welcomed(connection) || FAIL(why, "it sent a second welcome");
}

static void take_reply(struct connection *connection, struct reply *reply)
{
    if (reply->type == REPLY_ERROR && (reply->error.fatal || !is_welcomed(connection))) {
        take_error(connection, reply);
        return;
    }
    if (!check_order(connection, reply, &connection->status.failure)) {
        fail_on_bad_message(connection);
        return;
    }
    if (reply->type == REPLY_WELCOME) {
        take_welcome(connection, reply);
    } else if (reply->type == REPLY_RENAMED) {
        take_name(connection, reply->renamed.name);
    } else if (reply->type == REPLY_PONG) {
        connection->status.ping_us =
            (int32_t)(((uint32_t)clock_us() - (uint32_t)reply->pong.id) & INT32_MAX);
    } else if (reply->type == REPLY_LEFT || reply->type == REPLY_ROOM) {
        seat_token_store(&connection->seat, reply->type == REPLY_ROOM ? connection->token : "");
    }
    connection->silent_beats = 0;
    set_state(connection, CONNECTION_ONLINE);
    if (reply->type == REPLY_WELCOME && !connection->options.pingless) {
        send_ping(connection);
    }
    if (connection->callbacks->reply) {
        connection->callbacks->reply(connection->context, reply);
    }
}

static void on_line(void *context, const char *line, size_t length)
{
    struct connection *connection = context;
    struct reply reply;
    struct failure why;
    const enum decoding outcome = reply_decode(line, length, &reply, &why);
    if (outcome == DECODE_BAD_MESSAGE || outcome == DECODE_BAD_FIELD) {
        connection->status.failure = why;
        fail_on_bad_message(connection);
    } else if (connection->callbacks->line && (outcome != DECODED || reply.type != REPLY_PONG)) {
        connection->callbacks->line(connection->context, line, length);
    }
    if (outcome == DECODED && connection->channel) {
        take_reply(connection, &reply);
    }
    reply_free(&reply);
}

static const char *unless_empty(const char *text)
{
    return text[0] ? text : NULL;
}

/* Tells a server which of two attempts is the newer. It is the time of day, so that it goes on
 * rising through a restart. */
static struct maybe attempt_time(void)
{
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    return SOME((int32_t)((now.tv_sec * 1000 + now.tv_usec / 1000) & INT32_MAX));
}

/* For an attempt that has failed. */
static void count_refusal(struct connection *connection, bool is_refused)
{
    connection->refusals = is_refused ? connection->refusals + 1 : 0;
    if (connection->refusals >= CONNECTION_REFUSED_BEATS &&
        connection->retry_policy <= RETRY_BRIEFLY) {
        give_up(connection);
    } else {
        lose_link(connection);
    }
}

static void claim_seat(struct connection *connection)
{
    if (!connection->options.keep_seat || connection->seat.on_disk ||
        !connection->status.trust.server_key[0]) {
        return;
    }
    seat_token_claim(&connection->seat, connection->status.trust.server_key, connection->seat_name);
    if (connection->token[0]) {
        seat_token_store(&connection->seat, connection->token);
    } else {
        COPY_TEXT(connection->token, connection->seat.token);
    }
}

static void say_hello(struct connection *connection)
{
    const struct trust *trust = &connection->status.trust;
    const bool uses_own = connection->options.offers_own_key && !connection->organiser_key[0];
    const struct words identity = trust_bind(trust, connection->identity);
    const struct words rights =
        trust_bind(trust, uses_own ? trust->own_key : connection->organiser_key);
    const char *token =
        connection->options.route == ROUTE_PLAIN ? NULL : unless_empty(connection->token);
    const struct request hello = {
        .type = REQUEST_HELLO,
        .hello = {.protocol = PROTOCOL_VERSION,
                  .name = connection->name,
                  .password = unless_empty(connection->password),
                  .resume = token,
                  .sent_at = token ? attempt_time() : (struct maybe){0},
                  .identity = unless_empty(identity.text),
                  .organiser_key = unless_empty(rights.text),
                  .predicts = connection->options.predicts,
                  .forecasts = connection->options.predicts,
                  .unpacks = true},
    };
    connection->greeted = true;
    connection->silent_beats = 0;
    channel_send(connection->channel, &hello);
}

static void on_opened(void *context, const char *key)
{
    struct connection *connection = context;
    const bool is_another = strcmp(connection->status.trust.server_key, key) != 0;
    if (!trust_key(&connection->status.trust, connection->where, key)) {
        failure_set(&connection->status.failure,
                    "%s is not the server that was there before: its key is now %s",
                    connection->where, key);
        count_refusal(connection, true);
        return;
    }
    if (is_another) {
        connection->token[0] = '\0';
    }
    claim_seat(connection);
    say_hello(connection);
}

static const char *explain(int status)
{
    switch (status) {
    case UV_EOF:
        return tr("the server closed it");
    case UV_ECONNREFUSED:
        return tr("no server is running there (connection refused)");
    case UV_EAI_NONAME:
    case UV_EAI_NODATA:
    case UV_EAI_AGAIN:
        return tr("the name cannot be looked up");
    default:
        return uv_strerror(status);
    }
}

static void on_ended(void *context, int status, const char *tls_trouble)
{
    struct connection *connection = context;
    if (status == UV_E2BIG) {
        failure_set(&connection->status.failure, "a line is longer than %d bytes", SERVER_LINE_MAX);
        fail_on_bad_message(connection);
        return;
    }
    const bool was_made = connection->greeted || connection->status.state != CONNECTION_CONNECTING;
    if (!connection->status.has_stopped) {
        failure_put(&connection->status.failure, TR(was_made ? N_("lost the connection to {0}: {1}")
                                                             : N_("cannot connect to {0}: {1}"),
                                                    connection->where, explain(status)));
    }
    if (status == UV_EPROTO && !was_made) {
        failure_set(
            &connection->status.failure,
            "%s does not answer in TLS (%s). If it is older than 1.4, its host must upgrade it",
            connection->where, tls_trouble);
    }
    /* The SSH gateway takes every link, and drops those that it has no server for. */
    count_refusal(connection,
                  status == UV_ECONNREFUSED ||
                      (connection->options.route == ROUTE_GUEST && !is_welcomed(connection)));
}

static void open_channel(struct connection *connection)
{
    static const struct channel_hooks hooks = {on_opened, on_line, on_ended};
    uv_loop_t *loop = connection->beat.loop;
    const bool secure =
        connection->options.route == ROUTE_TLS || connection->options.route == ROUTE_HOSTED;
    connection->channel =
        connection->options.route == ROUTE_GUEST
            ? channel_open_as_guest(loop, &hooks, connection)
            : channel_open(loop, &connection->options.address, secure, &hooks, connection);
}

static void watch_silence(struct connection *connection)
{
    if (connection->options.pingless && is_welcomed(connection)) {
        return;
    }
    const int limit = is_welcomed(connection) ? SILENCE_BEATS : CONNECTION_WELCOME_BEATS;
    if (++connection->silent_beats > limit) {
        failure_put(&connection->status.failure,
                    TR(is_welcomed(connection) ? N_("{0} has been silent for {1} s")
                                               : N_("{0} has not answered hello for {1} s"),
                       connection->where, NUMBER(limit)));
        lose_link(connection);
    } else if (is_welcomed(connection)) {
        send_ping(connection);
        if (connection->silent_beats > LAGGING_BEATS) {
            set_state(connection, CONNECTION_LAGGING);
        }
    }
}

static void on_beat(uv_timer_t *timer)
{
    struct connection *connection = timer->data;
    connection->age_beats = min_int(connection->age_beats + 1, CONNECTION_RETRY_BEATS);
    if (connection->greeted) {
        watch_silence(connection);
    } else if (!connection->channel && connection->age_beats == CONNECTION_RETRY_BEATS &&
               connection->retry_policy != RETRY_FOR_EVER) {
        give_up(connection);
    } else if (!connection->channel) {
        open_channel(connection);
    }
}

void connection_keep_seat(struct connection *connection)
{
    connection->options.keep_seat = true;
    claim_seat(connection);
}

void connection_set_retry_policy(struct connection *connection, enum retry_policy retry_policy)
{
    connection->retry_policy = retry_policy;
}

struct connection *connection_open(uv_loop_t *loop, const struct connection_options *options,
                                   const struct connection_callbacks *callbacks, void *context)
{
    struct connection *connection = must_alloc(1, sizeof *connection);
    *connection = (struct connection){
        .callbacks = callbacks,
        .context = context,
        .options = *options,
        .name = must_copy(options->name),
        .password = must_copy(options->password ? options->password : ""),
        .identity = must_copy(options->identity && *options->identity
                                  ? digest_for_storing(DIGEST_KIND_SECRET, options->identity).text
                                  : ""),
        .organiser_key = must_copy(options->organiser_key ? options->organiser_key : ""),
        .status.trust = {.data_folder = options->data_folder,
                         .accepts_any_key = options->route == ROUTE_HOSTED,
                         .ignores_new_key = options->ignores_new_key},
        .status.ping_us = -1,
        .status.error = ERROR_OTHER,
    };
    COPY_TEXT(connection->seat_name, options->name);
    COPY_TEXT(connection->where, address_format(&options->address).text);
    COPY_TEXT(connection->status.trust.accepted_key,
              options->accepted_key ? options->accepted_key : "");
    const uint64_t beat_ms = (uint64_t)(options->beat_ms ? options->beat_ms : CONNECTION_BEAT_MS);
    handles_add_timer(&connection->handles, connection, loop, &connection->beat);
    uv_timer_start(&connection->beat, on_beat, beat_ms, beat_ms);
    open_channel(connection);
    return connection;
}

void connection_close(struct connection *connection)
{
    static const struct connection_callbacks none = {0};
    connection->callbacks = &none;
    connection->status.state = CONNECTION_FAILED;
    drop_channel(connection);
    seat_token_release(&connection->seat);
    free(connection->name);
    free(connection->password);
    free(connection->identity);
    free(connection->organiser_key);
    handles_close(&connection->handles);
}

bool connection_send(struct connection *connection, const struct request *request)
{
    if (!is_welcomed(connection)) {
        return false;
    }
    if (request->type == REQUEST_LEAVE) { /* now, as a client that quits never sees `left` */
        seat_token_store(&connection->seat, "");
    }
    channel_send(connection->channel, request);
    return true;
}

const struct connection_status *connection_status(const struct connection *connection)
{
    return &connection->status;
}
