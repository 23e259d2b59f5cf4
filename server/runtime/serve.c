#include "server/runtime/serve.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "common/os/identity_file.h"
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
    /* The lobby's clock skips any longer gap, so that a server that was stopped or suspended does
     * not wake up and time everybody out. */
    CLOCK_STEP_MAX_MS = 1000,
    STRAINED_ABOVE_PERCENT = 70, /* of the time that the loop is busy */
    RELIEVED_BELOW_PERCENT = 35,
    STOP_WAIT_MS = 300, /* for peers to read their last words */
};

struct server {
    uv_loop_t loop;
    struct lobby lobby;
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
    int64_t visited_at;  /* by the lobby's clock: when somebody was last here */
    uint64_t swept_at;   /* by the loop's */
    uint64_t idle_ns;    /* the loop's total, as of then */
    double busy_percent; /* smoothed over about half a second */
    bool awaits_disk, stopping, web_closed;
    char name[NAME_BYTES_MAX + 1];
    char password[PASSWORD_BYTES_MAX + 1];
};

static struct server *server_of(const void *handle)
{
    return CONTAINER_OF(((const uv_handle_t *)handle)->loop, struct server, loop);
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
    peers_close_lingering(&server_of(timer)->lobby.peers);
}

/* Closes our own handles. The loop ends once the peers and the thread pool have finished. */
static void stop(struct server *server, const char *reason)
{
    if (server->stopping) {
        return;
    }
    server->stopping = true;
    if (reason) {
        log_note(&server->log, "stopping: %s", reason);
    }
    lobby_shut_down(&server->lobby);
    listener_close(&server->listener);
    if (server->listener.sniffer) {
        sniffer_close(&server->sniffer);
    }
    ssh_door_close(&server->ssh);
    close_handle(&server->responder.udp);
    close_handle(&server->parent);
    uv_timer_start(&server->sweeper, on_stop_deadline, STOP_WAIT_MS, 0);
    uv_unref((uv_handle_t *)&server->sweeper);
}

static void on_unfinished(uv_idle_t *handle)
{
    (void)handle;
}

static void close_web_if_done(struct server *server)
{
    if (server->stopping && server->lobby.peers.lingering.count == 0 && !server->web_closed) {
        server->web_closed = true;
        web_close(&server->web); /* only now, so that browsers too get their last words */
    }
}

static void before_poll(uv_prepare_t *handle)
{
    struct server *server = server_of(handle);
    if (lobby_flush(&server->lobby)) {
        uv_idle_start(&server->unfinished, on_unfinished);
    } else {
        uv_idle_stop(&server->unfinished);
    }
    ticker_run(&server->ticker, lobby_needs_ticks(&server->lobby));
    close_web_if_done(server);
}

static void after_poll(uv_check_t *handle)
{
    struct server *server = server_of(handle);
    lobby_flush_urgent(&server->lobby);
    close_web_if_done(server);
}

static void on_tick(struct ticker *ticker)
{
    lobby_tick(&server_of(&ticker->timer)->lobby);
}

static void gauge_strain(struct server *server, uint64_t gap)
{
    const uint64_t idle_ns = uv_metrics_idle_time(&server->loop);
    const double busy = 1 - (double)(idle_ns - server->idle_ns) / 1e6 / (double)gap;
    server->idle_ns = idle_ns;
    server->busy_percent += (100 * busy - server->busy_percent) / 4;
    server->lobby.peers.strained =
        server->busy_percent >
        (server->lobby.peers.strained ? RELIEVED_BELOW_PERCENT : STRAINED_ABOVE_PERCENT);
}

/* The disk may yet be freed, and nobody is there to decide that what waits for it can go. */
static void stop_when_saved(struct server *server, int64_t empty_for)
{
    if (!archive_has_unsaved(server->lobby.services.archive) || empty_for > UNSAVED_WAIT_MS) {
        stop(server, "nobody is here");
    } else if (!server->awaits_disk) {
        server->awaits_disk = true;
        log_note(&server->log, "nobody is here, but the server stays until all is saved");
    }
}

static void on_sweep(uv_timer_t *timer)
{
    struct server *server = server_of(timer);
    struct lobby *lobby = &server->lobby;
    const uint64_t gap = uv_now(&server->loop) - server->swept_at;
    server->swept_at += gap;
    gauge_strain(server, gap);
    lobby_sweep(lobby, lobby->clock.now + (int64_t)(gap > CLOCK_STEP_MAX_MS ? SWEEP_MS : gap));
    if (server->listener.sniffer) {
        sniffer_sweep(&server->sniffer);
    }
    certificate_sweep(&server->certificate, lobby->clock.now);

    const int64_t patience = (int64_t)server->options->exit_when_empty * 1000;
    const int64_t empty_for = lobby->clock.now - server->visited_at;
    if (lobby->organiser.wants_stop) {
        stop(server, "the organiser asked");
    } else if (!lobby_is_empty(lobby)) {
        server->visited_at = lobby->clock.now;
    } else if (patience > 0 && empty_for > patience) {
        stop_when_saved(server, empty_for);
    }
}

