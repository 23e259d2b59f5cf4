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
    key->charged = true;
    handling->callback(handling->context, interval ? key->action : all_the_way[key->action]);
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
    int at = 0;
    while (at < handling->held_count && handling->held[at].code != code) {
        at++;
    }
    if (at == handling->held_count) {
        return;
    }
    const enum axis axis = axis_of(handling->held[at].action);
    const bool led = at == leading_key(handling, axis);
    for (handling->held_count--; at < handling->held_count; at++) {
        handling->held[at] = handling->held[at + 1];
    }
    if (led) {
        resume_axis(handling, axis, now);
    }
}

static void press(struct handling *handling, int32_t code, enum action action, int64_t now)
{
    const int wait =
        action == ACTION_DOWN ? interval_of(handling, AXIS_DOWN) : handling->rates.das_ms;
    const bool instant = !wait && !interval_of(handling, axis_of(action));
    release(handling, code, now);
    const bool held = repeats(action) && handling->held_count < COUNT_OF(handling->held);
    if (held) {
        handling->held[handling->held_count++] = (struct held_key){
            .code = code, .action = action, .due = now + wait, .charged = instant};
    }
    if (!held || !instant) {
        handling->callback(handling->context, action);
    }
    resend_instant_keys(handling, now);
}

static void tap(struct handling *handling, enum control control, int64_t now)
{
    const bool is_repeat = control == CONTROL_DROP && now < handling->drop_guarded_until;
    handling->drop_guarded_until = control == CONTROL_DROP ? now + HANDLING_DROP_GUARD_MS : 0;
    if (control_is_action(control) && !is_repeat) {
        handling->callback(handling->context, (enum action)control);
    }
}

void handling_stroke(struct handling *handling, const struct stroke *stroke, enum control control,
                     int64_t now)
{
    if (stroke->phase == STROKE_RELEASE) {
        release(handling, stroke->code, now);
    } else if (!handling->releases) {
        tap(handling, control, now);
    } else if (stroke->phase == STROKE_PRESS && control_is_action(control)) {
        press(handling, stroke->code, (enum action)control, now);
    }
}

int64_t handling_deadline(const struct handling *handling)
{
    int64_t deadline = -1;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        const int at = leading_key(handling, axis);
        if (at >= 0 && (deadline < 0 || handling->held[at].due < deadline)) {
            deadline = handling->held[at].due;
        }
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
}
