/* Whole conversations between a lobby and six connections. In each cue the digit is a connection,
 * which opens when it is first used:
 *
 *     >0TEXT  send a line          +0TEXT  send it with no ending    *0TEXT  send it 60 times
 *     k0KEYS  an input a letter    r0N     resume connection N       g0N     fetch the replay at N
 *     x0      cut the link         e0      stop sending              s0      stop or start reading
 *     t0N     N ticks              j0N     jump N milliseconds       w0      wait for the threads
 *
 * A first cue `o0LETTERS` sets options: Archive, Countdown, Full at three, Password "pw", Replay.
 */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "server/net/tcp_transport.h"
#include "server/room/rooms.h"
#include "server/room/round.h"
#include "server/runtime/lobby.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/guest.h"

enum {
    GUESTS = 6,
    TICKS_MAX = 600, /* in one input, so that each stays quick */
    JUMP_MS_MAX = 2 * SEAT_HELD_MS,
};

struct stage {
    struct lobby lobby;
    struct server_options options;
    struct log log;
    struct replay_index replay;
    uv_loop_t loop;
    uv_async_t keeper; /* keeps the loop polling while every link is paused */
    struct guest guests[GUESTS];
    struct peer *peers[GUESTS]; /* may have been freed: see person_of() */
    int ticks;
};

static void settle(struct stage *stage)
{
    /* libuv starts to watch a socket only in the pass after it was asked to, hence two. */
    for (int calm = 0; calm < 2;) {
        uv_run(&stage->loop, UV_RUN_NOWAIT);
        lobby_flush(&stage->lobby);
        bool busy = poll(&(struct pollfd){uv_backend_fd(&stage->loop), POLLIN, 0}, 1, 0) > 0;
        for (int i = 0; i < GUESTS; i++) {
            busy |= guest_read(&stage->guests[i], stage->guests, GUESTS);
        }
        calm = busy ? 0 : calm + 1;
    }
}

static struct guest *connected(struct stage *stage, int index)
{
    if (!stage->guests[index].model) {
        int pair[2];
        FUZZ_REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair) == 0, "no sockets");
        stage->peers[index] = tcp_transport_adopt(&stage->lobby.peers, &stage->loop, pair[0]);
        guest_open(&stage->guests[index], pair[1]);
    }
    return &stage->guests[index];
}

static void send_request(struct guest *guest, struct request request)
{
    struct buffer line = {0};
    request_encode(&request, &line);
    guest_send(guest, line.bytes, line.length);
    buffer_free(&line);
}

static void send_text(struct guest *guest, const struct cue *cue)
{
    struct buffer text = {0};
    for (int i = 0; i < (cue->verb == '*' ? 60 : 1); i++) {
        buffer_append(&text, cue->text, cue->length);
        buffer_append_text(&text, cue->verb == '+' ? "" : "\n");
    }
    guest->may_know_secret |= cue->verb == '+'; /* the word may be split */
    guest_send(guest, text.bytes, text.length);
    buffer_free(&text);
}

static void speak(struct stage *stage, struct guest *guest, const struct cue *cue)
{
    if (cue->verb == 'k') {
        for (size_t i = 0; i < cue->length && i < 64; i++) {
            const enum action action = (uint8_t)(cue->text[i] - 'a') % ACTION_COUNT;
            send_request(guest, (struct request){REQUEST_INPUT, .input = {(int32_t)i, action}});
        }
    } else if (cue->verb == 'r') {
        const char *token = stage->guests[fuzz_cue_number(cue, GUESTS - 1)].token;
        send_request(guest, (struct request){REQUEST_HELLO, .hello = {1, "back", NULL, token}});
    } else if (cue->verb == 'g') {
        const int32_t offset = fuzz_cue_number(cue, INT32_MAX);
        send_request(guest,
                     (struct request){REQUEST_GET_REPLAY, .get_replay = {guest->replay, offset}});
    } else if (cue->verb == 'e') {
        shutdown(guest->fd, SHUT_WR);
    } else if (cue->verb == 's') {
        guest->stalled = !guest->stalled;
    } else {
        send_text(guest, cue);
    }
}

static void tick(struct stage *stage, int ticks)
{
    for (; ticks > 0 && stage->ticks < TICKS_MAX; ticks--) {
        lobby_tick(&stage->lobby);
        if (++stage->ticks % 6 == 0) {
            lobby_sweep(&stage->lobby, stage->lobby.clock.now + 100);
        }
    }
}

static void follow(struct stage *stage, const struct cue *cue)
{
    if (cue->verb == 't') {
        tick(stage, fuzz_cue_number(cue, TICKS_MAX));
    } else if (cue->verb == 'j') {
        lobby_sweep(&stage->lobby, stage->lobby.clock.now + fuzz_cue_number(cue, JUMP_MS_MAX));
    } else if (cue->verb == 'x') {
        guest_close(&stage->guests[cue->digit % GUESTS]);
    } else if (cue->verb == 'w') {
        while (
            stage->lobby.archive.replays.worker.running ||
            stage->lobby.archive.standings.worker.running ||
            (stage->lobby.searches.running && rooms_count_bots(&stage->lobby.rooms).all < GUESTS)) {
            uv_run(&stage->loop, UV_RUN_ONCE);
        }
    } else {
        speak(stage, connected(stage, cue->digit % GUESTS), cue);
    }
    settle(stage);
}

