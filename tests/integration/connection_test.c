/* The client's connection, against a scripted server and the real one. */
#include "client/net/connection.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "client/net/seat_token.h"
#include "tests/support/process.h"
#include "tests/support/proxy.h"
#include "tests/support/puppet.h"
#include "tests/support/test.h"

#define FATAL(code)                                                                                \
    "{\"type\":\"error\",\"code\":\"" code "\",\"message\":\"why\",\"fatal\":true}\n"
#define CHAT "{\"type\":\"chat\",\"from\":1,\"name\":\"lin\",\"text\":\"hi\"}\n"

enum {
    QUICK_BEAT_MS = 20
};

struct observer {
    struct connection *connection;
    char states[32]; /* a letter for each: Online, Lagging, Reconnecting, Failed */
    int replies[REPLY_TYPE_COUNT];
    int lines;
    int32_t id;  /* of the last welcome */
    bool seated; /* it named a room */
};

static void on_changed(void *context)
{
    struct observer *observer = context;
    const size_t length = strlen(observer->states);
    ck_assert_uint_lt(length + 1, sizeof observer->states);
    observer->states[length] = "COLRF"[connection_status(observer->connection)->state];
}

static void on_reply(void *context, struct reply *reply)
{
    struct observer *observer = context;
    observer->replies[reply->type]++;
    if (reply->type == REPLY_WELCOME) {
        observer->id = reply->welcome.id;
        observer->seated = reply->welcome.room != NULL;
    }
}

static void on_line(void *context, const char *line, size_t length)
{
    ck_assert_uint_eq(strlen(line), length);
    ((struct observer *)context)->lines++;
}

static void open_with(struct observer *observer, struct connection_options options)
{
    static const struct connection_callbacks callbacks = {on_changed, on_reply, on_line};
    options.name = options.name ? options.name : "ada";
    options.reconnect = true;
    *observer = (struct observer){0};
    observer->connection = connection_open(wait_loop(), &options, &callbacks, observer);
}

static struct puppet *go_online(struct observer *observer, int beat_ms)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    open_with(observer,
              (struct connection_options){.address = puppet->address, .beat_ms = beat_ms});
    WAIT_UNTIL(observer->replies[REPLY_PONG]);
    return puppet;
}

static void expect_failure(struct observer *observer, const char *words)
{
    WAIT_UNTIL(connection_status(observer->connection)->state == CONNECTION_FAILED);
    assert_contains(connection_status(observer->connection)->failure.text, words);
    ck_assert(!connection_send(observer->connection, &(struct request){.type = REQUEST_START}));
}

TEST_EACH(a_server_is_reached_by_ipv4_by_name_and_by_ipv6, 3)
{
    struct puppet *puppet = puppet_start(index == 2 ? "::1" : "127.0.0.1");
    if (!puppet) {
        test_skip("this machine has no IPv6 loopback");
        return;
    }
    struct connection_options options = {.address = puppet->address, .password = "sesame"};
    if (index == 1) {
        snprintf(options.address.host, HOST_SIZE, "localhost");
    }
    struct observer observer;
    open_with(&observer, options);
    WAIT_UNTIL(observer.replies[REPLY_PONG]);
    ck_assert_int_ge(connection_status(observer.connection)->ping_us, 0);
    ck_assert_str_eq(puppet->heard.bytes, "{\"type\":\"hello\",\"protocol\":2,\"name\":\"ada\","
                                          "\"password\":\"sesame\",\"unpacks\":true}");
}

TEST(a_server_too_old_for_tls_is_named_and_never_spoken_to_in_clear)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    puppet->key = NULL;
    struct observer observer;
    open_with(&observer, (struct connection_options){.address = puppet->address});
    WAIT_UNTIL(puppet->link);
    puppet_say(puppet, FATAL("bad_message"));
    expect_failure(&observer, "older than 1.4, its host must upgrade it");
    ck_assert_int_eq(puppet->accepted, 1);
}

TEST(a_message_is_on_the_wire_before_the_loop_turns)
{
    struct observer observer;
    struct puppet *puppet = puppet_start("127.0.0.1");
    puppet->key = NULL;
    open_with(&observer,
              (struct connection_options){.address = puppet->address, .route = ROUTE_PLAIN});
    WAIT_UNTIL(observer.replies[REPLY_PONG]);
    ck_assert(connection_send(observer.connection, &(struct request){.type = REQUEST_ABORT}));
    uv_os_fd_t socket = -1;
    uv_fileno((uv_handle_t *)&puppet->link->tcp, &socket);
    char bytes[256] = "";
    for (const int64_t since = test_now_ms(); !strstr(bytes, "abort");) {
        ck_assert(test_now_ms() - since < TEST_PATIENCE_MS);
        recv(socket, bytes, sizeof bytes - 1, MSG_PEEK);
    }
}

