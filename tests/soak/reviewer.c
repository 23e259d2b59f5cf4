/* Downloads one replay after another, and shows each on a server of its own, as the client does. It
 * seeks to a moment, wanders off, and seeks back: the board must be the same both times. A student
 * then plays on from there. */
#include <stdlib.h>
#include <string.h>

#include "common/game/rng.h"
#include "tests/soak/part.h"
#include "tests/soak/student.h"

enum {
    MOMENTS_PER_REPLAY = 20,
    WANDERING_BEATS = 10,
    TICKS_MIN = 30,
};

enum step {
    STEP_CHOOSING,
    STEP_DOWNLOADING,
    STEP_REWINDING, /* so that the next frame with the moment's tick is the seek's */
    STEP_SEEKING,
    STEP_LOOKING,
    STEP_WANDERING,
};

struct reviewer {
    struct caller fetcher, viewer;
    struct subject cinema;
    struct student student;
    struct rng rng;
    enum step step;
    struct buffer replay;
    struct buffer first_look; /* a fumen; empty before the first seek to this moment */
    int32_t ticks, moment;
    int moments_left, beats_left;
};

static int roll(struct reviewer *reviewer, int bound)
{
    return rng_below(&reviewer->rng, bound);
}

static void seek(struct reviewer *reviewer, int32_t tick)
{
    caller_send(
        &reviewer->viewer,
        (struct request){REQUEST_PLAYBACK, .playback = {.paused = SOME(true), .seek = SOME(tick)}});
}

static void rewind_replay(struct reviewer *reviewer)
{
    reviewer->step = STEP_REWINDING;
    caller_await(&reviewer->viewer, "a seek");
    seek(reviewer, 0);
    caller_send(&reviewer->viewer, (struct request){.type = REQUEST_PING});
}

static void wander(struct reviewer *reviewer)
{
    const struct request moves[] = {
        {REQUEST_PLAYBACK, .playback.seek = SOME(roll(reviewer, reviewer->ticks + 1))},
        {REQUEST_PLAYBACK, .playback.step = roll(reviewer, 21) - 10},
        {REQUEST_PLAYBACK, .playback.pieces = roll(reviewer, 7) - 3},
        {REQUEST_PLAYBACK, .playback.faults = roll(reviewer, 3) - 1},
        {REQUEST_PLAYBACK, .playback = {.paused = SOME(false), .speed = 25 << roll(reviewer, 6)}},
    };
    caller_send(&reviewer->viewer, moves[roll(reviewer, COUNT_OF(moves))]);
}

static void pick_moment(struct reviewer *reviewer)
{
    reviewer->moment = 1 + roll(reviewer, reviewer->ticks - 1);
    buffer_truncate(&reviewer->first_look, 0);
}

static void look(struct reviewer *reviewer, const char *fumen)
{
    if (reviewer->first_look.length == 0) {
        buffer_append(&reviewer->first_look, fumen, strlen(fumen));
    } else {
        SOAK_REQUIRE(&reviewer->cinema, strcmp(fumen, reviewer->first_look.bytes) == 0,
                     "two seeks to tick %d give %s and %s", reviewer->moment,
                     reviewer->first_look.bytes, fumen);
        reviewer->cinema.happenings->counts[SAW_SEEK]++;
        student_play_on(&reviewer->student, fumen);
        reviewer->moments_left--;
        pick_moment(reviewer);
    }
    reviewer->step = STEP_WANDERING;
    reviewer->beats_left = WANDERING_BEATS;
}

static void hear_cinema(struct caller *caller, struct reply *reply)
{
    struct reviewer *reviewer = CONTAINER_OF(caller, struct reviewer, viewer);
    if (reply->type == REPLY_PONG) {
        reviewer->step = STEP_SEEKING;
        seek(reviewer, reviewer->moment);
    } else if (reply->type == REPLY_FRAME && reviewer->step == STEP_SEEKING &&
               reply->frame.tick == reviewer->moment) {
        reviewer->step = STEP_LOOKING;
        caller_send(caller, (struct request){.type = REQUEST_GET_FUMEN});
    } else if (reply->type == REPLY_FUMEN) {
        look(reviewer, reply->fumen.data);
    }
}

