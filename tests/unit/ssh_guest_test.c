/* What is made of an SSH guest's own words, and what their client is kept from. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/app/plan.h"
#include "client/system/confinement.h"
#include "protocol/wire/ssh_command.h"
#include "server/ssh/guest.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

TEST(an_ssh_user_name_becomes_a_valid_player_name)
{
    static const char *const cases[][2] = {
        {"ada", "ada"},
        {"abcdefghijklmnopq", "abcdefghijklmnop"},
        {"a落落落落落落落落", "a落落落落落落落"},
        {"a\x1B[2J", "a?[2J"},
        {"--config=x", "--config=x"},
        {"", "guest"},
        {"   ", "guest"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct guest guest;
        guest_set_name(&guest, cases[i][0]);
        ck_assert_str_eq(guest.name, cases[i][1]);
    }
}

TEST(an_ssh_terminal_type_cannot_be_a_path)
{
    static const char *const unsafe[] = {
        "", "..", "../x", "x/y", "a b", "a=b\n", "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"};
    struct guest guest;
    for (int i = 0; i < COUNT_OF(unsafe); i++) {
        guest_set_term(&guest, unsafe[i]);
        ck_assert_str_eq(guest.term, "xterm-256color");
    }
    guest_set_term(&guest, "screen.xterm-256color");
    ck_assert_str_eq(guest.term, "screen.xterm-256color");
}

TEST(an_ssh_window_is_clamped)
{
    struct guest guest;
    guest_set_window(&guest, UINT32_MAX, 65536 + 24);
    ck_assert_int_eq(guest.columns, 400);
    ck_assert_int_eq(guest.rows, 120);
}

TEST(openssh_delays_keys_from_9_5_on)
{
    static const struct {
        const char *banner;
        bool delays;
    } cases[] = {
        {"SSH-2.0-OpenSSH_9.4", false},
        {"SSH-2.0-OpenSSH_9.5", true},
        {"SSH-2.0-OpenSSH_8.9p1 Ubuntu-3", false},
        {"SSH-2.0-OpenSSH_10.0p2 Debian-7", true},
        {"SSH-2.0-OpenSSH_for_Windows_9.5", true},
        {"SSH-2.0-OpenSSH_for_Windows_8.1", false},
        {"SSH-2.0-PuTTY_Release_10.78", false},
        {"SSH-2.0-OpenSSH_", false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct guest guest;
        guest_set_software(&guest, cases[i].banner);
        ck_assert_msg(guest.delays_keys == cases[i].delays, "%s", cases[i].banner);
    }
}

TEST(the_ssh_command_has_the_host_alone)
{
    ck_assert_str_eq(ssh_command("10.0.0.2:7719", 7720).text, "ssh -p 7720 NAME@10.0.0.2");
    ck_assert_str_eq(ssh_command("[fd00::2]:7719", 22).text, "ssh -p 22 NAME@fd00::2");
    ck_assert_str_eq(ssh_command("den;reboot:1", 22).text, "ssh -p 22 NAME@den");
}

TEST(hosting_with_ssh_uses_port_7720)
{
    struct options options;
    enum exit_status status = EXIT_OK;
    ck_assert(options_read(2, (char *[]){"linefall", "host"}, &options, &status));
    ck_assert(!plan_from_options(&options, SERVER_KIND_HOSTED).ssh_port.given);
    ck_assert(options_read(3, (char *[]){"linefall", "host", "--ssh"}, &options, &status));
    const struct maybe port = plan_from_options(&options, SERVER_KIND_HOSTED).ssh_port;
    ck_assert(port.given);
    ck_assert_int_eq(port.value, 7720);
}

/* Sockets of the test's own, which anyone but a confined process can reach. */
struct targets {
    struct sockaddr_in tcp, udp;
    struct sockaddr_un named;
};

static void open_target(int family, int type, void *address, socklen_t size)
{
    const int target = socket(family, type, 0);
    ck_assert_int_eq(bind(target, address, size), 0);
    ck_assert_int_eq(getsockname(target, address, &size), 0);
    ck_assert(type == SOCK_DGRAM || listen(target, 1) == 0);
}

static bool cannot_dial(int family, int type, const void *address, socklen_t size)
{
    return connect(socket(family, type, 0), address, size) < 0 && errno == EACCES;
}

/* Returns the number of the first attempt that was not refused, or 0. */
static int try_confined(const char *file, const char *new_file, const struct targets *to,
                        long landlock)
{
    const struct sockaddr_in any_port = {.sin_family = AF_INET, .sin_addr = to->udp.sin_addr};
    const int bound = socket(AF_INET, SOCK_DGRAM, 0); /* so that only the sending is in question */
    if (bind(bound, (const struct sockaddr *)&any_port, sizeof any_port) != 0) {
        return -1;
    }
    confinement_begin();
    const bool refused[] = {
        open(file, O_RDONLY) < 0 && errno == EACCES,
        open(new_file, O_WRONLY | O_CREAT, 0600) < 0 && errno == EACCES,
        unlink(file) < 0 && errno == EACCES,
        execl("/bin/false", "false", NULL) < 0 && errno == EACCES,
        landlock < 4 || cannot_dial(AF_INET, SOCK_STREAM, &to->tcp, sizeof to->tcp),
        landlock < 6 || (kill(getppid(), 0) < 0 && errno == EPERM),
        landlock < 9 || cannot_dial(AF_UNIX, SOCK_STREAM, &to->named, sizeof to->named),
        landlock < 10 ||
            (sendto(bound, "?", 1, 0, (const struct sockaddr *)&to->udp, sizeof to->udp) < 0 &&
             errno == EACCES),
        landlock < 10 || (bind(socket(AF_INET, SOCK_DGRAM, 0), (const struct sockaddr *)&any_port,
                               sizeof any_port) < 0 &&
                          errno == EACCES),
    };
    for (int i = 0; i < COUNT_OF(refused); i++) {
        if (!refused[i]) {
            return i + 1;
        }
    }
    return 0;
}

TEST(a_confined_client_can_open_run_dial_and_signal_nothing)
{
    const long landlock = syscall(SYS_landlock_create_ruleset, NULL, 0L, 1L);
    if (landlock < 1) {
        test_skip("this kernel has no Landlock");
        return;
    }
    const char *file = scratch_write("file", "the host's");
    const char *new_file = test_path("new");
    const struct sockaddr_in loopback = {.sin_family = AF_INET,
                                         .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct targets to = {loopback, loopback, {.sun_family = AF_UNIX}};
    snprintf(to.named.sun_path, sizeof to.named.sun_path, "%s", test_path("socket"));
    open_target(AF_INET, SOCK_STREAM, &to.tcp, sizeof to.tcp);
    open_target(AF_INET, SOCK_DGRAM, &to.udp, sizeof to.udp);
    open_target(AF_UNIX, SOCK_STREAM, &to.named, sizeof to.named);
    const pid_t child = fork();
    if (child == 0) {
        _exit(try_confined(file, new_file, &to, landlock));
    }
    int status = -1;
    waitpid(child, &status, 0);
    ck_assert_int_eq(status, 0);
}
