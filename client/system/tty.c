#include "client/system/tty.h"

#include <errno.h>
#include <openssl/evp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "client/input/decoder.h"
#include "client/system/handles.h"
#include "client/system/key_watcher.h"
#include "client/system/tty_device.h"
#include "client/system/tty_restore.h"
#include "common/os/uptime.h"
#include "common/util/buffer.h"

#define REPORTS_ON "\x1B[?1004h\x1B[?2004h" /* focus, and bracketed paste */
#define MOUSE_ON "\x1B[?1000h\x1B[?1006h"   /* buttons, in the form that has no limit on columns */
#define MOUSE_OFF "\x1B[?1006l\x1B[?1000l"
#define REPORTS_OFF MOUSE_OFF "\x1B[?2004l\x1B[?1004l"
#define ASK_KEYBOARD "\x1B[?u"
#define ASK_ATTRIBUTES "\x1B[c"
#define ASK_BACKGROUND "\x1B]11;?\x1B\\"
#define ASK_CURSOR "\x1B[6n"
#define ERASE_ROW "\r\x1B[K"
#define SYMBOLS "─█●·…"           /* one of each sort that a terminal may draw wide */
#define PUSH_KEYBOARD "\x1B[>31u" /* every key as a sequence, with releases, layouts and text */
#define POP_KEYBOARD "\x1B[<u"

enum {
    REPLY_WAIT_MS = 250,
    SYMBOL_COUNT = 5,
    ESCAPE_DELAY_MAX_MS = 10 * 1000,
};

/* SIGTSTP comes first, because suspend() needs its handle. */
static const int watched_signals[] = {SIGTSTP, SIGCONT, SIGWINCH, SIGINT, SIGTERM, SIGQUIT, SIGHUP};

struct tty {
    const struct tty_callbacks *callbacks;
    void *context;
    struct tty_device device;
    struct termios original;
    struct decoder decoder;
    struct holds holds;
    struct key_watcher *watcher; /* or NULL */
    bool entered;
    bool kitty;  /* the terminal knows that keyboard protocol */
    bool pushed; /* and has been asked to use it */
    bool passes_shortcuts;
    bool reports_mouse;
    bool suspend_wanted; /* Ctrl-Z was among the bytes being decoded */
    bool stopped;        /* by suspend(), whose SIGCONT is still to come */
    bool gone;
    bool measuring; /* a cursor reply is due; at other times, one is F3 with a modifier */
    struct tty_looks looks;
    int replies_due; /* to ASK_ATTRIBUTES */
    char screen_reset[TTY_SCREEN_RESET_BYTES_MAX + 1];

    struct handles handles;
    uv_poll_t poll;
    uv_timer_t timer;
    uv_signal_t signals[COUNT_OF(watched_signals)];
};

static void arm_restore(const struct tty *tty)
{
    char bytes[TTY_RESTORE_BYTES_MAX + 1];
    snprintf(bytes, sizeof bytes, "%s" REPORTS_OFF "%s", tty->pushed ? POP_KEYBOARD : "",
             tty->screen_reset);
    tty_restore_arm(tty->device.descriptor, &tty->original, bytes);
}

static void ask_attributes(struct tty *tty)
{
    tty_device_write(&tty->device, ASK_ATTRIBUTES);
    tty->replies_due++;
}

/* A terminal may grant only some of what is pushed, so it is asked again afterwards. */
static void ask_keyboard(struct tty *tty)
{
    const bool push = tty->kitty && !tty->pushed;
    tty->pushed |= push;
    arm_restore(tty);
    tty_device_write(&tty->device, push ? PUSH_KEYBOARD ASK_KEYBOARD : ASK_KEYBOARD);
    ask_attributes(tty);
}

static void take_keyboard_reply(struct tty *tty, const struct input *reply)
{
    if (tty->pushed) {
        tty->holds.promised = reply->releases;
        tty->callbacks->input(tty->context, reply);
    } else {
        tty->kitty = true;
        ask_keyboard(tty);
    }
}

