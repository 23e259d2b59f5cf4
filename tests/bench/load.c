/* A load generator: many players on loopback who really play, each sending ten inputs a second
 * whether or not the last was answered. It prints "measuring" once it is warm, and then one line of
 * JSON with what it saw.
 *
 * It shares a machine with the server, so it spares system calls: it reads a player's socket only
 * while an ack is due, each millisecond. An ack is timed when it is read, so latencies
 * are overstated by that wait. */
#include <errno.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "common/os/flags.h"
#include "common/os/tls.h"
#include "common/util/framing.h"
#include "common/util/list.h"
#include "protocol/wire/message.h"
#include "tests/support/greedy.h"
#include "tests/support/websocket.h"

enum {
    PERIOD_MS = 100,
    TURN_STRIDE = 73, /* has no factor in common with the period, and puts neighbours 37 ms apart */
    WARM_UP_MS = 3000,
    CATCH_UP_MS_MAX = 10,
    IN_FLIGHT_MAX = 32,
    BUCKET_US = 100,
    BUCKETS = 2000,
    TICK_US = 16700,
};

struct options {
    int32_t port, players, room_size, spectators, watched, seconds;
    bool relay, websocket, tls, plain, side, party;
    const char *organiser_key;
};

#define AT(member) offsetof(struct options, member)

static const struct flag flags[] = {
    {"--port", "N", "of a server on 127.0.0.1", AT(port), FLAG_NUMBER, 1, UINT16_MAX},
    {"--players", "N", "in all", AT(players), FLAG_NUMBER, 2, 50000},
    {"--room-size", "N", "players in each room", AT(room_size), FLAG_NUMBER, 2, ROOM_PLAYERS_MAX},
    {"--spectators", "N", "of the first room", AT(spectators), FLAG_NUMBER, 0, 10000},
    {"--watched", "N", "boards to get live", AT(watched), FLAG_NUMBER, 0, WATCHED_BOARDS_MAX},
    {"--seconds", "N", "to measure for", AT(seconds), FLAG_NUMBER, 1, 600},
    {"--relay", NULL, "the server is the bare relay", AT(relay), FLAG_SWITCH, 0, 0},
    {"--websocket", NULL, "connect as browsers do", AT(websocket), FLAG_SWITCH, 0, 0},
    {"--tls", NULL, "connect as terminals do", AT(tls), FLAG_SWITCH, 0, 0},
    {"--plain", NULL, "do not ask for packed boards", AT(plain), FLAG_SWITCH, 0, 0},
    {"--party", NULL, "play parties", AT(party), FLAG_SWITCH, 0, 0},
    {"--side", NULL, "watch, and play on side boards", AT(side), FLAG_SWITCH, 0, 0},
    {"--tournament", "KEY", "play a double elimination, as the organiser with this key",
     AT(organiser_key), FLAG_TEXT, 0, 0},
    {0},
};

struct guest {
    int socket;
    SSL *tls;
    struct framing framing;
    struct websocket websocket;
    struct list in_waiting; /* while an ack is due */
    bool playing, has_left;
    int32_t id, seq, acked;
    char own_board[24]; /* how its board starts in a frame */
    uint64_t sent_at[IN_FLIGHT_MAX];
    struct view view;
    struct greedy greedy;
};

struct counts {
    int64_t inputs, player_bytes, lines, garbage_rows, results;
    int64_t latencies[BUCKETS];
};

static struct options options = {.players = 400, .room_size = 2, .seconds = 10};
static struct guest *guests;
static struct counts counts;
static struct list waiting;
static struct buffer sealed;

static void give_up(const char *what)
{
    fprintf(stderr, "load: %.200s\n", what);
    exit(EXIT_FAILED);
}

static void send_bytes(struct guest *guest, const char *bytes, size_t length)
{
    if (send(guest->socket, bytes, length, MSG_DONTWAIT) != (ssize_t)length) {
        give_up("the server does not read");
    }
}

static void send_sealed(struct guest *guest)
{
    if (sealed.length > 0) {
        send_bytes(guest, sealed.bytes, sealed.length);
        buffer_truncate(&sealed, 0);
    }
}

static void send_frame(struct guest *guest, int opcode, const char *bytes, size_t length)
{
    static struct buffer frame;
    buffer_truncate(&frame, 0);
    websocket_frame(WEBSOCKET_FINAL | opcode, bytes, length, &frame);
    send_bytes(guest, frame.bytes, frame.length);
}

