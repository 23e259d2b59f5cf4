/* One player's game: a board, the piece in play, what comes next, garbage and totals. It knows
 * nothing of other players; each call reports what the match must pass on.
 *
 * An engine is plain data that may be copied. Other modules read its fields, and change them only
 * through these functions. */
#ifndef COMMON_GAME_ENGINE_H
#define COMMON_GAME_ENGINE_H

#include "common/game/board.h"
#include "common/game/dig.h"
#include "common/game/garbage.h"
#include "common/game/leeway.h"
#include "common/game/tally.h"

enum engine_state {
    ENGINE_PLAYING,
    ENGINE_FINISHED, /* reached the mode's goal */
    ENGINE_OUT,
    ENGINE_HALTED, /* the round ended around it */
};

/* The shapes that a player has to choose from, apart from the one in play. */
struct supply {
    struct shape next[PREVIEWS_MAX]; /* as many as are shown, and at least one */
    struct shape hold;
    bool has_hold;
    bool hold_used;
};

/* Where rows of garbage went. These always hold:
 *     attack = cancelled + sent + discarded
 *     received = risen + cancelled + waived + pending */
struct ledger {
    int64_t attack, cancelled, sent, discarded, received, risen;
    int64_t waived; /* cancelled at no cost: in the opening, or in a party */
};

struct engine;

/* Is shown each piece that is about to lock, on the board as it stands before that. */
struct lock_watcher {
    void (*locking)(struct lock_watcher *watcher, const struct engine *engine);
};

/* What an idle tick reads comes first, to keep it within few cache lines. */
struct engine {
    const struct ruleset *rules;
    const struct mode_traits *mode;
    enum engine_state state;
    int32_t tick;        /* stops when the engine does */
    int32_t row_time;    /* as in struct physics */
    uint16_t goal_ticks; /* as settings_goal_ticks() */
    uint8_t rest_ticks;  /* until its piece moves again, after a top-out in a party */
    bool singles_attack; /* every clear sends at least a row */
    struct falling falling;
    struct leeway leeway;
    struct house_rules house;
    struct garbage garbage;
    int32_t wipes; /* how often a top-out has cleared the field */

    struct board board;
    struct supply supply;
    struct randomizer randomizer;
    struct streak streak;
    struct ledger ledger;
    struct dig dig;
    int32_t goal_lines; /* as settings_goal_lines() */
    int32_t score, lines, level, pieces;
    int32_t attack_hundredths;    /* of a row, left over from `attack_percent` */
    int32_t last_self_lock;       /* the tick of the last lock without a drop, or 0 */
    int32_t last_sender;          /* the seat whose rows rose last, or NO_SEAT */
    struct tally tally;           /* presses are for the match to count */
    struct lock_watcher *watcher; /* or NULL */
    int16_t lowered;              /* rows that engine_lower() has taken */
    int16_t row_time_percent;

    /* For practice. */
    struct start_queue queue;
    uint8_t queue_dealt;
};

/* What one call did, apart from changing `state`. Pass it in zeroed. */
struct engine_report {
    bool has_locked;
    struct clear clear; /* of that lock */
    struct award award;
    uint64_t cleared_rows;
    int surpluses[ATTACKS_MAX]; /* what cancelling left of each of the award's attacks */
    int risen;
};

/* Whether the first piece, whichever it may be, has room to appear on the start board. */
bool engine_can_start(const struct settings *settings);

/* The setup's seats play no part. */
void engine_start(struct engine *engine, const struct setup *setup);

/* These three are for an engine that is playing. The first two return whether its view changed; an
 * action that did not change it had no effect at all. */
bool engine_act(struct engine *engine, enum action action, struct engine_report *report);
bool engine_step(struct engine *engine, struct engine_report *report);
void engine_raise_solid(struct engine *engine, struct engine_report *report);

/* For keys that the network has delayed, on an engine that is playing; see leeway.h.
 * engine_act_late() makes a sideways move, a turn or one step down as of `ago` ticks before. It and
 * engine_wait() return whether they had any effect. */
bool engine_may_wait(const struct engine *engine);
bool engine_wait(struct engine *engine);
int engine_ticks_ago(const struct engine *engine, int32_t seen);
bool engine_act_late(struct engine *engine, enum action action, int ago,
                     struct engine_report *report);

/* The shapes that will be dealt after the last preview. */
void engine_foresee(const struct engine *engine, struct shape *shapes, int count);

/* What its piece moves in. It points into the engine. */
struct physics engine_physics(const struct engine *engine);

/* The lines cleared that count for the goal. */
int32_t engine_goal_progress(const struct engine *engine);

/* How many rows would rise now. */
int engine_garbage_due(const struct engine *engine);

/* Queues an attack. Returns how many of its rows there was room for. */
int engine_receive(struct engine *engine, int rows, int hole, int sender);

/* For a puzzle: takes up a streak, and rows that are ripe. */
void engine_take_up(struct engine *engine, struct streak streak, int pending, int hole);

/* Help and surprises. engine_help() scales every attack from now on. */
void engine_help(struct engine *engine, const struct settings *settings, int attack_percent,
                 bool singles_attack);
void engine_slow(struct engine *engine, int row_time_percent);
void engine_waive_garbage(struct engine *engine);
void engine_deal_next(struct engine *engine, enum kind kind, int count);

/* Takes the bottom row away, unless it is empty or the piece is in the way. Returns whether it did.
 */
bool engine_lower(struct engine *engine);

/* Books one of a report's surpluses, of which `sent` rows were queued on an opponent. */
void engine_account_attack(struct engine *engine, int surplus, int sent);

/* Books rows that were sent without a surplus to pay for them. */
void engine_account_extra(struct engine *engine, int sent);

/* Goes back to a copy from the moment when a piece appeared. The clock runs on. */
void engine_restore(struct engine *engine, const struct engine *earlier);

void engine_stop(struct engine *engine, enum engine_state state);

/* Fills the whole view, with zeros for what only the match knows. */
void engine_view(const struct engine *engine, struct view *view);

uint64_t engine_digest(const struct engine *engine, uint64_t digest);

#endif
