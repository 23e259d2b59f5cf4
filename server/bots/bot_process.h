/* An outside bot's process, which serves round after round. Every way in which it can go wrong
 * shows as a failed session, and its process group is then killed. */
#ifndef SERVER_BOTS_BOT_PROCESS_H
#define SERVER_BOTS_BOT_PROCESS_H

#include "common/os/link.h"
#include "server/bots/bot_stderr.h"
#include "server/bots/tbp_session.h"
#include "server/bots/transcript.h"

struct bot_process;

/* The command and the transcript must outlive the loop. */
struct bot_process_options {
    uv_loop_t *loop;
    const char *command; /* for /bin/sh */
    const char *name;    /* for the transcript; not needed after the start */
    struct transcript *transcript;
    int32_t think_ms; /* as in struct tbp_session */
    int32_t delay_ms; /* until the command is run */
    /* Optional: it has told its name, or has failed. This must not dismiss it. */
    void (*changed)(struct bot_process *bot);
    void *owner;
};

struct bot_process {
    struct bot_process_options options;
    struct tbp_session session; /* call bot_process_flush() after changing it */
    enum tbp_session_state seen_state;
    int64_t ticks;
    char label[NAME_BYTES_MAX + 16]; /* its name and process id */

    uv_process_t child;
    uv_timer_t timer; /* for the start, the end, or the kill after a dismissal */
    struct link link; /* to its standard input and output */
    uv_pipe_t error_pipe;
    struct bot_stderr errors;
    size_t error_bytes;    /* read since the last pass */
    struct failure ending; /* how it went, until all that it wrote has been read */
    int open_handles;
    bool running, errors_ended, dismissed;
};

/* Runs the command in a process group of its own. */
struct bot_process *bot_process_start(const struct bot_process_options *options);

/* Two clocks for tbp_session_pass(), of which a bot must keep to one: a game's ticks, and real time
 * in microseconds. */
void bot_process_tick(struct bot_process *bot);
void bot_process_pass(struct bot_process *bot, int64_t now);

/* Sends what the session has to say, and acts on its failure. */
void bot_process_flush(struct bot_process *bot);

bool bot_process_has_failed(const struct bot_process *bot);

/* Asks it to quit, and kills its process group if it dawdles. It frees itself once the process is
 * reaped. It may be NULL. */
void bot_process_dismiss(struct bot_process *bot);

#endif
