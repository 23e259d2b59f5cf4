/* What the SSH door refuses or drops. A duel runs meanwhile, and must not notice. */
#include <errno.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/support/limits.h"
#include "tests/support/door.h"
#include "tests/support/proxy.h"
#include "tests/support/scratch.h"

#define EVE "eve@127.0.0.1"

static const struct screen_options plain = {0};

struct party {
    struct door door;
    struct screen *ada; /* by ssh, in a round */
};

static struct party start_party(const char *const *flags)
{
    struct party party = {.door = door_open(flags)};
    player_rival(party.door.server, PLAYER_SCRIPTED);
    party.ada = door_enter(party.door.port, WORDS("ada@127.0.0.1"));
    screen_send(party.ada, SCREEN_ENTER);
    player_wait_for_board(party.ada, "ada", "...jjj....\n");
    return party;
}

static void end_party(const struct party *party)
{
    screen_send(party->ada, ", ");
    player_wait_for_board(party->ada, "ada", "JJJ:::....\n");
    door_quit(party->ada);
}

static const struct {
    const char *program;
    const char *arguments[6];
    const char *complaint;
} refusals[] = {
    {"ssh", {EVE, "echo", "hello"}, "this is a game, and runs no commands"},
    {"ssh", {"-t", EVE, "sh"}, "this is a game, and runs no commands"},
    {"ssh", {"-T", EVE}, "playing needs a terminal; try ssh -t"},
    {"sftp", {EVE}, "this is a game, and transfers no files"},
    {"ssh",
     {"-oExitOnForwardFailure=yes", "-R", "127.0.0.1:0:127.0.0.1:9", EVE},
     "remote port forwarding failed"},
};

TEST_EACH(all_but_a_game_is_refused_with_the_reason, COUNT_OF(refusals))
{
    const struct party party = start_party(NULL);
    struct door_command command;
    struct screen *eve = screen_start(
        (struct screen_options){.argv = door_command(&command, refusals[index].program,
                                                     party.door.port, refusals[index].arguments)});
    ck_assert_int_ne(screen_wait_exit(eve), 0);
    assert_contains(screen_text(eve), refusals[index].complaint);
    end_party(&party);
}

TEST(a_guest_cannot_tunnel_even_to_the_game)
{
    const struct party party = start_party(NULL);
    struct screen *eve =
        door_ssh(party.door.port, plain, WORDS("-W", party.door.server->address, EVE));
    ck_assert_int_eq(screen_wait_exit(eve), 255);
    assert_contains(screen_text(eve), "stdio forwarding failed");
    end_party(&party);
}

TEST(a_guests_agent_is_never_opened)
{
    const struct door door = door_open(NULL);
    const char *socket = test_path("agent");
    process_wait_for_output(process_start(WORDS("ssh-agent", "-D", "-a", socket)), "SSH_AUTH_SOCK");
    char option[300];
    snprintf(option, sizeof option, "-oIdentityAgent=%s", socket);
    const char *log = test_path("ssh.log");
    struct screen *eve = door_enter(door.port, WORDS("-A", option, "-vv", "-E", log, EVE));
    door_quit(eve);
    assert_contains(scratch_read(log), "auth-agent-req@openssh.com");
    ck_assert(!strstr(scratch_read(log), "client_input_channel_open"));
}

/* A bare TCP connection to the door, which the scripted clients' reading leaves alone. */
static int knock(int port)
{
    struct client *stranger = client_connect(port);
    stranger->stalled = true;
    return stranger->fd;
}

static bool is_hung_up(int socket)
{
    char bytes[4096];
    const ssize_t length = recv(socket, bytes, sizeof bytes, MSG_DONTWAIT);
    return length == 0 || (length < 0 && errno != EAGAIN);
}

static void wait_for_hang_up(int socket)
{
    for (const int64_t start = test_now_ms(); !is_hung_up(socket);) {
        screen_pump(0);
        wait_turn(start, "the door to hang up");
    }
}

