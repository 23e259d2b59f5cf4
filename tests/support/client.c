#include "tests/support/client.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

enum {
    CLIENTS_MAX = 1200,
    READ_SIZE = 64 * 1024,
};

void (*client_pump_hook)(void);

static struct client *clients[CLIENTS_MAX];
static int client_count;

struct client *client_adopt(int fd)
{
    ck_assert_int_lt(client_count, CLIENTS_MAX);
    struct client *client = must_alloc(1, sizeof *client);
    client->fd = fd;
    client->framing.limit = SERVER_LINE_MAX;
    fcntl(fd, F_SETFL, O_NONBLOCK);
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    clients[client_count++] = client;
    return client;
}

struct client *client_connect(int port)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", port, &address);
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_eq(connect(fd, (struct sockaddr *)&address, sizeof address), 0);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return client_adopt(fd);
}

struct client *client_upgrade(struct client *client, const char *request)
{
    client->is_browser = true;
    client_send_bytes(client, request, strlen(request));
    WAIT_UNTIL(client->websocket.upgraded);
    return client;
}

struct client *client_connect_browser(int port)
{
    return client_upgrade(client_connect(port), WEBSOCKET_REQUEST);
}

void client_close(struct client *client)
{
    close(client->fd);
    client->fd = -1;
}

static void apply_board(struct client *client, const struct board_patch *patch)
{
    struct client_board *board = (struct client_board *)client_board(client, patch->heading.id);
    if (!board) {
        if (!patch->heading.full) {
            ck_abort_msg("board %d came as a diff before it came in full", patch->heading.id);
        }
        client->boards = must_resize(client->boards, client->board_count + 1, sizeof *board);
        board = &client->boards[client->board_count++];
        board->id = patch->heading.id;
    }
    board_apply(patch, &board->view);
}

static void apply(struct client *client, const struct reply *reply)
{
    if (reply->type == REPLY_WELCOME) {
        client->id = reply->welcome.id;
    } else if (reply->type == REPLY_ROOM && reply->room.state == ROOM_COUNTDOWN) {
        client->board_count = 0;
        oracle_clear(&client->oracle);
        buffer_free(&client->unread_frames);
    } else if (reply->type == REPLY_FRAME) {
        if (client->counts[REPLY_ROOM] == 0) {
            ck_abort_msg("a frame came before any room");
        }
        for (int i = 0; i < reply->frame.board_count; i++) {
            apply_board(client, &reply->frame.boards[i]);
        }
        for (int i = 0; i < reply->frame.event_count; i++) {
            client->event_counts[reply->frame.events[i].type]++;
        }
        client->acked = reply->frame.ack.given ? reply->frame.ack.value : client->acked;
    }
}

static void receive_line(struct client *client, const char *line, size_t length)
{
    struct reply reply;
    struct failure why;
    if (reply_decode(line, length, &reply, &why) != DECODED) {
        ck_abort_msg("%s in: %.300s", why.text, line);
    }
    if (reply.type == REPLY_ERROR && strstr(reply.error.message, "type \"sync\"")) {
        client->syncs_due--;
        reply_free(&reply);
        return;
    }
    if (client->keeps_transcript) {
        buffer_append(&client->transcript, line, length);
        buffer_append_text(&client->transcript, "\n");
    }
    if (reply.side) {
        client->side = client->side ? client->side : must_alloc(1, sizeof *client);
        client = client->side;
    }
    if (reply.type == REPLY_FRAME) {
        buffer_append(&client->unread_frames, line, length);
        buffer_append_text(&client->unread_frames, "\n");
    }
    apply(client, &reply);
    reply_free(&client->last[reply.type]);
    client->last[reply.type] = reply;
    client->counts[reply.type]++;
}

static void receive_frames(struct client *client, const char *bytes, size_t length)
{
    static const uint8_t pong[] = {WEBSOCKET_FINAL | WEBSOCKET_PONG, 0x81, 0, 0, 0, 0, '?'};
    struct websocket *websocket = &client->websocket;
    buffer_append(&websocket->received, bytes, length);
    websocket_unwrap(websocket, &client->framing.input);
    ck_assert_msg(!websocket->split_a_line, "a message held part of a line");
    if (websocket->pings_due > 0 && !client->tls &&
        write(client->fd, pong, sizeof pong) == sizeof pong) {
        websocket->pings_due = 0;
    }
}

