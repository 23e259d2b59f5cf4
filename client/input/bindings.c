#include "client/input/bindings.h"

#include <string.h>

#include "common/language.h"

enum {
    PRESET_KEYS_MAX = 2
};

const char *const preset_names[] = {N_("arrows"), "wasd", "vi", NULL};

static const struct {
    const char *name; /* NULL: the action's */
    const char *label;
    int32_t keys[PRESET_COUNT][PRESET_KEYS_MAX]; /* a preset left out has the first one's keys */
} controls[CONTROL_COUNT] = {
    [CONTROL_LEFT] = {NULL, N_("Left"), {{KEYCODE_LEFT}, {'a'}, {'h'}}},
    [CONTROL_RIGHT] = {NULL, N_("Right"), {{KEYCODE_RIGHT}, {'d'}, {'l'}}},
    [CONTROL_DOWN] = {NULL, N_("Soft drop"), {{KEYCODE_DOWN}, {'s'}, {'j'}}},
    [CONTROL_LEFT_WALL] = {NULL, N_("Left to the wall"), {{',', KEYCODE_HOME}, {'z'}, {'y'}}},
    [CONTROL_RIGHT_WALL] = {NULL, N_("Right to the wall"), {{'.', KEYCODE_END}, {'c'}, {'o'}}},
    [CONTROL_FLOOR] = {NULL, N_("Down to the floor"), {{'v'}, {'x'}, {'n'}}},
    [CONTROL_CW] = {NULL, N_("Turn clockwise"), {{KEYCODE_UP, 'x'}, {'w', 'k'}, {'k', 'x'}}},
    [CONTROL_CCW] = {NULL, N_("Turn anticlockwise"), {{'z'}, {'j'}}},
    [CONTROL_FLIP] = {NULL, N_("Flip"), {{'a'}, {'l'}}},
    [CONTROL_DROP] = {NULL, N_("Drop"), {{KEYCODE_SPACE}}},
    [CONTROL_HOLD] = {NULL, N_("Hold"), {{'c'}, {'i'}}},
    [CONTROL_TARGET_RANDOM] = {"target_random", N_("Target at random"), {{'1'}}},
    [CONTROL_TARGET_ATTACKERS] = {"target_attackers", N_("Target attackers"), {{'2'}}},
    [CONTROL_TARGET_LEADER] = {"target_leader", N_("Target the leader"), {{'3'}}},
    [CONTROL_TARGET_WEAKEST] = {"target_weakest", N_("Target the weakest"), {{'4'}}},
    [CONTROL_NEXT_OPPONENT] = {"next_opponent", N_("Next opponent"), {{']', KEYCODE_TAB}}},
    [CONTROL_PREVIOUS_OPPONENT] = {"previous_opponent", N_("Previous opponent"), {{'['}}},
    [CONTROL_READY] = {"ready", N_("Ready"), {{KEYCODE_ENTER}}},
    [CONTROL_WARM_UP] = {"warm_up", N_("Warm up"), {{'w'}, {'b'}}},
    [CONTROL_FIND_DUEL] = {"find_duel", N_("Find me a duel"), {{'n'}, {'n'}, {'m'}}},
    [CONTROL_CHAT] = {"chat", N_("Chat"), {{'t'}}},
    [CONTROL_HELP] = {"help", N_("Help"), {{'?', KEYCODE_F1}}},
    [CONTROL_LEAVE] = {"leave", N_("Leave"), {{'q'}}},
    [CONTROL_PAUSE] = {"pause", N_("Pause"), {{'p'}}},
    [CONTROL_RESTART] = {"restart", N_("Restart"), {{'r'}}},
    [CONTROL_UNDO] = {"undo", N_("Undo, in practice"), {{'u'}}},
    [CONTROL_HINT] = {"hint", N_("Hint, in practice"), {{'h'}, {'h'}, {'i'}}},
    [CONTROL_PERFECT_CLEAR] = {"perfect_clear", N_("Find a perfect clear"), {{'0'}}},
    [CONTROL_SET_UP] = {"set_up", N_("Set up practice"), {{'b'}, {'g'}}},
    [CONTROL_COPY] = {"copy", N_("Copy as a fumen"), {{'y'}, {'y'}, {'g'}}},
    [CONTROL_NEXT_PAGE] = {"next_page", N_("Next page"), {{KEYCODE_PAGE_DOWN}}},
    [CONTROL_PREVIOUS_PAGE] = {"previous_page", N_("Previous page"), {{KEYCODE_PAGE_UP}}},
    [CONTROL_FOLLOW] = {"follow", N_("Follow the action"), {{'f'}}},
};

