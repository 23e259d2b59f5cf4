/* What can be done in a round. A match is a pure function of its setup and its commands. */
#ifndef COMMON_ACTION_H
#define COMMON_ACTION_H

#include <stdbool.h>
#include <stdint.h>

enum action {
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_DOWN,
    ACTION_LEFT_WALL,
    ACTION_RIGHT_WALL,
    ACTION_FLOOR,
    ACTION_CW,
    ACTION_CCW,
    ACTION_FLIP,
    ACTION_DROP,
    ACTION_HOLD,
    ACTION_COUNT
};

enum {
    FINESSE_PRESSES_MAX = 7 /* that the best route to any placement takes */
};

enum target_mode {
    TARGET_RANDOM,
    TARGET_ATTACKERS,
    TARGET_LEADER,
    TARGET_WEAKEST,
    TARGET_CHOSEN,
    TARGET_MODE_COUNT
};

enum command_type {
    COMMAND_ACTION,
    COMMAND_TARGET,
    COMMAND_AWAY, /* the player's link is lost: the board plays on and nobody targets it */
    COMMAND_BACK,
    COMMAND_FORFEIT,
    COMMAND_ABORT, /* ends the round for everyone; `seat` is unused */
    COMMAND_LATE,  /* a move or a turn that takes effect as of some ticks ago */
    COMMAND_WAIT,  /* the next tick does not lock the piece, as keys may be on their way */
    COMMAND_MISS,  /* a press whose action could not be done: it counts in the figures alone */
    COMMAND_UNDO,  /* in practice: back to the start of the turn before */
};

struct command {
    enum command_type type;
    int32_t seat;          /* index into the setup's seats */
    enum action action;    /* for COMMAND_ACTION, COMMAND_LATE and COMMAND_MISS */
    enum target_mode mode; /* for COMMAND_TARGET */
    int32_t chosen;        /* a seat, for TARGET_CHOSEN */
    int32_t ago;           /* ticks, for COMMAND_LATE */
    bool repeat;           /* a held key made the action, so it is not a press */
};

/* Name tables, as spelled on the wire and in replays. */
extern const char *const action_names[];
extern const char *const target_mode_names[];
extern const char *const command_type_names[];

#endif