TEST(junk_on_the_ssh_port_is_dropped)
{
    static const char *const junk[] = {
        "GET / HTTP/1.1\r\n\r\n",
        "{\"type\":\"hello\",\"protocol\":1,\"name\":\"eve\"}\n",
        "SSH-2.0-x\r\n\x7F\xFF\xFF\xFF................................",
    };
    const struct party party = start_party(NULL);
    for (int i = 0; i < COUNT_OF(junk); i++) {
        const int socket = knock(party.door.port);
        ck_assert_int_gt(write(socket, junk[i], strlen(junk[i])), 0);
        wait_for_hang_up(socket);
    }
    door_wait_for_log(&party.door, "ssh: 127.0.0.1 did not log in: ");
    end_party(&party);
}

TEST(logins_that_never_finish_and_links_that_go_silent_are_dropped)
{
    const struct party party = start_party(WORDS("--ssh-timeout", "2"));
    const int mute = knock(party.door.port);
    struct screen *idler = door_ssh(party.door.port, plain, WORDS("-N", EVE));
    struct proxy *proxy = proxy_start(party.door.port);
    struct screen *eve = door_enter(proxy_port(proxy), WORDS(EVE));
    proxy_stall(proxy, true);
    door_wait_for_log(&party.door, "dropped eve at 127.0.0.1: their ssh stopped answering");
    proxy_cut(proxy, true);
    ck_assert_int_eq(screen_wait_exit(eve), 255);

    wait_for_hang_up(mute);
    ck_assert_int_eq(screen_wait_exit(idler), 255);
    door_wait_for_log(&party.door, "dropped 127.0.0.1: no game was asked for within 8 s");
    end_party(&party);
}

TEST(a_crowd_of_unfinished_logins_keeps_nobody_out)
{
    const struct party party = start_party(NULL);
    const int oldest = knock(party.door.port);
    for (int i = 1; i < SSH_LOGINS_MAX; i++) {
        knock(party.door.port);
    }
    door_quit(door_enter(party.door.port, WORDS(EVE)));
    wait_for_hang_up(oldest);
    end_party(&party);
}

TEST(a_guest_who_stops_reading_is_dropped)
{
    const struct party party = start_party(WORDS("--ssh-timeout", "2"));
    /* Its output goes to a pipe that nobody reads, and each resize draws a whole screen. */
    struct door_command command;
    const char *words[DOOR_WORDS_MAX + 4] = {"/bin/sh", "-c", "exec \"$@\" 1<> \"$0\"",
                                             test_path("pipe")};
    door_command(&command, "ssh", party.door.port, WORDS("-tt", EVE));
    memcpy(words + 4, command.words, sizeof command.words);
    ck_assert_int_eq(mkfifo(words[3], 0600), 0);
    struct screen *eve = screen_start((struct screen_options){.argv = words});
    door_wait_for_log(&party.door, "eve (3) is here");
    const int64_t start = test_now_ms();
    for (int turn = 0; !strstr(process_errors(party.door.server), "they stopped reading"); turn++) {
        screen_resize(eve, 100 + turn % 2, 30);
        screen_pump(0);
        wait_turn(start, "the guest to be dropped");
    }
    screen_kill(eve);
    end_party(&party);
}

TEST(a_guest_too_many_is_told_so_and_gets_the_next_free_place)
{
    const struct party party = start_party(WORDS("--ssh-guests", "2"));
    struct screen *bea = door_enter(party.door.port, WORDS("bea@127.0.0.1"));
    struct screen *eve = door_ssh(party.door.port, plain, WORDS(EVE));
    ck_assert_int_eq(screen_wait_exit(eve), 1);
    assert_contains(screen_text(eve), "the SSH door is full (limit 2)");

    door_quit(bea);
    pid_t pids[DOOR_PROCESSES_MAX];
    WAIT_UNTIL(door_processes(&party.door, pids) == 3);
    door_quit(door_enter(party.door.port, WORDS(EVE)));
    end_party(&party);
}
