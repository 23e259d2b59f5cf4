/* linefall-server as a program: its flags, its first line, and its ways of stopping. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/client.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

static void assert_one_line_failure(struct process *process, int status, const char *words)
{
    ck_assert_int_eq(process_wait(process), status);
    const char *errors = process_errors(process);
    assert_contains(errors, words);
    ck_assert_str_eq(strchr(errors, '\n'), "\n");
    ck_assert_str_eq(process_output(process), "");
}

static const struct {
    const char *flag, *value;
    int status;
    const char *words;
} mistakes[] = {
    {"--colour", NULL, 2, "unknown flag '--colour'"},
    {"--port", NULL, 2, "--port needs a value"},
    {"--port", "65536", 2, "from 0 to 65535"},
    {"--port=-1", NULL, 2, "from 0 to 65535"},
    {"--no-discovery=yes", NULL, 2, "takes no value"},
    {"--name", "a\x1B", 2, "U+001B"},
    {"stray", NULL, 2, "unexpected argument 'stray'"},
    {"--bind", "nowhere", 1, "not an IP address"},
};

static struct process *start_with(const char *flag, const char *value)
{
    return process_start(WORDS(test_program("linefall-server"), "--bind", "127.0.0.1", "--port",
                               "0", "--no-discovery", flag, value));
}

TEST_EACH(a_mistake_gets_one_line_and_its_exit_status, COUNT_OF(mistakes))
{
    assert_one_line_failure(start_with(mistakes[index].flag, mistakes[index].value),
                            mistakes[index].status, mistakes[index].words);
}

TEST(a_missing_or_empty_password_file_gets_one_line)
{
    assert_one_line_failure(start_with("--password-file", test_path("absent")), 1, "No such file");
    assert_one_line_failure(start_with("--password-file", scratch_write("blank", "")), 1, "empty");
}

TEST(a_port_in_use_gets_one_line)
{
    struct process *server = server_start(NULL);
    assert_one_line_failure(
        process_start(WORDS(test_program("linefall-server"), "--bind", "127.0.0.1",
                            "--no-discovery", "--port", strchr(server->address, ':') + 1)),
        1, "address already in use");
    server_stop(server);
}

TEST(a_password_file_may_have_a_bom_and_crlf)
{
    scratch_write("password", "\xEF\xBB\xBFopen sesame\r\n");
    struct process *server = server_start(WORDS("--password-file", test_path("password")));
    struct client *ada = client_connect(server->port);
    client_say(ada, "{'type':'hello','protocol':2,'name':'ada','password':'open sesame'}");
    client_await(ada, REPLY_WELCOME);
    server_stop(server);
}

TEST(a_private_server_ends_with_its_parents_pipe)
{
    struct process *server = server_start_plain(WORDS("--private"));
    assert_contains(process_output(server), "listening on 127.0.0.1:");
    client_hello(client_connect(server->port), "ada");
    ck_assert_int_eq(process_wait(server), 0);
    ck_assert_str_eq(process_errors(server), "");
}

TEST(a_hosted_server_logs_to_its_file_and_ends_once_empty)
{
    struct process *server = server_start(WORDS("--exit-when-empty", "1", "--log", test_path("l")));
    ck_assert_int_eq(process_wait(server), 0);
    struct buffer log = scratch_load(test_path("l"));
    assert_contains(log.bytes, "nobody is here");
    buffer_free(&log);
}

TEST(an_oversized_line_gets_its_error_although_more_keeps_coming)
{
    struct process *server = server_start(NULL);
    struct client *flooder = client_connect(server->port);
    char *junk = must_alloc(1 << 20, 1);
    client_send_bytes(flooder, memset(junk, 'x', 1 << 20), 1 << 20);
    client_expect_error(flooder, ERROR_TOO_LONG, true, "4096");
    free(junk);
    server_stop(server);
}

TEST(near_the_descriptor_limit_newcomers_are_refused_and_the_rest_play_on)
{
    struct process *server = process_start(
        WORDS("sh", "-c", "ulimit -n 64; exec \"$0\" --bind 127.0.0.1 --port 0 --no-discovery",
              test_program("linefall-server")));
    process_wait_for_output(server, "\n");
    const int port = (int)strtol(strchr(process_output(server), ':') + 1, NULL, 10);
    struct client *ada = client_hello(client_connect(port), "ada");
    int refused = 0;
    for (int i = 0; i < 100; i++) {
        struct client *guest = client_connect(port);
        client_say(guest, "{'type':'hello','protocol':2,'name':'guest'}");
        WAIT_UNTIL(guest->closed || guest->id);
        refused += guest->last[REPLY_ERROR].error.code == ERROR_SERVER_FULL;
    }
    ck_assert_int_eq(refused, 100 - 21);
    client_join(ada, "main", "player", "");
    server_stop(server);
}
