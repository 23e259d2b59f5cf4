#include "tests/fuzz/support/network.h"

#include <stdlib.h>
#include <string.h>

#include "client/net/channel.h"
#include "client/system/launcher.h"
#include "server/replays/replay_index.h"
#include "server/support/limits.h"
#include "tests/fuzz/support/forms.h"
#include "tests/fuzz/support/invention.h"

enum {
    STAGES = 3,     /* the first is the remote server, and the client starts the others */
    FIRST_PORT = 1, /* a started server's port is this plus its index */
    LAUNCHES_MAX = 4,
};

struct channel {
    struct list in_channels;
    const struct channel_hooks *hooks;
    void *context;
    struct stage *stage; /* or NULL */
    struct wire wire;
    const char *server_key;
    bool opened, ended, closed;
};

struct launcher {
    const struct launcher_callbacks *callbacks; /* NULL unless it is in use */
    void *context;
    bool announced, stopping;
};

static struct stage stages[STAGES];
static struct launcher launchers[STAGES];
static struct replay_index replays[STAGES];
static struct list channels;

static struct {
    uv_loop_t *loop;
    const char *letters;
    struct stage *newest;
    int launches;
    uint64_t tampering; /* a seed, or 0 */
} network;

struct channel *open_channel(uv_loop_t *loop, const struct address *address, bool secure,
                             const struct channel_hooks *hooks, void *context)
    STANDS_IN_FOR(channel_open);
struct channel *open_guest_channel(uv_loop_t *loop, const struct channel_hooks *hooks,
                                   void *context) STANDS_IN_FOR(channel_open_as_guest);
void send_on_channel(struct channel *channel, const struct request *request)
    STANDS_IN_FOR(channel_send);
void close_channel(struct channel *channel) STANDS_IN_FOR(channel_close);
struct launcher *start_server(uv_loop_t *loop, const struct launcher_options *options,
                              const struct launcher_callbacks *callbacks, void *context,
                              struct failure *why) STANDS_IN_FOR(launcher_start);
void stop_server(struct launcher *launcher) STANDS_IN_FOR(launcher_stop);
void close_launcher(struct launcher *launcher) STANDS_IN_FOR(launcher_close);

struct channel *open_channel(uv_loop_t *loop, const struct address *address, bool secure,
                             const struct channel_hooks *hooks, void *context)
{
    (void)loop;
    const int index = address->port - FIRST_PORT;
    struct stage *stage = &stages[index > 0 && index < STAGES ? index : 0];
    struct channel *channel = must_alloc(1, sizeof *channel);
    *channel =
        (struct channel){.hooks = hooks, .context = context, .wire.heard.limit = SERVER_LINE_MAX};
    channel->server_key = secure ? "SHA256:stage" : "";
    if (stage->is_open) {
        channel->stage = stage;
        wire_in_memory.open(&channel->wire, &stage->server.peers, 0);
    }
    network.newest = channel->stage;
    list_append(&channels, &channel->in_channels);
    return channel;
}

struct channel *open_guest_channel(uv_loop_t *loop, const struct channel_hooks *hooks,
                                   void *context)
{
    return open_channel(loop, &(struct address){0}, false, hooks, context);
}

void send_on_channel(struct channel *channel, const struct request *request)
{
    FUZZ_REQUIRE(channel->opened && !channel->closed, "a request went to a link that is not open");
    request_encode(request, &channel->wire.said);
}

void close_channel(struct channel *channel)
{
    channel->closed = true;
}

static void open_stage(struct stage *stage)
{
    stage_open(stage, network.loop, &wire_in_memory, network.letters);
}

struct launcher *start_server(uv_loop_t *loop, const struct launcher_options *options,
                              const struct launcher_callbacks *callbacks, void *context,
                              struct failure *why)
{
    (void)loop;
    int index = 1;
    while (index < STAGES && stages[index].is_open) {
        index++;
    }
    if (index == STAGES || ++network.launches > LAUNCHES_MAX) {
        failure_set(why, "no more servers can be started");
        return NULL;
    }
    if (options->replay && !replay_index_load(options->replay, &replays[index], why)) {
        replay_index_free(&replays[index]);
        memset(&replays[index], 0, sizeof *replays);
        return NULL;
    }
    struct stage *stage = &stages[index];
    open_stage(stage);
    stage->options.private_child = !options->hosted;
    if (options->replay) {
        stage_show_replay(stage, &replays[index]);
    } else if (strchr(network.letters, 'A')) {
        stage_open_archive(stage);
    }
    launchers[index] = (struct launcher){callbacks, context};
    return &launchers[index];
}

void stop_server(struct launcher *launcher)
{
    launcher->stopping = true;
}

