/* How long each kind of request holds the loop, at its worst size: requests REPLAY DIRECTORY.
 *
 * A lobby runs in this process, nearly full of loopback clients that only drain their sockets.
 * After each request its loop is turned by hand, until all that follows has been sent, through any
 * countdown and into the round. Each turn is timed by the thread's processor time, which a busy
 * machine does not add to. It prints a line for each request: the milliseconds of its longest turn,
 * and what it was. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "server/bot_duels/cpu_time.h"
#include "server/replays/replay_index.h"
#include "server/runtime/listener.h"
#include "server/support/pool.h"

enum {
    /* The guests, by their numbers, which are also their ids. */
    HOST = 1, /* the organiser, and the owner of the large room */
    LAST_PLAYER = ROOM_PLAYERS_MAX,
    LAST_SPECTATOR = LAST_PLAYER + 1000,
    PINGER,
    RATED = PINGER + 2,
    LAST_DUELLIST = 4000,
    VISITOR,
    VIEWER, /* of a replay */
    GUESTS_END,

    PRACTICE_PIECES = 10 * 1000,
    TICKS_FOLLOWED = 12, /* two sweeps */
    CALM_MS = 3,         /* for the thread pool to answer */
    REST_MS_BETWEEN = 4000,
};

static struct {
    uv_loop_t loop;
    struct server server;
    struct listener listener;
    struct server_options options;
    struct log log;
    struct replay_index replay;
} server;

static int sockets[GUESTS_END];
static int readable;       /* an epoll set of them */
static struct buffer said; /* to the guest whose request is being timed */
static int listening_to;
static double longest;
static bool is_measured[REQUEST_TYPE_COUNT];

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "requests: %.300s\n", what);
        exit(EXIT_FAILED);
    }
}

static bool drain(void)
{
    static char bytes[1024 * 1024];
    static struct epoll_event events[GUESTS_END];
    const int count = epoll_wait(readable, events, GUESTS_END, 0);
    for (int i = 0; i < count; i++) {
        const int guest = (int)events[i].data.u32;
        const ssize_t length = recv(sockets[guest], bytes, sizeof bytes, MSG_DONTWAIT);
        if (length <= 0) {
            close(sockets[guest]);
        } else if (guest == listening_to) {
            buffer_append(&said, bytes, (size_t)length);
        }
    }
    return count > 0;
}

/* From one poll to the next. Returns whether anything happened, or is left to do. */
static bool turn(void (*timer)(void))
{
    const double start = cpu_time_of_thread();
    uv_run(&server.loop, UV_RUN_NOWAIT);
    server_flush_urgent(&server.server);
    if (timer) {
        timer();
    }
    const bool unfinished = server_flush(&server.server);
    const double took = cpu_time_of_thread() - start;
    longest = took > longest ? took : longest;
    return drain() || unfinished;
}

static void settle(int calm_ms)
{
    for (int calm = 0; calm <= calm_ms + 1;) {
        const bool is_busy = turn(NULL) || server.server.runner.journal.worker.running ||
                             server.server.archive.standings.worker.running;
        calm = is_busy ? 0 : calm + 1;
        uv_sleep(calm > 1);
    }
}

static void sweep(void)
{
    server_sweep(&server.server, server.server.clock.now + 100);
}

static void tick(void)
{
    server_tick(&server.server);
}

static void run_ticks(int count)
{
    for (int i = 1; i <= count; i++) {
        turn(tick);
        settle(0);
        if (i % 6 == 0) {
            turn(sweep);
            settle(0);
        }
    }
}

static bool is_counting_down(void)
{
    LIST_EACH (room, &server.server.rooms.running, struct room, in_running) {
        if (room->phase == PHASE_COUNTDOWN) {
            return true;
        }
    }
    return false;
}

static void finish_countdowns(void)
{
    while (is_counting_down()) {
        run_ticks(1);
    }
}

