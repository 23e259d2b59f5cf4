/* The conversations of support/stage.h through the server's real doors, over socket pairs. Guests 0
 * and 1 come by WebSocket, 2 and 5 by TCP, and 3 and 4 by the SSH gateway, 3 with a key. Callers 6
 * to 9 come to the game's port, and say only what they are told to.
 *
 *     b6BYTES  a caller sends bytes     x6       and hangs up
 *     f0BYTES  a WebSocket frame: its first byte, and then its payload
 *     n0BYTES  the gateway reports      u0BYTES  a guest's ssh gives its name, terminal and make
 *     l0BYTES  a command line, as the gateway and the server read theirs */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "common/os/guest_link.h"
#include "common/os/handover.h"
#include "server/runtime/ssh_door.h"
#include "tests/fuzz/support/ssh_words.h"
#include "tests/fuzz/support/stage.h"
#include "tests/fuzz/support/stand_ins.h"
#include "tests/support/websocket.h"

enum {
    WEB_GUESTS = 2,
    GUEST_WITH_KEY = 3,
    GUEST_WITHOUT_KEY = 4,
    CALLERS = 4,
    CALM_TURNS = 2, /* libuv starts to watch a socket only in the turn after it was asked to */
    CLOSING_TURNS_MAX = 1000,
    WORK_OF_A_TURN = 3,
};

static const char *const http[] = {"GET / HTTP/1.1\\r\\n",
                                   "HEAD /watch HTTP/1.0\\r\\n",
                                   "GET /ws HTTP/1.1\\r\\n",
                                   "Host: localhost:1\\r\\n",
                                   "Origin: http://localhost:1\\r\\n",
                                   "Referer: https://localhost/a/watch?room=%41\\r\\n",
                                   "X-Forwarded-For: 192.0.2.1, ::1\\r\\n",
                                   "GET /about.json HTTP/1.1\\r\\n",
                                   "Accept-Encoding: gzip\\r\\n",
                                   "Upgrade: h2c\\r\\n",
                                   "Content-Length: 5\\r\\n",
                                   "\\r\\n",
                                   "\\x16\\x03",
                                   NULL};
static const char *const frames[] = {
    "\\x01{\"type\":", "\\x80\"leave\"}", "\\x82x",     "\\x88\\x03\\xe8",
    "\\x89?",          "\\x8a?",          "\\x81\\xff", NULL};

static const struct cue_form cues[] = {
    {'b', 20, .words = http, .digits = "6789"},
    {'x', 2, .digits = "6789"},
    {'f', 10, .words = frames, .digits = "01"},
    {0},
};

struct socket_end {
    int socket;
    bool is_web, said_end;
    struct websocket websocket;
};

static struct stage stage;
static struct server_key key;
static struct web web;
static struct sniffer sniffer;
static struct ssh_door door;
static struct listener listener;
static int gateway;  /* its end of the reports */
static int arriving; /* what the sniffer will accept */
static struct wire callers[CALLERS];

int accept_arrival(uv_stream_t *server, uv_stream_t *client) STANDS_IN_FOR(uv_accept);
int be_gateway(uv_loop_t *loop, uv_process_t *process, const uv_process_options_t *options)
    STANDS_IN_FOR(uv_spawn);

int accept_arrival(uv_stream_t *server, uv_stream_t *client)
{
    (void)server;
    return uv_tcp_open((uv_tcp_t *)client, arriving);
}

int be_gateway(uv_loop_t *loop, uv_process_t *process, const uv_process_options_t *options)
{
    (void)loop, (void)process;
    const struct gateway_report ready = {.type = GATEWAY_READY, .key = "SHA256:host"};
    gateway = dup(options->stdio[GATEWAY_REPORTS].data.fd);
    return handover_send(gateway, &ready, sizeof ready, -1) ? 0 : UV_EIO;
}

static void make_pair(int ends[2])
{
    FUZZ_REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0, "no sockets");
}

/* The link goes from the guest's client to the gateway, and on to the server. */
static void come_by_ssh(int link, bool with_key)
{
    int client[2];
    make_pair(client);
    handover_send(client[0], "L", 1, link);
    const int copy = guest_link_accept(client[1]);
    struct gateway_report report = {.type = GATEWAY_LINK, .host = "192.0.2.3"};
    snprintf(report.key, sizeof report.key, "%s", with_key ? "SHA256:kim" : "");
    FUZZ_REQUIRE(copy >= 0 && handover_send(gateway, &report, sizeof report, copy), "no link");
    close(copy);
    close(link);
    close(client[0]);
    close(client[1]);
}

