/* One line of a replay, and its check. Its tables are its own, so that no change to a message can
 * change what is stored. */
#include <string.h>

#include "common/help.h"
#include "common/util/hash.h"
#include "common/util/text.h"
#include "protocol/replay/replay.h"
#include "protocol/schema/game_codecs.h"

enum {
    CHECK_MAX = 999999
};

/* Each type of command has a form of its own. Those come last, so a new one displaces nothing. */
enum {
    FORM_HEADER,
    FORM_END,
    FORM_COMMANDS,
};

// clang-format off
#define OWNER struct seat
static const struct field seat_item = {.codec = &codec_object, .inner = FIELDS(
    {FIELD(id, int), POSITIVE},
    {FIELD(name, chars), .max = NAME_BYTES_MAX},
    {FIELD(team, int), .max = TEAMS_MAX, OPTIONAL},
    {FIELD(handicap, int), .max = HANDICAP_MAX, OPTIONAL},
    {FIELD(form, int), .max = FORM_MAX, OPTIONAL},
    {FIELD(wins, int), .max = INT16_MAX, OPTIONAL},
    {FIELD(bot, flag), OPTIONAL})};
#undef OWNER

#define OWNER struct placing
static const struct field placing_item = OBJECT(
    {FIELD(id, int), POSITIVE},
    {FIELD(name, shown_text), .max = NAME_BYTES_MAX},
    {FIELD(place, int), .min = 1, .max = ROOM_PLAYERS_MAX},
    {FIELD(score, int), NATURAL},
    {FIELD(lines, int), NATURAL},
    {FIELD(pieces, int), NATURAL},
    {FIELD(attack, int), NATURAL},
    {FIELD(knockouts, int), NATURAL, OPTIONAL},
    {FIELD(ticks, int), NATURAL, OPTIONAL},
    {IN(figures, keys, int), NATURAL, MAY_BE_MISSING},
    {IN(figures, finesse_faults, int), NATURAL, MAY_BE_MISSING},
    {IN(figures, quads, int), NATURAL, OPTIONAL},
    {IN(figures, t_spins, int), NATURAL, OPTIONAL},
    {IN(figures, longest_combo, int), NATURAL, OPTIONAL},
    {ARRAY_NAMED("splits", figures.splits, figures.split_count, &tick_item), OPTIONAL},
    {FIELD(won, flag), OPTIONAL},
    {FIELD(finished, flag), OPTIONAL},
    {FIELD(forfeit, flag), OPTIONAL});
#undef OWNER

#define OWNER struct replay_command
static const struct field miss_item = OBJECT(
    {FIELD(tick, int), NATURAL},
    {IN(command, seat, int), .max = ROOM_PLAYERS_MAX - 1},
    {IN(command, action, choice), .names = action_names});
#undef OWNER

#define OWNER struct replay_line
#define MISSES {LIST("misses", misses, miss_count, &miss_item, REPLAY_LINE_MISSES_MAX), OPTIONAL}
#define TICK MISSES, {IN(command, tick, int), NATURAL}
#define REPEAT {IN(command.command, repeat, flag), OPTIONAL}
#define SEAT {IN(command.command, seat, int), .max = ROOM_PLAYERS_MAX - 1}

static const struct message_table forms[] = {
    [FORM_HEADER] = {"header", FIELDS(
        {IN(header, format, int), POSITIVE},
        {IN(header.setup, rules_version, int), POSITIVE},
        {IN(header, started, shown_text), .max = NAME_BYTES_MAX},
        {IN(header, room, shown_text), .max = NAME_BYTES_MAX},
        {IN(header, round, int), NATURAL},
        {IN(header, presses, flag), OPTIONAL},
        {IN(header.setup, seed, seed)},
        {IN(header.setup, settings, settings)},
        {LIST("players", header.setup.seats, header.setup.seat_count, &seat_item,
              ROOM_PLAYERS_MAX)})},
    [FORM_END] = {"end", FIELDS(MISSES,
        {IN(end.result, reason, choice), .names = end_reason_names},
        {IN(end.result, ticks, int), NATURAL},
        {LIST("winners", end.result.winners, end.result.winner_count, &id_item, ROOM_PLAYERS_MAX)},
        {LIST("ranking", end.result.ranking, end.result.ranking_count, &placing_item,
              ROOM_PLAYERS_MAX)},
        {IN(end, checksum, seed)})},
    [FORM_COMMANDS + COMMAND_ACTION] = {"action", FIELDS(TICK, SEAT,
        {IN(command.command, action, choice), .names = action_names}, REPEAT)},
    [FORM_COMMANDS + COMMAND_TARGET] = {"target", FIELDS(TICK, SEAT,
        {IN(command.command, mode, choice), .names = target_mode_names},
        {IN(command.command, chosen, int), .max = ROOM_PLAYERS_MAX - 1, OPTIONAL})},
    [FORM_COMMANDS + COMMAND_AWAY] = {"away", FIELDS(TICK, SEAT)},
    [FORM_COMMANDS + COMMAND_BACK] = {"back", FIELDS(TICK, SEAT)},
    [FORM_COMMANDS + COMMAND_FORFEIT] = {"forfeit", FIELDS(TICK, SEAT)},
    [FORM_COMMANDS + COMMAND_ABORT] = {"abort", FIELDS(TICK)},
    [FORM_COMMANDS + COMMAND_LATE] = {"late", FIELDS(TICK, SEAT,
        {IN(command.command, action, choice), .names = action_names},
        {IN(command.command, ago, int), .min = 1, .max = LATE_TICKS_MAX}, REPEAT)},
    [FORM_COMMANDS + COMMAND_WAIT] = {"wait", FIELDS(TICK, SEAT)},
    [FORM_COMMANDS + COMMAND_MISS] = {"miss", FIELDS(TICK, SEAT,
        {IN(command.command, action, choice), .names = action_names})},
    [FORM_COMMANDS + COMMAND_UNDO] = {"undo", FIELDS(TICK, SEAT)},
    {0},
};
// clang-format on