/* Write ' for ". Returns the request's type. */
PRINTF_LIKE(2, 0)
static enum request_type send_line(int guest, const char *format, va_list arguments)
{
    char line[CLIENT_LINE_MAX + 2];
    const int length = vsnprintf(line, sizeof line, format, arguments);
    for (char *quote = line; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    struct request request;
    struct failure why;
    require(request_decode(line, (size_t)length, &request, &why) == DECODED, line);
    const enum request_type type = request.type;
    request_free(&request);
    line[length] = '\n';
    require(write(sockets[guest], line, (size_t)length + 1) > 0, "a guest has lost its link");
    return type;
}

PRINTF_LIKE(2, 3) static void say(int guest, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_line(guest, format, arguments);
    va_end(arguments);
    turn(NULL);
}

/* Restores everyone's allowance, and lets gathered news go out. */
static void rest(void)
{
    settle(CALM_MS);
    server_sweep(&server.server, server.server.clock.now + REST_MS_BETWEEN);
    settle(0);
}

PRINTF_LIKE(3, 4) static void measure(const char *size, int guest, const char *format, ...)
{
    rest();
    listening_to = guest;
    buffer_free(&said);
    longest = 0;
    va_list arguments;
    va_start(arguments, format);
    const enum request_type type = send_line(guest, format, arguments);
    va_end(arguments);
    settle(CALM_MS);
    finish_countdowns();
    run_ticks(TICKS_FOLLOWED);
    const char *error = said.bytes ? strstr(said.bytes, "{\"type\":\"error\"") : NULL;
    require(!error, error);
    is_measured[type] = true;
    printf("%.2f `%s` %s\n", longest * 1000, request_type_name(type), size);
}

static void connect_guest(int guest)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", server.listener.address.port, &address);
    sockets[guest] = socket(AF_INET, SOCK_STREAM, 0);
    require(connect(sockets[guest], (struct sockaddr *)&address, sizeof address) == 0,
            "cannot connect: is the limit on open files above 8,500?");
    epoll_ctl(readable, EPOLL_CTL_ADD, sockets[guest],
              &(struct epoll_event){EPOLLIN, {.u32 = (uint32_t)guest}});
    turn(NULL);
}

#define HELLO "{'type':'hello','protocol':2,'predicts':true,'name':'guest%d','identity':'%016d'"

static void fill_server(void)
{
    for (int guest = HOST; guest <= LAST_DUELLIST; guest++) {
        connect_guest(guest);
        say(guest, guest == HOST ? HELLO ",'organiser_key':'%s'}" : HELLO "%.0s}", guest, guest,
            server.server.organiser.key);
        if (guest > LAST_SPECTATOR) {
            say(guest, "{'type':'join','room':'duel%d','role':'player'}", (guest + 1) / 2);
        } else {
            say(guest, "{'type':'join','room':'large','role':'%s'}",
                guest <= LAST_PLAYER ? "player" : "spectator");
        }
    }
    connect_guest(VISITOR);
}

static void measure_small_talk(void)
{
    char zeros[CLIENT_LINE_MAX - 32] = "";
    for (size_t i = 0; i + 1 < sizeof zeros; i++) {
        zeros[i] = i % 2 ? ',' : '0';
    }
    measure("among 4,000", VISITOR, HELLO "}", VISITOR, VISITOR);
    measure("among 4,000", VISITOR, "{'type':'rename','name':'visitor'}");
    measure("of 4 KiB", PINGER, "{'type':'ping','id':1,'x':[%s]}", zeros);
    measure("of 1,373 rooms", VISITOR, "{'type':'list_rooms'}");
    measure("", VISITOR, "{'type':'warm_up','wanted':true}");
    say(VISITOR, "{'type':'warm_up','wanted':false}");
}

