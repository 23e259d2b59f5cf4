#include "client/commands/commands.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "client/commands/report.h"
#include "client/net/connection.h"
#include "client/net/finder.h"
#include "client/system/launcher.h"

/* Nobody sees a visitor's name, but it is in use meanwhile: a player's own would be a bad choice.
 */
#define VISITOR_NAME "visitor"

enum {
    ANSWER_WAIT_MS = 30 * 1000
};

/* One run of a command: find a server, ask it, print the answer. */
struct errand {
    const struct options *options;
    uv_loop_t loop;
    uv_timer_t deadline;
    struct finder *finder;
    struct launcher *launcher;
    struct connection *connection;
    struct address address;
    char server_name[NAME_BYTES_MAX + 1];
    bool asked; /* since the last welcome */
    bool finished;
    enum exit_status status;
};

/* Lets the loop run out. `complaint` is NULL for success. */
static void finish(struct errand *errand, const char *complaint)
{
    if (errand->finished) {
        return;
    }
    errand->finished = true;
    if (complaint) {
        options_complain(complaint);
        errand->status = EXIT_FAILED;
    }
    if (errand->finder) {
        finder_stop(errand->finder);
    }
    if (errand->connection) {
        connection_close(errand->connection);
    }
    if (errand->launcher) {
        launcher_close(errand->launcher);
    }
    uv_close((uv_handle_t *)&errand->deadline, NULL);
}

/* A reader that has had enough, such as `head`, is no failure. */
static void print(struct errand *errand, const char *bytes, size_t length)
{
    if (fwrite(bytes, 1, length, stdout) != length || fflush(stdout) != 0) {
        const int error = errno;
        struct failure why;
        failure_set(&why, "cannot write the output: %s", strerror(error));
        finish(errand, error == EPIPE ? NULL : why.text);
    }
}

static void print_and_finish(struct errand *errand, struct buffer *report)
{
    print(errand, report->bytes, report->length);
    buffer_free(report);
    finish(errand, NULL);
}

static bool is_watching(const struct errand *errand)
{
    return errand->options->subcommand == SUBCOMMAND_WATCH;
}

static void on_deadline(uv_timer_t *timer)
{
    finish(timer->data, "the server did not answer the request");
}

static void ask(struct errand *errand)
{
    const struct options *options = errand->options;
    struct request request = {.type = options->subcommand == SUBCOMMAND_LIST
                                          ? REQUEST_LIST_ROOMS
                                          : REQUEST_LIST_STANDINGS};
    if (is_watching(errand)) {
        request = (struct request){
            .type = REQUEST_JOIN,
            .join = {.room = options->room,
                     .role = ROLE_SPECTATOR,
                     .password = options->room_password[0] ? options->room_password : NULL},
        };
    } else {
        uv_timer_start(&errand->deadline, on_deadline, ANSWER_WAIT_MS, 0);
    }
    errand->asked = true;
    connection_send(errand->connection, &request);
}

static void print_rooms(struct errand *errand, const struct reply *reply)
{
    const struct listing server = {
        .name = errand->server_name,
        .address = errand->address,
        .ping_us = connection_ping_us(errand->connection),
        .rooms_total = reply->rooms.count,
        .rooms = reply->rooms.rooms,
        .room_count = reply->rooms.count,
    };
    struct buffer report = {0};
    report_servers(&server, 1, errand->options->json, &report);
    print_and_finish(errand, &report);
}

static void print_standings(struct errand *errand, const struct reply *reply)
{
    struct buffer report = {0};
    report_standings(reply, errand->launcher ? "your own games" : errand->server_name,
                     errand->options->json, &report);
    print_and_finish(errand, &report);
}

static void on_reply(void *context, struct reply *reply)
{
    struct errand *errand = context;
    const enum subcommand subcommand = errand->options->subcommand;
    if (reply->type == REPLY_WELCOME) {
        snprintf(errand->server_name, sizeof errand->server_name, "%s", reply->welcome.server);
        errand->asked = false;
    }
    /* `list` shows the ping, so it waits for the first pong before it asks. */
    if (!errand->asked && (subcommand != SUBCOMMAND_LIST || reply->type == REPLY_PONG)) {
        ask(errand);
    } else if (reply->type == REPLY_ERROR) {
        finish(errand, reply->error.message);
    } else if (reply->type == REPLY_LEFT) {
        finish(errand, "the room's owner has removed this spectator");
    } else if (reply->type == REPLY_ROOMS && subcommand == SUBCOMMAND_LIST) {
        print_rooms(errand, reply);
    } else if (reply->type == REPLY_STANDINGS && subcommand == SUBCOMMAND_STANDINGS) {
        print_standings(errand, reply);
    }
}