static void say(struct guest *guest, struct request request)
{
    static struct buffer line;
    buffer_truncate(&line, 0);
    request_encode(&request, &line);
    if (options.websocket) {
        send_frame(guest, WEBSOCKET_TEXT, line.bytes, line.length - 1);
    } else if (guest->tls) {
        tls_send(guest->tls, &line, &sealed);
        send_sealed(guest);
    } else {
        send_bytes(guest, line.bytes, line.length);
    }
}

static void say_ready(struct guest *guest)
{
    say(guest, options.side ? (struct request){.type = REQUEST_WARM_UP, .warm_up.wanted = true}
                            : (struct request){.type = REQUEST_READY, .ready.ready = true});
}

static void note_ack(struct guest *guest, int32_t ack)
{
    const uint64_t now = uv_hrtime();
    while (guest->acked < ack) {
        const uint64_t waited = (now - guest->sent_at[++guest->acked % IN_FLIGHT_MAX]) / 1000;
        counts.latencies[waited / BUCKET_US < BUCKETS ? waited / BUCKET_US : BUCKETS - 1]++;
    }
}

static void take_frame(struct guest *guest, const struct reply *reply)
{
    if (reply->frame.ack.given) {
        note_ack(guest, reply->frame.ack.value);
    }
    if (reply->frame.steering.confirm) {
        say(guest, (struct request){
                       .type = REQUEST_SEEN, .side = options.side, .seen.tick = reply->frame.tick});
    }
    for (int i = 0; i < reply->frame.board_count; i++) {
        if (reply->frame.boards[i].heading.id == guest->id) {
            board_apply(&reply->frame.boards[i], &guest->view);
            guest->playing = guest->view.has_piece;
        }
    }
    for (int i = 0; i < reply->frame.event_count; i++) {
        const struct event *event = &reply->frame.events[i];
        counts.lines += event->id == guest->id && event->type == EVENT_CLEAR ? event->rows : 0;
        counts.garbage_rows +=
            event->id == guest->id && event->type == EVENT_GARBAGE ? event->rows : 0;
    }
}

static bool is_player(const struct guest *guest)
{
    return guest - guests < options.players;
}

static void take_reply(struct guest *guest, const char *line, size_t length)
{
    struct reply reply;
    struct failure why;
    if (reply_decode(line, length, &reply, &why) != DECODED || reply.type == REPLY_ERROR) {
        give_up(line);
    }
    if (reply.type == REPLY_WELCOME) {
        guest->id = reply.welcome.id;
        snprintf(guest->own_board, sizeof guest->own_board, "{\"id\":%d,", guest->id);
    } else {
        take_frame(guest, &reply);
    }
    reply_free(&reply);
}

static bool has_type(const char *line, const char *type)
{
    return strncmp(line + strlen("{\"type\":\""), type, strlen(type)) == 0;
}

/* Tables of moves and forecasts are most of a frame's bytes, and these players have no use for
 * them. They come last, in `steering`. */
static void take_frame_without_moves(struct guest *guest, const char *line, size_t length)
{
    static struct buffer rest;
    const char *steering = strstr(line, ",\"steering\":");
    if (!steering || strstr(steering, "\"confirm\"")) {
        take_reply(guest, line, length);
        return;
    }
    buffer_truncate(&rest, 0);
    buffer_append(&rest, line, (size_t)(steering - line));
    buffer_append_text(&rest, "}");
    take_reply(guest, rest.bytes, rest.length);
}

/* It parses only what it needs, so that it is not the bottleneck. */
static void take_line(struct guest *guest, const char *line, size_t length)
{
    counts.player_bytes += is_player(guest) ? (int64_t)length + 1 : 0;
    if (has_type(line, "frame")) {
        if (is_player(guest) && (strstr(line, "\"ack\"") || strstr(line, guest->own_board) ||
                                 strstr(line, "\"confirm\""))) {
            take_frame_without_moves(guest, line, length);
        }
    } else if (has_type(line, "result") && is_player(guest) && !options.side) {
        counts.results++;
        guest->playing = false;
        guest->acked = guest->seq; /* inputs that crossed with the result get no ack */
        if (!options.organiser_key) {
            say_ready(guest);
        }
    } else if (options.organiser_key && has_type(line, "room") && is_player(guest) &&
               strstr(line, "no_show_ms")) {
        say_ready(guest);
    } else if (has_type(line, "left")) {
        guest->has_left = true;
    } else if (has_type(line, "welcome") || has_type(line, "error")) {
        take_reply(guest, line, length);
    } else if (options.relay && line[0] == '{') {
        note_ack(guest, guest->seq);
    }
}