static void measure_large_room(void)
{
    const char *size = "with 256 players and 1,000 spectators";
    measure(size, HOST, "{'type':'configure','settings':{'teams':4}}");
    measure(size, HOST, "{'type':'arrange_teams','by':'random'}");
    measure(size, HOST, "{'type':'seat','id':%d,'handicap':10}", LAST_PLAYER);
    measure(size, HOST, "{'type':'chat','text':'%0200d'}", 0);
    for (int guest = HOST + 1; guest <= LAST_PLAYER; guest++) {
        say(guest, "{'type':'ready','ready':true}");
    }
    measure(size, HOST, "{'type':'start'}");
    measure("with boards still unsent", HOST, "{'type':'abort'}");
    for (int guest = HOST + 1; guest <= LAST_PLAYER; guest++) {
        say(guest, "{'type':'ready','ready':true}");
    }
    measure("that starts the round", HOST, "{'type':'ready','ready':true}");
    run_ticks(4 * TICKS_PER_SECOND);
    measure(size, HOST, "{'type':'input','seq':1,'action':'drop'}");
    measure(size, HOST, "{'type':'seen','tick':1}");
    measure(size, HOST, "{'type':'target','mode':'leader'}");
    measure(size, HOST,
            "{'type':'watch','boards':[2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,"
            "24,25,26,27,28,29,30,31,32,33]}");
    measure(size, VISITOR, "{'type':'join','room':'large','role':'spectator'}");
    measure(size, HOST, "{'type':'kick','id':%d}", LAST_SPECTATOR);
    measure(size, VISITOR, "{'type':'leave'}");
    measure(size, HOST, "{'type':'abort'}");
}

static void measure_bots(void)
{
    const char *size = "with 255 bots";
    say(VISITOR, "{'type':'join','room':'bots','role':'player'}");
    measure(size, VISITOR, "{'type':'add_bot','level':1,'count':255}");
    measure(size, VISITOR, "{'type':'start'}");
    measure(size, VISITOR, "{'type':'pause','paused':true}");
    measure(size, VISITOR, "{'type':'abort'}");
    measure(size, VISITOR, "{'type':'remove_bots'}");
    say(VISITOR, "{'type':'add_bot','level':1,'count':255}");
    say(VISITOR, "{'type':'start'}");
    finish_countdowns();
    measure(size, VISITOR, "{'type':'leave'}");
}

static void measure_practice(void)
{
    char fumen[CLIENT_LINE_MAX - 128] = "v115@";
    while (strlen(fumen) + sizeof "vhAAgH" < sizeof fumen) {
        memcpy(fumen + strlen(fumen), "vhAAgH", sizeof "vhAAgH"); /* an empty page */
    }
    say(VISITOR, "{'type':'join','room':'alone','role':'player','settings':{'mode':'practice'}}");
    measure("with a fumen of 4 KiB", VISITOR,
            "{'type':'configure','settings':{'gravity':false,'board':'%s'}}", fumen);
    measure("for practice", VISITOR, "{'type':'ready','ready':true}");
    for (int drops = 1; drops <= PRACTICE_PIECES; drops++) {
        say(VISITOR, "{'type':'input','seq':1,'action':'drop'}");
        if (drops % 100 == 0) {
            rest();
        }
    }
    measure("after 10,000 pieces", VISITOR, "{'type':'undo'}");
    measure("", VISITOR, "{'type':'hint'}");
    measure("", VISITOR, "{'type':'get_fumen'}");
    say(VISITOR, "{'type':'leave'}");
}

/* A duel first, so that somebody has standings. */
static void measure_archive(void)
{
    char name[NAME_BYTES_MAX + 1] = "";
    say(RATED, "{'type':'ready','ready':true}");
    say(RATED + 1, "{'type':'ready','ready':true}");
    finish_countdowns();
    for (int drops = 0; drops < 20; drops++) {
        say(RATED, "{'type':'input','seq':1,'action':'drop'}");
        run_ticks(1);
    }
    measure("", HOST, "{'type':'list_standings'}");
    measure("", RATED, "{'type':'get_history'}");
    measure("", HOST, "{'type':'list_replays'}");
    while (!said.bytes || !strstr(said.bytes, "\"replays\":[")) {
        settle(CALM_MS);
    }
    sscanf(strstr(said.bytes, "\"replays\":["), "\"replays\":[{\"name\":\"%96[^\"]", name);
    measure("", HOST, "{'type':'get_replay','name':'%s'}", name);
    measure("", RATED, "{'type':'review','name':'%s'}", name);
    measure("", RATED, "{'type':'play_on'}");
    measure("with analysis", RATED, "{'type':'review','name':'%s','analyse':true}", name);
    while (!said.bytes || !strstr(said.bytes, "\"reason\":\"accuracy\"")) {
        run_ticks(1);
    }
    measure("", RATED, "{'type':'puzzle'}");
    say(RATED, "{'type':'warm_up','wanted':false}");
}

