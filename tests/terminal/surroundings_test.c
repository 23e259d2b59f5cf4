/* The client under an odd account: no usable home, another's terminal, a stuck name server. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/commands/console.h"
#include "tests/support/player.h"
#include "tests/support/scratch.h"

enum {
    NOBODY = 65534
};

#define NO_XDG "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"

TEST_EACH(a_game_without_a_home_says_once_what_is_not_kept, 2)
{
    char home[512] = "HOME";
    if (index == 1) {
        snprintf(home, sizeof home, "HOME=%s", scratch_write("a-file", ""));
    }
    struct screen *screen =
        player_start((struct screen_options){.env = WORDS(NO_XDG, home), .columns = 200},
                     WORDS("solo", "sprint"));
    screen_wait_for(screen, "No settings, standings, replays, seats or logs will be kept here: ");
    screen_wait_gone(screen, "will be kept");
    while (!screen_contains(screen, "Game over")) {
        screen_send(screen, " v");
        screen_pump(20);
    }
    screen_send(screen, SCREEN_CTRL_C);
    ck_assert_int_eq(screen_wait_exit(screen), 0);
    ck_assert_ptr_null(strstr(screen_output(screen), "problem"));
}

static const char *server_address;

/* As under `su -c`: no controlling terminal, and no right to open the device. */
static int join_as_a_stranger(void)
{
    char *words[] = {"linefall", "join", (char *)server_address, "--name", "ada", NULL};
    struct options options;
    enum exit_status status = EXIT_OK;
    ioctl(STDIN_FILENO, TIOCNOTTY, 0);
    if (fchmod(STDOUT_FILENO, 0) != 0 || (getuid() == 0 && setuid(NOBODY) != 0) ||
        !options_read(COUNT_OF(words) - 1, words, &options, &status)) {
        return EXIT_FAILED;
    }
    const int outcome = console_run(&options);
    return fcntl(STDOUT_FILENO, F_GETFL) & O_NONBLOCK ? EXIT_FAILED : outcome;
}

TEST(a_terminal_that_cannot_be_opened_again_still_plays)
{
    server_address = server_start(NULL)->address;
    struct screen *screen = screen_start((struct screen_options){.call = join_as_a_stranger});
    screen_wait_for(screen, "Players");
    screen_send(screen, "tgone");
    screen_wait_for(screen, "gone");
    screen_send(screen, "\x1B"); /* its timer must not block in a read */
    screen_wait_gone(screen, "gone");
    screen_send(screen, SCREEN_CTRL_C);
    player_expect_exit(screen, 0, NULL);
}

#ifdef __GLIBC__
/* glibc reads HOSTALIASES before it asks a name server, so a pipe there holds a look-up for ever.
 */
TEST(ctrl_c_does_not_wait_for_a_name_look_up)
{
    const char *aliases = test_path("aliases");
    ck_assert(mkfifo(aliases, 0600) == 0 && setenv("HOSTALIASES", aliases, 1) == 0);
    struct screen *screen = player_start((struct screen_options){0}, WORDS("join", "den"));
    screen_wait_for(screen, "den");
    int writer = -1;
    for (const int64_t start = test_now_ms(); writer < 0;) {
        wait_turn(start, "the look-up to begin");
        writer = open(aliases, O_WRONLY | O_NONBLOCK);
    }
    screen_send(screen, SCREEN_CTRL_C);
    player_expect_exit(screen, 0, NULL);
    close(writer);
}
#endif