static void receive(struct guest *guest)
{
    static char bytes[256 * 1024];
    const ssize_t count = recv(guest->socket, bytes, sizeof bytes, MSG_DONTWAIT);
    if (count == 0 || (count < 0 && errno != EAGAIN)) {
        give_up("a link ended");
    }
    const size_t size = count > 0 ? (size_t)count : 0;
    if (!guest->tls) {
        buffer_append(options.websocket ? &guest->websocket.received : &guest->framing.input, bytes,
                      size);
    } else if (size > 0 || SSL_in_before(guest->tls)) {
        if (tls_receive(guest->tls, bytes, size, &guest->framing.input, &sealed) != TLS_GOING) {
            give_up(tls_trouble());
        }
        send_sealed(guest);
    }
    websocket_unwrap(&guest->websocket, &guest->framing.input);
    for (; guest->websocket.pings_due > 0; guest->websocket.pings_due--) {
        send_frame(guest, WEBSOCKET_PONG, "?", 1);
    }
    const char *line = NULL;
    for (size_t length = 0; framing_next(&guest->framing, &line, &length) == FRAMING_LINE;) {
        take_line(guest, line, length);
    }
    if (guest->acked == guest->seq) {
        list_remove(&guest->in_waiting);
    }
}

/* The first guest is the organiser too. The spectators are projectors. */
static void enter_tournament(struct guest *guest, const char *name)
{
    char identity[32];
    snprintf(identity, sizeof identity, "%16s", name);
    const bool organises = guest == guests;
    say(guest,
        (struct request){.type = REQUEST_HELLO,
                         .hello = {PROTOCOL_VERSION, name, .predicts = true, .forecasts = true,
                                   .identity = identity,
                                   .organiser_key = organises ? options.organiser_key : NULL}});
    if (organises) {
        /* Sudden death soon, so that many matches end and begin while it measures. */
        const struct settings_patch settings = {1U << SETTING_SUDDEN_DEATH, {.sudden_death = 5}};
        say(guest, (struct request){.type = REQUEST_TOURNAMENT_CREATE,
                                    .tournament_create = {"load", FORMAT_DOUBLE, settings}});
    }
    say(guest, is_player(guest)
                   ? (struct request){.type = REQUEST_TOURNAMENT_ENTER, .tournament_enter = {true}}
                   : (struct request){.type = REQUEST_OVERVIEW, .overview = {true, true}});
    say(guest, (struct request){.type = REQUEST_LEAVE}); /* answered once the rest is done */
    while (!guest->has_left) {
        recv(guest->socket, &(char){0}, 1, MSG_PEEK);
        receive(guest);
    }
}

static void introduce(struct guest *guest, int index)
{
    char name[16];
    char room[16];
    int32_t boards[WATCHED_BOARDS_MAX];
    snprintf(name, sizeof name, "guest%d", index);
    if (options.organiser_key) {
        enter_tournament(guest, name);
        return;
    }
    snprintf(room, sizeof room, "room%d", is_player(guest) ? index / options.room_size : 0);
    for (int i = 0; i < options.watched; i++) {
        boards[i] = 1 + (index + i * 7) % options.room_size;
    }
    say(guest, (struct request){.type = REQUEST_HELLO,
                                .hello = {PROTOCOL_VERSION, name, .predicts = true,
                                          .forecasts = true, .unpacks = !options.plain}});
    const enum role role = is_player(guest) && !options.side ? ROLE_PLAYER : ROLE_SPECTATOR;
    const struct settings_patch game = {(uint32_t)options.party << SETTING_MODE,
                                        {.mode = MODE_PARTY}};
    say(guest, (struct request){.type = REQUEST_JOIN, .join = {room, role, .settings = game}});
    say(guest, (struct request){.type = REQUEST_WATCH, .watch = {boards, options.watched}});
    if (recv(guest->socket, name, 1, MSG_PEEK) != 1) {
        give_up("no welcome came");
    }
}

static void connect_guest(int index)
{
    struct guest *guest = &guests[index];
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", options.port, &address);
    guest->framing.limit = SERVER_LINE_MAX;
    guest->greedy.daring = index % 3 * 4; /* or opponents would mirror and cancel each other */
    guest->playing = options.relay;
    guest->socket = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(guest->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(guest->socket, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 10},
               sizeof(struct timeval));
    if (connect(guest->socket, (struct sockaddr *)&address, sizeof address) != 0) {
        give_up(strerror(errno));
    }
    if (options.websocket) {
        send_bytes(guest, WEBSOCKET_REQUEST, strlen(WEBSOCKET_REQUEST));
        recv(guest->socket, &(char){0}, 1, MSG_PEEK);
        receive(guest);
    }
    guest->tls = options.tls ? tls_connect() : NULL;
    while (guest->tls && !SSL_is_init_finished(guest->tls)) {
        receive(guest);
    }
    if (!options.relay) {
        introduce(guest, index);
    }
}