static void take_looks(struct tty *tty, const struct input *reply)
{
    const struct tty_looks before = tty->looks;
    if (reply->type == INPUT_BACKGROUND_REPLY) {
        tty->looks.light = reply->light;
    } else if (tty->measuring) {
        tty->measuring = false;
        tty->looks.wide_symbols = reply->column != SYMBOL_COUNT;
    }
    if (tty->looks.light != before.light || tty->looks.wide_symbols != before.wide_symbols) {
        tty->callbacks->repaint(tty->context);
    }
}

static void on_key(void *context, const struct input *input)
{
    const struct tty *tty = context;
    if (tty->entered) {
        tty->callbacks->input(tty->context, input);
    }
}

static void on_input(void *context, const struct input *input)
{
    struct tty *tty = context;
    if (input->type == INPUT_ATTRIBUTES_REPLY) {
        tty->replies_due = max_int(tty->replies_due - 1, 0);
        return;
    }
    if (!tty->entered) {
        return;
    }
    const bool passed = tty->passes_shortcuts && input->stroke.release_follows;
    switch (passed ? INPUT_KEY : input->type) {
    case INPUT_KEY:
        holds_stroke(&tty->holds, &input->stroke, uptime_ms());
        break;
    case INPUT_KEYBOARD_REPLY:
        take_keyboard_reply(tty, input);
        break;
    case INPUT_FOCUS_OUT:
        holds_release_all(&tty->holds);
        tty->callbacks->input(tty->context, input);
        break;
    case INPUT_INTERRUPT:
        tty->callbacks->terminated(tty->context, SIGINT);
        break;
    case INPUT_SUSPEND:
        tty->suspend_wanted = true;
        break;
    case INPUT_REPAINT:
        tty->callbacks->repaint(tty->context);
        break;
    case INPUT_CURSOR_REPLY:
    case INPUT_BACKGROUND_REPLY:
        take_looks(tty, input);
        break;
    default:
        tty->callbacks->input(tty->context, input);
    }
}

/* Decodes what is waiting. Returns false if the terminal is gone. */
static bool read_input(struct tty *tty)
{
    if (tty->device.blocking && !tty_device_wait(&tty->device, POLLIN, 0)) {
        return true;
    }
    char bytes[4096];
    const ssize_t length = read(tty->device.descriptor, bytes, sizeof bytes);
    if (length > 0) {
        decoder_feed(&tty->decoder, bytes, (size_t)length, uptime_ms());
        return true;
    }
    return length < 0 && (errno == EAGAIN || errno == EINTR);
}

static void on_signal(uv_signal_t *handle, int signal_number);

static void resume(struct tty *tty)
{
    holds_release_all(&tty->holds); /* the shell has had the keyboard */
    tty->callbacks->resumed(tty->context);
    if (!tty->handles.closing) {
        tty_enter(tty);
    }
}

/* Stops by SIGTSTP's default action rather than by SIGSTOP: the system ignores it where no shell
 * could continue the process, as under `ssh -t host linefall`. `whom` is as for kill(). */
static void suspend(struct tty *tty, pid_t whom)
{
    tty_leave(tty);
    tty->callbacks->suspending(tty->context);
    if (!tty->handles.closing) {
        tty->stopped = true;
        uv_signal_stop(&tty->signals[0]);
        kill(whom, SIGTSTP);
        uv_signal_start(&tty->signals[0], on_signal, SIGTSTP);
        uv_update_time(tty->timer.loop);
        resume(tty);
    }
}

static void hang_up(struct tty *tty)
{
    if (!tty->gone && !tty->handles.closing) {
        tty->gone = true;
        uv_poll_stop(&tty->poll);
        tty->callbacks->terminated(tty->context, SIGHUP);
    }
}

static void on_timer(uv_timer_t *timer);

/* Does what is due for held keys, and sets the timer for whatever is due next. */
static void keep_time(struct tty *tty)
{
    const int64_t now = uptime_ms();
    struct key_list question;
    holds_expire(&tty->holds, now);
    if (tty->entered && holds_question(&tty->holds, &question, now)) {
        key_watcher_ask(tty->watcher, &question);
    }
    const int64_t deadline =
        deadline_earlier(decoder_deadline(&tty->decoder), holds_deadline(&tty->holds));
    if (tty->entered && deadline >= 0) {
        uv_timer_start(&tty->timer, on_timer, (uint64_t)max_int((int)(deadline - now), 1), 0);
    }
}

