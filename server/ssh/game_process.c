#include "server/ssh/game_process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "common/language.h"
#include "common/os/guest_link.h"

enum {
    CANNOT_RUN = 127
};

/* Every descriptor but these four closes by itself, at the exec. */
static _Noreturn void become_client(const char *program, const struct guest *guest,
                                    const char *address, int terminal, int links)
{
    char *const environment[] = {must_copy(FORMAT("TERM=%s", guest->term)),
                                 must_copy("LANG=C.UTF-8"), NULL};
    char *const arguments[] = {
        must_copy("linefall"),
        must_copy("join"),
        must_copy(address),
        must_copy(FORMAT("--name=%s", guest->name)),
        must_copy(FORMAT("--language=%s", language_find(guest_language(guest))->tag)),
        must_copy("--guest"),
        guest->delays_keys ? must_copy("--delayed-keys") : NULL,
        NULL};
    setsid();
    ioctl(terminal, TIOCSCTTY, 0);
    dup2(terminal, STDIN_FILENO);
    dup2(terminal, STDOUT_FILENO);
    dup2(terminal, STDERR_FILENO);
    dup2(links, GUEST_LINK_GATEWAY);
    fcntl(GUEST_LINK_GATEWAY, F_SETFD, 0);
    if (chdir("/") == 0) {
        execve(program, arguments, environment);
    }
    perror("linefall: the host cannot run the game");
    _exit(CANNOT_RUN);
}

/* Returns the side for the client, or -1. */
static int open_terminal(struct game_process *game)
{
    game->terminal = posix_openpt(O_RDWR | O_NOCTTY);
    if (game->terminal < 0 || grantpt(game->terminal) != 0 || unlockpt(game->terminal) != 0) {
        return -1;
    }
    const char *path = ptsname(game->terminal);
    const int inside = path ? open(path, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
    if (inside >= 0) {
        fcntl(game->terminal, F_SETFD, FD_CLOEXEC);
        fcntl(game->terminal, F_SETFL, O_NONBLOCK);
    }
    return inside;
}

/* What a failure leaves open goes with the calling process, which then has nothing more to do. */
bool game_process_start(struct game_process *game, const char *program, const struct guest *guest,
                        const char *address, struct failure *why)
{
    int links[2];
    const int inside = open_terminal(game);
    if (inside < 0 || uv_socketpair(SOCK_STREAM, 0, links, 0, 0) != 0) {
        return FAIL(why, "the host cannot open a terminal for a guest: %s", strerror(errno));
    }
    game_process_resize(game, guest);
    game->links = links[0];
    game->pid = fork();
    if (game->pid < 0) {
        return FAIL(why, "the host cannot start a game for a guest: %s", strerror(errno));
    }
    if (game->pid == 0) {
        become_client(program, guest, address, inside, links[1]);
    }
    close(inside);
    close(links[1]);
    return true;
}

void game_process_resize(const struct game_process *game, const struct guest *guest)
{
    const struct winsize size = {.ws_col = (unsigned short)guest->columns,
                                 .ws_row = (unsigned short)guest->rows};
    ioctl(game->terminal, TIOCSWINSZ, &size);
}

/* A guest's client has nothing to save, and to the server its death is a lost link. The terminal is
 * closed before the wait, as some systems hold a process until its output has been read. */
int game_process_end(struct game_process *game)
{
    int status = 0;
    kill(game->pid, SIGKILL);
    close(game->terminal);
    waitpid(game->pid, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