static void move(struct guest *guest)
{
    if (!guest->playing || guest->seq - guest->acked >= IN_FLIGHT_MAX) {
        return;
    }
    const bool knows_board = !options.relay && guest->acked == guest->seq;
    const enum action action =
        knows_board ? greedy_next(&guest->greedy, &guest->view) : ACTION_DOWN;
    guest->sent_at[++guest->seq % IN_FLIGHT_MAX] = uv_hrtime();
    counts.inputs++;
    say(guest, (struct request){.type = REQUEST_INPUT,
                                .side = options.side,
                                .input = {guest->seq, action, {0}}});
    list_append(&waiting, &guest->in_waiting);
}

static int64_t acks_within(int microseconds)
{
    int64_t total = 0;
    for (int i = 0; i < microseconds / BUCKET_US; i++) {
        total += counts.latencies[i];
    }
    return total;
}

static double percentile_ms(double share)
{
    const double wanted = share * (double)acks_within(BUCKETS * BUCKET_US);
    int microseconds = BUCKET_US;
    while ((double)acks_within(microseconds) < wanted) {
        microseconds += BUCKET_US;
    }
    return microseconds / 1000.0;
}

static void report(double seconds)
{
    const int64_t acks = acks_within(BUCKETS * BUCKET_US);
    printf(
        "{\"seconds\":%.3f,\"inputs\":%lld,\"in_time\":%.5f,\"p50_ms\":%.1f,\"p99_ms\":%.1f,"
        "\"bytes_per_player_second\":%.0f,\"lines\":%lld,\"garbage_rows\":%lld,\"results\":%lld}\n",
        seconds, (long long)counts.inputs, acks ? (double)acks_within(TICK_US) / (double)acks : 0,
        percentile_ms(0.5), percentile_ms(0.99),
        (double)counts.player_bytes / options.players / seconds, (long long)counts.lines,
        (long long)counts.garbage_rows, (long long)counts.results);
}

/* Each millisecond of play is the turn of its share of the guests. All ready up in their first.
 * Neighbours' turns are far apart, or the server could answer both of a duel with the same writes.
 */
static void play_millisecond(int64_t played)
{
    const int first = (int)(played * TURN_STRIDE % PERIOD_MS);
    for (int i = first; i < options.players + options.spectators; i += PERIOD_MS) {
        struct guest *guest = &guests[i];
        if (!guest->playing) {
            receive(guest);
        }
        if (played < PERIOD_MS && is_player(guest) && !options.relay && !options.organiser_key) {
            say_ready(guest);
        }
        move(guest);
    }
}

/* If it falls behind, it does not bunch up the moves: `inputs` then shows the shortfall. */
static void play_for(int64_t milliseconds)
{
    static int64_t played;
    const uint64_t start = uv_hrtime();
    for (int64_t done = 0, elapsed = 0; elapsed < milliseconds;) {
        LIST_EACH (guest, &waiting, struct guest, in_waiting) {
            receive(guest);
        }
        done = elapsed - done > CATCH_UP_MS_MAX ? elapsed - CATCH_UP_MS_MAX : done;
        for (; done < elapsed; done++) {
            play_millisecond(played++);
        }
        uv_sleep(1);
        elapsed = (int64_t)(uv_hrtime() - start) / 1000000;
    }
}

int main(int argc, char **argv)
{
    struct flag_words operands = {0};
    struct failure why = {"--port is needed"};
    if (!flags_parse(flags, argc, argv, &options, &operands, &why) || !options.port) {
        give_up(why.text);
    }
    signal(SIGPIPE, SIG_IGN);
    setvbuf(stdout, NULL, _IOLBF, 0);
    list_init(&waiting);
    guests = must_alloc((size_t)options.players + (size_t)options.spectators, sizeof *guests);
    for (int i = 0; i < options.players + options.spectators; i++) {
        connect_guest(i);
    }
    if (options.organiser_key) {
        say(guests, (struct request){.type = REQUEST_TOURNAMENT_START});
    }
    play_for(options.organiser_key ? 1 : WARM_UP_MS); /* a tournament's start is part of the test */
    memset(&counts, 0, sizeof counts);
    puts("measuring");
    play_for(options.seconds * 1000);
    report(options.seconds);
    getchar(); /* the links stay up until the caller has looked at the server */
    return EXIT_OK;
}
