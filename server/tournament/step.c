#include "server/tournament/step.h"

#include <string.h>

#include "protocol/schema/game_codecs.h"

#define OWNER struct step

// clang-format off
#define NAME {FIELD(name, shown_text), A_NAME}
#define STAMP {FIELD(key, seed), OPTIONAL}, {FIELD(second, int), NATURAL, OPTIONAL}, \
    {FIELD(held, flag), OPTIONAL}
#define OUTCOME {FIELD(match, int), ANY_INT}, NAME, {FIELD(other, shown_text), A_NAME, OPTIONAL}, \
    {FIELD(side, maybe_int), .max = 1, OPTIONAL}, {FIELD(attended, flag), OPTIONAL}
static const struct message_table forms[STEP_TYPE_COUNT + 1] = {
    [STEP_CREATE] = {"create", FIELDS(NAME,
        {IN(create, key, seed)},
        {IN(create.rules, format, choice), .names = format_names},
        {IN(create, settings, settings)},
        {IN(create.rules, bronze, flag)},
        {IN(create.rules, final_first_to, int), .min = 1, .max = FIRST_TO_MAX, OPTIONAL},
        {IN(create.rules, rounds, int), .min = 1, .max = SWISS_ROUNDS_MAX, OPTIONAL},
        {IN(create.rules, groups, int), .min = 1, .max = GROUPS_MAX, OPTIONAL},
        {IN(create.rules, advance, int), .min = 1, .max = ENTRANTS_MAX, OPTIONAL},
        {IN(create, minutes, int), .min = 1, .max = ARENA_MINUTES_MAX},
        {IN(create, no_show, int), .min = 1, .max = NO_SHOW_SECONDS_MAX})},
    [STEP_ENTER] = {"enter", FIELDS(NAME, PERSON_KEY_FIELDS(enter.key),
        {IN(enter, level, int), .max = BOT_LEVEL_MAX, OPTIONAL}, STAMP)},
    [STEP_WITHDRAW] = {"withdraw", FIELDS(NAME, STAMP)},
    [STEP_START] = {"start", FIELDS(
        {LIST("seeds", start.seeds, start.count, &name_item, ENTRANTS_MAX)}, STAMP)},
    [STEP_WIN] = {"win", FIELDS(OUTCOME, {FIELD(replay, shown_text), A_NAME, OPTIONAL}, STAMP)},
    [STEP_REPORT] = {"report", FIELDS(OUTCOME, STAMP)},
    [STEP_NO_SHOW] = {"no_show", FIELDS(OUTCOME, STAMP)},
    [STEP_FORFEIT] = {"forfeit", FIELDS(OUTCOME, STAMP)},
    [STEP_PAIR] = {"pair", FIELDS(NAME, {FIELD(other, shown_text), A_NAME}, STAMP)},
    [STEP_CLOSE] = {"close", FIELDS(STAMP)},
    [STEP_STAMP] = {"stamp", FIELDS(STAMP)},
    [STEP_CANCEL] = {"cancel", FIELDS(STAMP)},
    [STEP_RELEASE] = {"release", FIELDS(NAME, STAMP)},
    [STEP_CLAIM] = {"claim", FIELDS(NAME, PERSON_KEY_FIELDS(enter.key), STAMP)},
    [STEP_ENTRIES] = {"entries", FIELDS({FIELD(closed, flag)}, STAMP)},
};
// clang-format on

void step_encode(const struct step *step, struct buffer *out)
{
    schema_encode(&forms[step->type], step, out);
}

bool step_decode(const char *line, size_t length, struct step *step, struct failure *why)
{
    memset(step, 0, sizeof *step);
    return schema_decode(forms, line, length, &step->type, step, &step->memory, why) == DECODED;
}

void step_free(struct step *step)
{
    message_memory_free(&step->memory);
}
