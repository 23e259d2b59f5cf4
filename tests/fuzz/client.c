/* The whole client but its terminal, connected over loopback to a server that says anything:
 *
 *     >0TEXT  the server says a line     k0BYTES  the player types      j0N  N milliseconds pass
 *     dN      draw, at the Nth size      x0       the server hangs up */
#include <netinet/tcp.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/input/decoder.h"
#include "client/screens/screens.h"
#include "common/util/text.h"
#include "tests/fuzz/support/fuzz.h"

static const struct {
    int columns, rows;
    struct abilities abilities;
} terminals[] = {
    {80, 24, {256, true}},  {80, 24, {0, false}},  {60, 23, {8, true}},
    {200, 50, {256, true}}, {121, 31, {8, false}}, {5, 2, {0, false}},
};

struct visit {
    struct app app;
    struct options options;
    struct decoder decoder;
    struct canvas canvas;
    uv_loop_t loop;
    int terminal;
    int64_t skipped_ms;
    int server; /* its end of the connection */
};

static int listen_on_loopback(int32_t *port)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    FUZZ_REQUIRE(bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
                     listen(listener, 1) == 0,
                 "cannot listen");
    getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    *port = ntohs(address.sin_port);
    return listener;
}

static void run_client(struct visit *visit)
{
    char ignored[4096];
    do {
        uv_run(&visit->loop, UV_RUN_NOWAIT);
    } while (read(visit->server, ignored, sizeof ignored) > 0);
}

static void draw(struct visit *visit)
{
    struct app *app = &visit->app;
    const struct theme theme = theme_make(app->config.theme, terminals[visit->terminal].abilities);
    struct scene scene = {&visit->canvas, &theme, app_now(app) + visit->skipped_ms, 0};
    if (!app->finished && !screens_draw_moves(app, &scene)) {
        screens_draw(app, &scene);
    }
}

static void check_canvas(const struct canvas *canvas)
{
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const struct cell *cell = &canvas->cells[i];
        FUZZ_REQUIRE(cell->width == 0 || text_character_is_safe(cell->character),
                     "U+%04X is on the screen", cell->character);
    }
}

static void use_terminal(struct visit *visit, int terminal)
{
    visit->terminal = terminal;
    canvas_resize(&visit->canvas, terminals[terminal].columns, terminals[terminal].rows);
    visit->app.dirty = true;
}

static void on_input(void *context, const struct input *input)
{
    struct visit *visit = context;
    if (!visit->app.finished) {
        screens_input(&visit->app, input);
    }
}

static void follow(struct visit *visit, const struct cue *cue)
{
    if (cue->verb == 'k') {
        decoder_feed(&visit->decoder, cue->text, cue->length < 32 ? cue->length : 32, 1);
        draw(visit);
    } else if (cue->verb == 'd') {
        if (cue->digit % COUNT_OF(terminals) != visit->terminal) {
            use_terminal(visit, cue->digit % COUNT_OF(terminals));
        }
        draw(visit);
        check_canvas(&visit->canvas);
    } else if (cue->verb == 'j') {
        visit->skipped_ms += fuzz_cue_number(cue, INT32_MAX);
        visit->app.dirty = true;
    } else if (cue->verb == 'x') {
        shutdown(visit->server, SHUT_WR);
    } else {
        (void)!write(visit->server, cue->text, cue->length);
        (void)!write(visit->server, "\n", 1);
    }
    run_client(visit);
}

static void set_up(struct visit *visit)
{
    fuzz_enter_scratch();
    uv_loop_init(&visit->loop);
    visit->options = (struct options){.subcommand = SUBCOMMAND_JOIN,
                                      .has_address = true,
                                      .address.host = "127.0.0.1",
                                      .name = "ada",
                                      .room = "main"};
    const int listener = listen_on_loopback(&visit->options.address.port);
    visit->decoder = (struct decoder){.callback = on_input, .context = visit};
    visit->app.loop = &visit->loop;
    visit->app.options = &visit->options;
    visit->app.config = config_default();
    use_terminal(visit, 0);
    app_start(&visit->app, &screens_hooks);
    while ((visit->server = accept4(listener, NULL, NULL, SOCK_NONBLOCK)) < 0) {
        uv_run(&visit->loop, UV_RUN_NOWAIT);
    }
    close(listener);
    setsockopt(visit->server, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    /* Closing resets the link, so that a long run does not use up the ports. */
    setsockopt(visit->server, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    run_client(visit);
}

static void tear_down(struct visit *visit)
{
    fuzz_require_safe(visit->app.exit_message.text);
    app_stop(&visit->app);
    close(visit->server);
    uv_run(&visit->loop, UV_RUN_DEFAULT);
    FUZZ_REQUIRE(uv_loop_close(&visit->loop) == 0, "a handle is still open");
    canvas_free(&visit->canvas);
    fuzz_leave_scratch();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct visit *visit = must_alloc(1, sizeof *visit);
    struct framing lines = fuzz_lines(data, size);
    set_up(visit);
    for (struct cue cue; !visit->app.finished && fuzz_next_cue(&lines, &cue);) {
        follow(visit, &cue);
    }
    draw(visit);
    check_canvas(&visit->canvas);
    tear_down(visit);
    framing_free(&lines);
    free(visit);
    return 0;
}
