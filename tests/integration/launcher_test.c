/* Starting and ending the real server from the client. */
#include "client/system/launcher.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/net/connection.h"
#include "tests/support/puppet.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

struct child {
    struct launcher *launcher;
    struct address address;
    struct failure ending;
};

static void on_started(void *context, const struct address *address)
{
    ((struct child *)context)->address = *address;
}

static void on_ended(void *context, const char *reason)
{
    struct child *child = context;
    ck_assert_str_eq(child->ending.text, "");
    failure_set(&child->ending, "%s", reason);
}

/* Returns once the server has started or failed. */
static void launch(struct child *child, struct launcher_options options)
{
    static const struct launcher_callbacks callbacks = {.started = on_started, .ended = on_ended};
    struct failure why = {""};
    *child = (struct child){0};
    child->launcher = launcher_start(wait_loop(), &options, &callbacks, child, &why);
    ck_assert_msg(child->launcher, "%s", why.text);
    WAIT_UNTIL(child->address.port || child->ending.text[0]);
}

/* Says hello, and returns "" for a welcome or else the failure. */
static const char *knock(const struct child *child, const char *password)
{
    static const struct connection_callbacks callbacks = {0};
    static struct failure outcome;
    const struct connection_options options = {child->address, "ada", password,
                                               .route = ROUTE_PLAIN};
    struct connection *connection = connection_open(wait_loop(), &options, &callbacks, NULL);
    WAIT_UNTIL(connection_status(connection)->state != CONNECTION_CONNECTING);
    failure_set(&outcome, "%s", connection_status(connection)->failure.text);
    connection_close(connection);
    return outcome.text;
}

static void close_and_wait(struct child *child)
{
    launcher_close(child->launcher);
    WAIT_UNTIL(!uv_loop_alive(wait_loop()));
}

static bool has_no_child(void)
{
    return waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD;
}

static const struct launcher_options hosted = {.hosted = true,
                                               .port = {.given = true},
                                               .hosting =
                                                   &(const struct hosting){.bind = "127.0.0.1"},
                                               .name = "--den"};

TEST(a_private_server_is_on_loopback_and_is_reaped_with_its_launcher)
{
    struct child child;
    launch(&child, (struct launcher_options){0});
    ck_assert_str_eq(child.address.host, "127.0.0.1");
    ck_assert_str_eq(knock(&child, NULL), "");
    close_and_wait(&child);
    ck_assert(has_no_child());
}

TEST(a_private_server_is_outside_our_job_so_ctrl_c_misses_it)
{
    struct child child;
    launch(&child, (struct launcher_options){0});
    ck_assert(waitpid(0, NULL, WNOHANG) < 0 && !has_no_child());
    close_and_wait(&child);
}

TEST(a_hosted_server_takes_its_password_logs_to_a_file_and_stops_on_request)
{
    struct launcher_options options = hosted;
    options.password = "open sesame";
    struct child child;
    launch(&child, options);
    assert_contains(knock(&child, "guess"), "password");
    ck_assert_str_eq(knock(&child, "open sesame"), "");
    launcher_stop(child.launcher);
    WAIT_UNTIL(child.ending.text[0]);
    ck_assert_str_eq(child.ending.text, "the server has stopped");
    const char *log = scratch_read(test_path("state/linefall/server.log"));
    assert_contains(log, "ada");
    ck_assert_ptr_null(strstr(log, "sesame"));
    close_and_wait(&child);
}

static void note_process(uv_handle_t *handle, void *pid)
{
    if (handle->type == UV_PROCESS) {
        *(pid_t *)pid = uv_process_get_pid((uv_process_t *)handle);
    }
}

TEST(a_hosted_server_outlives_its_launcher)
{
    struct child child;
    pid_t pid = 0;
    launch(&child, hosted);
    uv_walk(wait_loop(), note_process, &pid);
    ck_assert_int_gt(pid, 0);
    close_and_wait(&child);
    const char *outcome = knock(&child, NULL);
    ck_assert(kill(pid, SIGTERM) == 0 && waitpid(pid, NULL, 0) == pid);
    ck_assert_str_eq(outcome, "");
}

TEST(a_port_in_use_fails_in_the_servers_own_words)
{
    struct launcher_options options = hosted;
    options.port.value = puppet_start("127.0.0.1")->address.port;
    struct child child;
    launch(&child, options);
    assert_contains(child.ending.text, "in use");
    ck_assert_ptr_null(strstr(child.ending.text, "linefall-server:"));
    launcher_close(child.launcher);
}

TEST(a_missing_replay_fails_in_the_servers_own_words)
{
    struct child child;
    launch(&child, (struct launcher_options){.replay = test_path("absent.jsonl")});
    assert_contains(child.ending.text, "absent.jsonl");
    close_and_wait(&child);
}

TEST_EACH(a_hosted_server_starts_where_no_log_can_be_kept, 3)
{
    if (index == 0) {
        setenv("XDG_STATE_HOME", scratch_write("a-file", ""), 1);
    } else if (index == 1) {
        scratch_write("state/linefall/server.log/it-is-a-folder", "");
    } else {
        unsetenv("XDG_STATE_HOME");
        unsetenv("HOME");
    }
    struct child child;
    launch(&child, hosted);
    ck_assert_str_eq(child.ending.text, "");
    ck_assert_str_eq(knock(&child, NULL), "");
    launcher_stop(child.launcher);
    WAIT_UNTIL(child.ending.text[0]);
    close_and_wait(&child);
}
