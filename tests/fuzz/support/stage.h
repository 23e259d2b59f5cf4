/* A server with six guests, who do as cues say. In each cue the digit is a guest. One who is not
 * connected does so first and, unless the cue is a `hello`, says their own: see `casts`.
 *
 *     >0TEXT  send a line         +0TEXT  send it with no ending    *0TEXT  send it 60 times
 *     k0KEYS  an input a letter   K0KEYS  the same, for the side board
 *     p0N     play N pieces well  r0N     resume guest N            g0N     fetch the replay at N
 *     a0N     award match N       y0      every guest is ready      c0      confirm the last frame
 *     x0      cut the link        e0      stop sending              s0      stop or start reading
 *     t0N     N ticks             j0N     jump N milliseconds       h0      hold or free the jobs
 *     w0N     move job N half on  f0N     fill the disk in N writes m0      mend the disk
 *
 * The letters of the options: Countdown, Full at three, Password "pw", Replay, sTrained. */
#ifndef TESTS_FUZZ_SUPPORT_STAGE_H
#define TESTS_FUZZ_SUPPORT_STAGE_H

#include "server/runtime/server.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/guest.h"
#include "tests/fuzz/support/mutator.h"

#define STAGE_ORGANISER_KEY "0123456789abcdef"

enum {
    STAGE_GUESTS = 6
};

/* It is large, so keep one for all inputs. Start zeroed. */
struct stage {
    struct server server;
    struct server_options options;
    struct log log;
    const struct carrier *carrier;
    struct guest guests[STAGE_GUESTS];
    bool is_open;
    bool threads_held;
    int work, work_max; /* so far and at most, in about microseconds */
};

extern const struct cue_form stage_cues[];

void stage_open(struct stage *stage, uv_loop_t *loop, const struct carrier *carrier,
                const char *letters);

/* Call it before anyone connects. The replay must outlive the stage. */
void stage_show_replay(struct stage *stage, const struct replay_index *replay);

/* Keeps its files in the scratch folder, which must have been entered. */
void stage_open_archive(struct stage *stage);

/* Shuts the server down, and requires that nothing is left. Any other wire to it must have been
 * cut. */
void stage_close(struct stage *stage);

/* Closes it as a kill would, after so many more changes to the disk. Its guests hear nothing. */
void stage_kill(struct stage *stage, int changes);

/* Lets everything happen that needs no time to pass. */
void stage_settle(struct stage *stage);

/* The guest, connected. */
struct guest *stage_guest(struct stage *stage, int digit, bool says_hello);

/* Acts, settles and checks. */
void stage_follow(struct stage *stage, const struct cue *cue);

/* Whether this input has had its share of time. */
bool stage_is_spent(const struct stage *stage);

/* Requires that the rooms add up, and with `boards`, that guests see theirs as they are. */
void stage_check(const struct stage *stage, bool boards);

#endif
