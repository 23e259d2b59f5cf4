#include "client/input/handling.h"

/* One held key repeats on each axis: the one that was pressed last. */
enum axis {
    AXIS_SIDEWAYS,
    AXIS_DOWN,
    AXIS_COUNT
};

/* The actions that repeat, each with the one that goes all the way. */
static const enum action all_the_way[] = {
    [ACTION_LEFT] = ACTION_LEFT_WALL,
    [ACTION_RIGHT] = ACTION_RIGHT_WALL,
    [ACTION_DOWN] = ACTION_FLOOR,
};

static bool repeats(enum action action)
{
    return (int)action < COUNT_OF(all_the_way);
}

static enum axis axis_of(enum action action)
{
    return action == ACTION_DOWN ? AXIS_DOWN : AXIS_SIDEWAYS;
}

/* 0: instant. */
static int interval_of(const struct handling *handling, enum axis axis)
{
    const int interval = axis == AXIS_DOWN ? handling->rates.soft_drop_ms : handling->rates.arr_ms;
    return interval < HANDLING_INTERVAL_MIN_MS ? 0 : interval;
}

/* The index in `held` of the key that repeats on this axis, or -1. */
static int leading_key(const struct handling *handling, enum axis axis)
{
    int at = handling->held_count - 1;
    while (at >= 0 && axis_of(handling->held[at].action) != axis) {
        at--;
    }
    return at;
}

static void send_repeat(struct handling *handling, struct held_key *key, int64_t now)
{
    const int interval = interval_of(handling, axis_of(key->action));
    if (interval) {
        /* Count from the deadline, so that a late timer does not slow the rate. */
        key->due = (key->due + interval > now ? key->due : now) + interval;
    } else {
        key->due = now + HANDLING_FRAME_MS;
    }
    const bool repeat = !key->unsent;
    key->charged = true;
    key->unsent = false;
    handling->callback(handling->context, interval ? key->action : all_the_way[key->action],
                       repeat);
}

/* A turn, a step on the other axis or a new piece can open the way for an instant key, which
 * should not have to wait for the next frame. */
static void resend_instant_keys(struct handling *handling, int64_t now)
{
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        const int at = leading_key(handling, axis);
        if (at >= 0 && handling->held[at].charged && !interval_of(handling, axis)) {
            send_repeat(handling, &handling->held[at], now);
        }
    }
}

/* An older key that takes over keeps its charge, but waits one interval so that the tap shows. */
static void resume_axis(struct handling *handling, enum axis axis, int64_t now)
{
    const int at = leading_key(handling, axis);
    const int64_t earliest = now + interval_of(handling, axis);
    if (at >= 0 && handling->held[at].due < earliest) {
        handling->held[at].due = earliest;
    }
}

static void release(struct handling *handling, int32_t code, int64_t now)
{
    if (handling->early_hold.code == code) {
        handling->early_hold.code = KEYCODE_NONE;
    }
    if (handling->early_turn.code == code) {
        handling->early_turn.code = KEYCODE_NONE;
    }
    int at = 0;
    while (at < handling->held_count && handling->held[at].code != code) {
        at++;
    }
    if (at == handling->held_count) {
        return;
    }
    handling->lifted = handling->held[at];
    const enum axis axis = axis_of(handling->held[at].action);
    const bool led = at == leading_key(handling, axis);
    for (handling->held_count--; at < handling->held_count; at++) {
        handling->held[at] = handling->held[at + 1];
    }
    if (led) {
        resume_axis(handling, axis, now);
    }
}

static void note_early_key(struct handling *handling, int32_t code, enum control control)
{
    const bool turns = control == CONTROL_CW || control == CONTROL_CCW || control == CONTROL_FLIP;
    const struct held_key key = {.code = code, .action = (enum action)control};
    if (handling->stopped && turns) {
        handling->early_turn = key;
    } else if (handling->stopped && control == CONTROL_HOLD) {
        handling->early_hold = key;
    }
}

/* Returns whether the key now repeats. */
static bool add_held_key(struct handling *handling, struct held_key key)
{
    const bool added = repeats(key.action) && handling->held_count < COUNT_OF(handling->held);
    if (added) {
        handling->held[handling->held_count++] = key;
        handling->lifted.code = KEYCODE_NONE;
    }
    return added;
}

/* Returns whether the key goes all the way at once. */
static bool keep_down(struct handling *handling, int32_t code, enum action action, int64_t now)
{
    const int wait =
        action == ACTION_DOWN ? interval_of(handling, AXIS_DOWN) : handling->rates.das_ms;
    const bool instant = !wait && !interval_of(handling, axis_of(action));
    release(handling, code, now);
    note_early_key(handling, code, (enum control)action);
    return add_held_key(handling,
                        (struct held_key){code, action, now + wait, .charged = instant}) &&
           instant;
}

static void note_drop(struct handling *handling, int64_t now)
{
    const int pause = handling->rates.drop_pause_ms;
    handling->drops_due++;
    handling->dropped_at = now;
    for (int i = 0; pause > 0 && i < handling->held_count; i++) {
        struct held_key *key = &handling->held[i];
        key->due = key->due > now + pause ? key->due : now + pause;
        key->charged = false;
    }
}