static void on_line(void *context, const char *line, size_t length)
{
    if (is_watching(context)) {
        fwrite(line, 1, length, stdout);
        print(context, "\n", 1);
    }
}

static void on_connection_changed(void *context)
{
    struct errand *errand = context;
    if (connection_state(errand->connection) != CONNECTION_FAILED) {
        return;
    }
    const enum error_code error = connection_error(errand->connection);
    struct failure why;
    failure_set(&why, "%s%s", connection_failure(errand->connection),
                error == ERROR_BAD_PASSWORD ? " (give it with --password-file)" : "");
    /* A server that shuts down is the natural end of a stream. */
    finish(errand, is_watching(errand) && error == ERROR_SHUTDOWN ? NULL : why.text);
}

static void visit(void *context, const struct address *address)
{
    static const struct connection_callbacks callbacks = {on_connection_changed, on_reply, on_line};
    struct errand *errand = context;
    const struct connection_options options = {
        .address = *address,
        .name = errand->options->name ? errand->options->name : VISITOR_NAME,
        .password = errand->options->password,
        .reconnect = is_watching(errand),
    };
    errand->address = *address;
    errand->connection = connection_open(&errand->loop, &options, &callbacks, errand);
}

static void on_server_ended(void *context, const char *reason)
{
    finish(context, reason);
}

static void visit_private_server(struct errand *errand)
{
    static const struct launcher_callbacks callbacks = {.started = visit, .ended = on_server_ended};
    struct failure why;
    errand->launcher =
        launcher_start(&errand->loop, &(struct launcher_options){0}, &callbacks, errand, &why);
    if (!errand->launcher) {
        finish(errand, why.text);
    }
}

static void print_found(struct errand *errand)
{
    struct listing servers[FINDER_SERVERS_MAX];
    const int count = finder_count(errand->finder);
    for (int i = 0; i < count; i++) {
        const struct found_server *found = finder_server(errand->finder, i);
        servers[i] = (struct listing){
            .name = found->name,
            .address = found->address,
            .ping_us = found->ping_us,
            .people = SOME(found->people),
            .rooms_total = found->rooms_total,
            .rooms = found->rooms,
            .room_count = found->room_count,
            .locked = found->locked,
        };
    }
    struct buffer report = {0};
    report_servers(servers, count, errand->options->json, &report);
    print_and_finish(errand, &report);
}

static void on_settled(void *context)
{
    struct errand *errand = context;
    const int count = finder_count(errand->finder);
    if (errand->options->subcommand == SUBCOMMAND_LIST) {
        print_found(errand);
        return;
    }
    const struct address first =
        count ? finder_server(errand->finder, 0)->address : (struct address){0};
    finder_stop(errand->finder);
    errand->finder = NULL;
    if (count == 1) {
        visit(errand, &first);
    } else if (count > 1) {
        finish(errand,
               "several servers answered: name one as HOST:PORT (linefall list shows them)");
    } else if (is_watching(errand)) {
        finish(errand, "no server answered: name one as HOST[:PORT]");
    } else {
        visit_private_server(errand);
    }
}

static void begin(struct errand *errand)
{
    static const struct finder_callbacks callbacks = {.settled = on_settled};
    struct failure why;
    if (errand->options->has_address) {
        visit(errand, &errand->options->address);
        return;
    }
    errand->finder = finder_start(&errand->loop, &callbacks, errand, &why);
    if (!errand->finder) {
        finish(errand, why.text);
    }
}

bool commands_cover(const struct options *options)
{
    return options->json || options->subcommand == SUBCOMMAND_LIST ||
           options->subcommand == SUBCOMMAND_STANDINGS;
}

enum exit_status commands_run(const struct options *options)
{
    struct errand errand = {.options = options, .status = EXIT_OK};
    const int status = uv_loop_init(&errand.loop);
    if (status < 0) {
        options_complain(uv_strerror(status));
        return EXIT_FAILED;
    }
    uv_timer_init(&errand.loop, &errand.deadline);
    errand.deadline.data = &errand;
    begin(&errand);
    uv_run(&errand.loop, UV_RUN_DEFAULT);
    uv_loop_close(&errand.loop);
    return errand.status;
}
