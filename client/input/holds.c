#include "client/input/holds.h"

static void emit(const struct holds *holds, enum input_type type, const struct stroke *stroke)
{
    holds->callback(holds->context, &(struct input){.type = type, .stroke = *stroke});
}

static bool trusts_terminal(const struct holds *holds)
{
    return holds->promised && (holds->proven || !holds->doubted);
}

/* A change of layout renames a key that is down, but leaves it in its place. */
static bool is_same_key(const struct stroke *a, const struct stroke *b)
{
    return a->code == b->code || (a->base ? a->base : a->code) == (b->base ? b->base : b->code);
}

static struct hold *find(struct holds *holds, const struct stroke *stroke)
{
    for (int i = 0; i < HOLDS_MAX; i++) {
        if (holds->keys[i].state != HOLD_FREE && is_same_key(&holds->keys[i].stroke, stroke)) {
            return &holds->keys[i];
        }
    }
    return NULL;
}

/* Returns false if there is no room. */
static bool add(struct holds *holds, const struct stroke *stroke, enum hold_state state,
                int64_t now)
{
    for (int i = 0; i < HOLDS_MAX; i++) {
        if (holds->keys[i].state == HOLD_FREE) {
            holds->keys[i] = (struct hold){state, *stroke, .pressed_at = now, .heard_at = now};
            return true;
        }
    }
    return false;
}

static void let_go(const struct holds *holds, struct hold *key, enum hold_state next)
{
    const bool owed = key->state != HOLD_UNCONFIRMED;
    key->state = next;
    if (owed) {
        emit(holds, INPUT_KEY, &(struct stroke){key->stroke.code, .phase = STROKE_RELEASE});
    }
}

/* Whether a stroke of a key that is down is the system's repeat. Some terminals send it as a press.
 * If it is not, the release in between was missed. */
static bool is_repeat(const struct hold *key, const struct stroke *stroke, int64_t now)
{
    if (key->state == HOLD_REPORTED) {
        return stroke->phase == STROKE_REPEAT || now - key->heard_at < HOLDS_REPEAT_MAX_MS;
    }
    return key->state == HOLD_CONFIRMED && now - key->pressed_at >= HOLDS_REPEAT_MIN_MS;
}

static void take_new_key(struct holds *holds, struct stroke stroke, int64_t now)
{
    if (stroke.code == holds->lifted_code && now < holds->in_flight_until) {
        return;
    }
    stroke.release_follows = stroke.release_follows && stroke.code && trusts_terminal(holds) &&
                             add(holds, &stroke, HOLD_REPORTED, now);
    if (!stroke.release_follows) {
        stroke.phase = STROKE_PRESS;
        if (stroke.code && holds->has_display) {
            add(holds, &stroke, HOLD_UNCONFIRMED, now);
        }
    }
    emit(holds, INPUT_KEY, &stroke);
}

void holds_stroke(struct holds *holds, const struct stroke *stroke, int64_t now)
{
    struct hold *key = find(holds, stroke);
    holds->proven |= stroke->phase != STROKE_PRESS;
    if (key && stroke->phase != STROKE_RELEASE && is_repeat(key, stroke, now)) {
        struct stroke repeat = *stroke;
        repeat.phase = STROKE_REPEAT;
        key->repeating = true;
        key->heard_at = key->state == HOLD_REPORTED ? now : key->heard_at;
        emit(holds, INPUT_KEY, &repeat);
        return;
    }
    if (key) {
        let_go(holds, key, HOLD_FREE);
    } else if (stroke->phase == STROKE_RELEASE) {
        emit(holds, INPUT_KEY, stroke);
    }
    if (stroke->phase != STROKE_RELEASE) {
        take_new_key(holds, *stroke, now);
    }
}

static bool is_watched(const struct hold *key)
{
    return key->state == HOLD_UNCONFIRMED || key->state == HOLD_CONFIRMED;
}

/* When to ask the display next, or -1. */
static int64_t question_due(const struct holds *holds)
{
    for (int i = 0; holds->has_display && !holds->awaiting && i < HOLDS_MAX; i++) {
        if (is_watched(&holds->keys[i])) {
            return holds->ask_at;
        }
    }
    return -1;
}

bool holds_question(struct holds *holds, struct key_list *question, int64_t now)
{
    const int64_t due = question_due(holds);
    if (due < 0 || now < due) {
        return false;
    }
    for (int i = 0; i < HOLDS_MAX; i++) {
        struct hold *key = &holds->keys[i];
        key->asked = is_watched(key);
        question->codes[i] = key->asked ? key->stroke.code : KEYCODE_NONE;
    }
    holds->awaiting = true;
    holds->ask_at = now + HOLDS_ASK_MS;
    return true;
}

static void take_answer(struct holds *holds, struct hold *key, bool down, int64_t now)
{
    key->heard_at = now;
    if (!down) {
        if (key->state == HOLD_UNCONFIRMED) {
            holds->misses_left = max_int(holds->misses_left - 1, 0);
        }
        if (key->repeating) {
            holds->lifted_code = key->stroke.code;
            holds->in_flight_until = now + HOLDS_IN_FLIGHT_MS;
        }
        let_go(holds, key, HOLD_FREE);
    } else if (key->state == HOLD_UNCONFIRMED) {
        key->state = HOLD_CONFIRMED;
        holds->misses_left = HOLDS_MISSES_MAX;
        emit(holds, INPUT_KEY_HELD, &key->stroke);
    }
}

void holds_answer(struct holds *holds, const struct key_list *down, int64_t now)
{
    holds->awaiting = false;
    for (int i = 0; i < HOLDS_MAX; i++) {
        if (holds->keys[i].asked && is_watched(&holds->keys[i])) {
            take_answer(holds, &holds->keys[i], down->codes[i] != KEYCODE_NONE, now);
        }
    }
}

/* When a key is let go unless more is heard of it, or -1. */
static int64_t expiry(const struct holds *holds, const struct hold *key)
{
    if (key->state == HOLD_CONFIRMED) {
        return key->heard_at + HOLDS_DISPLAY_MS;
    }
    return key->state == HOLD_REPORTED && !holds->proven ? key->heard_at + HOLDS_REPEAT_MAX_MS : -1;
}

int64_t holds_deadline(const struct holds *holds)
{
    int64_t deadline = question_due(holds);
    for (int i = 0; i < HOLDS_MAX; i++) {
        deadline = deadline_earlier(deadline, expiry(holds, &holds->keys[i]));
    }
    return deadline;
}

void holds_expire(struct holds *holds, int64_t now)
{
    for (int i = 0; i < HOLDS_MAX; i++) {
        struct hold *key = &holds->keys[i];
        const int64_t due = expiry(holds, key);
        if (due >= 0 && due <= now) {
            /* A display that was only slow may confirm the key again. */
            holds->doubted |= key->state == HOLD_REPORTED;
            let_go(holds, key, key->state == HOLD_REPORTED ? HOLD_FREE : HOLD_UNCONFIRMED);
        }
    }
}

void holds_release_all(struct holds *holds)
{
    for (int i = 0; i < HOLDS_MAX; i++) {
        if (holds->keys[i].state != HOLD_FREE) {
            let_go(holds, &holds->keys[i], HOLD_FREE);
        }
    }
}

bool holds_see_releases(const struct holds *holds)
{
    return trusts_terminal(holds) || (holds->has_display && holds->misses_left > 0);
}
