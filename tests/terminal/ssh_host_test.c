/* The SSH door as its host sees it: opening, the host key, the invitation, and stopping. */
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "tests/support/door.h"
#include "tests/support/scratch.h"

#define ADA "ada@127.0.0.1"

static const struct screen_options plain = {0};

TEST(the_ssh_door_is_shut_unless_asked_for)
{
    const struct door door = {.server = server_start(NULL)};
    const struct client *lin = client_hello(client_connect(door.server->port), "lin");
    pid_t pids[DOOR_PROCESSES_MAX];
    ck_assert_int_eq(door_processes(&door, pids), 0);
    ck_assert(!lin->last[REPLY_WELCOME].welcome.ssh_port.given);
    ck_assert(!strstr(process_output(door.server), "ssh"));
}

static unsigned mode_of(const char *path)
{
    struct stat status;
    ck_assert_int_eq(stat(path, &status), 0);
    return status.st_mode & 0777;
}

TEST(the_host_key_is_private_and_kept_and_has_the_fingerprint_that_is_shown)
{
    const char *key = test_path("den/ssh_host_key");
    const struct door first = door_open(WORDS("--data-dir", test_path("den")));
    ck_assert_uint_eq(mode_of(key), 0600);
    door_wait_for_log(&first, first.fingerprint);
    struct process *keygen = process_start(WORDS("ssh-keygen", "-l", "-f", key));
    ck_assert_int_eq(process_wait(keygen), 0);
    assert_contains(process_output(keygen), first.fingerprint);
    server_stop(first.server);

    chmod(key, 0644);
    const struct door second = door_open(WORDS("--data-dir", test_path("den")));
    ck_assert_str_eq(second.fingerprint, first.fingerprint);
    ck_assert_uint_eq(mode_of(key), 0600);
}

TEST_EACH(the_door_opens_even_if_the_host_key_cannot_be_kept, 2)
{
    if (index == 0) {
        setenv("XDG_DATA_HOME", scratch_write("a file, not a folder", ""), 1);
    } else {
        unsetenv("XDG_DATA_HOME");
        unsetenv("HOME");
    }
    const struct door door = door_open(NULL);
    door_wait_for_log(&door, "the host key will not be kept");
    door_quit(door_enter(door.port, WORDS("ada@127.0.0.1")));
}

static void expect_no_start(const char *program, const char *ssh_port, const char *complaint)
{
    struct process *server = process_start(
        WORDS("/usr/bin/env", "PATH=/nonexistent", program, "--bind", "127.0.0.1", "--port", "0",
              "--no-discovery", "--data-dir", test_path("den"), "--ssh-port", ssh_port));
    ck_assert_int_eq(process_wait(server), 1);
    assert_contains(process_errors(server), complaint);
}

TEST(a_damaged_host_key_is_named_and_left_alone)
{
    const char *key = scratch_write("den/ssh_host_key", "no key\n");
    expect_no_start(test_program("linefall-server"), "0", "den/ssh_host_key is damaged");
    ck_assert_str_eq(scratch_read(key), "no key\n");
}

TEST(a_taken_ssh_port_is_named)
{
    char port[8];
    snprintf(port, sizeof port, "%d", server_start(NULL)->port);
    expect_no_start(test_program("linefall-server"), port,
                    "cannot listen for ssh on 127.0.0.1 port");
}

TEST(a_server_without_the_gateway_says_so_only_when_it_is_wanted)
{
    const char *alone = test_path("linefall-server");
    ck_assert_int_eq(
        process_wait(process_start(WORDS("cp", test_program("linefall-server"), alone))), 0);
    expect_no_start(alone, "0", "cannot find linefall-ssh");
    client_hello(client_connect(server_start_program(alone, NULL)->port), "lin");
}

/* An orphan stays a zombie wherever nothing reaps it. */
static bool has_ended(pid_t pid)
{
    const char *status = door_process_file(pid, "status");
    return !*status || strstr(status, "State:\tZ");
}

static const struct {
    int signal_number;
    const char *last_words;
} stops[] = {{SIGTERM, "The server is shutting down"}, {SIGKILL, "lost the connection"}};

static bool rooms_are_saved(void)
{
    glob_t found = {0};
    const bool any = glob(test_path("data/linefall/rooms/*.json"), 0, NULL, &found) == 0;
    globfree(&found);
    return any;
}

