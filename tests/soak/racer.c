/* Plays short digs alone, and restarts those that go badly. After each one that it finishes, its
 * history must have exactly the runs that it has finished. */
#include <stdlib.h>

#include "tests/soak/caller.h"
#include "tests/soak/part.h"
#include "tests/support/greedy.h"

enum {
    PIECES_BEFORE_RESTART = 8 /* too few to top out */
};

struct racer {
    struct caller caller;
    struct greedy greedy;
    int32_t seq;
    bool waiting; /* for an ack, or for the end of the round */
    int finished;
};

static void begin(struct racer *racer)
{
    racer->greedy = (struct greedy){0};
    racer->waiting = false;
    caller_await(&racer->caller, "a dig to end");
    caller_send(&racer->caller, (struct request){REQUEST_READY, .ready = {true, .quick = true}});
}

static void check_history(struct racer *racer, const struct history_info *history)
{
    const int runs = history->game_count == 1 ? history->games[0].runs : 0;
    SOAK_REQUIRE(racer->caller.subject, runs == racer->finished, "a history has %d runs of %d",
                 runs, racer->finished);
    racer->caller.subject->happenings->counts[SAW_HISTORY]++;
}

static void hear(struct caller *caller, struct reply *reply)
{
    struct racer *racer = CONTAINER_OF(caller, struct racer, caller);
    if (reply->type == REPLY_FRAME && reply->frame.ack.given) {
        racer->waiting = reply->frame.ack.value != racer->seq;
    } else if (reply->type == REPLY_RESULT && reply->result.ranking[0].finished) {
        racer->finished++;
        caller->subject->happenings->counts[SAW_DIG]++;
        caller_await(caller, "a history");
        caller_send(caller, (struct request){.type = REQUEST_GET_HISTORY});
    } else if (reply->type == REPLY_RESULT) {
        begin(racer);
    } else if (reply->type == REPLY_HISTORY) {
        check_history(racer, &reply->history);
        begin(racer);
    }
}

static void *start(struct subject *subject, uint64_t seed)
{
    (void)seed;
    struct racer *racer = must_alloc(1, sizeof *racer);
    const struct settings_patch dig = {1U << SETTING_MODE | 1U << SETTING_GOAL,
                                       {.mode = MODE_DIG, .goal = 1}};
    racer->caller = (struct caller){
        .subject = subject,
        .hear = hear,
        .manner = {.predicts = true, .honest = true, .identity = "the secret of the racer"}};
    caller_dial(&racer->caller, "racer", false);
    caller_send(&racer->caller,
                (struct request){REQUEST_JOIN, .join = {"track", ROLE_PLAYER, "sesame", dig}});
    begin(racer);
    return racer;
}

static void beat(void *state)
{
    struct racer *racer = state;
    struct caller *caller = &racer->caller;
    const struct view *board = &caller->stay.board;
    caller_require_served(caller);
    if (racer->waiting || !caller->stay.open_round || !board->has_piece ||
        board->garbage_left == 0) {
        return;
    }
    racer->waiting = true;
    if (board->pieces >= PIECES_BEFORE_RESTART) {
        caller_send(caller, (struct request){REQUEST_ABORT, .abort.restart = true});
    } else {
        caller_send(caller,
                    (struct request){REQUEST_INPUT,
                                     .input = {++racer->seq, greedy_next(&racer->greedy, board)}});
    }
}

static void stop(void *state)
{
    struct racer *racer = state;
    caller_cut(&racer->caller);
    free(racer);
}

const struct part racer_part = {start, beat, stop};
