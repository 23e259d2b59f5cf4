/* Opening, running and closing a stage. */
#include "tests/fuzz/support/stage.h"

#include <stdio.h>
#include <string.h>

#include "tests/fuzz/support/faulty_disk.h"
#include "tests/fuzz/support/stand_ins.h"

enum {
    CLOSING_TRIES_MAX = 100,
    WORK_MAX = 8000,
    WORK_OF_A_JOB = 100,
    BYTES_PER_WORK = 12,
    FLUSHES_MAX = 100 * 1000, /* in a row, beyond which the server would never rest */
};

/* Who each guest is, unless they say otherwise. */
static const struct request casts[STAGE_GUESTS] = {
    {.hello = {2, "ada", .identity = "ada's own identity", .organiser_key = STAGE_ORGANISER_KEY}},
    {.hello = {2, "lin", .identity = "lin's own identity", .predicts = true}},
    {.hello = {2, "eve", .identity = "eve's own identity"}},
    {.hello = {2, "kim", .identity = "kim's own identity", .predicts = true, .forecasts = true,
               .unpacks = true}},
    {.hello = {1, "old"}},
    {.hello = {2, "org", .organiser_key = STAGE_ORGANISER_KEY}},
};

/* Two idle players, until sudden death ends it. It is made once for all inputs. */
static const struct replay_index *idle_replay(void)
{
    static const struct seat seats[] = {{.id = 101, .name = "ada"}, {.id = 102, .name = "lin"}};
    static struct replay_index index;
    struct replay_header *header = &index.replay.first.header;
    struct failure why;
    if (!header->room) {
        *header = (struct replay_header){.room = "old",
                                         .setup = {RULES_VERSION, settings_default(), 1, seats, 2}};
        header->setup.settings.sudden_death = 1;
        index.replay.ticks = 30 * TICKS_PER_SECOND;
        FUZZ_REQUIRE(replay_index_fill(&index, &why), "%s", why.text);
    }
    return &index;
}

void stage_open(struct stage *stage, uv_loop_t *loop, const struct carrier *carrier,
                const char *letters)
{
    struct server *server = &stage->server;
    stage->carrier = carrier;
    stage->is_open = true;
    stage->threads_held = false;
    stage->work = 0;
    stage->work_max = WORK_MAX;
    stage->log = (struct log){.fd = -1, .problems_only = true};
    stage->options = server_options_default();
    stage->options.countdown = strchr(letters, 'C') ? 1 : 0;
    server_init(server, loop, &stage->options, &stage->log);
    server->services.name = "stage";
    server->services.password = strchr(letters, 'P') ? "pw" : NULL;
    server->services.addresses[server->services.address_count++] = "192.0.2.9:7719";
    server->peers.open_max = strchr(letters, 'F') ? 3 : PROMPT_ROOM_CONNECTIONS_MAX;
    server->peers.lingering_max = 2;
    server->peers.strained = strchr(letters, 'T') != NULL;
    snprintf(server->organiser.key, sizeof server->organiser.key, STAGE_ORGANISER_KEY);
    if (strchr(letters, 'R')) {
        stage_show_replay(stage, idle_replay());
    }
}

void stage_show_replay(struct stage *stage, const struct replay_index *replay)
{
    stage->server.services.replay = replay;
    stage->server.organiser.key[0] = '\0'; /* such a server has no data directory, and so no key */
}

void stage_open_archive(struct stage *stage)
{
    struct server *server = &stage->server;
    struct failure why;
    stage->options.data_dir = "linefall"; /* so that no message has the scratch folder's name */
    if (!server->services.replay) {
        FUZZ_REQUIRE(server_open_archive(server, &stage->options, &why), "%s", why.text);
        snprintf(server->organiser.key, sizeof server->organiser.key, STAGE_ORGANISER_KEY);
    }
}

static bool serve_guests(struct stage *stage)
{
    bool busy = false;
    for (struct guest *guest = stage->guests; guest < stage->guests + STAGE_GUESTS; guest++) {
        if (guest->connected && stage->carrier->carry(&guest->wire)) {
            stage->work += (int)(guest_listen(guest, stage->guests, STAGE_GUESTS) / BYTES_PER_WORK);
            busy = true;
        }
    }
    return busy;
}

void stage_settle(struct stage *stage)
{
    bool busy = true;
    for (int flushes = 0; busy; flushes++) {
        FUZZ_REQUIRE(flushes < FLUSHES_MAX, "the server never rests");
        if (stage->carrier->run) {
            stage->carrier->run();
        }
        busy = server_flush(&stage->server);
        busy |= serve_guests(stage);
        if (!busy && !stage->threads_held && stand_ins_run_job()) {
            stage->work += WORK_OF_A_JOB;
            stage->threads_held = stage_is_spent(stage) && stage->is_open;
            busy = true;
        }
    }
}

struct guest *stage_guest(struct stage *stage, int digit, bool says_hello)
{
    const int number = digit % STAGE_GUESTS;
    struct guest *guest = &stage->guests[number];
    if (guest->wire.closed) {
        stage->carrier->cut(&guest->wire);
        guest_disconnect(guest);
    }
    if (!guest->connected) {
        guest->connected = true;
        stage->carrier->open(&guest->wire, &stage->server.peers, number);
        if (says_hello) {
            struct request hello = casts[number];
            hello.type = REQUEST_HELLO;
            hello.hello.password = stage->server.services.password;
            guest_request(guest, hello);
        }
    }
    return guest;
}

bool stage_is_spent(const struct stage *stage)
{
    return stage->work > stage->work_max;
}

void stage_close(struct stage *stage)
{
    struct server *server = &stage->server;
    stage->is_open = stage->threads_held = false;
    server_shut_down(server);
    stage_settle(stage);
    peers_close_lingering(&server->peers);
    for (struct guest *guest = stage->guests; guest < stage->guests + STAGE_GUESTS; guest++) {
        if (guest->connected) {
            stage->carrier->cut(&guest->wire);
            guest_disconnect(guest);
        }
        guest->may_know_secret = false;
        guest->token[0] = guest->replay[0] = '\0';
    }
    stage_settle(stage);
    /* libwebsockets hears of a hang-up only after reading all that came before it. */
    for (int tries = 0; server->peers.lingering.count > 0 && tries < CLOSING_TRIES_MAX; tries++) {
        stage_settle(stage);
    }
    FUZZ_REQUIRE(people_are_gone(&server->people) && list_is_empty(&server->rooms.all) &&
                     !server->peers.open.count && !server->peers.lingering.count &&
                     !server->people.away.count,
                 "the lobby does not end up empty");
    faulty_disk_mend();
}

void stage_kill(struct stage *stage, int changes)
{
    faulty_disk_die_after(changes);
    stand_ins_work_unheard();
    faulty_disk_die_after(-1);
    for (struct guest *guest = stage->guests; guest < stage->guests + STAGE_GUESTS; guest++) {
        guest->wire.stalled = guest->connected;
    }
    stage_close(stage);
}
