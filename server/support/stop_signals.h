/* The signals that ask the server to stop: SIGINT, SIGTERM, and SIGHUP unless it was started under
 * nohup. Watching them keeps no loop alive. */
#ifndef SERVER_SUPPORT_STOP_SIGNALS_H
#define SERVER_SUPPORT_STOP_SIGNALS_H

#include <uv.h>

struct stop_signals {
    uv_signal_t handles[3];
};

void stop_signals_watch(struct stop_signals *signals, uv_loop_t *loop, uv_signal_cb heard);

/* From then on, they end the process again. */
void stop_signals_close(struct stop_signals *signals);

#endif
