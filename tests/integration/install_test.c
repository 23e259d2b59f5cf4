/* What the build and the manual do for someone who installs. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/util/base.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const struct {
    const char *library, *too_old, *least;
} versions[] = {
    {"ncursesw", "6.0.20150808", "6.1"}, {"libuv", "1.40.0", "1.41"},
    {"libcjson", "1.7.12", "1.7.13"},    {"sqlite3", "3.35.5", "3.36"},
    {"libwebsockets", "4.0.20", "4.1"},  {"libssh", "0.8.9", "0.9"},
    {"check", "0.12.0", "0.13"},         {"vterm", "0.0", "0.1"},
};

static struct process *check_library(const char *library, const char *version)
{
    char name[64];
    char text[128];
    snprintf(name, sizeof name, "packages/%s.pc", library);
    snprintf(text, sizeof text, "Name: a\nDescription: a\nVersion: %s\n", version);
    scratch_write(name, text);
    setenv("PKG_CONFIG_PATH", test_path("packages"), 1);
    return process_start(WORDS("sh", ".make/dependencies.sh", "check", library));
}

TEST_EACH(a_library_that_is_too_old_is_named, COUNT_OF(versions))
{
    struct process *check = check_library(versions[index].library, versions[index].too_old);
    ck_assert_int_eq(process_wait(check), 1);
    assert_contains(process_errors(check), "is too old");
    assert_contains(process_errors(check), versions[index].least);
    ck_assert_int_eq(process_wait(check_library(versions[index].library, versions[index].least)),
                     0);
}

TEST(a_tilde_in_the_prefix_is_expanded_or_refused)
{
    const char *program = scratch_write(".local/bin/linefall", "");
    unsetenv("MAKEFLAGS");
    ck_assert_int_eq(process_wait(process_start(WORDS("make", "uninstall", "PREFIX=~/.local"))), 0);
    ck_assert_int_ne(access(program, F_OK), 0);
    struct process *make = process_start(WORDS("make", "uninstall", "PREFIX=~ada/.local"));
    ck_assert_int_ne(process_wait(make), 0);
    assert_contains(process_errors(make), "full path");
}

/* A systemd that ignores the recipe's line gives the server an empty standard input. */
TEST(the_password_recipe_cannot_leave_the_server_open)
{
    const char *manual = scratch_read("docs/hosting.md");
    assert_contains(manual, "StandardInput=file:/etc/linefall-password\n");
    assert_contains(manual, "LINEFALL_FLAGS=--password-file - ");
    struct process *server =
        process_start(WORDS(test_program("linefall-server"), "--password-file", "-", "--bind",
                            "127.0.0.1", "--port", "0", "--no-discovery"));
    ck_assert_int_eq(process_wait(server), 1);
    assert_contains(process_errors(server), "cannot read a password");
}
