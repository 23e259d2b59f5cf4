#include "client/commands/commands.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "client/commands/history_report.h"
#include "client/commands/report.h"
#include "client/config/config_file.h"
#include "client/net/connection.h"
#include "client/net/finder.h"
#include "client/system/launcher.h"
#include "common/os/program.h"

/* Nobody sees a visitor's name, but it is in use meanwhile: a player's own would be a bad choice.
 */
#define VISITOR_NAME "visitor"

enum {
    ANSWER_WAIT_MS = 30 * 1000
};

/* `list` asks for rooms, which are printed with the server that has them. */
static const struct question {
    enum request_type request;
    enum reply_type reply;
    void (*report)(const struct reply *reply, const char *source, struct buffer *out);
    const char *own_source; /* what the player's own server is called */
} questions[SUBCOMMAND_COUNT] = {
    [SUBCOMMAND_LIST] = {REQUEST_LIST_ROOMS, REPLY_ROOMS, NULL, NULL},
    [SUBCOMMAND_STANDINGS] = {REQUEST_LIST_STANDINGS, REPLY_STANDINGS, report_standings,
                              "your own games"},
    [SUBCOMMAND_TOURNAMENT] = {REQUEST_GET_TOURNAMENT, REPLY_TOURNAMENT, report_tournament, NULL},
    [SUBCOMMAND_HISTORY] = {REQUEST_GET_HISTORY, REPLY_HISTORY, history_report, "this machine"},
    [SUBCOMMAND_SIGN_IN] = {REQUEST_GET_SIGN_IN_CODE, REPLY_CODE, report_code, NULL},
};

/* One run of a command: find a server, ask it, print the answer. */
struct command_run {
    const struct options *options;
    uv_loop_t loop;
    uv_timer_t deadline;
    struct finder *finder;
    struct launcher *launcher;
    struct connection *connection;
    struct address address;
    char server_name[NAME_BYTES_MAX + 1];
    char player[NAME_BYTES_MAX + 1]; /* whose history is wanted */
    bool asked;                      /* since the last welcome */
    bool finished;
    enum exit_status status;
};

/* Lets the loop run out. `complaint` is NULL for success. */
static void finish(struct command_run *run, const char *complaint)
{
    if (run->finished) {
        return;
    }
    run->finished = true;
    if (complaint) {
        options_complain(complaint);
        run->status = EXIT_FAILED;
    }
    if (run->finder) {
        finder_stop(run->finder);
    }
    if (run->connection) {
        connection_close(run->connection);
    }
    if (run->launcher) {
        launcher_close(run->launcher);
    }
    uv_close((uv_handle_t *)&run->deadline, NULL);
}

/* A reader that has had enough, such as `head`, is no failure. */
static void print(struct command_run *run, const char *bytes, size_t length)
{
    if (fwrite(bytes, 1, length, stdout) != length || fflush(stdout) != 0) {
        const int error = errno;
        finish(run, error == EPIPE ? NULL : FORMAT("cannot write the output: %s", strerror(error)));
    }
}

static void print_and_finish(struct command_run *run, struct buffer *report)
{
    print(run, report->bytes, report->length);
    buffer_free(report);
    finish(run, NULL);
}

static bool is_watching(const struct command_run *run)
{
    return run->options->subcommand == SUBCOMMAND_WATCH;
}

static void on_deadline(uv_timer_t *timer)
{
    finish(timer->data, "the server did not answer the request");
}

static void ask(struct command_run *run)
{
    const struct options *options = run->options;
    struct request request = {.type = questions[options->subcommand].request};
    if (options->subcommand == SUBCOMMAND_HISTORY) {
        request.get_history.name = run->player;
    }
    if (is_watching(run)) {
        request = (struct request){
            .type = REQUEST_JOIN,
            .join = {.room = options->room,
                     .role = ROLE_SPECTATOR,
                     .password = options->room_password[0] ? options->room_password : NULL},
        };
    } else {
        uv_timer_start(&run->deadline, on_deadline, ANSWER_WAIT_MS, 0);
    }
    run->asked = true;
    connection_send(run->connection, &request);
}