TEST(last_words_arrive_after_closing)
{
    struct observer observer;
    const struct puppet *puppet = go_online(&observer, 0);
    connection_send(observer.connection, &(struct request){.type = REQUEST_LEAVE});
    connection_close(observer.connection);
    WAIT_UNTIL(!puppet->link);
    assert_contains(puppet->heard.bytes, "\"leave\"");
}

TEST_EACH(closing_at_any_stage_lets_the_loop_run_out, 8)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    struct connection_options options = {.address = puppet->address};
    snprintf(options.address.host, HOST_SIZE, index % 2 ? "localhost" : "127.0.0.1");
    struct observer observer;
    open_with(&observer, options);
    for (int turn = 0; turn < index / 2; turn++) {
        uv_run(wait_loop(), UV_RUN_NOWAIT);
    }
    connection_close(observer.connection);
    puppet_stop_listening(puppet);
    WAIT_UNTIL(!uv_loop_alive(wait_loop()));
    ck_assert_int_eq(uv_loop_close(wait_loop()), 0);
    buffer_free(&puppet->heard);
    free(puppet);
}

TEST(unknown_types_and_blank_lines_are_passed_over)
{
    struct observer observer;
    puppet_say(go_online(&observer, 0), "\r\n{\"type\":\"weather\"}\n" CHAT);
    WAIT_UNTIL(observer.replies[REPLY_CHAT]);
    ck_assert_str_eq(observer.states, "O");
    ck_assert_int_eq(observer.lines, 3);
}

static const struct {
    const char *greeting;
    const char *complaint;
} bad_servers[] = {
    {"SSH-2.0-OpenSSH_9.2\r\n", "does not speak Linefall's protocol: not valid JSON"},
    {CHAT, "its first message is not a welcome"},
    {PUPPET_WELCOME PUPPET_WELCOME, "a second welcome"},
    {PUPPET_WELCOME "{\"type\":\"frame\",\"tick\":1,\"boards\":[{\"id\":-4}]}\n", "does not speak"},
    {"{\"type\":\"welcome\",\"protocol\":3,\"id\":1,\"name\":\"a\",\"token\":\"t\",\"server\":"
     "\"s\"}\n",
     "version 3"},
    {NULL, "has not answered hello for 10 s"},
};

TEST_EACH(a_server_that_talks_nonsense_or_nothing_is_a_clear_failure, COUNT_OF(bad_servers))
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    puppet->greeting = bad_servers[index].greeting;
    struct observer observer;
    open_with(&observer,
              (struct connection_options){.address = puppet->address, .beat_ms = QUICK_BEAT_MS});
    expect_failure(&observer, bad_servers[index].complaint);
    assert_contains(connection_status(observer.connection)->failure.text, puppet->where);
    ck_assert_int_eq(puppet->accepted, 1);
}

TEST(a_line_past_the_limit_is_a_clear_failure)
{
    static char line[SERVER_LINE_MAX + 3];
    memset(line, 'x', sizeof line - 1);
    struct observer observer;
    puppet_say(go_online(&observer, 0), line);
    expect_failure(&observer, "a line is longer than");
}

TEST(a_closed_port_fails_without_retrying)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    puppet_stop_listening(puppet);
    struct observer observer;
    open_with(&observer, (struct connection_options){.address = puppet->address});
    expect_failure(&observer, "cannot connect to 127.0.0.1:");
    ck_assert_str_eq(observer.states, "F");
}

TEST_EACH(a_cut_link_or_a_timeout_resumes_with_the_token, 2)
{
    struct observer observer;
    struct puppet *puppet = go_online(&observer, QUICK_BEAT_MS);
    puppet_say(puppet, index ? FATAL("timeout") : "");
    puppet_hang_up(puppet);
    WAIT_UNTIL(observer.replies[REPLY_WELCOME] == 2);
    ck_assert_str_eq(observer.states, "ORO");
    assert_contains(puppet->heard.bytes, "\"resume\":\"t0k\",\"sent_at\":");
}

TEST(silence_shows_as_lagging_and_then_loses_the_link)
{
    struct observer observer;
    struct puppet *puppet = go_online(&observer, QUICK_BEAT_MS);
    puppet->mute = true;
    WAIT_UNTIL(connection_status(observer.connection)->state == CONNECTION_LAGGING);
    puppet_say(puppet, CHAT);
    WAIT_UNTIL(observer.replies[REPLY_WELCOME] == 2);
    ck_assert_str_eq(observer.states, "OLOLRO");
    assert_contains(connection_status(observer.connection)->failure.text,
                    "has been silent for 15 s");
}

TEST(a_server_that_has_vanished_is_given_up)
{
    struct observer observer;
    struct puppet *puppet = go_online(&observer, QUICK_BEAT_MS);
    puppet_stop_listening(puppet);
    puppet_hang_up(puppet);
    expect_failure(&observer, "lost the connection to 127.0.0.1:");
    ck_assert_str_eq(observer.states, "ORF");
}

