#include "server/support/stop_signals.h"

#include <signal.h>

#include "common/util/base.h"

void stop_signals_watch(struct stop_signals *signals, uv_loop_t *loop, uv_signal_cb heard)
{
    static const int numbers[COUNT_OF(signals->handles)] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction inherited;
        sigaction(numbers[i], NULL, &inherited);
        uv_signal_init(loop, &signals->handles[i]);
        uv_unref((uv_handle_t *)&signals->handles[i]);
        if (numbers[i] != SIGHUP || inherited.sa_handler != SIG_IGN) {
            uv_signal_start(&signals->handles[i], heard, numbers[i]);
        }
    }
}

void stop_signals_close(struct stop_signals *signals)
{
    for (int i = 0; i < COUNT_OF(signals->handles); i++) {
        uv_close((uv_handle_t *)&signals->handles[i], NULL);
    }
}
