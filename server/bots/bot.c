#include "server/bots/bot.h"

struct words bot_name(int level, int32_t number)
{
    static const char *const parts[] = {
        "bolt", "cog",  "diode", "flux",   "gear",  "hinge", "jig",   "knob",  "lever", "motor",
        "nut",  "ohm",  "pivot", "quartz", "relay", "servo", "tack",  "valve", "watt",  "zinc",
        "axle", "coil", "dial",  "fuse",   "gauge", "latch", "rivet", "rotor", "shim",  "wire",
    };
    return words_of("%s L%d", parts[number % COUNT_OF(parts)], level);
}
