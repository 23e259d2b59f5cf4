#include "server/runtime/ssh_door.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/digest.h"
#include "common/os/handover.h"
#include "common/os/program.h"
#include "server/archive/data_files.h"
#include "server/net/tcp_transport.h"

enum {
    BACKLOG = 1024,
    START_WAIT_MS = 20 * 1000,
    STOP_WAIT_MS = 3 * 1000,
    REPORTS_PER_TURN = 16,
    REPORTS_BUFFER = 256 * 1024, /* some systems' own holds only a few */
};

static struct log *log_of(const struct ssh_door *door)
{
    return door->server->services.log;
}

/* Listens on `port` at the address of one of the game's sockets, and makes that the door's address.
 * Returns the new socket, or a libuv error. */
static int listen_beside(struct ssh_door *door, const uv_tcp_t *game, int32_t port)
{
    const int on = 1;
    struct sockaddr_storage where = {0};
    struct sockaddr *address = (struct sockaddr *)&where;
    int length = sizeof where;
    uv_tcp_getsockname(game, address, &length);
    socklen_t size = (socklen_t)length;
    const int listener = socket(where.ss_family, SOCK_STREAM, 0);
    if (listener < 0) {
        return uv_translate_sys_error(errno);
    }
    fcntl(listener, F_SETFD, FD_CLOEXEC);
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (where.ss_family == AF_INET6) {
        setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &on, sizeof on);
        ((struct sockaddr_in6 *)address)->sin6_port = htons((uint16_t)port);
    } else {
        ((struct sockaddr_in *)address)->sin_port = htons((uint16_t)port);
    }
    if (bind(listener, address, size) != 0 || listen(listener, BACKLOG) != 0 ||
        getsockname(listener, address, &size) != 0) {
        const int status = uv_translate_sys_error(errno);
        close(listener);
        return status;
    }
    door->address = address_of_socket(address);
    return listener;
}

/* The two sockets are the same one, unless the game too is on both IPv4 and IPv6. */
static bool open_listeners(struct ssh_door *door, const struct listener *game, int32_t port,
                           int sockets[2], struct failure *why)
{
    sockets[0] = sockets[1] = listen_beside(door, &game->sockets[0], port);
    if (sockets[0] >= 0 && uv_is_active((const uv_handle_t *)&game->sockets[1])) {
        sockets[1] = listen_beside(door, &game->sockets[1], door->address.port);
        if (sockets[1] < 0) {
            close(sockets[0]);
        }
    }
    return sockets[1] >= 0 || FAIL(why, "cannot listen for ssh on %s port %d: %s",
                                   game->address.host, port, uv_strerror(sockets[1]));
}

static void on_gateway_exit(uv_process_t *process, int64_t status, int signal_number)
{
    struct ssh_door *door = CONTAINER_OF(process, struct ssh_door, gateway);
    door->is_running = false;
    door->server->services.ssh_port = 0;
    door->server->services.ssh_fingerprint = NULL;
    uv_timer_stop(&door->kill_timer);
    if (door->is_open) {
        log_problem(
            log_of(door),
            "the SSH gateway has died (%s); play goes on, but no more guests can come by ssh",
            signal_number ? strsignal(signal_number) : FORMAT("status %d", (int)status));
        door->died(door);
    }
}