const char *control_name(enum control control)
{
    return control_is_action(control) ? action_names[control] : controls[control].name;
}

const char *control_label(enum control control)
{
    return tr(controls[control].label);
}

struct bindings bindings_preset(enum preset preset)
{
    struct bindings bindings = {0};
    for (int i = 0; i < CONTROL_COUNT; i++) {
        const enum preset source = controls[i].keys[preset][0] ? preset : PRESET_ARROWS;
        memcpy(bindings.keys[i], controls[i].keys[source], sizeof controls[i].keys[source]);
    }
    return bindings;
}

int bindings_which_preset(const struct bindings *bindings)
{
    for (enum preset preset = 0; preset < PRESET_COUNT; preset++) {
        const struct bindings candidate = bindings_preset(preset);
        if (memcmp(&candidate, bindings, sizeof candidate) == 0) {
            return (int)preset;
        }
    }
    return -1;
}

enum control bindings_owner(const struct bindings *bindings, int32_t code)
{
    for (enum control control = 0; code != KEYCODE_NONE && control < CONTROL_COUNT; control++) {
        for (int i = 0; i < CONTROL_KEYS_MAX; i++) {
            if (bindings->keys[control][i] == code) {
                return control;
            }
        }
    }
    return CONTROL_NONE;
}

/* A modifier that has a control makes no shortcut of the keys that are pressed while it is down. */
static bool is_shortcut(const struct bindings *bindings, struct stroke stroke)
{
    if (stroke.release_follows && bindings_owner(bindings, KEYCODE_CTRL) != CONTROL_NONE) {
        stroke.modifiers &= ~(unsigned)MODIFIER_CTRL;
    }
    if (stroke.release_follows && bindings_owner(bindings, KEYCODE_ALT) != CONTROL_NONE) {
        stroke.modifiers &= ~(unsigned)MODIFIER_ALT;
    }
    return stroke_is_shortcut(&stroke);
}

enum control bindings_lookup(const struct bindings *bindings, const struct stroke *stroke)
{
    if (is_shortcut(bindings, *stroke)) {
        return CONTROL_NONE;
    }
    const int32_t readings[] = {stroke->shifted, stroke->code, stroke->base};
    for (int i = 0; i < COUNT_OF(readings); i++) {
        const enum control control = bindings_owner(bindings, readings[i]);
        if (control != CONTROL_NONE) {
            return control;
        }
    }
    return CONTROL_NONE;
}

int bindings_count(const struct bindings *bindings, enum control control)
{
    int count = 0;
    while (count < CONTROL_KEYS_MAX && bindings->keys[control][count] != KEYCODE_NONE) {
        count++;
    }
    return count;
}

static void remove_key(int32_t keys[CONTROL_KEYS_MAX], int32_t code)
{
    int kept = 0;
    for (int i = 0; i < CONTROL_KEYS_MAX; i++) {
        const int32_t key = keys[i];
        keys[i] = KEYCODE_NONE;
        if (key != code) {
            keys[kept++] = key;
        }
    }
}

bool bindings_add(struct bindings *bindings, enum control control, int32_t code)
{
    const enum control owner = bindings_owner(bindings, code);
    const int count = bindings_count(bindings, control);
    if (owner == control || count == CONTROL_KEYS_MAX) {
        return owner == control;
    }
    if (owner != CONTROL_NONE) {
        remove_key(bindings->keys[owner], code);
    }
    bindings->keys[control][count] = code;
    return true;
}

void bindings_clear(struct bindings *bindings, enum control control)
{
    memset(bindings->keys[control], 0, sizeof bindings->keys[control]);
}

struct words bindings_spell(const struct bindings *bindings, const enum action *actions, int count)
{
    struct words keys = {""};
    for (int i = 0; i < count; i++) {
        const bool slides = actions[i] == ACTION_LEFT_WALL || actions[i] == ACTION_RIGHT_WALL;
        const enum action pressed =
            slides ? actions[i] - ACTION_LEFT_WALL + ACTION_LEFT : actions[i];
        const struct words key = keycode_name(bindings->keys[pressed][0]);
        language_list(&keys, slides ? TR("hold {0}", key.text) : key.text);
    }
    return keys;
}

struct words bindings_describe(const struct bindings *bindings, enum control control)
{
    struct words keys = {""};
    for (int i = 0; i < bindings_count(bindings, control); i++) {
        language_list(&keys, keycode_name(bindings->keys[control][i]).text);
    }
    return keys;
}
