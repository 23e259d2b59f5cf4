/* Replays from the server that we are on. One is saved into the current directory, or fetched into
 * a temporary one and played by a private server, while we stay in our room. */
#ifndef CLIENT_APP_REPLAY_VIEWER_H
#define CLIENT_APP_REPLAY_VIEWER_H

#include "client/app/session.h"
#include "client/net/download.h"

struct replay_viewer_hooks {
    /* A line for the player to read: progress, or with `trouble` a failure. */
    void (*notice)(void *context, const char *text, bool trouble);
    /* The viewer's `session` has just been opened or closed. */
    void (*switched)(void *context);
};

/* Set the first two members, and zero the rest. */
struct replay_viewer {
    const struct replay_viewer_hooks *hooks;
    void *context;

    struct download download;
    char directory[PATH_SIZE]; /* a temporary one, or "" when the file is to be kept */
    int32_t subject;           /* the player to show first, or 0; set it after asking to watch */
    struct session *session;   /* while a replay plays */
};

/* `source` is the session with the server that has the file. */
void replay_viewer_save(struct replay_viewer *viewer, struct session *source, const char *name);
void replay_viewer_watch(struct replay_viewer *viewer, struct session *source, const char *name);

/* Takes each message that `source` receives. Returns whether it belonged to a download. */
bool replay_viewer_take(struct replay_viewer *viewer, struct session *source,
                        const struct reply *reply);

/* Ends any download and any playing, and removes the temporary file. */
void replay_viewer_close(struct replay_viewer *viewer);

#endif
