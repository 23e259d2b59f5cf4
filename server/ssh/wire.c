#include "server/ssh/wire.h"

#include <assert.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>

#include "server/ssh/keys.h"
#include "server/support/limits.h"

/* What libssh's callbacks for a channel's requests return. */
enum {
    GRANTED = 0,
    REFUSED = -1,
};

static int on_data(ssh_session session, ssh_channel channel, void *bytes, uint32_t length,
                   int is_stderr, void *context)
{
    (void)session, (void)channel;
    struct wire *wire = context;
    if (!is_stderr && wire->input.length <= SSH_UNREAD_INPUT_MAX) {
        buffer_append(&wire->input, bytes, length);
    }
    return (int)length;
}

static int on_resize(ssh_session session, ssh_channel channel, int columns, int rows, int width,
                     int height, void *context)
{
    (void)session, (void)channel, (void)width, (void)height;
    struct wire *wire = context;
    guest_set_window(&wire->guest, (uint32_t)columns, (uint32_t)rows);
    wire->resized = true;
    return GRANTED;
}

static int on_pty(ssh_session session, ssh_channel channel, const char *term, int columns, int rows,
                  int width, int height, void *context)
{
    struct wire *wire = context;
    guest_set_term(&wire->guest, term);
    wire->has_pty = true;
    return on_resize(session, channel, columns, rows, width, height, context);
}

/* Even a wish that will not be met is granted here, since only then does ssh show its user the
 * reason that follows. */
static int take_wish(struct wire *wire, enum wire_wish wish)
{
    if (wire->wish != WIRE_WISH_NONE) {
        return REFUSED;
    }
    wire->wish = wish;
    return GRANTED;
}

static int on_variable(ssh_session session, ssh_channel channel, const char *name,
                       const char *value, void *context)
{
    (void)session, (void)channel;
    guest_set_variable(&((struct wire *)context)->guest, name, value);
    return GRANTED;
}

static int on_shell(ssh_session session, ssh_channel channel, void *context)
{
    (void)session, (void)channel;
    return take_wish(context, WIRE_WISH_SHELL);
}

static int on_command(ssh_session session, ssh_channel channel, const char *command, void *context)
{
    (void)session, (void)channel, (void)command;
    return take_wish(context, WIRE_WISH_COMMAND);
}

static int on_subsystem(ssh_session session, ssh_channel channel, const char *name, void *context)
{
    (void)session, (void)channel, (void)name;
    return take_wish(context, WIRE_WISH_SUBSYSTEM);
}

static ssh_channel on_channel(ssh_session session, void *context)
{
    struct wire *wire = context;
    if (wire->channel || !wire->guest.name[0]) {
        return NULL;
    }
    wire->channel_callbacks = (struct ssh_channel_callbacks_struct){
        .size = sizeof wire->channel_callbacks,
        .userdata = wire,
        .channel_data_function = on_data,
        .channel_pty_request_function = on_pty,
        .channel_env_request_function = on_variable,
        .channel_pty_window_change_function = on_resize,
        .channel_shell_request_function = on_shell,
        .channel_exec_request_function = on_command,
        .channel_subsystem_request_function = on_subsystem,
    };
    wire->channel = ssh_channel_new(session);
    ssh_set_channel_callbacks(wire->channel, &wire->channel_callbacks);
    return wire->channel;
}

static void log_in(struct wire *wire, const char *user)
{
    guest_set_name(&wire->guest, user);
    guest_set_software(&wire->guest, ssh_get_clientbanner(wire->session));
}

/* A key is first only offered, which anyone can do with anyone's. A signature proves it. */
static int on_key(ssh_session session, const char *user, ssh_key key, char state, void *context)
{
    (void)session;
    struct wire *wire = context;
    if (state == SSH_PUBLICKEY_STATE_VALID) {
        keys_fingerprint(key, wire->key);
        log_in(wire, user);
    }
    return state == SSH_PUBLICKEY_STATE_VALID || state == SSH_PUBLICKEY_STATE_NONE
               ? SSH_AUTH_SUCCESS
               : SSH_AUTH_DENIED;
}

/* Gets what no other callback took, and returns 1 for libssh's usual answer, which is a refusal.
 * Guests without a key come in by keyboard-interactive, with no questions. The method "none" would
 * be simpler, but ssh tries it first, and so would never show a key. */
