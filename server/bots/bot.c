#include "server/bots/bot.h"

#include <stdio.h>

void bot_name(int level, int32_t number, char out[NAME_BYTES_MAX + 1])
{
    static const char *const parts[] = {
        "bolt", "cog",  "diode", "flux",   "gear",  "hinge", "jig",   "knob",  "lever", "motor",
        "nut",  "ohm",  "pivot", "quartz", "relay", "servo", "tack",  "valve", "watt",  "zinc",
        "axle", "coil", "dial",  "fuse",   "gauge", "latch", "rivet", "rotor", "shim",  "wire",
    };
    snprintf(out, NAME_BYTES_MAX + 1, "%s L%d", parts[number % COUNT_OF(parts)], level);
}