static void on_keys_down(void *context, const struct key_list *down)
{
    struct tty *tty = context;
    tty->holds.has_display = down != NULL;
    holds_answer(&tty->holds, down ? down : &(struct key_list){0}, uptime_ms());
    keep_time(tty);
}

static void take_input(struct tty *tty)
{
    if (!read_input(tty)) {
        hang_up(tty);
        return;
    }
    decoder_expire(&tty->decoder, uptime_ms());
    if (tty->entered && tty->suspend_wanted) {
        tty->suspend_wanted = false;
        suspend(tty, 0); /* the whole job, as the terminal itself would: `make run` too */
    }
    keep_time(tty);
}

static void on_timer(uv_timer_t *timer)
{
    take_input(timer->data);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)events;
    if (status < 0) {
        hang_up(poll->data);
    } else {
        take_input(poll->data);
    }
}

static void on_signal(uv_signal_t *handle, int signal_number)
{
    struct tty *tty = handle->data;
    if (signal_number == SIGWINCH) {
        tty->callbacks->repaint(tty->context);
    } else if (signal_number == SIGTSTP) {
        suspend(tty, getpid());
    } else if (signal_number == SIGCONT) {
        /* After a SIGSTOP, which gives no warning, the shell has had the screen and the modes. */
        if (!tty->stopped && tty->entered) {
            resume(tty);
        }
        tty->stopped = false;
    } else if (signal_number == SIGHUP) {
        hang_up(tty);
    } else {
        tty->callbacks->terminated(tty->context, signal_number);
    }
}

static void watch_signals(struct tty *tty, uv_loop_t *loop)
{
    for (int i = 0; i < COUNT_OF(watched_signals); i++) {
        uv_signal_init(loop, &tty->signals[i]);
        handles_add(&tty->handles, tty, &tty->signals[i]);
        uv_signal_start(&tty->signals[i], on_signal, watched_signals[i]);
    }
}

/* As ESCDELAY gives it to programs that read keys through ncurses, or 0. */
static int escape_delay(void)
{
    const char *text = getenv("ESCDELAY");
    uint64_t delay = 0;
    const bool valid = text && decimal_parse(text, &delay) && delay <= ESCAPE_DELAY_MAX_MS;
    return valid ? max_int((int)delay, 1) : 0;
}

struct tty *tty_open(uv_loop_t *loop, const struct tty_callbacks *callbacks, void *context,
                     struct failure *why)
{
    struct tty *tty = must_alloc(1, sizeof *tty);
    if (!tty_device_open(&tty->device, loop, &tty->poll, why)) {
        free(tty);
        return NULL;
    }
    tcgetattr(tty->device.descriptor, &tty->original);
    tty->callbacks = callbacks;
    tty->context = context;
    tty->decoder = (struct decoder){on_input, tty, .escape_ms = escape_delay()};
    tty->holds = (struct holds){.callback = on_key, .context = tty};
    handles_add(&tty->handles, tty, &tty->poll);
    handles_add_timer(&tty->handles, tty, loop, &tty->timer);
    watch_signals(tty, loop);
    return tty;
}

void tty_watch_display(struct tty *tty)
{
    tty->watcher = key_watcher_start(tty->timer.loop, on_keys_down, tty);
    tty->holds.has_display = tty->watcher != NULL;
}

void tty_pass_shortcuts(struct tty *tty, bool pass)
{
    tty->passes_shortcuts = pass;
}

void tty_want_mouse(struct tty *tty, bool wanted)
{
    if (tty->entered && wanted != tty->reports_mouse) {
        tty->reports_mouse = wanted;
        tty_device_write(&tty->device, wanted ? MOUSE_ON : MOUSE_OFF);
    }
}

void tty_set_screen_reset(struct tty *tty, const char *bytes)
{
    COPY_TEXT(tty->screen_reset, bytes);
    if (tty->entered) {
        arm_restore(tty);
    }
}