static void receive(struct client *client)
{
    static struct buffer bytes;
    buffer_truncate(&bytes, 0);
    client_read(client, &bytes);
    client->bytes += bytes.length;
    if (client->discards || bytes.length == 0) {
        return;
    }
    if (client->is_browser) {
        receive_frames(client, bytes.bytes, bytes.length);
    } else {
        buffer_append(&client->framing.input, bytes.bytes, bytes.length);
    }
    const char *line = NULL;
    for (size_t length = 0; framing_next(&client->framing, &line, &length) == FRAMING_LINE;) {
        receive_line(client, line, length);
    }
}

bool client_pump(int milliseconds)
{
    static struct pollfd polled[CLIENTS_MAX];
    if (client_pump_hook) {
        client_pump_hook();
    }
    for (int i = 0; i < client_count; i++) {
        const struct client *client = clients[i];
        polled[i] = (struct pollfd){client->stalled || client->closed ? -1 : client->fd, POLLIN, 0};
    }
    const int ready = poll(polled, (nfds_t)client_count,
                           client_pump_hook ? min_int(milliseconds, 1) : milliseconds);
    for (int i = 0; i < client_count; i++) {
        if (polled[i].revents) {
            receive(clients[i]);
        }
    }
    return ready > 0;
}

static void send_raw(struct client *client, const char *bytes, size_t length)
{
    for (const int64_t start = test_now_ms(); length > 0;) {
        const ssize_t written = write(client->fd, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            ck_assert_msg(test_now_ms() - start < TEST_PATIENCE_MS, "the server does not read");
            client_pump(10);
        } else {
            return; /* it has closed, which the test finds out by reading */
        }
    }
}

void client_send_bytes(struct client *client, const char *bytes, size_t length)
{
    struct buffer sealed = {0};
    if (client->tls) {
        tls_send(client->tls, &(struct buffer){.bytes = (char *)bytes, .length = length}, &sealed);
    }
    send_raw(client, client->tls ? sealed.bytes : bytes, client->tls ? sealed.length : length);
    buffer_free(&sealed);
}

static void unseal(struct client *client, const char *bytes, size_t length, struct buffer *out)
{
    struct buffer answer = {0};
    client->closed = tls_receive(client->tls, bytes, length, out, &answer) != TLS_GOING;
    (void)!write(client->fd, answer.bytes, answer.length); /* a handshake fits in any socket */
    buffer_free(&answer);
}

void client_read(struct client *client, struct buffer *out)
{
    static char bytes[READ_SIZE];
    const ssize_t count = read(client->fd, bytes, sizeof bytes);
    if (count <= 0) {
        client->closed = count == 0 || errno != EAGAIN;
    } else if (client->tls) {
        unseal(client, bytes, (size_t)count, out);
    } else {
        buffer_append(out, bytes, (size_t)count);
    }
}

struct client *client_secure(struct client *client, bool for_game)
{
    client->tls = tls_connect();
    if (!for_game) {
        SSL_set_alpn_protos(client->tls, (const uint8_t *)"\x08http/1.1", 9);
    }
    unseal(client, NULL, 0, &client->framing.input);
    WAIT_UNTIL(client->closed || SSL_is_init_finished(client->tls));
    return client;
}

void client_send_frame(struct client *client, int first_byte, const char *bytes, size_t length)
{
    struct buffer frame = {0};
    websocket_frame(first_byte, bytes, length, &frame);
    client_send_bytes(client, frame.bytes, frame.length);
    buffer_free(&frame);
}

