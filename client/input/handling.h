/* Turns strokes into game actions. A key whose release will be seen repeats at the player's own
 * rates, and the system's repeats are ignored. Any other stroke is one action. Either way, a held
 * drop key does not drop piece after piece.
 *
 * Times are milliseconds on one steady clock. After each call, set a timer for
 * handling_deadline(). */
#ifndef CLIENT_INPUT_HANDLING_H
#define CLIENT_INPUT_HANDLING_H

#include "client/input/bindings.h"

enum {
    /* A shorter interval counts as 0, which keeps every setting far from the message limit. */
    HANDLING_INTERVAL_MIN_MS = 8,
    /* How often an instant move is sent again while its key is held. */
    HANDLING_FRAME_MS = 16,
    /* Without releases, a drop this soon after the last, with no other key between, is taken for
     * the system's repeat and ignored. */
    HANDLING_DROP_REPEAT_MS = 110,
    /* Without releases, the system's repeats show as a tap, a gap of at least the first of these,
     * and then taps that are at most the second apart. */
    HANDLING_SYSTEM_DELAY_MS = 150,
    HANDLING_SYSTEM_REPEAT_MS = 60,
    /* A drop that has locked no piece after this long never will. */
    HANDLING_DROP_ANSWER_MS = 1000,
};

struct handling_rates {
    int32_t das_ms;        /* from pressing left or right until it repeats */
    int32_t arr_ms;        /* between those repeats; 0: to the wall */
    int32_t soft_drop_ms;  /* between rows; 0: to the floor */
    int32_t drop_pause_ms; /* after a drop, until held keys repeat again */
    int32_t drop_guard_ms; /* after a piece has locked by itself, until a drop counts again */
    int32_t double_tap_ms; /* without releases, a second tap this soon goes to the wall */
};

struct held_key {
    int32_t code;
    enum action action;
    int64_t due;  /* when it next repeats */
    bool charged; /* it has begun to repeat */
    bool unsent;  /* it goes all the way at once, so its first repeat stands for the press */
};

/* `repeat` says that a held key made the action, and not a press. */
typedef void handling_callback(void *context, enum action action, bool repeat);

/* Set the first four fields and zero the rest, which is private. `rates` and `releases` may be
 * changed whenever no key is held. */
struct handling {
    handling_callback *callback;
    void *context;
    struct handling_rates rates;
    bool releases; /* whether they can be seen on this terminal */

    struct held_key held[3 * CONTROL_KEYS_MAX]; /* left, right and down keys, oldest first */
    int held_count;
    struct held_key lifted;                 /* the last to be released */
    struct held_key early_hold, early_turn; /* down while the round is stopped */

    enum control last_tap;
    int64_t tapped_at, tap_repeats_until;
    bool tap_may_be_held; /* the last tap came when one of the system's repeats would */

    bool stopped;
    int32_t pieces;
    int drops_due; /* sent, and not yet seen to lock a piece */
    int64_t dropped_at, drop_guarded_until;
    bool drop_withheld;
};

/* Takes any stroke, with the control that it is bound to. Controls that are not actions are
 * left to the caller. Pass strokes during a countdown too, and a held key starts charged. */
void handling_stroke(struct handling *handling, const struct stroke *stroke, enum control control,
                     int64_t now);

/* Takes the stroke of an INPUT_KEY_HELD. */
void handling_hold(struct handling *handling, const struct stroke *stroke, enum control control,
                   int64_t now);

/* Call this after each message from the server, with whether our board takes keys and how many
 * pieces it has locked. A hold or a turn that is down when it begins to take them is sent then. */
void handling_follow(struct handling *handling, bool running, int32_t pieces, int64_t now);

/* Whether the late-drop guard has ignored a drop since the last call. */
bool handling_take_withheld(struct handling *handling);

/* When a held key next repeats, or -1. */
int64_t handling_deadline(const struct handling *handling);

/* Sends the repeats that are due. Those missed in a stall are not made up for. */
void handling_advance(struct handling *handling, int64_t now);

/* Call this whenever releases may go unseen: on focus-out, suspend and a lost link, and when
 * strokes start going elsewhere, such as to a chat line. */
void handling_release_all(struct handling *handling);

#endif
