/* What the real client gives away: to a listener on the wire, and to a server that is not the one
 * it knows. */
#include <signal.h>
#include <stdio.h>

#include "common/os/paths.h"
#include "tests/support/evening.h"
#include "tests/support/proxy.h"
#include "tests/support/puppet.h"
#include "tests/support/scratch.h"

#define IDENTITY "0123456789abcdef-ada"
#define QUESTION "A different server is at this address"

static const char *password_file(void)
{
    return scratch_write("password", "open sesame\n");
}

/* `last_flag` may be NULL. */
static struct screen *join(const char *address, const char *last_flag)
{
    scratch_write("state/linefall/identity", IDENTITY);
    return player_start(
        (struct screen_options){0},
        WORDS("join", address, "--name", "ada", "--password-file", password_file(), last_flag));
}

static struct process *start_in(const char *folder)
{
    return server_start(WORDS("--data-dir", test_path(folder), "--password-file", password_file()));
}

static void quit(struct screen *screen)
{
    screen_signal(screen, SIGTERM);
    screen_wait_exit(screen);
}

/* With --plain, which shows that the listener can hear. */
TEST_EACH(a_listener_on_the_wire_reads_nothing_and_in_clear_no_identity_token_or_key, 2)
{
    const bool is_plain = index == 1;
    struct proxy *wire = proxy_start(start_in("data/linefall")->port);
    struct screen *ada = join(proxy_address(wire), is_plain ? "--plain" : NULL);
    screen_wait_for(ada, "To join");
    proxy_cut(wire, true);
    screen_wait_for(ada, "Reconnecting");
    proxy_cut(wire, false);
    screen_wait_gone(ada, "Reconnecting");
    ck_assert_int_eq(proxy_has_carried(wire, "open sesame"), is_plain);
    ck_assert_int_eq(proxy_has_carried(wire, "hello"), is_plain);
    ck_assert(!proxy_has_carried(wire, "\"identity\"") && !proxy_has_carried(wire, "\"resume\"") &&
              !proxy_has_carried(wire, "organiser_key"));
}

/* It has all that the client says, and passes that on to the real server as its own hello. */
TEST_EACH(a_false_server_gains_no_identity_token_or_key_that_the_real_one_takes, 2)
{
    const struct process *real = start_in("data/linefall");
    struct screen *ada = join(real->address, NULL);
    screen_wait_for(ada, "To join");
    screen_send(ada, "o");
    screen_wait_for(ada, "Stop the server");
    screen_kill(ada); /* which leaves her seat held, and its token on disk */

    const struct puppet *impostor = puppet_start("127.0.0.1");
    char given[PATH_SIZE];
    snprintf(given, sizeof given, "--organiser-key=%s", guest_data_path("organiser.key"));
    join(impostor->where, index ? given : NULL);
    WAIT_UNTIL(impostor->heard.length > 0);
    char hello[CLIENT_LINE_MAX];
    snprintf(hello, sizeof hello, "%.*s", (int)strcspn(impostor->heard.bytes, "}") + 1,
             impostor->heard.bytes);
    ck_assert(strstr(hello, "\"identity\"") && !strstr(hello, IDENTITY) &&
              !strstr(hello, "resume"));
    ck_assert_int_eq(strstr(hello, "organiser_key") != NULL, index);

    struct client *relay = client_secure(client_connect(real->port), true);
    client_say(relay, "%s", hello);
    const struct reply *welcome = client_await(relay, REPLY_WELCOME);
    ck_assert_str_eq(welcome->welcome.name, "ada-2");
    ck_assert(!welcome->welcome.organiser && !welcome->welcome.room);
}

TEST(another_key_at_a_known_address_gets_a_question_before_any_password)
{
    const int port = start_in("club")->port;
    struct proxy *place = proxy_start(port);
    struct screen *ada = join(proxy_address(place), NULL);
    screen_wait_for(ada, "To join");

    const struct puppet *other = puppet_start("127.0.0.1");
    proxy_redirect(place, other->address.port);
    proxy_cut(place, true);
    proxy_cut(place, false);
    WAIT_UNTIL(other->accepted > 1); /* in mid-visit it asks nothing, and tries again */
    proxy_redirect(place, port);
    WAIT_UNTIL(!screen_contains(ada, "Reconnecting"));
    ck_assert(!strstr(screen_output(ada), QUESTION));
    quit(ada);

    proxy_redirect(place, other->address.port);
    ada = join(proxy_address(place), NULL);
    WAIT_UNTIL(screen_contains(ada, QUESTION));
    screen_wait_for(ada, other->key->fingerprint);
    ck_assert_uint_eq(other->heard.length, 0);

    screen_send(ada, "y");
    WAIT_UNTIL(strstr(other->heard.bytes, "open sesame"));
    ck_assert(!strstr(other->heard.bytes, "resume"));
    assert_contains(scratch_read(test_path("state/linefall/known-servers")),
                    other->key->fingerprint);
}

TEST(a_file_of_known_servers_that_cannot_be_read_is_named_in_the_question)
{
    const struct process *server = start_in("club");
    scratch_write("state/linefall/known-servers/a folder", "");
    screen_wait_for(join(server->address, NULL), "known-servers cannot be read");
}

TEST(a_host_with_a_folder_of_their_own_is_in_charge_on_joining_with_it)
{
    struct process *server = start_in("club");
    char flag[PATH_SIZE];
    snprintf(flag, sizeof flag, "--data-dir=%s", test_path("club"));
    struct screen *ada = join(server->address, flag);
    screen_wait_for(ada, "O organise");
    screen_send(ada, "o");
    process_wait_for_output(server, "key: ");
    char key[TLS_FINGERPRINT_SIZE];
    sscanf(strstr(process_output(server), "key: "), "key: %50s", key);
    screen_wait_for(ada, key);
}

TEST(a_command_sends_no_password_to_another_key)
{
    const struct process *server = start_in("club");
    char line[128];
    snprintf(line, sizeof line, "%s SHA256:other\r\n", server->address);
    scratch_write("state/linefall/known-servers", line);
    struct process *command =
        process_start(WORDS(test_program("linefall"), "standings", server->address,
                            "--password-file", password_file()));
    ck_assert_int_eq(process_wait(command), 1);
    assert_contains(process_errors(command), "is not the server that was there before");
}

TEST(a_server_that_has_moved_still_gives_a_player_their_seat)
{
    const struct process *server = start_in("club");
    struct screen *ada = player_start((struct screen_options){0},
                                      WORDS("join", server->address, "--name", "ada", "--room",
                                            "nook", "--password-file", password_file()));
    screen_wait_for(ada, "To join");
    screen_kill(ada);
    char invitation[64];
    snprintf(invitation, sizeof invitation, "http://%s/", proxy_address(proxy_start(server->port)));
    ada = join(invitation, NULL); /* with another identity, so that only the token can do it */
    screen_wait_for(ada, "nook");
    ck_assert(!screen_contains(ada, "ada-2"));
}