static void print_answer(struct command_run *run, const struct reply *reply)
{
    const struct question *question = &questions[run->options->subcommand];
    struct buffer report = {0};
    if (!question->report) {
        const struct listing server = {
            .name = run->server_name,
            .address = run->address,
            .ping_us = connection_status(run->connection)->ping_us,
            .rooms_total = reply->rooms.count,
            .rooms = reply->rooms.rooms,
            .room_count = reply->rooms.count,
        };
        report_servers(&server, 1, run->options->json, &report);
    } else if (run->options->json) {
        reply_encode(reply, &report);
    } else {
        question->report(reply, run->launcher ? question->own_source : run->server_name, &report);
    }
    print_and_finish(run, &report);
}

static void on_reply(void *context, struct reply *reply)
{
    struct command_run *run = context;
    const enum subcommand subcommand = run->options->subcommand;
    if (reply->type == REPLY_WELCOME) {
        COPY_TEXT(run->server_name, reply->welcome.server);
        run->asked = false;
    }
    /* `list` shows the ping, so it waits for the first pong before it asks. */
    if (!run->asked && (subcommand != SUBCOMMAND_LIST || reply->type == REPLY_PONG)) {
        ask(run);
    } else if (reply->type == REPLY_ERROR) {
        finish(run, reply_words(reply).text);
    } else if (reply->type == REPLY_LEFT) {
        finish(run, reply->left.reason == LEFT_KICKED
                        ? "the room's owner has removed this spectator"
                        : "the server has taken this spectator out of the room");
    } else if (!is_watching(run) && reply->type == questions[subcommand].reply) {
        print_answer(run, reply);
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
    struct command_run *run = context;
    const struct connection_status *status = connection_status(run->connection);
    const char *advice =
        status->error == ERROR_BAD_PASSWORD ? " (give it with --password-file)" : "";
    const struct words why =
        words_of("%s%s", status->failure.text,
                 status->trust.met_new_key ? " (join it once to accept that)" : advice);
    if (status->state == CONNECTION_FAILED) { /* a shutdown is the natural end of a stream */
        finish(run, is_watching(run) && status->error == ERROR_SHUTDOWN ? NULL : why.text);
    }
}

static void visit(void *context, const struct address *address)
{
    static const struct connection_callbacks callbacks = {on_connection_changed, on_reply, on_line};
    struct command_run *run = context;
    /* With `history`, --name is whom to ask about, and they may be playing there. */
    const bool named = run->options->name && run->options->subcommand != SUBCOMMAND_HISTORY;
    const struct connection_options options = {
        .address = *address,
        .name = named ? run->options->name : VISITOR_NAME,
        .password = run->options->password,
        .offers_own_key = run->options->subcommand == SUBCOMMAND_SIGN_IN,
        .data_folder = run->options->hosting.data_dir,
        .reconnect = is_watching(run),
        .ignores_new_key = !run->options->password[0] && !run->options->room_password[0],
        .route = run->launcher || run->options->plain ? ROUTE_PLAIN : ROUTE_TLS,
    };
    run->address = *address;
    run->connection = connection_open(&run->loop, &options, &callbacks, run);
}

static void on_server_ended(void *context, const char *reason)
{
    finish(context, reason);
}

static void visit_private_server(struct command_run *run)
{
    static const struct launcher_callbacks callbacks = {.started = visit, .ended = on_server_ended};
    struct failure why;
    run->launcher =
        launcher_start(&run->loop, &(struct launcher_options){0}, &callbacks, run, &why);
    if (!run->launcher) {
        finish(run, why.text);
    }
}

static void print_found(struct command_run *run)
{
    struct listing servers[FINDER_SERVERS_MAX];
    const int count = finder_count(run->finder);
    for (int i = 0; i < count; i++) {
        const struct found_server *found = finder_server(run->finder, i);
        servers[i] = (struct listing){
            .name = found->answer.name,
            .address = found->address,
            .ping_us = found->ping_us,
            .people = SOME(found->answer.people),
            .rooms_total = found->answer.rooms_total,
            .rooms = found->answer.rooms,
            .room_count = found->answer.room_count,
            .locked = found->answer.locked,
        };
    }
    struct buffer report = {0};
    report_servers(servers, count, run->options->json, &report);
    print_and_finish(run, &report);
}

static void on_settled(void *context)
{
    struct command_run *run = context;
    const int count = finder_count(run->finder);
    if (run->options->subcommand == SUBCOMMAND_LIST) {
        print_found(run);
        return;
    }
    const struct address first =
        count ? finder_server(run->finder, 0)->address : (struct address){0};
    finder_stop(run->finder);
    run->finder = NULL;
    if (count == 1) {
        visit(run, &first);
    } else if (count > 1) {
        finish(run, "several servers answered: name one as HOST:PORT (linefall list shows them)");
    } else if (run->options->subcommand != SUBCOMMAND_STANDINGS) {
        finish(run, "no server answered: name one as HOST[:PORT]");
    } else {
        visit_private_server(run);
    }
}

static bool find_player(struct command_run *run, struct failure *why)
{
    struct config config;
    if (run->options->name) {
        COPY_TEXT(run->player, run->options->name);
        return true;
    }
    if (!config_file_load(run->options->config, &config, why)) {
        return false;
    }
    COPY_TEXT(run->player, config_player_name(&config).text);
    return true;
}

static void begin(struct command_run *run)
{
    static const struct finder_callbacks callbacks = {.settled = on_settled};
    struct failure why;
    const bool wants_history = run->options->subcommand == SUBCOMMAND_HISTORY;
    if (wants_history && !find_player(run, &why)) {
        finish(run, why.text);
    } else if (run->options->has_address) {
        visit(run, &run->options->address);
    } else if (run->options->subcommand == SUBCOMMAND_SIGN_IN) {
        visit(run, &(struct address){.host = "127.0.0.1", .port = DEFAULT_PORT});
    } else if (wants_history) {
        visit_private_server(run);
    } else {
        run->finder = finder_start(&run->loop, &callbacks, run, &why);
        if (!run->finder) {
            finish(run, why.text);
        }
    }
}

bool commands_cover(const struct options *options)
{
    return options->json || questions[options->subcommand].reply;
}

enum exit_status commands_run(const struct options *options)
{
    struct command_run run = {.options = options, .status = EXIT_OK};
    const int status = uv_loop_init(&run.loop);
    if (status < 0) {
        options_complain(uv_strerror(status));
        return EXIT_FAILED;
    }
    uv_timer_init(&run.loop, &run.deadline);
    run.deadline.data = &run;
    begin(&run);
    uv_run(&run.loop, UV_RUN_DEFAULT);
    uv_loop_close(&run.loop);
    return run.status;
}

enum exit_status commands_pass_to_server(const struct options *options)
{
    const struct path server = program_find("linefall-server");
    const struct words flag = words_of("--%s", options_command(options));
    const char *words[7] = {server.text, flag.text, options->path};
    int count = 3;
    if (options->hosting.data_dir) {
        words[count++] = "--data-dir";
        words[count++] = options->hosting.data_dir;
    }
    words[count] = options->replace ? "--replace" : NULL;
    char *arguments[COUNT_OF(words)];
    memcpy(arguments, words, sizeof words); /* execvp() changes none, but takes no const */
    execvp(server.text, arguments);
    options_complain(FORMAT("cannot run %s: %s", server.text, strerror(errno)));
    return EXIT_FAILED;
}
