/* The controls that keys can be bound to, and which keys are. No key serves two controls. */
#ifndef CLIENT_INPUT_BINDINGS_H
#define CLIENT_INPUT_BINDINGS_H

#include "client/input/input.h"
#include "common/action.h"

/* The first ACTION_COUNT controls are the actions, and have their values. */
enum control {
    CONTROL_NONE = -1,
    CONTROL_LEFT = ACTION_LEFT,
    CONTROL_RIGHT = ACTION_RIGHT,
    CONTROL_DOWN = ACTION_DOWN,
    CONTROL_LEFT_WALL = ACTION_LEFT_WALL,
    CONTROL_RIGHT_WALL = ACTION_RIGHT_WALL,
    CONTROL_FLOOR = ACTION_FLOOR,
    CONTROL_CW = ACTION_CW,
    CONTROL_CCW = ACTION_CCW,
    CONTROL_FLIP = ACTION_FLIP,
    CONTROL_DROP = ACTION_DROP,
    CONTROL_HOLD = ACTION_HOLD,
    CONTROL_TARGET_RANDOM = ACTION_COUNT, /* these four are in the order of enum target_mode */
    CONTROL_TARGET_ATTACKERS,
    CONTROL_TARGET_LEADER,
    CONTROL_TARGET_WEAKEST,
    CONTROL_NEXT_OPPONENT,
    CONTROL_PREVIOUS_OPPONENT,
    CONTROL_READY,
    CONTROL_WARM_UP,
    CONTROL_FIND_DUEL,
    CONTROL_CHAT,
    CONTROL_HELP,
    CONTROL_LEAVE,
    CONTROL_PAUSE,
    CONTROL_RESTART,
    CONTROL_UNDO,
    CONTROL_HINT,
    CONTROL_PERFECT_CLEAR,
    CONTROL_SET_UP,
    CONTROL_COPY,
    CONTROL_NEXT_PAGE,
    CONTROL_PREVIOUS_PAGE,
    CONTROL_FOLLOW,
    CONTROL_COUNT
};

enum preset {
    PRESET_ARROWS, /* the default */
    PRESET_WASD,
    PRESET_VI,
    PRESET_COUNT
};

enum {
    CONTROL_KEYS_MAX = 4,
};

struct bindings {
    int32_t keys[CONTROL_COUNT][CONTROL_KEYS_MAX]; /* from the front; the rest are KEYCODE_NONE */
};

extern const char *const preset_names[];

static inline bool control_is_action(enum control control)
{
    return control != CONTROL_NONE && (int)control < ACTION_COUNT;
}

/* As spelled in config.json: "left_wall". */
const char *control_name(enum control control);

/* As shown to people: "Left to the wall". At most 20 columns. */
const char *control_label(enum control control);

struct bindings bindings_preset(enum preset preset);

/* The preset that these bindings equal, or -1. */
int bindings_which_preset(const struct bindings *bindings);

/* The control that has this key, or CONTROL_NONE. */
enum control bindings_owner(const struct bindings *bindings, int32_t code);

/* The control that a stroke stands for, or CONTROL_NONE. Tries the shifted key, the key itself,
 * and then its `base`, so that the presets work in any script. */
enum control bindings_lookup(const struct bindings *bindings, const struct stroke *stroke);

int bindings_count(const struct bindings *bindings, enum control control);

/* Gives a control one more key, taking it from any other. Fails, changing nothing, if the control
 * has CONTROL_KEYS_MAX others already. */
bool bindings_add(struct bindings *bindings, enum control control, int32_t code);

void bindings_clear(struct bindings *bindings, enum control control);

/* The keys that make these actions, as in "hold Left, Up". A slide to the wall is a held key. */
struct words bindings_spell(const struct bindings *bindings, const enum action *actions, int count);

/* A control's keys, as in "Up, X", or "" if it has none. */
struct words bindings_describe(const struct bindings *bindings, enum control control);

#endif