/* Output modes stay as the screen library set them. */
static void make_input_raw(const struct tty *tty)
{
    struct termios modes = tty->original;
    tcgetattr(tty->device.descriptor, &modes);
    modes.c_iflag &= ~(tcflag_t)(BRKINT | ICRNL | IGNCR | INLCR | ISTRIP | IXON);
    modes.c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ICANON | IEXTEN | ISIG);
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(tty->device.descriptor, TCSANOW, &modes);
}

void tty_enter(struct tty *tty)
{
    tty->entered = true;
    tty->reports_mouse = false;
    arm_restore(tty);
    make_input_raw(tty);
    tty_device_write(&tty->device, REPORTS_ON);
    ask_keyboard(tty);
    uv_poll_start(&tty->poll, UV_READABLE, on_readable);
}

void tty_ask_looks(struct tty *tty, bool unicode)
{
    tty_device_write(&tty->device, ASK_BACKGROUND);
    tty->measuring = unicode && tty_measure(tty).columns > 2 * SYMBOL_COUNT;
    if (tty->measuring) {
        tty_device_write(&tty->device, "\r" SYMBOLS ASK_CURSOR ERASE_ROW);
    } else {
        tty_device_write(&tty->device,
                         ERASE_ROW); /* a terminal may have printed a query that it does not know */
    }
    ask_attributes(tty);
}

void tty_copy(struct tty *tty, const char *text)
{
    struct buffer sequence = {0};
    buffer_append_text(&sequence, "\x1B]52;c;");
    unsigned char *base64 = must_alloc(strlen(text) / 3 + 2, 4);
    const int length = EVP_EncodeBlock(base64, (const unsigned char *)text, (int)strlen(text));
    buffer_append(&sequence, base64, (size_t)length);
    free(base64);
    buffer_append_text(&sequence, "\a");
    tty_device_write(&tty->device, sequence.bytes);
    buffer_free(&sequence);
}

struct tty_looks tty_looks(const struct tty *tty)
{
    return tty->looks;
}

/* Replies and releases that are still on their way would land on the shell's command line. The
 * terminal answers in order, so nothing of ours follows its last reply. */
static void drain_replies(struct tty *tty)
{
    const int64_t deadline = uptime_ms() + REPLY_WAIT_MS;
    for (bool open = true; open && tty->replies_due > 0;) {
        open = tty_device_wait(&tty->device, POLLIN, deadline - uptime_ms()) && read_input(tty);
    }
    tty->replies_due = 0;
}

void tty_leave(struct tty *tty)
{
    if (!tty->entered) {
        return;
    }
    tty->entered = false;
    uv_poll_stop(&tty->poll);
    uv_timer_stop(&tty->timer);
    tty_device_write(&tty->device, REPORTS_OFF);
    if (tty->pushed) {
        tty->pushed = false;
        tty_device_write(&tty->device, POP_KEYBOARD);
        ask_attributes(tty);
    }
    drain_replies(tty);
    tcsetattr(tty->device.descriptor, TCSANOW, &tty->original);
    tty_restore_disarm();
}

void tty_close(struct tty *tty)
{
    tty_leave(tty);
    if (tty->watcher) {
        key_watcher_stop(tty->watcher);
    }
    /* A closed window shows first as the end of input. The shell's SIGHUP follows, and must not
     * end the program before it has cleaned up. Closing its handle brings back the default action.
     */
    sigset_t hang_ups;
    sigemptyset(&hang_ups);
    sigaddset(&hang_ups, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &hang_ups, NULL);
    handles_close(&tty->handles);
    signal(SIGHUP, SIG_IGN);
    pthread_sigmask(SIG_UNBLOCK, &hang_ups, NULL);
    close(tty->device.descriptor);
}

bool tty_has_releases(const struct tty *tty)
{
    return holds_see_releases(&tty->holds);
}

struct tty_size tty_measure(const struct tty *tty)
{
    struct winsize size = {0};
    if (ioctl(tty->device.descriptor, TIOCGWINSZ, &size) != 0 || !size.ws_col || !size.ws_row) {
        return (struct tty_size){.columns = 80, .rows = 24};
    }
    return (struct tty_size){.columns = size.ws_col, .rows = size.ws_row};
}
