#include "common/tournament/formats.h"

static const struct format *const formats[FORMAT_COUNT] = {
    [FORMAT_SINGLE] = &elimination_format,
    [FORMAT_DOUBLE] = &elimination_format,
    [FORMAT_ROUND_ROBIN] = &round_robin_format,
    [FORMAT_ARENA] = &arena_format,
    [FORMAT_SWISS] = &swiss_format,
    [FORMAT_GROUPS] = &groups_format,
};

const struct format *format_of(const struct tournament *tournament)
{
    return formats[tournament->rules.format];
}