void client_say(struct client *client, const char *format, ...)
{
    char line[2 * CLIENT_LINE_MAX];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    for (char *quote = line; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    if (client->is_browser) {
        client_send_frame(client, WEBSOCKET_FINAL | WEBSOCKET_TEXT, line, (size_t)length);
    } else {
        line[length] = '\n';
        client_send_bytes(client, line, (size_t)length + 1);
    }
}

const struct reply *client_await(struct client *client, enum reply_type type)
{
    for (const int64_t start = test_now_ms(); client->counts[type] == client->awaited[type];) {
        const char *error = client->last[REPLY_ERROR].error.message;
        ck_assert_msg(!client->closed && test_now_ms() - start < TEST_PATIENCE_MS,
                      "no message of type %d came; the last error: %s", type, error ? error : "");
        client_pump(10);
    }
    client->awaited[type] = client->counts[type];
    return &client->last[type];
}

struct client *client_hello(struct client *client, const char *name)
{
    client_say(client, "{'type':'hello','protocol':2,'name':'%s'}", name);
    client_await(client, REPLY_WELCOME);
    return client;
}

void client_sync(struct client *client)
{
    client_say(client, "{'type':'sync'}");
    client->syncs_due++;
    WAIT_UNTIL(client->syncs_due == 0);
}

struct client *client_join(struct client *client, const char *room, const char *role,
                           const char *settings)
{
    const int errors = client->counts[REPLY_ERROR];
    client_say(client, "{'type':'join','room':'%s','role':'%s','settings':{%s}}", room, role,
               settings);
    client_sync(client);
    ck_assert_msg(client->counts[REPLY_ERROR] == errors, "%s",
                  client->last[REPLY_ERROR].error.message);
    return client;
}

void client_ready(struct client *client)
{
    client_say(client, "{'type':'ready','ready':true}");
    client_sync(client);
}

void client_play(struct client *client, const char *actions)
{
    const int results = client->counts[REPLY_RESULT];
    while (*actions) {
        const int length = (int)strcspn(actions, " ");
        client_say(client, "{'type':'input','seq':%d,'action':'%.*s'}", ++client->seq, length,
                   actions);
        actions += length + (actions[length] == ' ');
    }
    WAIT_UNTIL(client->acked == client->seq || client->counts[REPLY_RESULT] > results);
}

void client_expect_error(struct client *client, enum error_code code, bool fatal, const char *words)
{
    const struct reply *reply = client_await(client, REPLY_ERROR);
    ck_assert_msg(reply->error.code == code, "expected %s, got %s: %s", error_code_names[code],
                  error_code_names[reply->error.code], reply->error.message);
    ck_assert_int_eq(reply->error.fatal, fatal);
    assert_contains(reply->error.message, words);
    WAIT_UNTIL(client->closed == fatal);
}

const struct room_info *client_room(const struct client *client)
{
    return &client->last[REPLY_ROOM].room;
}

const struct player_info *client_player(const struct client *client, int32_t id)
{
    const struct room_info *room = client_room(client);
    for (int i = 0; i < room->player_count; i++) {
        if (room->players[i].id == id) {
            return &room->players[i];
        }
    }
    return NULL;
}

const struct client_board *client_board(const struct client *client, int32_t id)
{
    for (int i = 0; i < client->board_count; i++) {
        if (client->boards[i].id == id) {
            return &client->boards[i];
        }
    }
    return NULL;
}

const struct view *client_view(struct client *client, int32_t id)
{
    WAIT_UNTIL(client_board(client, id));
    return &client_board(client, id)->view;
}

const struct oracle *client_oracle(const struct client *client)
{
    struct client *reader = (struct client *)client;
    const struct buffer *frames = &client->unread_frames;
    for (size_t at = 0; at < frames->length;) {
        const char *line = frames->bytes + at;
        const size_t length =
            (size_t)((const char *)memchr(line, '\n', frames->length - at) - line);
        oracle_take_frame(&reader->oracle, line, length);
        at += length + 1;
    }
    buffer_free(&reader->unread_frames);
    return &client->oracle;
}

void client_assert_boards(const struct client *client, const struct match *match)
{
    const struct setup *setup = match_setup(match);
    ck_assert_int_eq(client->board_count, setup->seat_count);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        struct view truth;
        match_view(match, seat, &truth);
        const int32_t id = setup->seats[seat].id;
        oracle_assert_shows(client_oracle(client), id, &truth);
        oracle_assert_shows(client_oracle(client), id, &client_board(client, id)->view);
    }
}