TEST(a_server_that_never_welcomes_us_back_is_given_up_with_the_seat)
{
    struct observer observer;
    struct puppet *puppet = go_online(&observer, 2);
    puppet->greeting = NULL;
    puppet_hang_up(puppet);
    expect_failure(&observer, "has not answered hello");
    ck_assert_int_gt(puppet->accepted, 10);
}

TEST_EACH(other_fatal_errors_end_it_for_good, 3)
{
    const char *const lines[] = {FATAL("replaced"), FATAL("shutdown"), FATAL("bad_password")};
    const enum error_code codes[] = {ERROR_REPLACED, ERROR_SHUTDOWN, ERROR_BAD_PASSWORD};
    struct observer observer;
    struct puppet *puppet = go_online(&observer, QUICK_BEAT_MS);
    puppet_say(puppet, lines[index]);
    expect_failure(&observer, ": why");
    ck_assert_int_eq(connection_status(observer.connection)->error, codes[index]);
    ck_assert_str_eq(observer.states, "OF");
    puppet_stop_listening(puppet);
    WAIT_UNTIL(!uv_loop_alive(wait_loop()));
}

/* Starts a client that keeps its seat, and says whether it offered a token. */
static bool resumes(struct observer *observer, struct puppet *puppet, const char *name)
{
    buffer_truncate(&puppet->heard, 0);
    open_with(observer, (struct connection_options){
                            .address = puppet->address, .name = name, .keep_seat = true});
    WAIT_UNTIL(observer->replies[REPLY_PONG]);
    return strstr(puppet->heard.bytes, "\"resume\":\"t0k\"") != NULL;
}

TEST(a_restarted_client_offers_its_token_unless_it_left)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    struct observer clients[5];
    ck_assert(!resumes(&clients[0], puppet, "ada"));
    connection_close(clients[0].connection);
    ck_assert(!resumes(&clients[1], puppet, "lin"));
    static struct server_key key;
    struct puppet *other = puppet_start("127.0.0.1");
    ck_assert(server_key_open(&key, NULL, &(struct failure){0}) == KEY_KEPT);
    other->key = &key;
    ck_assert(!resumes(&clients[2], other, "ada"));
    ck_assert(resumes(&clients[3], puppet, "Ada"));
    connection_send(clients[3].connection, &(struct request){.type = REQUEST_LEAVE});
    connection_close(clients[3].connection);
    ck_assert(!resumes(&clients[4], puppet, "ada"));
}

TEST(running_clients_never_share_a_token_file_and_a_restart_finds_the_one_with_a_token)
{
    const char *server = "SHA256:den";
    struct seat_token first;
    struct seat_token second;
    seat_token_claim(&first, server, "../ada");
    seat_token_store(&first, "a long first token");
    seat_token_claim(&second, server, "../ada");
    ck_assert_str_eq(second.token, "");
    seat_token_store(&second, "a long second token");
    seat_token_store(&second, "two");
    struct stat status;
    ck_assert(stat(second.path, &status) == 0 && (status.st_mode & 0777) == 0600);

    seat_token_store(&first, "");
    seat_token_release(&first);
    ck_assert_int_ne(stat(first.path, &status), 0);
    seat_token_release(&second);
    seat_token_claim(&first, server, "../ada");
    ck_assert_str_eq(first.token, "two");
}

TEST(the_real_server_gives_the_seat_back_after_a_cut_and_after_a_restart)
{
    struct process *server = server_start(NULL);
    struct proxy *proxy = proxy_start(server->port);
    const struct connection_options options = {.address = {"127.0.0.1", proxy_port(proxy)},
                                               .keep_seat = true};
    struct observer first;
    open_with(&first, options);
    WAIT_UNTIL(first.id);
    const int32_t id = first.id;
    connection_send(first.connection, &(struct request){.type = REQUEST_JOIN, .join.room = "main"});
    WAIT_UNTIL(first.replies[REPLY_ROOM]);

    proxy_cut(proxy, true);
    WAIT_UNTIL(connection_status(first.connection)->state == CONNECTION_RECONNECTING);
    proxy_cut(proxy, false);
    WAIT_UNTIL(first.replies[REPLY_WELCOME] == 2);
    ck_assert(first.id == id && first.seated);

    struct observer second;
    open_with(&second, options);
    WAIT_UNTIL(second.id);
    ck_assert(second.id != id && !second.seated);
    connection_send(second.connection, &(struct request){.type = REQUEST_LEAVE});
    connection_close(second.connection);

    connection_close(first.connection);
    open_with(&first, options);
    WAIT_UNTIL(first.id);
    ck_assert(first.id == id && first.seated);
    server_stop(server);
}