static int on_message(ssh_session session, ssh_message message, void *context)
{
    (void)session;
    if (ssh_message_type(message) != SSH_REQUEST_AUTH ||
        ssh_message_subtype(message) != SSH_AUTH_METHOD_INTERACTIVE ||
        !ssh_message_auth_user(message)) {
        return 1;
    }
    log_in(context, ssh_message_auth_user(message));
    ssh_message_auth_reply_success(message, 0);
    return 0;
}

/* Without TCP_NODELAY, the second of two quick writes waits some 40 ms. */
static void tune(int socket)
{
    const int on = 1;
    const int buffer = KERNEL_SEND_BUFFER;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &buffer, sizeof buffer);
    fcntl(socket, F_SETFL, O_NONBLOCK);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
}

void wire_open(struct wire *wire, ssh_bind bind, int socket)
{
    tune(socket);
    wire->session = ssh_new();
    wire->event = ssh_event_new();
    wire->server_callbacks = (struct ssh_server_callbacks_struct){
        .size = sizeof wire->server_callbacks,
        .userdata = wire,
        .auth_pubkey_function = on_key,
        .channel_open_request_session_function = on_channel,
    };
    if (ssh_bind_accept_fd(bind, wire->session, socket) != SSH_OK) {
        return;
    }
    ssh_options_set(wire->session, SSH_OPTIONS_COMPRESSION, "none");
    ssh_set_counters(wire->session, NULL, &wire->traffic);
    ssh_set_server_callbacks(wire->session, &wire->server_callbacks);
    ssh_set_message_callback(wire->session, on_message, wire);
    ssh_set_auth_methods(wire->session, SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
    ssh_set_blocking(wire->session, 0);
    ssh_handle_key_exchange(wire->session); /* only begins it; wire_wait() does the rest */
    ssh_event_add_session(wire->event, wire->session);
}

void wire_wait(struct wire *wire, struct pollfd *others, int count, int milliseconds)
{
    assert(count <= WIRE_OTHERS_MAX);
    const bool writing = ssh_get_poll_flags(wire->session) & SSH_WRITE_PENDING;
    struct pollfd all[1 + WIRE_OTHERS_MAX] = {
        {.fd = ssh_get_fd(wire->session), .events = writing ? POLLIN | POLLOUT : POLLIN}};
    for (int i = 0; i < count; i++) {
        all[1 + i] = (struct pollfd){.fd = others[i].fd, .events = others[i].events};
    }
    poll(all, (nfds_t)count + 1, max_int(milliseconds, 0));
    for (int i = 0; i < count; i++) {
        others[i].revents = all[1 + i].revents;
    }
    if (all[0].revents) {
        ssh_event_dopoll(wire->event, 0);
    }
}

bool wire_is_connected(const struct wire *wire)
{
    return ssh_get_fd(wire->session) >= 0 &&
           !(ssh_get_status(wire->session) & (SSH_CLOSED | SSH_CLOSED_ERROR));
}

bool wire_is_open(const struct wire *wire)
{
    return wire_is_connected(wire) && (!wire->channel || ssh_channel_is_open(wire->channel));
}

const char *wire_failure(const struct wire *wire)
{
    const char *words = ssh_get_error(wire->session);
    return *words ? words : "the connection closed";
}

/* libssh would queue without limit, so nothing is added until the kernel has taken the last. */
size_t wire_space(const struct wire *wire)
{
    const bool queued = ssh_get_status(wire->session) & SSH_WRITE_PENDING;
    return queued ? 0 : ssh_channel_window_size(wire->channel);
}

void wire_write(struct wire *wire, const char *bytes, size_t length)
{
    ssh_channel_write(wire->channel, bytes, (uint32_t)length);
}

void wire_say(struct wire *wire, const char *text)
{
    const struct words line = words_of("linefall: %s%s", text, wire->has_pty ? "\r\n" : "\n");
    ssh_channel_write_stderr(wire->channel, line.text, (uint32_t)strlen(line.text));
}

void wire_ping(struct wire *wire)
{
    ssh_send_keepalive(wire->session);
}

void wire_finish(struct wire *wire, int status)
{
    ssh_channel_request_send_exit_status(wire->channel, status);
    ssh_channel_close(wire->channel);
}