static void open_cinema(struct reviewer *reviewer)
{
    const struct subject *subject = reviewer->fetcher.subject;
    reviewer->cinema =
        (struct subject){.program = subject->program, .happenings = subject->happenings};
    subject_start(&reviewer->cinema, &reviewer->replay);
    reviewer->viewer =
        (struct caller){.subject = &reviewer->cinema, .hear = hear_cinema, .manner.honest = true};
    caller_dial(&reviewer->viewer, "viewer", false);
    caller_send(&reviewer->viewer,
                (struct request){REQUEST_JOIN, .join = {"main", ROLE_SPECTATOR}});
    reviewer->moments_left = MOMENTS_PER_REPLAY;
    pick_moment(reviewer);
    rewind_replay(reviewer);
}

static void close_cinema(struct reviewer *reviewer)
{
    if (reviewer->cinema.pid) {
        caller_cut(&reviewer->viewer);
        subject_stop(&reviewer->cinema);
        subject_clean_up(&reviewer->cinema);
    }
}

static void fetch(struct reviewer *reviewer, const char *name)
{
    reviewer->step = STEP_DOWNLOADING;
    caller_send(&reviewer->fetcher,
                (struct request){REQUEST_GET_REPLAY,
                                 .get_replay = {name, (int32_t)reviewer->replay.length}});
}

static void hear_archive(struct caller *caller, struct reply *reply)
{
    struct reviewer *reviewer = CONTAINER_OF(caller, struct reviewer, fetcher);
    if (reply->type == REPLY_REPLAYS) {
        const int count = reply->replays.count;
        const struct replay_summary *chosen =
            count > 0 ? &reply->replays.replays[roll(reviewer, count)] : NULL;
        reviewer->step = STEP_CHOOSING;
        if (chosen && chosen->ticks >= TICKS_MIN) {
            reviewer->ticks = chosen->ticks;
            buffer_truncate(&reviewer->replay, 0);
            fetch(reviewer, chosen->name);
        }
    } else if (reply->type == REPLY_REPLAY_PART) {
        buffer_append(&reviewer->replay, reply->replay_part.data, strlen(reply->replay_part.data));
        if (reply->replay_part.last) {
            caller->subject->happenings->counts[SAW_DOWNLOAD]++;
            open_cinema(reviewer);
        } else {
            fetch(reviewer, reply->replay_part.name);
        }
    }
}

static void *start(struct subject *subject, uint64_t seed)
{
    struct reviewer *reviewer = must_alloc(1, sizeof *reviewer);
    reviewer->rng.state = seed;
    reviewer->fetcher =
        (struct caller){.subject = subject, .hear = hear_archive, .manner.honest = true};
    caller_dial(&reviewer->fetcher, "reviewer", false);
    student_start(&reviewer->student, subject);
    return reviewer;
}

static void beat(void *state)
{
    struct reviewer *reviewer = state;
    student_beat(&reviewer->student);
    caller_require_served(&reviewer->fetcher);
    if (reviewer->cinema.pid) {
        caller_require_served(&reviewer->viewer);
        caller_await(&reviewer->fetcher, "a replay");
    }
    if (reviewer->step == STEP_CHOOSING) {
        reviewer->step = STEP_DOWNLOADING;
        caller_send(&reviewer->fetcher, (struct request){.type = REQUEST_LIST_REPLAYS});
    } else if (reviewer->step != STEP_WANDERING) {
        return;
    } else if (reviewer->moments_left == 0) {
        close_cinema(reviewer);
        reviewer->step = STEP_CHOOSING;
    } else if (reviewer->beats_left-- > 0) {
        wander(reviewer);
    } else {
        rewind_replay(reviewer);
    }
}

static void stop(void *state)
{
    struct reviewer *reviewer = state;
    close_cinema(reviewer);
    caller_cut(&reviewer->fetcher);
    student_stop(&reviewer->student);
    buffer_free(&reviewer->replay);
    buffer_free(&reviewer->first_look);
    free(reviewer);
}

const struct part reviewer_part = {start, beat, stop};