static const struct person *person_of(const struct stage *stage, const struct guest *guest)
{
    LIST_EACH (person, &stage->lobby.people.all, struct person, in_people) {
        if (person->peer && strcmp(person->token, guest->token) == 0 &&
            person->peer == stage->peers[guest - stage->guests]) {
            return person;
        }
    }
    return NULL;
}

/* With so few connections, every change goes out at once. */
static void check_in_step(const struct guest *guest, const struct person *person)
{
    const struct match *match = person->member->room->round->match;
    const struct setup *setup = match_setup(match);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (seat_set_has(&person->member->receiver.live, seat) &&
            !seat_set_has(&person->member->receiver.stale, seat)) {
            struct view truth;
            match_view(match, seat, &truth);
            const struct view *seen = guest_view(guest, setup->seats[seat].id);
            FUZZ_REQUIRE(seen && !changes_any(board_diff(seen, &truth)),
                         "%s is out of step on seat %d", person->name, seat);
        }
    }
}

static void check_room(const struct room *room)
{
    int players = 0;
    int members = 0;
    int humans = 0;
    LIST_EACH (member, &room->members, struct member, in_room) {
        players += member->role == ROLE_PLAYER;
        humans += !person_is_bot(member->person);
        members++;
        FUZZ_REQUIRE(member->seat == NO_SEAT || (room->round && member->role == ROLE_PLAYER),
                     "%s has a board, and no right to one", member->person->name);
    }
    FUZZ_REQUIRE(players == room->players && members == players + room->spectators &&
                     humans == room->humans,
                 "room %s has lost count", room->name);
    FUZZ_REQUIRE(humans > 0 && (room->playback || players <= room->settings.max_players),
                 "room %s is deserted or overfull", room->name);
}

static void check(const struct stage *stage)
{
    LIST_EACH (room, &stage->lobby.rooms.all, struct room, in_rooms) {
        check_room(room);
    }
    for (const struct guest *guest = stage->guests; guest < stage->guests + GUESTS; guest++) {
        const struct person *person =
            guest->model && !guest->stalled ? person_of(stage, guest) : NULL;
        if (person && person->member && person->member->room->round) {
            check_in_step(guest, person);
        }
    }
}

/* Two idle players, until sudden death ends it. */
static void make_replay(struct replay_index *index)
{
    struct replay *replay = &index->replay;
    struct failure why;
    static const struct seat seats[] = {{.id = 101, .name = "ada"}, {.id = 102, .name = "lin"}};
    struct replay_header *header = &replay->first.header;
    *header = (struct replay_header){.room = "old",
                                     .setup = {RULES_VERSION, settings_default(), 1, seats, 2}};
    header->setup.settings.sudden_death = 1;
    replay->ticks = 30 * TICKS_PER_SECOND;
    FUZZ_REQUIRE(replay_index_fill(index, &why), "%s", why.text);
}

static void set_up(struct stage *stage, const char *letters)
{
    uv_loop_init(&stage->loop);
    uv_async_init(&stage->loop, &stage->keeper, NULL);
    stage->options = server_options_default();
    stage->options.countdown = strchr(letters, 'C') ? 1 : 0;
    stage->log.fd = -1;
    lobby_init(&stage->lobby, &stage->loop, &stage->options, &stage->log);
    if (strchr(letters, 'R')) {
        make_replay(&stage->replay);
        stage->lobby.services.replay = &stage->replay;
    }
    stage->lobby.services.name = "stage";
    stage->lobby.services.password = strchr(letters, 'P') ? "pw" : NULL;
    stage->lobby.peers.open_max = strchr(letters, 'F') ? 3 : PROMPT_ROOM_CONNECTIONS_MAX;
    stage->lobby.peers.lingering_max = 2;
    if (strchr(letters, 'A')) {
        struct failure why;
        fuzz_enter_scratch();
        FUZZ_REQUIRE(lobby_open_archive(&stage->lobby, &stage->options, &why), "%s", why.text);
    }
}

static void tear_down(struct stage *stage)
{
    struct lobby *lobby = &stage->lobby;
    lobby_shut_down(lobby);
    settle(stage);
    peers_close_lingering(&lobby->peers);
    uv_close((uv_handle_t *)&stage->keeper, NULL);
    uv_run(&stage->loop, UV_RUN_DEFAULT);
    replay_index_free(&stage->replay);
    FUZZ_REQUIRE(uv_loop_close(&stage->loop) == 0, "a handle is still open");
    FUZZ_REQUIRE(lobby_is_empty(lobby) && list_is_empty(&lobby->rooms.all) &&
                     !lobby->peers.open.count && !lobby->peers.lingering.count &&
                     !lobby->people.away.count,
                 "the lobby does not end up empty");
    for (int i = 0; i < GUESTS; i++) {
        guest_close(&stage->guests[i]);
    }
    if (lobby->services.archive) {
        fuzz_leave_scratch();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct stage *stage = must_alloc(1, sizeof *stage);
    struct framing lines = fuzz_lines(data, size);
    struct cue cue = {0};
    bool more = fuzz_next_cue(&lines, &cue);
    set_up(stage, cue.verb == 'o' ? cue.text : "");
    for (more = cue.verb == 'o' ? fuzz_next_cue(&lines, &cue) : more; more;
         more = fuzz_next_cue(&lines, &cue)) {
        follow(stage, &cue);
        check(stage);
    }
    tear_down(stage);
    framing_free(&lines);
    free(stage);
    return 0;
}