/* `inherited` holds the gateway's descriptors, by their numbers there. */
static bool spawn(struct ssh_door *door, const struct server_options *options, int32_t game_port,
                  uv_stdio_container_t inherited[GATEWAY_DESCRIPTORS], struct failure *why)
{
    /* With no path, the gateway makes a key for this run alone. */
    struct path key = options->data_dir ? path_of("%s/" SSH_KEY_FILE, options->data_dir)
                                        : path_home(PATH_DATA, SSH_KEY_FILE, NULL);
    struct path program = program_find(GATEWAY_PROGRAM);
    struct words way_back = words_of("--return-path=%s", door->return_address.sun_path);
    struct words port = words_of("--game-port=%d", game_port);
    struct words guests = words_of("--guests=%d", options->ssh_guests);
    struct words timeout = words_of("--timeout=%d", options->ssh_timeout);
    key = path_of("--key=%s", key.text);
    const uv_process_options_t process = {
        .file = program.text,
        .args = (char *[]){program.text, key.text, way_back.text, port.text, guests.text,
                           timeout.text, NULL},
        .flags = UV_PROCESS_DETACHED,
        .stdio = inherited,
        .stdio_count = GATEWAY_DESCRIPTORS,
        .exit_cb = on_gateway_exit,
    };
    const int status = uv_spawn(door->server->loop, &door->gateway, &process);
    door->is_running = status == 0;
    if (status == UV_ENOENT) {
        return FAIL(why, "cannot find " GATEWAY_PROGRAM " beside this program or on PATH; "
                         "it is built where libssh is installed");
    }
    return status == 0 || FAIL(why, "cannot run %s: %s", program.text, uv_strerror(status));
}

static bool start_gateway(struct ssh_door *door, const struct server_options *options,
                          int32_t game_port, const int listeners[2], struct failure *why)
{
    int lifeline[2];
    int reports[2];
    int status = uv_socketpair(SOCK_STREAM, 0, lifeline, 0, 0);
    if (status == 0 && (status = uv_socketpair(SOCK_DGRAM, 0, reports, UV_NONBLOCK_PIPE, 0)) != 0) {
        close(lifeline[0]);
        close(lifeline[1]);
    }
    if (status != 0) {
        return FAIL(why, "%s", uv_strerror(status));
    }
    const int buffer = REPORTS_BUFFER;
    setsockopt(reports[0], SOL_SOCKET, SO_RCVBUF, &buffer, sizeof buffer);
    door->lifeline = lifeline[0];
    door->reports = reports[0];
    door->is_open = true;
    uv_poll_init(door->server->loop, &door->poll, door->reports);
    door->poll.data = door;
    uv_timer_init(door->server->loop, &door->kill_timer);
    uv_stdio_container_t inherited[GATEWAY_DESCRIPTORS] = {
        [GATEWAY_LIFELINE] = {UV_INHERIT_FD, {.fd = lifeline[1]}},
        [GATEWAY_REPORTS] = {UV_INHERIT_FD, {.fd = reports[1]}},
        [GATEWAY_LISTENER] = {UV_INHERIT_FD, {.fd = listeners[0]}},
        [GATEWAY_SECOND_LISTENER] = {UV_INHERIT_FD, {.fd = listeners[1]}},
    };
    const bool spawned = spawn(door, options, game_port, inherited, why);
    close(lifeline[1]);
    close(reports[1]);
    return spawned;
}

/* Returns false if no whole report is waiting. `*link` is -1 unless it is a GATEWAY_LINK. */
static bool receive(int socket, struct gateway_report *report, int *link)
{
    const bool whole =
        handover_receive(socket, report, sizeof *report, link) == (ssize_t)sizeof *report;
    if (*link >= 0 && (!whole || report->type != GATEWAY_LINK)) {
        close(*link);
        *link = -1;
    }
    report->key[sizeof report->key - 1] = '\0';
    report->host[sizeof report->host - 1] = '\0';
    report->text[sizeof report->text - 1] = '\0';
    return whole;
}

/* Our end of the lifeline becomes readable if the gateway exits. */
static bool await_ready(struct ssh_door *door, struct failure *why)
{
    struct pollfd watched[] = {{.fd = door->reports, .events = POLLIN},
                               {.fd = door->lifeline, .events = POLLIN}};
    struct gateway_report report;
    int link = -1;
    while (poll(watched, COUNT_OF(watched), START_WAIT_MS) < 0 && errno == EINTR) {
    }
    if (!receive(door->reports, &report, &link)) {
        return FAIL(why, GATEWAY_PROGRAM " did not start");
    }
    memcpy(door->fingerprint, report.key, sizeof door->fingerprint);
    return report.type == GATEWAY_READY || FAIL(why, "%s", report.text);
}

