#include "client/commands/console.h"

#include <signal.h>
#include <stdlib.h>

#include "client/app/language_choice.h"
#include "client/config/config_file.h"
#include "client/screens/screens.h"
#include "client/system/confinement.h"
#include "client/system/home.h"
#include "client/system/tty.h"
#include "client/ui/display.h"
#include "client/widgets/page.h"
#include "common/language.h"

struct console {
    struct app app;
    struct tty *tty;
    struct display *display;
    struct canvas canvas;
    struct theme theme;
    uv_prepare_t turn;
    uv_timer_t redraw; /* for what changes with time */
    uv_timer_t repeat; /* for held keys */
};

/* A delay of 0 would starve the loop's input. */
static void set_timer(struct console *console, uv_timer_t *timer, uv_timer_cb callback,
                      int64_t deadline)
{
    const int64_t delay = deadline - app_now(&console->app);
    if (deadline > 0) {
        uv_timer_start(timer, callback, delay > 0 ? (uint64_t)delay : 1, 0);
    } else {
        uv_timer_stop(timer);
    }
}

static void on_redraw(uv_timer_t *timer)
{
    struct console *console = timer->data;
    console->app.dirty = true;
}

static void on_repeat(uv_timer_t *timer)
{
    struct console *console = timer->data;
    handling_advance(&console->app.handling, app_now(&console->app));
}

static void draw(struct console *console)
{
    struct app *app = &console->app;
    struct scene scene = {
        .canvas = &console->canvas, .theme = &console->theme, .now = app_now(app)};
    if (!screens_draw_moves(app, &scene)) {
        console->theme = theme_make(app->config.theme, display_abilities(console->display));
        screens_draw(app, &scene);
        set_timer(console, &console->redraw, on_redraw, scene.wake_at);
        tty_want_mouse(console->tty, app_top(app)->page->fill != NULL);
    }
    display_show(console->display, &console->canvas);
    if (app->ring && app->config.bell) {
        display_ring(console->display);
    }
    app->ring = false;
    if (app->to_copy) {
        display_copy(console->tty, app->to_copy);
    }
    app->to_copy = NULL;
}

/* Sending a key takes as long as drawing its move, so the move goes first. A whole screen takes
 * longer, and waits for the end of the loop's turn. */
static void show_moves(struct app *app)
{
    struct console *console = CONTAINER_OF(app, struct console, app);
    struct scene scene = {
        .canvas = &console->canvas, .theme = &console->theme, .now = app_now(app)};
    if (screens_draw_moves(app, &scene)) {
        display_show(console->display, &console->canvas);
    }
}

static void reset_screen(struct console *console)
{
    const struct tty_size size = tty_measure(console->tty);
    canvas_resize(&console->canvas, size.columns, size.rows);
    display_adapt(console->display, tty_looks(console->tty));
    display_reset(console->display, &console->canvas);
    console->app.dirty = true;
}

static void fit_terminal(void *context)
{
    struct console *console = context;
    reset_screen(console);
    if (!console->app.finished) {
        draw(console);
    }
}

static void shut_down(struct console *console)
{
    app_stop(&console->app);
    tty_leave(console->tty);
    display_close(console->display);
    tty_close(console->tty);
    canvas_free(&console->canvas);
    uv_close((uv_handle_t *)&console->turn, NULL);
    uv_close((uv_handle_t *)&console->redraw, NULL);
    uv_close((uv_handle_t *)&console->repeat, NULL);
}

static void on_turn(uv_prepare_t *turn)
{
    struct console *console = turn->data;
    if (console->app.finished) {
        shut_down(console);
        return;
    }
    draw(console);
    set_timer(console, &console->repeat, on_repeat, handling_deadline(&console->app.handling));
}

static void on_input(void *context, const struct input *input)
{
    struct console *console = context;
    console->app.handling.releases = tty_has_releases(console->tty);
    if (!console->app.finished) {
        screens_input(&console->app, input);
        tty_pass_shortcuts(console->tty, screens_play_with_ctrl(&console->app));
    }
}

