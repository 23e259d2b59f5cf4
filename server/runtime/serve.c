#include "server/runtime/serve.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "common/os/identity_file.h"
#include "common/os/link.h"
#include "common/util/text.h"
#include "protocol/wire/about.h"
#include "server/replays/replay_index.h"
#include "server/runtime/listener.h"
#include "server/runtime/responder.h"
#include "server/runtime/server.h"
#include "server/runtime/ssh_door.h"
#include "server/runtime/ticker.h"
#include "server/support/limits.h"
#include "server/support/stop_signals.h"
#include "server/web/certificate.h"

enum {
    SWEEP_MS = 100,
    /* The server's clock skips any longer gap, so that a server that was stopped or suspended does
     * not wake up and time everybody out. */
    CLOCK_STEP_MAX_MS = 1000,
    STRAINED_ABOVE_PERCENT = 70, /* of the time that the loop is busy */
    RELIEVED_BELOW_PERCENT = 35,
    STOP_WAIT_MS = 300, /* for peers to read their last words */
};

struct runtime {
    uv_loop_t loop;
    struct server server;
    struct log log;
    const struct server_options *options;
    struct replay_index replay;
    struct listener listener;
    struct server_key key;
    struct certificate certificate;
    struct web web;
    struct sniffer sniffer;
    struct ssh_door ssh;
    struct responder responder;
    struct ticker ticker;
    uv_timer_t sweeper;
    uv_prepare_t before_poll;
    uv_check_t after_poll;
    uv_idle_t unfinished; /* while it is active, the poll does not wait */
    struct stop_signals signals;
    uv_pipe_t parent;
    int64_t visited_at;  /* by the server's clock: when somebody was last here */
    uint64_t swept_at;   /* by the loop's */
    uint64_t idle_ns;    /* the loop's total, as of then */
    double busy_percent; /* smoothed over about half a second */
    bool awaits_disk, stopping, web_closed;
    char name[NAME_BYTES_MAX + 1];
    char password[PASSWORD_BYTES_MAX + 1];
};

static struct runtime *runtime_of(const void *handle)
{
    return CONTAINER_OF(((const uv_handle_t *)handle)->loop, struct runtime, loop);
}