TEST_EACH(a_server_that_stops_or_dies_leaves_no_process_behind, COUNT_OF(stops))
{
    const struct door door = door_open(NULL);
    client_connect(door.port)->stalled = true; /* a login under way */
    struct screen *ada = door_enter(door.port, WORDS(ADA));
    pid_t pids[DOOR_PROCESSES_MAX];
    const int count = door_processes(&door, pids);
    ck_assert_int_eq(count, 4);

    kill(door.server->pid, stops[index].signal_number);
    player_expect_exit(ada, 1, stops[index].last_words);
    const bool killed = stops[index].signal_number == SIGKILL;
    ck_assert_int_eq(process_wait(door.server), killed ? 128 + SIGKILL : 0);
    for (int i = 0; i < count; i++) {
        WAIT_UNTIL(has_ended(pids[i]));
    }
}

TEST_EACH(a_guest_is_back_in_their_seat_after_a_restart_with_nothing_to_do, COUNT_OF(stops))
{
    struct door door = door_open(NULL);
    struct screen *ada = door_enter(door.port, WORDS(ADA));
    WAIT_UNTIL(rooms_are_saved());
    kill(door.server->pid, stops[index].signal_number);
    process_wait(door.server);
    screen_wait_for(ada, "Reconnecting");
    door = door_open(NULL);
    screen_wait_for(ada, "The server restarted");
    struct client *lin =
        client_join(client_hello(client_connect(door.server->port), "lin"), "main", "player", "");
    ck_assert_str_eq(client_room(lin)->players[0].name, "ada");
    ck_assert(client_room(lin)->players[0].connected);
    screen_wait_for(ada, "lin took a seat");
    door_quit(ada);
}

TEST(if_the_gateway_dies_the_game_goes_on_and_the_log_says_so)
{
    const struct door door = door_open(NULL);
    player_rival(door.server, PLAYER_SCRIPTED);
    struct screen *ada = door_enter(door.port, WORDS(ADA));
    pid_t pids[DOOR_PROCESSES_MAX];
    ck_assert_int_eq(door_processes(&door, pids), 3);
    kill(pids[0], SIGKILL);
    door_wait_for_log(&door, "problem: the SSH gateway has died (Killed)");

    screen_send(ada, SCREEN_ENTER);
    player_wait_for_board(ada, "ada", "...jjj....\n");
    const struct client *late = client_hello(client_connect(door.server->port), "late");
    ck_assert(!late->last[REPLY_WELCOME].welcome.ssh_port.given);
    server_stop(door.server);
    player_expect_exit(ada, 1, "The server is shutting down");
    WAIT_UNTIL(has_ended(pids[1]) && has_ended(pids[2]));
}

/* Comes in as the host's invitation says, and then has the host stop the server. */
static void follow_invitation(struct screen *host)
{
    screen_wait_for(host, " NAME@127.0.0.1");
    screen_wait_for(host, "SHA256:");
    const int port = (int)strtol(strstr(screen_text(host), "ssh -p ") + 7, NULL, 10);
    struct screen *ada = door_enter(port, WORDS(ADA));
    screen_wait_for(host, "0 of 2 ready");
    screen_send(host, "q");
    screen_wait_for(host, "► Leave, and keep");
    player_choose(host, "Stop the server");
    player_expect_exit(ada, 1, "The server is shutting down");
}

TEST(a_host_opens_the_ssh_door_with_a_flag_and_the_lobby_shows_the_way_in)
{
    struct screen *host =
        player_start(plain, WORDS("host", "--bind", "127.0.0.1", "--port", "0", "--ssh-port", "0"));
    follow_invitation(host);
    player_expect_exit(host, 0, NULL);
}

TEST(the_host_page_has_a_switch_for_the_ssh_door)
{
    struct screen *host =
        player_start(plain, WORDS("--bind", "127.0.0.1", "--port", "0", "--ssh-port", "0"));
    player_choose(host, "Host a game");
    screen_wait_for(host, "► Start the server");
    player_choose(host, "Guests by ssh");
    screen_wait_for(host, "off");
    screen_send(host, SCREEN_ENTER);
    screen_wait_gone(host, "off");
    player_choose(host, "Start the server");
    follow_invitation(host);
    screen_wait_for(host, "Play against bots");
}