/* Gives the digits of the code that the last request was answered with. */
static struct words code_said(void)
{
    struct words code = {""};
    sscanf(strstr(said.bytes, "\"code\":\""), "\"code\":\"%20[^\"]", code.text);
    return code;
}

static void measure_club(void)
{
    const char *size = "among 4,000";
    const int member = RATED + 2;
    measure(size, member, "{'type':'set_pin','pin':'4711'}");
    measure(size, member, "{'type':'get_device_code'}");
    measure(size, member + 1, "{'type':'claim','name':'guest%d'}", member);
    measure(size, HOST, "{'type':'recognise'}");
    measure(size, HOST, "{'type':'rename_member','name':'guest%d','to':'mia'}", member);
    measure(size, HOST, "{'type':'merge_members','name':'guest%d','to':'mia'}", RATED + 1);
    measure(size, HOST, "{'type':'get_sign_in_code'}");
    measure(size, VISITOR, "{'type':'sign_in','code':'%s'}", code_said().text);
    measure(size, HOST, "{'type':'revoke_sign_ins'}");
    measure("", HOST, "{'type':'new_season','name':'spring'}");
    measure("", HOST, "{'type':'list_tournaments'}");
    measure("", HOST, "{'type':'export'}");
}

static void measure_organiser(void)
{
    const char *size = "among 4,000";
    measure(size, HOST, "{'type':'get_organiser'}");
    measure(size, HOST, "{'type':'form','open':'organiser'}");
    measure("in a room of 1,256", HOST, "{'type':'form','open':'players'}");
    measure(size, HOST, "{'type':'announce','text':'%0200d'}", 0);
    measure(size, HOST, "{'type':'mute','id':%d,'muted':true}", LAST_DUELLIST);
    measure(size, HOST, "{'type':'ban','id':%d}", LAST_DUELLIST);
    measure(size, HOST, "{'type':'unban','ban':1}");
    measure(size, HOST, "{'type':'hold','held':true}");
    say(HOST, "{'type':'hold','held':false}");
    measure(size, HOST, "{'type':'hide_chat','hidden':true}");
    measure(size, HOST, "{'type':'keep_room','kept':true}");
    measure(size, HOST, "{'type':'release_name','name':'guest%d'}", RATED);
    measure(size, HOST, "{'type':'remove_name','name':'guest%d'}", RATED);
}

static int32_t due_match(const struct tournament *bracket)
{
    int32_t id = 1;
    while (tournament_find_pairing(bracket, id)->state != PAIRING_DUE) {
        id++;
    }
    return id;
}

static void measure_tournament(const char *format)
{
    char size[64];
    snprintf(size, sizeof size, "with 256 entrants in `%s`", format);
    measure(size, HOST,
            "{'type':'tournament_create','name':'cup','format':'%s','groups':16,'advance':2}",
            format);
    measure(size, HOST, "{'type':'tournament_add_bots','level':1,'count':256}");
    say(HOST, "{'type':'tournament_cancel'}");
    say(HOST, "{'type':'tournament_create','name':'cup','format':'%s','groups':16,'advance':2}",
        format);
    settle(CALM_MS);
    for (int guest = HOST + 1; guest <= LAST_PLAYER; guest++) {
        say(guest, "{'type':'tournament_enter','entered':true}");
    }
    measure(size, HOST, "{'type':'tournament_enter','entered':true}");
    measure(size, HOST, "{'type':'tournament_entries','closed':true}");
    measure(size, HOST, "{'type':'tournament_start','seeding':'entry'}");
    measure(size, VISITOR, "{'type':'get_tournament'}");
    measure(size, VISITOR, "{'type':'overview','wanted':true}");
    const struct contest *contest = &server.server.runner.contest;
    const int32_t winner = tournament_find_pairing(contest->bracket, 1)->players[0];
    measure(size, HOST, "{'type':'tournament_report','match':1,'winner':'%s'}",
            contest->entrants[winner].person->name);
    measure(size, HOST, "{'type':'tournament_forfeit','match':%d}", due_match(contest->bracket));
    measure(size, HOST, "{'type':'tournament_remove','name':'guest9'}");
    measure(size, HOST, "{'type':'tournament_cancel'}");
    say(VISITOR, "{'type':'overview','wanted':false}");
}