void close_launcher(struct launcher *launcher)
{
    *launcher = (struct launcher){.stopping = true};
}

static void close_stage(int index)
{
    LIST_EACH (channel, &channels, struct channel, in_channels) {
        if (channel->stage == &stages[index]) {
            wire_in_memory.cut(&channel->wire);
        }
    }
    stage_close(&stages[index]);
    replay_index_free(&replays[index]);
    memset(&replays[index], 0, sizeof *replays);
}

static bool run_launcher(int index)
{
    const struct launcher launcher = launchers[index];
    if (launcher.stopping) {
        launchers[index] = (struct launcher){0};
        if (stages[index].is_open) {
            close_stage(index);
        }
        if (launcher.callbacks) {
            launcher.callbacks->ended(launcher.context, "the server has stopped");
        }
    } else if (launcher.callbacks && !launcher.announced) {
        launchers[index].announced = true;
        launcher.callbacks->started(launcher.context,
                                    &(struct address){"127.0.0.1", FIRST_PORT + index});
    }
    return launcher.stopping || (launcher.callbacks && !launcher.announced);
}

static void deliver(const struct channel *channel, const char *line, size_t length)
{
    cJSON *message = network.tampering ? cJSON_ParseWithLength(line, length) : NULL;
    struct buffer changed = {0};
    if (message) {
        invent_change(&(struct rng){network.tampering}, forms_of_replies(), message);
        json_print_and_delete(message, &changed);
        network.tampering = 0;
    }
    channel->hooks->line(channel->context, message ? changed.bytes : line,
                         message ? changed.length : length);
    buffer_free(&changed);
}

static bool run_channel(struct channel *channel, size_t *delivered)
{
    bool busy = wire_in_memory.carry(&channel->wire) || channel->closed || !channel->opened;
    if (channel->closed) {
        wire_in_memory.cut(&channel->wire);
        wire_free(&channel->wire);
        list_remove(&channel->in_channels);
        free(channel);
        return true;
    }
    if (!channel->opened) {
        channel->opened = true;
        channel->hooks->opened(channel->context, channel->server_key);
    }
    const char *line = NULL;
    size_t length = 0;
    while (!channel->closed && framing_next(&channel->wire.heard, &line, &length) == FRAMING_LINE) {
        if (length > 0) {
            deliver(channel, line, length);
        }
        *delivered += length;
        busy = true;
    }
    if (channel->wire.closed && !channel->closed && !channel->ended) {
        channel->ended = busy = true;
        channel->hooks->ended(channel->context, UV_EOF, NULL);
    }
    return busy;
}

size_t network_settle(void)
{
    size_t delivered = 0;
    for (bool busy = true; busy;) {
        busy = false;
        LIST_EACH (channel, &channels, struct channel, in_channels) {
            busy |= run_channel(channel, &delivered);
        }
        for (int i = 0; i < STAGES; i++) {
            busy |= run_launcher(i);
            if (stages[i].is_open) {
                stage_settle(&stages[i]);
            }
        }
        LIST_EACH (channel, &channels, struct channel, in_channels) {
            busy |= wire_in_memory.carry(&channel->wire);
        }
        FUZZ_REQUIRE(delivered < OUTPUT_HARD_LIMIT * 8, "the client and the server never rest");
    }
    return delivered;
}

void network_open(uv_loop_t *loop, const char *letters)
{
    memset(&network, 0, sizeof network);
    network.loop = loop;
    network.letters = letters;
    list_init(&channels);
    if (strchr(letters, 'L')) {
        open_stage(&stages[0]);
        network.newest = &stages[0];
        if (strchr(letters, 'A')) {
            stage_open_archive(&stages[0]);
        }
    }
}

void network_close(void)
{
    network_settle();
    FUZZ_REQUIRE(list_is_empty(&channels), "a link is still open");
    for (int i = 0; i < STAGES; i++) {
        FUZZ_REQUIRE(!launchers[i].callbacks, "a server that the client started still runs");
        if (stages[i].is_open) {
            close_stage(i);
        }
    }
}

struct stage *network_stage(void)
{
    return network.newest && network.newest->is_open ? network.newest : NULL;
}

static struct wire *newest_wire(void)
{
    return list_is_empty(&channels)
               ? NULL
               : &CONTAINER_OF(channels.previous, struct channel, in_channels)->wire;
}

void network_forge(const char *line, size_t length)
{
    if (newest_wire()) {
        buffer_append(&newest_wire()->heard.input, line, length);
        buffer_append_text(&newest_wire()->heard.input, "\n");
    }
}

void network_cut(void)
{
    if (newest_wire()) {
        wire_in_memory.cut(newest_wire());
    }
}

void network_tamper(uint64_t seed)
{
    network.tampering = seed;
}
