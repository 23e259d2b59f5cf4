#include "client/system/rescue.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/util/base.h"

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
    char bytes[RESCUE_BYTES_MAX + 1];
    struct sigaction previous[COUNT_OF(crash_signals)];
    char stack[STACK_BYTES]; /* the crash may be that the usual stack is full */
} rescue;

static void restore(void)
{
    if (rescue.armed) {
        rescue.armed = false;
        const ssize_t written = write(rescue.terminal, rescue.bytes, rescue.length);
        (void)written; /* nobody is left to tell */
        tcsetattr(rescue.terminal, TCSANOW, &rescue.modes);
        tcflush(rescue.terminal, TCIFLUSH);
    }
}

static void on_crash(int signal_number)
{
    restore();
    for (int i = 0; i < COUNT_OF(crash_signals); i++) {
        sigaction(crash_signals[i], &rescue.previous[i], NULL);
    }
    raise(signal_number);
}

static void install(void)
{
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE)) {
        sigaltstack(&(stack_t){.ss_sp = rescue.stack, .ss_size = sizeof rescue.stack}, NULL);
    }
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
    sigemptyset(&action.sa_mask);
    for (int i = 0; i < COUNT_OF(crash_signals); i++) {
        sigaction(crash_signals[i], &action, &rescue.previous[i]);
    }
    atexit(restore);
    rescue.installed = true;
}

void rescue_arm(int terminal, const struct termios *modes, const char *bytes)
{
    if (!rescue.installed) {
        install();
    }
    rescue.armed = false;
    rescue.terminal = terminal;
    rescue.modes = *modes;
    snprintf(rescue.bytes, sizeof rescue.bytes, "%s", bytes);
    rescue.length = strlen(rescue.bytes);
    rescue.armed = true;
}

void rescue_disarm(void)
{
    rescue.armed = false;
}