static void turn_loop(void)
{
    for (int i = 0; i < CALM_TURNS; i++) {
        uv_run(stage.server.loop, UV_RUN_NOWAIT);
        stage.work += WORK_OF_A_TURN;
    }
}

static void open_socket(struct wire *wire, struct peers *peers, int number)
{
    (void)peers;
    int ends[2];
    make_pair(ends);
    struct socket_end *end = must_alloc(1, sizeof *end);
    *end = (struct socket_end){.socket = ends[0], .is_web = number < WEB_GUESTS};
    wire->server_end = end;
    if (number == GUEST_WITH_KEY || number == GUEST_WITHOUT_KEY) {
        come_by_ssh(ends[1], number == GUEST_WITH_KEY);
    } else {
        arriving = ends[1];
        sniffer_accept(&sniffer, (uv_stream_t *)&listener.sockets[0]);
    }
    if (end->is_web) {
        (void)!write(end->socket, WEBSOCKET_REQUEST, strlen(WEBSOCKET_REQUEST));
        turn_loop();
    }
}

/* What the socket has no room for is lost. */
static void send_frame(const struct socket_end *end, int first_byte, const char *bytes,
                       size_t length)
{
    struct buffer frame = {0};
    websocket_frame(first_byte, bytes, length, &frame);
    (void)!write(end->socket, frame.bytes, frame.length);
    buffer_free(&frame);
}

static void send_said(struct wire *wire)
{
    const struct socket_end *end = wire->server_end;
    if (!end->is_web) {
        (void)!write(end->socket, wire->said.bytes, wire->said.length);
    } else {
        struct framing lines = fuzz_lines((const uint8_t *)wire->said.bytes, wire->said.length - 1);
        const char *line = NULL;
        for (size_t length = 0; framing_next(&lines, &line, &length) == FRAMING_LINE;) {
            send_frame(end, WEBSOCKET_FINAL | WEBSOCKET_TEXT, line, length);
        }
        framing_free(&lines);
    }
    buffer_truncate(&wire->said, 0);
}

static bool receive(struct wire *wire)
{
    static char bytes[64 * 1024];
    struct socket_end *end = wire->server_end;
    const ssize_t size = read(end->socket, bytes, sizeof bytes);
    if (size <= 0) {
        wire->closed = size == 0 || errno != EAGAIN;
        return false;
    }
    buffer_append(end->is_web ? &end->websocket.received : &wire->heard.input, bytes, (size_t)size);
    if (end->is_web) {
        websocket_unwrap(&end->websocket, &wire->heard.input);
        FUZZ_REQUIRE(!end->websocket.split_a_line, "a message ends in the middle of a line");
    }
    for (; end->websocket.pings_due > 0; end->websocket.pings_due--) {
        send_frame(end, WEBSOCKET_FINAL | WEBSOCKET_PONG, "?", 1);
    }
    return true;
}

static bool carry(struct wire *wire)
{
    struct socket_end *end = wire->server_end;
    const bool sends = wire->said.length > 0 || wire->ended != end->said_end;
    if (wire->said.length > 0) {
        send_said(wire);
    }
    if (wire->ended != end->said_end) {
        shutdown(end->socket, SHUT_WR);
        end->said_end = true;
    }
    return (!wire->stalled && !wire->closed && receive(wire)) || sends;
}

static void cut(struct wire *wire)
{
    struct socket_end *end = wire->server_end;
    close(end->socket);
    buffer_free(&end->websocket.received);
    free(end);
    wire->server_end = NULL;
}

static const struct carrier by_socket = {open_socket, carry, cut, turn_loop};

/* Whatever a caller says, a page that is served arrives whole. */
static void hang_up(struct wire *caller)
{
    if (!caller->server_end) {
        return;
    }
    const char *response = caller->heard.input.bytes;
    const char *body = response ? strstr(response, "\r\n\r\n") : NULL;
    if (caller->closed && body && strncmp(response, "HTTP/1.1 200", 12) == 0) {
        const char *promised = strcasestr(response, "content-length:");
        const size_t size = caller->heard.input.length - (size_t)(body + 4 - response);
        FUZZ_REQUIRE(promised &&
                         (size == 0 || size == strtoul(strchr(promised, ':') + 1, NULL, 10)),
                     "a body of %zu bytes follows %.300s", size, response);
    }
    cut(caller);
    wire_free(caller);
}