static void send_action(struct handling *handling, enum action action, bool repeat, int64_t now)
{
    if (action == ACTION_DROP) {
        if (now < handling->drop_guarded_until) {
            handling->drop_withheld = true;
            return;
        }
        note_drop(handling, now);
    }
    handling->callback(handling->context, action, repeat);
}

static void press(struct handling *handling, int32_t code, enum action action, int64_t now)
{
    if (keep_down(handling, code, action, now)) {
        handling->held[handling->held_count - 1].unsent = true;
    } else {
        send_action(handling, action, false, now);
    }
    resend_instant_keys(handling, now);
}

/* For how long after a tap another of the same control means something else. */
static int tap_window(const struct handling *handling, enum control control)
{
    if (control == CONTROL_DROP) {
        return HANDLING_DROP_REPEAT_MS;
    }
    const bool sideways = control == CONTROL_LEFT || control == CONTROL_RIGHT;
    return sideways && !handling->releases ? handling->rates.double_tap_ms : 0;
}

/* Notes a tap's timing. The system's first repeat cannot be told from a second press. */
static bool is_system_repeat(struct handling *handling, enum control control, int64_t now)
{
    const int64_t gap = now - handling->tapped_at;
    const bool same = control == handling->last_tap && handling->tapped_at > 0;
    const bool repeat = same && handling->tap_may_be_held && gap <= HANDLING_SYSTEM_REPEAT_MS;
    handling->tap_may_be_held = repeat || (same && gap >= HANDLING_SYSTEM_DELAY_MS);
    handling->tapped_at = now;
    return repeat;
}

/* A double tap stands in for holding the key, so like that it is one press. */
static void tap(struct handling *handling, enum control control, int64_t now)
{
    const bool held = is_system_repeat(handling, control, now);
    const bool again = control == handling->last_tap && now < handling->tap_repeats_until;
    handling->last_tap = control;
    handling->tap_repeats_until = now + tap_window(handling, control);
    if (!control_is_action(control) || (again && control == CONTROL_DROP)) {
        return;
    }
    const enum action action = (enum action)control;
    send_action(handling, again ? all_the_way[action] : action, again || (held && repeats(action)),
                now);
    /* An instant key in the other direction would undo the move. */
    if (!repeats(action)) {
        resend_instant_keys(handling, now);
    }
}

/* Some terminals send a release before each of the system's repeats. */
static void take_repeat(struct handling *handling, int32_t code, enum control control)
{
    note_early_key(handling, code, control);
    if (code != KEYCODE_NONE && code == handling->lifted.code) {
        add_held_key(handling, handling->lifted);
    }
}

void handling_stroke(struct handling *handling, const struct stroke *stroke, enum control control,
                     int64_t now)
{
    if (stroke->phase == STROKE_RELEASE) {
        handling->tap_repeats_until = 0;
        release(handling, stroke->code, now);
    } else if (stroke->phase == STROKE_REPEAT) {
        take_repeat(handling, stroke->code, control);
    } else if (!stroke->release_follows) {
        tap(handling, control, now);
    } else if (control_is_action(control)) {
        press(handling, stroke->code, (enum action)control, now);
    }
}

void handling_hold(struct handling *handling, const struct stroke *stroke, enum control control,
                   int64_t now)
{
    if (control_is_action(control) &&
        keep_down(handling, stroke->code, (enum action)control, now)) {
        resend_instant_keys(handling, now);
    }
}

static void send_early_key(struct handling *handling, struct held_key *key)
{
    if (key->code != KEYCODE_NONE) {
        key->code = KEYCODE_NONE;
        handling->callback(handling->context, key->action, false);
    }
}

void handling_follow(struct handling *handling, bool running, int32_t pieces, int64_t now)
{
    const int locked = handling->stopped ? 0 : max_int(pieces - handling->pieces, 0);
    if (handling->stopped || now - handling->dropped_at > HANDLING_DROP_ANSWER_MS) {
        handling->drops_due = 0;
    }
    if (locked > handling->drops_due) {
        handling->drop_guarded_until = now + handling->rates.drop_guard_ms;
    }
    handling->drops_due = max_int(handling->drops_due - locked, 0);
    handling->pieces = pieces;
    handling->stopped = !running;
    if (running) {
        send_early_key(handling, &handling->early_hold); /* first, as it brings another piece */
        send_early_key(handling, &handling->early_turn);
    }
}

bool handling_take_withheld(struct handling *handling)
{
    const bool withheld = handling->drop_withheld;
    handling->drop_withheld = false;
    return withheld;
}

int64_t handling_deadline(const struct handling *handling)
{
    int64_t deadline = -1;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        const int at = leading_key(handling, axis);
        deadline = deadline_earlier(deadline, at >= 0 ? handling->held[at].due : -1);
    }
    return deadline;
}

void handling_advance(struct handling *handling, int64_t now)
{
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        const int at = leading_key(handling, axis);
        if (at >= 0 && handling->held[at].due <= now) {
            send_repeat(handling, &handling->held[at], now);
            if (interval_of(handling, axis)) {
                resend_instant_keys(handling, now);
            }
        }
    }
}

void handling_release_all(struct handling *handling)
{
    handling->held_count = 0;
    handling->lifted.code = handling->early_hold.code = handling->early_turn.code = KEYCODE_NONE;
}
