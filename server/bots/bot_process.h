/* An outside bot's process, for one round. Every way in which it can go wrong shows as a failed
 * session. */
#ifndef SERVER_BOTS_BOT_PROCESS_H
#define SERVER_BOTS_BOT_PROCESS_H

#include "common/os/link.h"
#include "server/bots/tbp_session.h"

struct bot_process {
    struct tbp_session session;
    struct link link; /* to its standard input and output */
    uv_process_t child;
    uv_timer_t kill_timer;
    int open_handles;
    bool running, dismissed;
};

/* Runs the command with /bin/sh, in a process group of its own. */
struct bot_process *bot_process_start(uv_loop_t *loop, const char *command);

/* As tbp_session_tick(), and sends what there is to say. */
enum tbp_session_answer bot_process_tick(struct bot_process *bot, struct placement *placement);

/* Asks it to quit, and kills its process group if it has failed or dawdles. It frees
 * itself once the process is reaped. */
void bot_process_dismiss(struct bot_process *bot);

#endif