static void on_reports(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    struct ssh_door *door = poll->data;
    uv_os_fd_t socket = -1;
    uv_fileno((uv_handle_t *)poll, &socket);
    struct gateway_report report;
    int link = -1;
    for (int i = 0; i < REPORTS_PER_TURN && receive(socket, &report, &link); i++) {
        if (link >= 0) {
            struct peer *peer =
                tcp_transport_adopt(&door->server->peers, poll->loop, link, report.host);
            peer->identity = report.key[0] ? identity_from(PROOF_SSH_KEY, report.key)
                                           : identity_from(PROOF_ADDRESS, report.host);
        } else if (report.type == GATEWAY_NOTE) {
            log_note(log_of(door), "ssh: %s", report.text);
        } else if (report.type == GATEWAY_PROBLEM) {
            log_problem(log_of(door), "ssh: %s", report.text);
        }
    }
}

/* A report says who a guest is, so the socket's name is a secret that a guest's game cannot learn.
 */
static void await_earlier_guests(struct ssh_door *door)
{
    const struct server *server = door->server;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const int length = snprintf(address.sun_path, sizeof address.sun_path, "%s/ssh-%.20s",
                                server->archive.directory,
                                digest_for_server(server->organiser.key, GATEWAY_PROGRAM).text);
    if (!server->saved_rooms.is_open || !server->organiser.key[0] ||
        length >= (int)sizeof address.sun_path) {
        return;
    }
    const int listener = socket(AF_UNIX, SOCK_DGRAM, 0);
    unlink(address.sun_path);
    if (bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        chmod(address.sun_path, S_IRUSR | S_IWUSR) != 0) {
        close(listener);
        return;
    }
    fcntl(listener, F_SETFD, FD_CLOEXEC);
    door->return_address = address;
    door->return_poll.data = door;
    uv_poll_init(server->loop, &door->return_poll, listener);
    uv_poll_start(&door->return_poll, UV_READABLE, on_reports);
}

bool ssh_door_open(struct ssh_door *door, const struct listener *game,
                   const struct server_options *options, struct failure *why)
{
    int listeners[2];
    door->server = game->server;
    if (!open_listeners(door, game, options->ssh_port, listeners, why)) {
        return false;
    }
    await_earlier_guests(door);
    const bool ready =
        start_gateway(door, options, game->address.port, listeners, why) && await_ready(door, why);
    close(listeners[0]);
    if (listeners[1] != listeners[0]) {
        close(listeners[1]);
    }
    if (!ready) {
        return FAIL_IN(why, "cannot open the SSH door: ");
    }
    uv_poll_start(&door->poll, UV_READABLE, on_reports);
    door->server->services.ssh_port = door->address.port;
    door->server->services.ssh_fingerprint = door->fingerprint;
    return true;
}

void ssh_door_announce(const struct ssh_door *door)
{
    if (door->is_open) {
        printf("ssh on %s\nssh host key: %s\n", address_format(&door->address).text,
               door->fingerprint);
        log_note(log_of(door), "ssh: the host key is %s", door->fingerprint);
    }
}

/* The gateway leads a process group, which holds its visits. Their games end with their ptys. */
static void on_stop_overdue(uv_timer_t *timer)
{
    kill(-CONTAINER_OF(timer, struct ssh_door, kill_timer)->gateway.pid, SIGKILL);
}

void ssh_door_close(struct ssh_door *door)
{
    uv_os_fd_t listener = -1;
    if (door->return_address.sun_path[0] &&
        uv_fileno((uv_handle_t *)&door->return_poll, &listener) == 0) {
        uv_close((uv_handle_t *)&door->return_poll, NULL);
        close(listener);
        unlink(door->return_address.sun_path);
    }
    if (!door->is_open) {
        return;
    }
    door->is_open = false;
    uv_close((uv_handle_t *)&door->poll, NULL);
    close(door->reports);
    close(door->lifeline);
    if (door->is_running) {
        uv_timer_start(&door->kill_timer, on_stop_overdue, STOP_WAIT_MS, 0);
    }
}
