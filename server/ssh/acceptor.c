#include "server/ssh/acceptor.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/os/flags.h"
#include "server/ssh/report.h"
#include "server/support/limits.h"

enum {
    VISITS_MAX = SSH_GUESTS_MAX + SSH_LOGINS_MAX,
    REST_AFTER_FAILURE_MS = 100, /* so that a shortage does not make a busy loop */
};

enum watched {
    WATCH_LIFELINE,
    WATCH_LISTENER,
    WATCH_SECOND_LISTENER,
    WATCH_FIRST_VISIT
};

/* The process of a visit. Until it is admitted, it counts as a login. */
struct child {
    pid_t pid;
    int socket; /* carries its claim to a place, and ends when it does */
    bool admitted;
    char host[INET6_ADDRSTRLEN];
};

struct acceptor {
    const struct visit_terms *terms;
    struct child children[VISITS_MAX]; /* oldest first */
    int count, admitted;
    struct pollfd watched[WATCH_FIRST_VISIT + VISITS_MAX];
};

static void close_listeners(void)
{
    close(GATEWAY_LISTENER);
    close(GATEWAY_SECOND_LISTENER);
}

/* The process must be on its way out. */
static void reap(struct acceptor *acceptor, int index)
{
    struct child *child = &acceptor->children[index];
    waitpid(child->pid, NULL, 0);
    close(child->socket);
    acceptor->admitted -= child->admitted;
    acceptor->count--;
    memmove(child, child + 1, (size_t)(acceptor->count - index) * sizeof *child);
}

static void hear(struct acceptor *acceptor, int index)
{
    struct child *child = &acceptor->children[index];
    char claim = 0;
    if (read(child->socket, &claim, 1) != 1) {
        reap(acceptor, index);
        return;
    }
    const char granted =
        (char)(!child->admitted && acceptor->admitted < acceptor->terms->guests_max);
    if (write(child->socket, &granted, 1) == 1 && granted) {
        child->admitted = true;
        acceptor->admitted++;
    }
}

static int count_logins_from(const struct acceptor *acceptor, const char *host)
{
    int count = 0;
    for (int i = 0; i < acceptor->count; i++) {
        const struct child *child = &acceptor->children[i];
        count += !child->admitted && strcmp(child->host, host) == 0;
    }
    return count;
}

/* The oldest login of the address with the most gives way, so a crowd of them keeps nobody out. */
static void drop_a_login(struct acceptor *acceptor)
{
    int chosen = 0;
    int most = 0;
    for (int i = 0; i < acceptor->count; i++) {
        const struct child *child = &acceptor->children[i];
        const int count = child->admitted ? 0 : count_logins_from(acceptor, child->host);
        if (count > most) {
            most = count;
            chosen = i;
        }
    }
    report_note("dropped %s: over %d logins are under way", acceptor->children[chosen].host,
                SSH_LOGINS_MAX);
    kill(acceptor->children[chosen].pid, SIGKILL);
    reap(acceptor, chosen);
}

static bool start_visit(struct acceptor *acceptor, int socket, const char *host)
{
    int ends[2];
    if (uv_socketpair(SOCK_STREAM, 0, ends, 0, 0) != 0) {
        return false;
    }
    struct child *child = &acceptor->children[acceptor->count++];
    *child = (struct child){.pid = fork(), .socket = ends[0]};
    if (child->pid == 0) {
        close_listeners();
        for (int i = 0; i < acceptor->count; i++) {
            close(acceptor->children[i].socket);
        }
        visit_run(acceptor->terms, socket, host, ends[1]);
        _exit(EXIT_OK);
    }
    memcpy(child->host, host, strnlen(host, sizeof child->host - 1));
    close(ends[1]);
    if (child->pid < 0) {
        close(ends[0]);
        acceptor->count--;
    }
    return child->pid > 0;
}

static void accept_one(struct acceptor *acceptor, int listener)
{
    struct sockaddr_storage remote = {0};
    socklen_t size = sizeof remote;
    const int socket = accept(listener, (struct sockaddr *)&remote, &size);
    if (socket < 0 && (errno == EAGAIN || errno == ECONNABORTED)) {
        return;
    }
    if (socket >= 0 && acceptor->count - acceptor->admitted >= SSH_LOGINS_MAX) {
        drop_a_login(acceptor);
    }
    const struct address address = address_of_socket((struct sockaddr *)&remote);
    if (socket < 0 || !start_visit(acceptor, socket, address.host)) {
        report_problem("cannot take a connection: %s", strerror(errno));
        poll(NULL, 0, REST_AFTER_FAILURE_MS);
    }
    if (socket >= 0) {
        close(socket);
    }
}

/* Returns false once the server has gone. */
static bool take_turn(struct acceptor *acceptor)
{
    struct pollfd *watched = acceptor->watched;
    watched[WATCH_LIFELINE] = (struct pollfd){.fd = GATEWAY_LIFELINE, .events = POLLIN};
    watched[WATCH_LISTENER] = (struct pollfd){.fd = GATEWAY_LISTENER, .events = POLLIN};
    watched[WATCH_SECOND_LISTENER] =
        (struct pollfd){.fd = GATEWAY_SECOND_LISTENER, .events = POLLIN};
    for (int i = 0; i < acceptor->count; i++) {
        watched[WATCH_FIRST_VISIT + i] =
            (struct pollfd){.fd = acceptor->children[i].socket, .events = POLLIN};
    }
    poll(watched, (nfds_t)acceptor->count + WATCH_FIRST_VISIT, -1);
    for (int i = acceptor->count - 1; i >= 0; i--) { /* backwards, as hear() may remove one */
        if (watched[WATCH_FIRST_VISIT + i].revents) {
            hear(acceptor, i);
        }
    }
    for (int i = WATCH_LISTENER; i <= WATCH_SECOND_LISTENER; i++) {
        if (watched[i].revents) {
            accept_one(acceptor, watched[i].fd);
        }
    }
    return !watched[WATCH_LIFELINE].revents;
}

void acceptor_run(const struct visit_terms *terms)
{
    struct acceptor *acceptor = must_alloc(1, sizeof *acceptor);
    acceptor->terms = terms;
    while (take_turn(acceptor)) {
    }
    close_listeners(); /* logins end by the lifeline too, and games wait for the next server */
    free(acceptor);
}