/* An object's members count in any order. json_parse() bounds the depth. */
static uint64_t digest(const cJSON *item) // NOLINT(misc-no-recursion)
{
    int32_t number = 0;
    char digits[12];
    if (json_read_int(item, INT32_MIN, INT32_MAX, &number)) {
        json_format_int(number, digits);
        return hash_text(HASH_START, digits);
    }
    if (cJSON_IsRaw(item) || cJSON_IsString(item)) { /* json_int() makes the former */
        return hash_text(HASH_START, item->valuestring);
    }
    uint64_t total = cJSON_IsTrue(item) ? 1 : 0;
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, item) {
        if (!child->string) {
            total = hash_number(total, digest(child));
        } else if (strcmp(child->string, "check") != 0) {
            total += hash_number(hash_text(HASH_START, child->string), digest(child));
        }
    }
    return total;
}

static int32_t advance(uint64_t *chain, const cJSON *object)
{
    *chain = hash_number(*chain, digest(object));
    return (int32_t)(*chain % (CHECK_MAX + 1));
}

static int form_of(const struct replay_line *line)
{
    if (line->type == REPLAY_COMMAND) {
        return FORM_COMMANDS + (int)line->command.command.type;
    }
    return line->type == REPLAY_HEADER ? FORM_HEADER : FORM_END;
}

static void set_type(struct replay_line *line, int form)
{
    if (form >= FORM_COMMANDS) {
        line->type = REPLAY_COMMAND;
        line->command.command.type = (enum command_type)(form - FORM_COMMANDS);
    } else {
        line->type = form == FORM_HEADER ? REPLAY_HEADER : REPLAY_END;
    }
}

void replay_line_encode(const struct replay_line *line, uint64_t *chain, struct buffer *out)
{
    cJSON *object = schema_build(&forms[form_of(line)], line);
    json_add(object, "check", json_int(advance(chain, object)));
    json_print_and_delete(object, out);
    buffer_append_text(out, "\n");
}

/* Looked at before all else: a newer file may differ in any way. */
static bool is_of_known_version(const cJSON *header, struct failure *why)
{
    int32_t version = 0;
    if (json_read_int(json_member(header, "format"), REPLAY_FORMAT + 1, INT32_MAX, &version)) {
        return FAIL(why, "format version %d is newer than this release reads (%d)", version,
                    REPLAY_FORMAT);
    }
    if (json_read_int(json_member(header, "rules_version"), RULES_VERSION + 1, INT32_MAX,
                      &version)) {
        return FAIL(why, "rules version %d is newer than this release plays (%d)", version,
                    RULES_VERSION);
    }
    return true;
}

static bool passes_check(const cJSON *object, uint64_t *chain, struct failure *why)
{
    int32_t check = 0;
    return (json_read_int(json_member(object, "check"), 0, CHECK_MAX, &check) &&
            check == advance(chain, object)) ||
           FAIL(why, "the check fails: this line was edited, or lines before it are missing");
}

enum decoding replay_line_decode(const char *text, size_t length, uint64_t *chain,
                                 struct replay_line *line, struct failure *why)
{
    int form = 0;
    memset(line, 0, sizeof *line);
    const enum decoding outcome =
        schema_decode(forms, text, length, &form, line, &line->memory, why);
    if (!is_of_known_version(line->memory.tree, why) ||
        (outcome == DECODED && chain && !passes_check(line->memory.tree, chain, why))) {
        return DECODE_BAD_FIELD;
    }
    set_type(line, form);
    return outcome;
}

void replay_line_free(struct replay_line *line)
{
    message_memory_free(&line->memory);
}
