/* Plays a replay's commands through the rules again. */
#ifndef SERVER_REPLAYS_REPLAY_RUNNER_H
#define SERVER_REPLAYS_REPLAY_RUNNER_H

#include "common/game/match.h"
#include "protocol/replay/replay.h"

struct replay_runner {
    const struct replay *replay;
    struct match *match; /* the caller destroys it */
    int32_t next;        /* the first command that has not been applied */
};

/* With a new match, at tick 0. */
struct replay_runner replay_runner_start(const struct replay *replay);

/* A *position* is how many ticks and commands have been played, so it tells apart the moments
 * within one tick. This is the position at which replay_runner_advance() would stop. */
int32_t replay_position_of(const struct replay *replay, int32_t tick);
int32_t replay_runner_position(const struct replay_runner *runner);

bool replay_runner_is_at_end(const struct replay_runner *runner);

/* Plays one command or one tick. Fails, naming the line, where the rules and the file disagree. */
bool replay_runner_step(struct replay_runner *runner, struct failure *why);

/* What that next step costs, in about the time that an idle board takes for a tick. */
int replay_runner_step_cost(const struct replay_runner *runner);

/* Plays on to `tick`, that tick's commands included, but not past the replay's end. */
bool replay_runner_advance(struct replay_runner *runner, int32_t tick, struct failure *why);

/* Plays all of it, and checks its result if it has one. */
bool replay_runner_check(struct replay_runner *runner, struct failure *why);

/* Reads a file, whose failure does not name it. Call replay_free() whatever the outcome. */
bool replay_runner_read(const char *path, struct replay *replay, struct failure *why);

/* Reads a file and checks it. A cut one passes as far as it goes. The failure names the file.
 * Call replay_free() whatever the outcome. */
bool replay_runner_load(const char *path, struct replay *replay, struct failure *why);

/* `--verify`: prints the ranking, and fails unless the file is whole and matches. It plays the
 * file as it reads, so a long one needs no more memory than a short one. */
bool replay_runner_verify(const char *path, struct failure *why);

#endif
