/* A load generator: many players on loopback who really play, each sending ten inputs a second
 * whether or not the last was answered. It prints "measuring" once it is warm, and then one line of
 * JSON with what it saw. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/flags.h"
#include "protocol/link.h"
#include "protocol/message.h"
#include "tests/support/greedy.h"

enum {
    PERIOD_MS = 100,
    WARM_UP_MS = 3000,
    SET_UP_MS_MAX = 60 * 1000,
    CONNECTS_PER_MS = 4,
    IN_FLIGHT_MAX = 32,
    BUCKET_US = 100,
    BUCKETS = 2000,
    TICK_US = 16700,
};

struct options {
    int32_t port, players, room_size, spectators, watched, seconds;
    bool relay;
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
    {0},
};

struct guest {
    struct link link;
    uv_connect_t connecting;
    bool connected, seated, playing;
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
static int seated;

static void say(struct guest *guest, struct request request)
{
    request_encode(&request, &guest->link.output);
    link_flush(&guest->link);
}

static void say_ready(struct guest *guest)
{
    say(guest, (struct request){.type = REQUEST_READY, .ready.ready = true});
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
        fprintf(stderr, "load: unexpected line: %.200s\n", line);
        exit(1);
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

/* It parses only what it needs, so that it is not the bottleneck. */
static void on_line(struct link *link, const char *line, size_t length)
{
    struct guest *guest = CONTAINER_OF(link, struct guest, link);
    counts.player_bytes += is_player(guest) ? (int64_t)length + 1 : 0;
    if (has_type(line, "frame")) {
        if (is_player(guest) && (strstr(line, "\"ack\"") || strstr(line, guest->own_board))) {
            take_reply(guest, line, length);
        }
    } else if (has_type(line, "room") && !guest->seated) {
        guest->seated = true;
        seated++;
    } else if (has_type(line, "result") && is_player(guest)) {
        counts.results++;
        guest->playing = false;
        guest->acked = guest->seq; /* inputs that crossed with the result get no ack */
        say_ready(guest);
    } else if (has_type(line, "welcome") || has_type(line, "error")) {
        take_reply(guest, line, length);
    }
}

static void on_ended(struct link *link, int status)
{
    (void)link;
    fprintf(stderr, "load: a link ended: %s\n", uv_strerror(status));
    exit(1);
}

static void on_connected(uv_connect_t *request, int status)
{
    struct guest *guest = CONTAINER_OF(request, struct guest, connecting);
    const int index = (int)(guest - guests);
    if (status < 0) {
        on_ended(&guest->link, status);
    }
    link_start(&guest->link);
    if (options.relay) {
        seated++;
        guest->playing = true;
        return;
    }
    char name[16];
    char room[16];
    int32_t boards[WATCHED_BOARDS_MAX];
    snprintf(name, sizeof name, "guest%d", index);
    snprintf(room, sizeof room, "room%d", is_player(guest) ? index / options.room_size : 0);
    for (int i = 0; i < options.watched; i++) {
        boards[i] = 1 + (index + i * 7) % options.room_size;
    }
    say(guest, (struct request){.type = REQUEST_HELLO, .hello = {PROTOCOL_VERSION, name}});
    say(guest, (struct request){.type = REQUEST_JOIN,
                                .join = {room, is_player(guest) ? ROLE_PLAYER : ROLE_SPECTATOR}});
    say(guest, (struct request){.type = REQUEST_WATCH, .watch = {boards, options.watched}});
}

static void connect_guest(struct guest *guest)
{
    static const struct link_hooks hooks = {.line = on_line, .ended = on_ended};
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", options.port, &address);
    link_init(&guest->link, uv_default_loop(), &hooks, SERVER_LINE_MAX);
    const int status = uv_tcp_connect(&guest->connecting, &guest->link.tcp,
                                      (struct sockaddr *)&address, on_connected);
    if (status < 0) {
        on_ended(&guest->link, status);
    }
}

static void move(struct guest *guest)
{
    if (!guest->playing || (!options.relay && guest->seq - guest->acked >= IN_FLIGHT_MAX)) {
        return;
    }
    const bool knows_board = !options.relay && guest->acked == guest->seq;
    const enum action action =
        knows_board ? greedy_next(&guest->greedy, &guest->view) : ACTION_DOWN;
    guest->sent_at[++guest->seq % IN_FLIGHT_MAX] = uv_hrtime();
    counts.inputs++;
    say(guest, (struct request){.type = REQUEST_INPUT, .input = {guest->seq, action, {0}}});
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

/* Each millisecond of play moves its share of the players. All ready up in the first period. */
static void play_millisecond(int64_t elapsed)
{
    for (int i = (int)(elapsed % PERIOD_MS); i < options.players; i += PERIOD_MS) {
        if (elapsed < PERIOD_MS && !options.relay) {
            say_ready(&guests[i]);
        }
        move(&guests[i]);
    }
}

static void on_millisecond(uv_timer_t *timer)
{
    static int connected;
    static int set_up_ms;
    static int64_t started_at;
    static int64_t measured_from;
    static int64_t played;
    const int total = options.players + options.spectators;
    const int64_t now = (int64_t)uv_now(timer->loop);
    if (seated < total) {
        for (int i = 0; i < CONNECTS_PER_MS && connected < total; i++) {
            connect_guest(&guests[connected++]);
        }
        if (++set_up_ms > SET_UP_MS_MAX) {
            on_ended(NULL, UV_ETIMEDOUT);
        }
        started_at = now;
        return;
    }
    /* If it falls behind it does not bunch up the moves; `inputs` then shows the shortfall. */
    for (int steps = 0; played < now - started_at && steps < 10; steps++) {
        play_millisecond(played++);
    }
    if (!measured_from && now - started_at >= WARM_UP_MS) {
        measured_from = now;
        memset(&counts, 0, sizeof counts);
        puts("measuring");
        fflush(stdout);
    } else if (measured_from && now - measured_from >= options.seconds * 1000) {
        report((double)(now - measured_from) / 1000);
        uv_stop(timer->loop);
    }
}

int main(int argc, char **argv)
{
    struct flag_words operands = {0};
    struct failure why = {"--port is needed"};
    if (!flags_parse(flags, argc, argv, &options, &operands, &why) || !options.port) {
        fprintf(stderr, "load: %s\n", why.text);
        return EXIT_USAGE;
    }
    signal(SIGPIPE, SIG_IGN);
    guests = must_alloc((size_t)options.players + (size_t)options.spectators, sizeof *guests);
    uv_timer_t timer;
    uv_timer_init(uv_default_loop(), &timer);
    uv_timer_start(&timer, on_millisecond, 1, 1);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    fflush(stdout);
    return getchar() == EOF ? EXIT_OK
                            : EXIT_FAILED; /* the links stay up until the caller has looked */
}