static void on_suspending(void *context)
{
    struct console *console = context;
    handling_release_all(&console->app.handling);
    app_pause(&console->app);
    display_suspend(console->display);
}

/* A seat is kept for a client that is started again, unless its player quit outside a round. */
static void on_terminated(void *context, int signal_number)
{
    struct app *app = &((struct console *)context)->app;
    const struct room_info *room = app->session ? model_room(&app->session->model) : NULL;
    if (signal_number == SIGINT && room && room->state == ROOM_WAITING) {
        session_send(app->session, (struct request){.type = REQUEST_LEAVE});
    }
    const bool hosting = room && app->session->plan.server_kind == SERVER_KIND_HOSTED;
    struct failure parting = {""};
    if (hosting && session_link(app->session) == CONNECTION_RECONNECTING) {
        failure_put(&parting,
                    tr("your server seems to have stopped; host it again the same way to go on"));
    } else if (hosting) {
        failure_put(&parting,
                    plan_hosts_with_data_dir(&app->session->plan)
                        ? tr("your server keeps running until it has been empty for a while; join "
                             "it with the same --data-dir to be in charge again")
                        : tr("your server keeps running until it has been empty for a while; join "
                             "it to be in charge again"));
    }
    app_finish(app, signal_number == SIGINT ? EXIT_OK : 128 + signal_number, parting.text);
}

static bool take_terminal(struct console *console, struct failure *why)
{
    static const struct tty_callbacks callbacks = {on_input, fit_terminal, on_suspending,
                                                   fit_terminal, on_terminated};
    console->tty = tty_open(console->app.loop, &callbacks, console, why);
    console->display = console->tty ? display_open(console->app.options->ascii, why) : NULL;
    if (console->tty && !console->display) {
        tty_close(console->tty);
    }
    return console->display != NULL;
}

/* A spectator keeps nothing, and may have nobody at the keyboard to dismiss a notice.
 * An SSH guest has no home. */
static void mention_home(struct app *app)
{
    struct failure why;
    if (app->options->subcommand != SUBCOMMAND_WATCH && !app->options->guest &&
        !home_can_keep_all(&why)) {
        app_complain(app, why.text);
    }
}

/* The screen starts blank, for the questions to the terminal. The loop's first turn draws on it. */
static void start(struct console *console)
{
    uv_loop_t *loop = console->app.loop;
    uv_prepare_init(loop, &console->turn);
    uv_timer_init(loop, &console->redraw);
    uv_timer_init(loop, &console->repeat);
    console->turn.data = console->redraw.data = console->repeat.data = console;
    uv_prepare_start(&console->turn, on_turn);
    if (console->app.options->guest) {
        confinement_begin(); /* the terminal is open, and nothing has been read from it */
    } else {
        tty_watch_display(console->tty);
    }
    console->app.last_character = display_last_character(console->display);
    app_choose_language(&console->app,
                        console->app.options->language ? "" : console->app.config.language);
    app_start(&console->app, &screens_hooks);
    if (console->app.finished) {
        return;
    }
    mention_home(&console->app);
    reset_screen(console);
    display_show(console->display, &console->canvas);
    tty_set_screen_reset(console->tty, display_reset_bytes(console->display));
    tty_enter(console->tty);
    display_ask_looks(console->display, console->tty);
}

static bool load_config(struct app *app, struct failure *why)
{
    app->config = config_default();
    if (app->options->guest) {
        return !app->options->name || config_set_name(&app->config, app->options->name, why);
    }
    return config_file_load(app->options->config, &app->config, why);
}

int console_run(const struct options *options)
{
    struct console *console = must_alloc(1, sizeof *console);
    struct app *app = &console->app;
    struct failure why;
    app->loop = uv_default_loop();
    app->options = options;
    app->show_moves = show_moves;
    if (load_config(app, &why) && take_terminal(console, &why)) {
        start(console);
    } else {
        app_finish(app, EXIT_FAILED, why.text);
    }
    uv_run(app->loop, UV_RUN_DEFAULT);
    uv_loop_close(app->loop);
    if (app->exit_message.text[0]) {
        options_complain(app->exit_message.text);
    }
    const int status = app->status;
    free(console);
    return status;
}
