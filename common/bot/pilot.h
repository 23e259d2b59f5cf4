/* A bot's hands: turns decisions into ordinary actions, one after another, at a level's pace. It
 * does no thinking of its own, so the deciding can happen on another thread or in another program.
 *
 * After each match_step(), for each bot's seat:
 *
 *     switch (pilot_step(&pilot, match_engine(match, seat), &action)) {
 *     case PILOT_ACT:   match_apply() the action
 *     case PILOT_THINK: position = bot_position_of(engine), seed = pilot_seed(&pilot); sooner or
 *                       later, pilot_decide(&pilot, planner_think(&position, level, seed))
 *     case PILOT_WAIT:  nothing
 *     }
 *
 * A pilot has at most one question open: after PILOT_THINK it waits for pilot_decide(), however
 * long that takes. It is plain data, good for one round, and needs no cleaning up. */
#ifndef COMMON_BOT_PILOT_H
#define COMMON_BOT_PILOT_H

#include "common/bot/planner.h"
#include "common/bot/route.h"

enum pilot_order {
    PILOT_WAIT,
    PILOT_THINK,
    PILOT_ACT,
};

enum pilot_state {
    PILOT_UNDECIDED,
    PILOT_ASKING,
    PILOT_STEERING,
};

struct pilot {
    const struct bot_level *level;
    /* Set this for a decider that cannot be asked twice about one piece. A placement that is out of
     * reach then gives way to the nearest one that is not. */
    bool improvises;
    struct rng rng;
    enum pilot_state state;
    int32_t piece;   /* the engine's `pieces` when it last asked */
    int64_t raised;  /* how many rows had risen when `goal` was right */
    int64_t act_at;  /* the tick from which the next action may come */
    int64_t drop_at; /* and from which this piece may be dropped */
    struct placement goal;
    struct route route;
};

/* The level sets the pace. A seed of its own keeps bots that get the same pieces out of step. */
struct pilot pilot_start(const struct bot_level *level, uint64_t seed);

/* Call once a tick, also when the engine has stopped. Sets `action` for PILOT_ACT. */
enum pilot_order pilot_step(struct pilot *pilot, const struct engine *engine, enum action *action);

/* A fresh seed for planner_think(). */
uint64_t pilot_seed(struct pilot *pilot);

/* Answers the open question, if there is one. The placement is for the position as it was then: the
 * pilot allows for rows that have risen since. If that piece has locked meanwhile, or the placement
 * is out of reach by now and it does not improvise, it asks again. */
void pilot_decide(struct pilot *pilot, struct placement placement);

#endif
