/* Plays a replay's commands through the rules again. */
#ifndef SERVER_ARCHIVE_REPLAY_RUNNER_H
#define SERVER_ARCHIVE_REPLAY_RUNNER_H

#include "common/game/match.h"
#include "protocol/replay.h"

struct replay_runner {
    const struct replay *replay;
    struct match *match; /* the caller destroys it */
    int32_t next;        /* the first command that has not been applied */
};

/* With a new match, at tick 0. */
struct replay_runner replay_runner_start(const struct replay *replay);

/* Plays on to `tick`, that tick's commands included, but not past the replay's end. Fails, naming
 * the line, where the rules and the file disagree. */
bool replay_runner_advance(struct replay_runner *runner, int32_t tick, struct failure *why);

/* Plays all of it, and checks its result if it has one. */
bool replay_runner_check(struct replay_runner *runner, struct failure *why);

/* Reads a file and checks it. A cut one passes as far as it goes. The failure names the file.
 * Call replay_free() whatever the outcome. */
bool replay_runner_load(const char *path, struct replay *replay, struct failure *why);

/* `--verify`: prints the ranking, and fails unless the file is whole and matches. */
bool replay_runner_verify(const char *path, struct failure *why);

#endif