/* The last result of each stage pairs the next. */
static void measure_swiss(void)
{
    const struct contest *contest = &server.server.runner.contest;
    say(HOST, "{'type':'tournament_create','name':'swiss','format':'swiss','rounds':9}");
    settle(CALM_MS);
    for (int guest = HOST; guest <= LAST_PLAYER; guest++) {
        say(guest, "{'type':'tournament_enter','entered':true}");
    }
    settle(CALM_MS);
    say(HOST, "{'type':'tournament_start','seeding':'entry'}");
    settle(CALM_MS);
    say(HOST, "{'type':'hold','held':true}"); /* so that nobody is a no-show */
    for (int id = 1; id <= 9 * LAST_PLAYER / 2; id++) {
        do { /* until the last answer, which is large, has been read */
            rest();
        } while (peer_backlog(contest->entrants[0].person->peer) > 0);
        const int32_t winner = tournament_find_pairing(contest->bracket, id)->players[id % 3 == 0];
        const char *name = contest->entrants[winner].person->name;
        if (id % (LAST_PLAYER / 2) != 0) {
            say(HOST, "{'type':'tournament_report','match':%d,'winner':'%s'}", id, name);
        } else {
            measure(FORMAT("that ends stage %d of 9 in a Swiss of 256", id * 2 / LAST_PLAYER), HOST,
                    "{'type':'tournament_report','match':%d,'winner':'%s'}", id, name);
        }
    }
}

static void measure_replay(const char *path)
{
    struct failure why;
    require(replay_index_load(path, &server.replay, &why), why.text);
    server.server.services.replay = &server.replay;
    connect_guest(VIEWER);
    say(VIEWER, HELLO "}", VIEWER, VIEWER);
    measure("of a 99-player replay", VIEWER, "{'type':'join','room':'main','role':'spectator'}");
    measure("to the end", VIEWER, "{'type':'playback','seek':%d}", server.replay.replay.ticks - 1);
    measure("a tick back", VIEWER, "{'type':'playback','step':-1}");
    measure("100 pieces back", VIEWER, "{'type':'playback','id':1,'pieces':-100}");
    measure("to the last fault", VIEWER, "{'type':'playback','id':1,'faults':-1}");
}

int main(int argc, char **argv)
{
    struct failure why;
    require(argc == 3, "give it a replay, and a directory for the server's data");
    signal(SIGPIPE, SIG_IGN);
    pool_prepare();
    setvbuf(stdout, NULL, _IOLBF, 0);
    readable = epoll_create1(0);
    server.options = server_options_default();
    server.options.bind = "127.0.0.1";
    server.options.port = 0;
    server.options.data_dir = argv[2];
    server.log.fd = open("/dev/null", O_WRONLY);
    uv_loop_init(&server.loop);
    server_init(&server.server, &server.loop, &server.options, &server.log);
    server.server.services.name = "bench";
    server.server.services.serves_web = true; /* so that it gives sign-in codes */
    require(server_open_archive(&server.server, &server.options, &why) &&
                listener_open(&server.listener, &server.server, &server.options, &why),
            why.text);
    fill_server();
    measure_small_talk();
    measure_large_room();
    measure_bots();
    measure_practice();
    measure_archive();
    measure_organiser();
    measure_club();
    for (enum tournament_format format = 0; format_names[format]; format++) {
        measure_tournament(format_names[format]);
    }
    measure_swiss();
    measure_replay(argv[1]);
    measure("", HOST, "{'type':'stop_server'}");
    for (enum request_type type = 0; type < REQUEST_TYPE_COUNT; type++) {
        if (!is_measured[type]) {
            fprintf(stderr, "requests: `%s` is not measured\n", request_type_name(type));
            _exit(EXIT_FAILED);
        }
    }
    _exit(EXIT_OK); /* without waiting for the thread pool */
}
