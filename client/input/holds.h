/* Works out which keys are down, from what the terminal and the X display say, so that no key
 * sticks and no repeat passes for a press that it can be told from. Strokes go in as they were
 * decoded, and come out by the callback:
 *
 * - Where the terminal reports releases, as a press with `release_follows`, repeats and a release.
 * - Elsewhere, as a press alone. If the display says that this key is still down, INPUT_KEY_HELD,
 *   repeats and a release follow. No key is ever pressed on the display's word.
 *
 * Times are milliseconds on one steady clock, above 0. After each call, put holds_question() to
 * the display, and set a timer for holds_deadline(). */
#ifndef CLIENT_INPUT_HOLDS_H
#define CLIENT_INPUT_HOLDS_H

#include "client/input/input.h"

enum {
    HOLDS_MAX = 12,
    HOLDS_ASK_MS = 4,       /* between questions to the display, while a key is down */
    HOLDS_DISPLAY_MS = 100, /* a key is let go when the display has been silent for this long */
    /* No system starts to repeat a key sooner than the first of these, or later than the second. */
    HOLDS_REPEAT_MIN_MS = 150,
    HOLDS_REPEAT_MAX_MS = 2000,
    HOLDS_IN_FLIGHT_MS = 25, /* how long a repeat may still be on its way after the release */
    HOLDS_MISSES_MAX = 8,    /* keys in a row that the display may miss, and still count as ours */
};

/* Key codes, with KEYCODE_NONE in unused places. An answer is the question, less the keys that are
 * up. */
struct key_list {
    int32_t codes[HOLDS_MAX];
};

enum hold_state {
    HOLD_FREE,
    HOLD_REPORTED,    /* down until the terminal says otherwise */
    HOLD_UNCONFIRMED, /* the display is yet to say */
    HOLD_CONFIRMED,   /* down when the display last said */
};

struct hold {
    enum hold_state state;
    struct stroke stroke;
    int64_t pressed_at, heard_at;
    bool repeating;
    bool asked; /* it is in the question that awaits its answer */
};

/* Set the first four fields and zero the rest, which is private. `promised` and `has_display` may
 * be changed at any time. */
struct holds {
    input_callback *callback;
    void *context;
    bool promised;    /* the terminal has said that it reports releases */
    bool has_display; /* there is one to ask */

    struct hold keys[HOLDS_MAX];
    bool proven;     /* the terminal has reported a repeat or a release */
    bool doubted;    /* it owed us one for too long */
    int misses_left; /* until the display is taken not to see the keyboard */
    bool awaiting;   /* the display's answer */
    int64_t ask_at;
    int32_t lifted_code; /* a key that was repeating when the display saw it go up */
    int64_t in_flight_until;
};

void holds_stroke(struct holds *holds, const struct stroke *stroke, int64_t now);

/* Fills in a question and returns true, if one is due. Only one is asked at a time. */
bool holds_question(struct holds *holds, struct key_list *question, int64_t now);
void holds_answer(struct holds *holds, const struct key_list *down, int64_t now);

/* When a question or holds_expire() is next due, or -1. */
int64_t holds_deadline(const struct holds *holds);

/* Lets go of the keys that nothing vouches for any more. */
void holds_expire(struct holds *holds, int64_t now);

/* For when releases may go unseen. */
void holds_release_all(struct holds *holds);

/* Whether either source is known, or can be taken, to tell of releases. */
bool holds_see_releases(const struct holds *holds);

#endif
