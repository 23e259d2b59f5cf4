#include "client/system/tty_restore.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/util/base.h"
#include "common/util/out_of_memory.h"

enum {
    STACK_BYTES = 128 * 1024
};

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS};

static struct {
    volatile sig_atomic_t armed;
    bool installed;
    int terminal;
    struct termios modes;
    size_t length;
    char bytes[TTY_RESTORE_BYTES_MAX + 1];
    struct sigaction previous[COUNT_OF(crash_signals)];
    char stack[STACK_BYTES]; /* the crash may be that the usual stack is full */
} saved;

static void restore(void)
{
    if (saved.armed) {
        saved.armed = false;
        const ssize_t written = write(saved.terminal, saved.bytes, saved.length);
        (void)written; /* a failure could not be reported anywhere */
        tcsetattr(saved.terminal, TCSANOW, &saved.modes);
        tcflush(saved.terminal, TCIFLUSH);
    }
}

static void on_crash(int signal_number)
{
    restore();
    for (int i = 0; i < COUNT_OF(crash_signals); i++) {
        sigaction(crash_signals[i], &saved.previous[i], NULL);
    }
    raise(signal_number);
}

static void install(void)
{
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE)) {
        sigaltstack(&(stack_t){.ss_sp = saved.stack, .ss_size = sizeof saved.stack}, NULL);
    }
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
    sigemptyset(&action.sa_mask);
    for (int i = 0; i < COUNT_OF(crash_signals); i++) {
        sigaction(crash_signals[i], &action, &saved.previous[i]);
    }
    atexit(restore);
    out_of_memory_prepare_with(restore);
    saved.installed = true;
}

void tty_restore_arm(int terminal, const struct termios *modes, const char *bytes)
{
    if (!saved.installed) {
        install();
    }
    saved.armed = false;
    saved.terminal = terminal;
    saved.modes = *modes;
    COPY_TEXT(saved.bytes, bytes);
    saved.length = strlen(saved.bytes);
    saved.armed = true;
}

void tty_restore_disarm(void)
{
    saved.armed = false;
}