static void on_signal(uv_signal_t *handle, int number)
{
    stop(server_of(handle), strsignal(number));
}

static void on_parent_alloc(uv_handle_t *handle, size_t suggested, uv_buf_t *space)
{
    (void)handle, (void)suggested;
    static char ignored[64];
    *space = uv_buf_init(ignored, sizeof ignored);
}

static void on_parent_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *space)
{
    (void)space;
    if (count < 0) {
        stop(server_of(stream), "standard input closed");
    }
}

static bool watch_parent(struct server *server, struct failure *why)
{
    if (uv_guess_handle(STDIN_FILENO) == UV_FILE) {
        return FAIL(why, "--private needs a pipe on standard input");
    }
    uv_pipe_init(&server->loop, &server->parent, 0);
    uv_pipe_open(&server->parent, STDIN_FILENO);
    uv_read_start((uv_stream_t *)&server->parent, on_parent_alloc, on_parent_read);
    return true;
}

static void start_clocks(struct server *server)
{
    uv_loop_t *loop = &server->loop;
    uv_loop_configure(loop, UV_METRICS_IDLE_TIME);
    ticker_init(&server->ticker, loop, on_tick);
    uv_timer_init(loop, &server->sweeper);
    uv_timer_start(&server->sweeper, on_sweep, SWEEP_MS, SWEEP_MS);
    server->swept_at = uv_now(loop);
    /* Input is answered straight after the poll that read it, and timers' work before the next. */
    uv_idle_init(loop, &server->unfinished);
    uv_check_init(loop, &server->after_poll);
    uv_check_start(&server->after_poll, after_poll);
    uv_unref((uv_handle_t *)&server->after_poll);
    uv_prepare_init(loop, &server->before_poll);
    uv_prepare_start(&server->before_poll, before_poll);
    uv_unref((uv_handle_t *)&server->before_poll);
    stop_signals_watch(&server->signals, loop, on_signal);
}

static void choose_name(struct server *server, const char *given)
{
    char host[UV_MAXHOSTNAMESIZE];
    size_t size = sizeof host;
    if (!given && (uv_os_gethostname(host, &size) != 0 || size == 0)) {
        given = "linefall";
    }
    text_copy_safe(server->name, sizeof server->name, given ? given : host);
    server->name[text_nominal_fit(server->name, SERVER_NAME_COLUMNS_MAX, NAME_BYTES_MAX)] = '\0';
    server->lobby.services.name = server->name;
}

static void describe_for_page(struct server *server)
{
    const struct services *services = &server->lobby.services;
    server->web.site.about = (struct about){
        .server = services->name,
        .locked = services->password != NULL,
        .addresses = services->addresses,
        .address_count = services->address_count,
        .url = services->public_url,
        .ssh_port = services->ssh_port,
    };
}

/* Terminals can play without it, so a failure is only logged. */
static void open_web(struct server *server)
{
    const struct server_options *options = server->options;
    struct failure why;
    if (!web_open(&server->web, &server->loop, &server->lobby.peers, &why)) {
        log_problem(&server->log, "browsers cannot join: %s", why.text);
        return;
    }
    struct site *site = &server->web.site;
    *site = (struct site){.terms = {.hosts = options->web_hosts,
                                    .proxies = options->trusted_proxies,
                                    .public_url = options->public_url ? &options->url : NULL},
                          .port = server->listener.address.port,
                          .log = &server->log};
    uv_os_gethostname(site->terms.machine, &(size_t){sizeof site->terms.machine});
    server->sniffer.web = &server->web;
    server->lobby.services.serves_web = true;
    describe_for_page(server);
}

static void open_sniffer(struct server *server)
{
    server->sniffer = (struct sniffer){.peers = &server->lobby.peers,
                                       .key = &server->key,
                                       .log = &server->log,
                                       .spare = server->listener.spare_arrivals};
    sniffer_init(&server->sniffer);
    server->listener.sniffer = &server->sniffer;
    if (!server->options->no_web) {
        open_web(server);
    }
}

static void on_certificate_troubled(struct certificate *certificate, const char *trouble)
{
    struct server *server = CONTAINER_OF(certificate, struct server, certificate);
    if (server->lobby.services.archive) {
        archive_report_loss(&server->lobby.archive, "%s", trouble); /* which tells organisers too */
    } else {
        log_problem(&server->log, "%s", trouble);
    }
}

/* Stored identities depend on the key, so it comes before the archive. `news` is for the organiser.
 */
