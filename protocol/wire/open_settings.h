/* A room's settings as a server tells them, which may include some from a later release. Those are
 * kept as text to show. `struct settings` itself only ever holds values that this release knows,
 * so it is always safe to look up their traits. */
#ifndef PROTOCOL_WIRE_OPEN_SETTINGS_H
#define PROTOCOL_WIRE_OPEN_SETTINGS_H

#include "common/limits.h"
#include "common/settings.h"
#include "protocol/schema/schema.h"

/* What stands in for a newer rule set and mode: every panel is shown, and no goal or battle is
 * claimed. */
#define FALLBACK_RULES RULES_MODERN
#define FALLBACK_MODE MODE_ENDLESS

enum {
    NEWER_SETTINGS_MAX = 16 /* any more are left out */
};

/* Both are cut to fit, and hold no unsafe character. */
struct newer_setting {
    char name[NAME_BYTES_MAX + 1];
    char value[NAME_BYTES_MAX + 1];
};

struct newer_settings {
    const char *choices[SETTING_COUNT]; /* the newer value of a known setting, or NULL */
    const struct newer_setting *others;
    int32_t other_count;
};

/* struct settings, with a struct newer_settings as its companion, which is not written. */
extern const struct codec codec_open_settings;

#endif
