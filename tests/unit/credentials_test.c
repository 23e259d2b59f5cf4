/* The files that hold the identity and the organiser's key. */
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/net/credentials.h"
#include "server/net/server_key.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define IDENTITY "state/linefall/identity"
#define SECRET "0123456789abcdef"

static char identity[TOKEN_BYTES_MAX + 1];
static struct failure why;

TEST(clients_that_start_together_agree_on_one_private_identity)
{
    enum {
        CLIENTS = 8
    };
    int answers[2];
    ck_assert_int_eq(pipe(answers), 0);
    for (int i = 0; i < CLIENTS; i++) {
        if (fork() == 0) {
            credentials_identity(identity, &why);
            _exit(write(answers[1], identity, sizeof identity) < 0);
        }
    }
    ck_assert(credentials_identity(identity, &why));
    ck_assert_uint_eq(strlen(identity), 32);
    for (int i = 0; i < CLIENTS; i++) {
        char other[sizeof identity];
        ck_assert_int_eq(read(answers[0], other, sizeof other), sizeof other);
        ck_assert_str_eq(other, identity);
        wait(NULL);
    }
    struct stat status;
    ck_assert_int_eq(stat(test_path(IDENTITY), &status), 0);
    ck_assert_uint_eq(status.st_mode & 0777, 0600);
}

TEST(a_home_that_cannot_be_written_still_gives_an_identity)
{
    setenv("XDG_STATE_HOME", scratch_write("a-file", ""), 1);
    ck_assert(credentials_identity(identity, &why));
    ck_assert_uint_eq(strlen(identity), 32);
}

static const char *const spellings[] = {SECRET, "\xEF\xBB\xBF" SECRET "\r\n",
                                        "\n  " SECRET " \t\nmore\n"};

TEST_EACH(a_secret_is_read_however_an_editor_saved_it, COUNT_OF(spellings))
{
    char key[TOKEN_BYTES_MAX + 1];
    scratch_write(IDENTITY, spellings[index]);
    scratch_write("data/linefall/organiser.key", spellings[index]);
    static struct server_key server;
    ck_assert_int_eq(server_key_open(&server, test_path("data/linefall"), &why), KEY_KEPT);
    ck_assert(credentials_identity(identity, &why) &&
              credentials_own_key(NULL, server.fingerprint, key));
    ck_assert_str_eq(identity, SECRET);
    ck_assert_str_eq(key, SECRET);
}

static const struct {
    const char *text, *cause;
} spoiled[] = {{"short\n", "16 to 64 characters"}, {SECRET " " SECRET, "one word"}};

TEST_EACH(a_spoiled_identity_is_named_and_left_alone, COUNT_OF(spoiled))
{
    const char *path = scratch_write(IDENTITY, spoiled[index].text);
    ck_assert(!credentials_identity(identity, &why));
    assert_contains(why.text, spoiled[index].cause);
    ck_assert_uint_eq(strlen(identity), 32);
    ck_assert_str_eq(scratch_read(path), spoiled[index].text);
}

TEST(an_identity_that_was_cut_to_nothing_is_replaced_and_that_is_said_once)
{
    scratch_write(IDENTITY, "");
    ck_assert(!credentials_identity(identity, &why));
    assert_contains(why.text, "was empty");
    char next[sizeof identity];
    ck_assert(credentials_identity(next, &why));
    ck_assert_str_eq(next, identity);
}
