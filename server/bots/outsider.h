/* An outside bot's process, for one round. Every way in which it can go wrong shows as a failed
 * dialogue. */
#ifndef SERVER_BOTS_OUTSIDER_H
#define SERVER_BOTS_OUTSIDER_H

#include "common/os/link.h"
#include "server/bots/dialogue.h"

struct outsider {
    struct dialogue dialogue;
    struct link link; /* to its standard input and output */
    uv_process_t process;
    uv_timer_t executioner;
    int open_handles;
    bool running, dismissed;
};

/* Runs the command with /bin/sh, in a process group of its own. */
struct outsider *outsider_start(uv_loop_t *loop, const char *command);

/* As dialogue_tick(), and sends what there is to say. */
enum dialogue_answer outsider_tick(struct outsider *outsider, struct placement *placement);

/* Asks it to quit, and kills its process group if it has failed or dawdles. The outsider frees
 * itself once the process is reaped. */
void outsider_dismiss(struct outsider *outsider);

#endif