static bool open_keys(struct server *server, struct failure *news, struct failure *why)
{
    const struct server_options *options = server->options;
    char home[PATH_SIZE];
    const char *directory = options->data_dir;
    if (!directory && path_home(PATH_DATA, home, why)) {
        identity_file_locate((char[PATH_SIZE]){0}); /* which takes it out of the club's folder */
        directory = home;
    }
    const enum key_keeping keeping = server_key_open(&server->key, directory, why);
    if (keeping == KEY_UNUSABLE) {
        return false;
    }
    failure_set(news, "%s", keeping == KEY_KEPT ? "" : why->text);
    memcpy(server->lobby.people.server_key, server->key.fingerprint, TLS_FINGERPRINT_SIZE);
    server->certificate =
        (struct certificate){.chain_path = options->tls_cert,
                             .key_path = options->tls_key,
                             .server_key = &server->key,
                             .name = options->url.is_https && options->trusted_proxies.count == 0
                                         ? options->url.address.host
                                         : NULL,
                             .troubled = on_certificate_troubled,
                             .log = &server->log,
                             .loop = &server->loop};
    return !options->tls_cert || certificate_open(&server->certificate, why);
}

static void on_gateway_died(struct ssh_door *door)
{
    describe_for_page(CONTAINER_OF(door, struct server, ssh));
}

static void announce(const struct server *server)
{
    char address[ADDRESS_TEXT_SIZE];
    address_format(&server->listener.address, address);
    printf("listening on %s\n", address);
    const struct services *services = &server->lobby.services;
    for (int i = 0; services->serves_web && i < services->address_count; i++) {
        const bool is_public = i == 0 && services->public_url;
        printf("in a browser: %s%s\n", is_public ? "" : "http://",
               is_public ? services->public_url : services->addresses[i]);
    }
    for (int i = 0; i < services->address_count; i++) {
        printf("to join: linefall join %s\n", services->addresses[i]);
    }
    if (server->key.context) {
        printf("key: %s\n", server->key.fingerprint);
    }
    ssh_door_announce(&server->ssh);
    if (services->password) {
        puts("guests need the password");
    }
    fflush(stdout);
}

static bool start(struct server *server, struct failure *why)
{
    struct lobby *lobby = &server->lobby;
    const struct server_options *options = server->options;
    choose_name(server, options->name);
    if (options->password_file) {
        lobby->services.password = server->password;
        if (!disk_read_password(options->password_file, server->password, why)) {
            return false;
        }
    }
    struct failure key_news = {""};
    if (!transcript_open(&lobby->transcript, &server->loop, options->transcript, why) ||
        (!options->private_child && !open_keys(server, &key_news, why))) {
        return false;
    }
    if (options->replay) {
        lobby->services.replay = &server->replay;
        if (!replay_index_load(options->replay, &server->replay, why)) {
            return false;
        }
    } else if (!lobby_open_archive(lobby, options, why)) {
        log_problem(&server->log, "no standings or replays will be kept: %s", why->text);
    } else if (key_news.text[0]) {
        archive_report_loss(&lobby->archive, "%s", key_news.text);
    }
    server->ssh.died = on_gateway_died;
    if (!listener_open(&server->listener, lobby, options, why) ||
        (options->ssh_port >= 0 && !ssh_door_open(&server->ssh, &server->listener, options, why)) ||
        (options->private_child && !watch_parent(server, why)) ||
        (options->log_file && !log_redirect(options->log_file, why))) {
        return false;
    }
    if (!options->no_discovery && !responder_open(&server->responder, &server->listener, why)) {
        log_problem(&server->log, "%s", why->text);
    }
    if (!options->private_child) {
        open_sniffer(server);
    }
    if (uv_guess_handle(server->log.fd) == UV_FILE) {
        log_write_off_loop(&server->log, &server->loop);
    }
    announce(server);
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
    struct server *server = must_alloc(1, sizeof *server);
    const int status = uv_loop_init(&server->loop);
    if (status != 0) {
        free(server);
        return FAIL(why, "cannot start the event loop: %s", uv_strerror(status));
    }
    server->log = (struct log){.fd = STDERR_FILENO, .problems_only = options->private_child};
    server->options = options;
    lobby_init(&server->lobby, &server->loop, options, &server->log);
    start_clocks(server);
    const bool started = start(server, why);
    if (!started) {
        stop(server, NULL);
    }
    uv_run(&server->loop, UV_RUN_DEFAULT);
    web_close(&server->web);
    uv_walk(&server->loop, close_leftover, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    transcript_close(&server->lobby.transcript);
    replay_index_free(&server->replay);
    certificate_close(&server->certificate);
    server_key_close(&server->key);
    const bool all_is_well = started && has_saved_all(server->lobby.services.archive, why);
    free(server);
    return all_is_well;
}