static void call(struct wire *caller, const struct cue *cue)
{
    if (cue->verb == 'x' || caller->closed) {
        hang_up(caller);
    }
    if (cue->verb != 'x') {
        if (!caller->server_end) {
            open_socket(caller, NULL, cue->digit);
        }
        fuzz_cue_bytes(cue, &caller->said);
    }
    do {
        stage_settle(&stage);
    } while (caller->server_end && carry(caller));
}

/* A report of the right size whose texts have no end, or else the bytes as they are. */
static void report(const struct cue *cue, const struct buffer *bytes)
{
    struct gateway_report whole;
    memset(&whole, bytes->bytes[0], sizeof whole);
    memcpy(whole.text, bytes->bytes, (size_t)min_int((int)bytes->length, sizeof whole.text));
    whole.type = (enum gateway_report_type)cue->digit;
    if (cue->digit == 9) {
        handover_send(gateway, bytes->bytes, bytes->length, gateway);
    } else {
        handover_send(gateway, &whole, sizeof whole, -1);
    }
}

static void follow_bytes(const struct cue *cue, const struct buffer *bytes)
{
    if (cue->verb == 'u') {
        ssh_words_try_guest(bytes->bytes);
    } else if (cue->verb == 'l') {
        ssh_words_try_command_line(bytes->bytes);
    } else if (cue->verb == 'n') {
        report(cue, bytes);
    } else {
        struct guest *guest = stage_guest(&stage, cue->digit % WEB_GUESTS, true);
        stage_settle(&stage);
        guest->garbled = guest->may_know_secret = true;
        send_frame(guest->wire.server_end, (uint8_t)bytes->bytes[0], bytes->bytes + 1,
                   bytes->length - 1);
    }
    stage_settle(&stage);
}

static void follow(const struct cue *cue)
{
    if (cue->digit >= STAGE_GUESTS && (cue->verb == 'b' || cue->verb == 'x')) {
        call(&callers[cue->digit - STAGE_GUESTS], cue);
    } else if (cue->length > 0 && cue->verb && strchr("fnul", cue->verb)) {
        struct buffer bytes = {0};
        fuzz_cue_bytes(cue, &bytes);
        follow_bytes(cue, &bytes);
        buffer_free(&bytes);
    } else {
        stage_follow(&stage, cue);
        sniffer_sweep(&sniffer);
    }
}

/* Once for all inputs. The SSH port is on loopback, and closes at once, as no gateway takes it. */
static void open_doors(uv_loop_t *loop)
{
    struct sockaddr_in loopback;
    struct failure why;
    uv_ip4_addr("127.0.0.1", 0, &loopback);
    uv_tcp_init(loop, &listener.sockets[0]);
    uv_tcp_bind(&listener.sockets[0], (struct sockaddr *)&loopback, 0);
    listener.server = &stage.server;
    stage.options.ssh_port = 0;
    FUZZ_REQUIRE(web_open(&web, loop, &stage.server.peers, &why) &&
                     server_key_open(&key, NULL, &why) == KEY_KEPT &&
                     ssh_door_open(&door, &listener, &stage.options, &why),
                 "%s", why.text);
    web.site = (struct site){.about.server = "den", .log = stage.server.services.log};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static int lasting_handles;
    mutator_learn(stage_cues);
    mutator_learn(cues);
    struct framing lines = fuzz_lines(data, size);
    stage_open(&stage, stand_ins_begin(), &by_socket, fuzz_take_options(&lines));
    if (!web.context) {
        open_doors(stage.server.loop);
        lasting_handles = stand_ins_turn_loop();
    }
    sniffer = (struct sniffer){
        .peers = &stage.server.peers, .key = &key, .web = &web, .log = web.site.log, .spare = 1};
    sniffer_init(&sniffer);
    for (struct cue cue; !stage_is_spent(&stage) && fuzz_next_cue(&lines, &cue);) {
        follow(&cue);
    }
    for (int i = 0; i < CALLERS; i++) {
        hang_up(&callers[i]);
    }
    sniffer_close(&sniffer);
    stage_close(&stage);
    for (int turns = 0; stand_ins_turn_loop() > lasting_handles; turns++) {
        FUZZ_REQUIRE(turns < CLOSING_TURNS_MAX, "a connection outlasts its client");
    }
    stand_ins_end();
    framing_free(&lines);
    return 0;
}