/* Handles that were never opened are still zeroed. */
static void close_handle(void *handle)
{
    if (((uv_handle_t *)handle)->loop && !uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

static void on_stop_deadline(uv_timer_t *timer)
{
    peers_close_lingering(&runtime_of(timer)->server.peers);
}

/* Closes our own handles. The loop ends once the peers and the thread pool have finished. */
static void stop(struct runtime *runtime, const char *reason)
{
    if (runtime->stopping) {
        return;
    }
    runtime->stopping = true;
    if (reason) {
        log_note(&runtime->log, "stopping: %s", reason);
    }
    server_shut_down(&runtime->server);
    listener_close(&runtime->listener);
    if (runtime->listener.sniffer) {
        sniffer_close(&runtime->sniffer);
    }
    ssh_door_close(&runtime->ssh);
    close_handle(&runtime->responder.udp);
    close_handle(&runtime->parent);
    uv_timer_start(&runtime->sweeper, on_stop_deadline, STOP_WAIT_MS, 0);
    uv_unref((uv_handle_t *)&runtime->sweeper);
}

static void on_unfinished(uv_idle_t *handle)
{
    (void)handle;
}

static void close_web_if_done(struct runtime *runtime)
{
    if (runtime->stopping && runtime->server.peers.lingering.count == 0 && !runtime->web_closed) {
        runtime->web_closed = true;
        web_close(&runtime->web); /* only now, so that browsers too get their last words */
    }
}

static void before_poll(uv_prepare_t *handle)
{
    struct runtime *runtime = runtime_of(handle);
    if (server_flush(&runtime->server)) {
        uv_idle_start(&runtime->unfinished, on_unfinished);
    } else {
        uv_idle_stop(&runtime->unfinished);
    }
    ticker_run(&runtime->ticker, server_needs_ticks(&runtime->server));
    close_web_if_done(runtime);
}

static void after_poll(uv_check_t *handle)
{
    struct runtime *runtime = runtime_of(handle);
    server_flush_urgent(&runtime->server);
    close_web_if_done(runtime);
}

static void on_tick(struct ticker *ticker)
{
    server_tick(&runtime_of(&ticker->timer)->server);
}

static void gauge_strain(struct runtime *runtime, uint64_t gap)
{
    /* Handshakes only take what time is left over, and merging writes would not shorten them. */
    const uint64_t idle_ns = uv_metrics_idle_time(&runtime->loop) + runtime->sniffer.handshake_ns;
    const double busy = 1 - (double)(idle_ns - runtime->idle_ns) / 1e6 / (double)gap;
    runtime->idle_ns = idle_ns;
    runtime->busy_percent += (100 * busy - runtime->busy_percent) / 4;
    runtime->server.peers.strained =
        runtime->busy_percent >
        (runtime->server.peers.strained ? RELIEVED_BELOW_PERCENT : STRAINED_ABOVE_PERCENT);
}

/* The disk may yet be freed, and nobody is there to decide that what waits for it can go. */
static void stop_when_saved(struct runtime *runtime, int64_t empty_for)
{
    if (!archive_has_unsaved(runtime->server.services.archive) || empty_for > UNSAVED_WAIT_MS) {
        stop(runtime, "nobody is here");
    } else if (!runtime->awaits_disk) {
        runtime->awaits_disk = true;
        log_note(&runtime->log, "nobody is here, but the server stays until all is saved");
    }
}

static void on_sweep(uv_timer_t *timer)
{
    struct runtime *runtime = runtime_of(timer);
    struct server *server = &runtime->server;
    const uint64_t gap = uv_now(&runtime->loop) - runtime->swept_at;
    runtime->swept_at += gap;
    gauge_strain(runtime, gap);
    server_sweep(server, server->clock.now + (int64_t)(gap > CLOCK_STEP_MAX_MS ? SWEEP_MS : gap));
    if (runtime->listener.sniffer) {
        sniffer_sweep(&runtime->sniffer);
    }
    certificate_sweep(&runtime->certificate, server->clock.now);

    const int64_t allowed_ms = (int64_t)runtime->options->exit_when_empty * 1000;
    const int64_t empty_for = server->clock.now - runtime->visited_at;
    if (server->organiser.wants_stop) {
        stop(runtime, "the organiser asked");
    } else if (!people_are_gone(&server->people)) {
        runtime->visited_at = server->clock.now;
    } else if (allowed_ms > 0 && empty_for > allowed_ms) {
        stop_when_saved(runtime, empty_for);
    }
}

static void on_signal(uv_signal_t *handle, int number)
{
    stop(runtime_of(handle), strsignal(number));
}

static void on_parent_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *space)
{
    (void)space;
    if (count < 0) {
        stop(runtime_of(stream), "standard input closed");
    }
}

static bool watch_parent(struct runtime *runtime, struct failure *why)
{
    if (uv_guess_handle(STDIN_FILENO) == UV_FILE) {
        return FAIL(why, "--private needs a pipe on standard input");
    }
    uv_pipe_init(&runtime->loop, &runtime->parent, 0);
    uv_pipe_open(&runtime->parent, STDIN_FILENO);
    uv_read_start((uv_stream_t *)&runtime->parent, link_lend_space, on_parent_read);
    return true;
}

static void start_clocks(struct runtime *runtime)
{
    uv_loop_t *loop = &runtime->loop;
    uv_loop_configure(loop, UV_METRICS_IDLE_TIME);
    ticker_init(&runtime->ticker, loop, on_tick);
    uv_timer_init(loop, &runtime->sweeper);
    uv_timer_start(&runtime->sweeper, on_sweep, SWEEP_MS, SWEEP_MS);
    runtime->swept_at = uv_now(loop);
    /* Input is answered straight after the poll that read it, and timers' work before the next. */
    uv_idle_init(loop, &runtime->unfinished);
    uv_check_init(loop, &runtime->after_poll);
    uv_check_start(&runtime->after_poll, after_poll);
    uv_unref((uv_handle_t *)&runtime->after_poll);
    uv_prepare_init(loop, &runtime->before_poll);
    uv_prepare_start(&runtime->before_poll, before_poll);
    uv_unref((uv_handle_t *)&runtime->before_poll);
    stop_signals_watch(&runtime->signals, loop, on_signal);
}

static void choose_name(struct runtime *runtime, const char *given)
{
    char host[UV_MAXHOSTNAMESIZE];
    size_t size = sizeof host;
    if (!given && (uv_os_gethostname(host, &size) != 0 || size == 0)) {
        given = "linefall";
    }
    text_copy_safe(runtime->name, sizeof runtime->name, given ? given : host);
    runtime->name[text_nominal_fit(runtime->name, SERVER_NAME_COLUMNS_MAX, NAME_BYTES_MAX)] = '\0';
    runtime->server.services.name = runtime->name;
}

static void describe_for_page(struct runtime *runtime)
{
    const struct services *services = &runtime->server.services;
    runtime->web.site.about = (struct about){
        .server = services->name,
        .locked = services->password != NULL,
        .addresses = services->addresses,
        .address_count = services->address_count,
        .url = services->public_url,
        .ssh_port = services->ssh_port,
    };
}

/* Terminals can play without it, so a failure is only logged. */
static void open_web(struct runtime *runtime)
{
    const struct server_options *options = runtime->options;
    struct failure why;
    if (!web_open(&runtime->web, &runtime->loop, &runtime->server.peers, &why)) {
        log_problem(&runtime->log, "browsers cannot join: %s", why.text);
        return;
    }
    struct site *site = &runtime->web.site;
    *site = (struct site){.terms = {.hosts = options->web_hosts,
                                    .proxies = options->trusted_proxies,
                                    .public_url = options->public_url ? &options->url : NULL},
                          .port = runtime->listener.address.port,
                          .log = &runtime->log};
    COPY_TEXT(site->server_key, runtime->key.fingerprint);
    uv_os_gethostname(site->terms.machine, &(size_t){sizeof site->terms.machine});
    runtime->sniffer.web = &runtime->web;
    runtime->server.services.serves_web = true;
    describe_for_page(runtime);
}

static bool expects_https(const struct sniffer *sniffer, const char *host)
{
    const struct server *server = CONTAINER_OF(sniffer->peers, struct server, peers);
    return organiser_expects_browser(&server->organiser, peer_address_of(host));
}

static void open_sniffer(struct runtime *runtime)
{
    runtime->sniffer = (struct sniffer){.peers = &runtime->server.peers,
                                        .key = &runtime->key,
                                        .log = &runtime->log,
                                        .expects_https = expects_https,
                                        .spare = runtime->listener.spare_arrivals};
    sniffer_init(&runtime->sniffer);
    runtime->listener.sniffer = &runtime->sniffer;
    if (!runtime->options->no_web) {
        open_web(runtime);
    }
}

static void on_certificate_troubled(struct certificate *certificate, const char *trouble)
{
    struct runtime *runtime = CONTAINER_OF(certificate, struct runtime, certificate);
    if (runtime->server.services.archive) {
        archive_report_loss(&runtime->server.archive, "%s",
                            trouble); /* which tells organisers too */
    } else {
        log_problem(&runtime->log, "%s", trouble);
    }
}

/* Stored identities depend on the key, so it comes before the archive. `news` is for the organiser.
 */
static bool open_keys(struct runtime *runtime, struct failure *news, struct failure *why)
{
    const struct server_options *options = runtime->options;
    const struct path home = path_home(PATH_DATA, "", why);
    const char *directory = options->data_dir;
    if (!directory && home.text[0]) {
        identity_file_locate(); /* which takes it out of the club's folder */
        directory = home.text;
    }
    const enum key_keeping keeping = server_key_open(&runtime->key, directory, why);
    if (keeping == KEY_UNUSABLE) {
        return false;
    }
    failure_set(news, "%s", keeping == KEY_KEPT ? "" : why->text);
    memcpy(runtime->server.people.server_key, runtime->key.fingerprint, TLS_FINGERPRINT_SIZE);
    runtime->certificate =
        (struct certificate){.chain_path = options->tls_cert,
                             .key_path = options->tls_key,
                             .server_key = &runtime->key,
                             .name = options->url.is_https && options->trusted_proxies.count == 0
                                         ? options->url.address.host
                                         : NULL,
                             .troubled = on_certificate_troubled,
                             .log = &runtime->log,
                             .loop = &runtime->loop};
    return !options->tls_cert || certificate_open(&runtime->certificate, why);
}

static void on_gateway_died(struct ssh_door *door)
{
    describe_for_page(CONTAINER_OF(door, struct runtime, ssh));
}

static void announce(const struct runtime *runtime)
{
    printf("listening on %s\n", address_format(&runtime->listener.address).text);
    const struct services *services = &runtime->server.services;
    for (int i = 0; services->serves_web && i < services->address_count; i++) {
        const bool is_public = i == 0 && services->public_url;
        printf("in a browser: %s%s\n", is_public ? "" : "http://",
               is_public ? services->public_url : services->addresses[i]);
    }
    for (int i = 0; i < services->address_count; i++) {
        printf("to join: linefall join %s\n", services->addresses[i]);
    }
    if (runtime->key.context) {
        printf("key: %s\n", runtime->key.fingerprint);
    }
    ssh_door_announce(&runtime->ssh);
    if (services->password) {
        puts("guests need the password");
    }
    fflush(stdout);
}

static bool start(struct runtime *runtime, struct failure *why)
{
    struct server *server = &runtime->server;
    const struct server_options *options = runtime->options;
    choose_name(runtime, options->name);
    if (options->password_file) {
        server->services.password = runtime->password;
        if (!disk_read_password(options->password_file, runtime->password, why)) {
            return false;
        }
    }
    struct failure key_news = {""};
    if (!transcript_open(&server->transcript, &runtime->loop, options->transcript, why) ||
        (!options->private_child && !open_keys(runtime, &key_news, why))) {
        return false;
    }
    if (options->replay) {
        server->services.replay = &runtime->replay;
        if (!replay_index_load(options->replay, &runtime->replay, why)) {
            return false;
        }
    } else if (!server_open_archive(server, options, why)) {
        log_problem(&runtime->log, "no standings or replays will be kept: %s", why->text);
    } else if (key_news.text[0]) {
        archive_report_loss(&server->archive, "%s", key_news.text);
    }
    runtime->ssh.died = on_gateway_died;
    if (!listener_open(&runtime->listener, server, options, why) ||
        (options->ssh_port >= 0 &&
         !ssh_door_open(&runtime->ssh, &runtime->listener, options, why)) ||
        (options->private_child && !watch_parent(runtime, why)) ||
        (options->log_file && !log_redirect(options->log_file, why))) {
        return false;
    }
    if (!options->no_discovery && !responder_open(&runtime->responder, &runtime->listener, why)) {
        log_problem(&runtime->log, "%s", why->text);
    }
    if (!options->private_child) {
        open_sniffer(runtime);
    }
    if (uv_guess_handle(runtime->log.fd) == UV_FILE) {
        log_write_off_loop(&runtime->log, &runtime->loop);
    }
    announce(runtime);
    return true;
}

static void close_leftover(uv_handle_t *handle, void *unused)
{
    (void)unused;
    close_handle(handle);
}

static bool has_saved_all(const struct archive *archive, struct failure *why)
{
    struct failure trouble = {"ratings, bans and kept rooms"};
    archive_sum_up_troubles(archive, &trouble);
    return !archive_has_unsaved(archive) || FAIL(why, "stopped without saving: %s", trouble.text);
}

bool serve(const struct server_options *options, struct failure *why)
{
    struct runtime *runtime = must_alloc(1, sizeof *runtime);
    const int status = uv_loop_init(&runtime->loop);
    if (status != 0) {
        free(runtime);
        return FAIL(why, "cannot start the event loop: %s", uv_strerror(status));
    }
    runtime->log = (struct log){.fd = STDERR_FILENO, .problems_only = options->private_child};
    runtime->options = options;
    server_init(&runtime->server, &runtime->loop, options, &runtime->log);
    start_clocks(runtime);
    const bool started = start(runtime, why);
    if (!started) {
        stop(runtime, NULL);
    }
    uv_run(&runtime->loop, UV_RUN_DEFAULT);
    web_close(&runtime->web);
    uv_walk(&runtime->loop, close_leftover, NULL);
    uv_run(&runtime->loop, UV_RUN_DEFAULT);
    uv_loop_close(&runtime->loop);
    transcript_close(&runtime->server.transcript);
    replay_index_free(&runtime->replay);
    certificate_close(&runtime->certificate);
    server_key_close(&runtime->key);
    const bool all_is_well = started && has_saved_all(runtime->server.services.archive, why);
    free(runtime);
    return all_is_well;
}
