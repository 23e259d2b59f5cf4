#include "protocol/wire/event_info.h"
#include "protocol/wire/phrase_fields.h"

static bool is_pair(const cJSON *item, struct failure *why)
{
    return (cJSON_IsArray(item) && cJSON_GetArraySize(item) == 2) ||
           FAIL(why, "must be a list of two");
}

static bool read_name_pair(struct reading in)
{
    const char **names = in.place;
    bool valid = is_pair(in.item, in.why);
    for (int side = 0; valid && side < 2; side++) {
        const cJSON *name = cJSON_GetArrayItem(in.item, side);
        valid = cJSON_IsNull(name) ||
                codec_shown_text.read(reading_part(in, in.field, name, &names[side]));
    }
    return valid;
}

static cJSON *write_name_pair(const struct field *field, const void *place)
{
    (void)field;
    const char *const *names = place;
    cJSON *pair = cJSON_CreateArray();
    for (int side = 0; side < 2; side++) {
        cJSON_AddItemToArray(pair, names[side] ? cJSON_CreateStringReference(names[side])
                                               : cJSON_CreateNull());
    }
    return pair;
}

static bool read_int_pair(struct reading in)
{
    int32_t *numbers = in.place;
    return is_pair(in.item, in.why) &&
           codec_int.read(reading_part(in, in.field, in.item->child, &numbers[0])) &&
           codec_int.read(reading_part(in, in.field, in.item->child->next, &numbers[1]));
}

static cJSON *write_int_pair(const struct field *field, const void *place)
{
    (void)field;
    const int32_t *numbers = place;
    cJSON *pair = cJSON_CreateArray();
    cJSON_AddItemToArray(pair, json_int(numbers[0]));
    cJSON_AddItemToArray(pair, json_int(numbers[1]));
    return pair;
}

static const struct codec codec_name_pair = {read_name_pair, write_name_pair};
static const struct codec codec_int_pair = {read_int_pair, write_int_pair};
static const struct field tie_break_item = {.codec = &codec_int, ANY_INT};

// clang-format off
#define OWNER struct entrant_info
const struct field entrant_item = OBJECT(
    {FIELD(name, shown_text), A_NAME},
    {FIELD(seed, int), NATURAL, OPTIONAL},
    {FIELD(points, maybe_int), NATURAL, OPTIONAL},
    {FIELD(group, int), .max = GROUPS_MAX, OPTIONAL},
    {FIELD(group_place, int), .max = ENTRANTS_MAX, OPTIONAL},
    {FIELD(place, int), NATURAL, OPTIONAL},
    {FIELD(wins, int), NATURAL, OPTIONAL},
    {FIELD(losses, int), NATURAL, OPTIONAL},
    {FIELD(match, int), NATURAL, OPTIONAL},
    {FIELD(outlook, phrase), OPTIONAL},
    {FIELD(bot, flag), OPTIONAL},
    {ARRAY(tie_breaks, tie_break_count, &tie_break_item), OPTIONAL},
    {FIELD(withdrawn, flag), OPTIONAL},
    {FIELD(absent, flag), OPTIONAL});
#undef OWNER

#define OWNER struct match_info
const struct field match_item = OBJECT(
    {FIELD(id, int), POSITIVE},
    {FIELD(bracket, open_choice), .names = bracket_names, .fallback = BRACKET_ARENA},
    {FIELD(round, int), POSITIVE},
    {FIELD(number, int), NATURAL, OPTIONAL},
    {FIELD(group, int), .max = GROUPS_MAX, OPTIONAL},
    {FIELD(first_to, int), NATURAL, OPTIONAL},
    {FIELD(tree, open_choice), .names = bracket_names, OPTIONAL},
    {FIELD(column, int), .max = TREE_COLUMNS_MAX, OPTIONAL},
    {FIELD(slots, int), .max = ENTRANTS_MAX, OPTIONAL},
    {FIELD(stage, shown_text), A_NAME},
    {FIELD(players, name_pair), .max = PHRASE_BYTES_MAX},
    {FIELD(wins, int_pair), NATURAL},
    {FIELD(winner, shown_text), A_NAME, OPTIONAL},
    {FIELD(room, shown_text), A_NAME, OPTIONAL},
    {FIELD(next, int), NATURAL, OPTIONAL},
    {FIELD(awarded, flag), OPTIONAL},
    {FIELD(award, open_choice), .names = award_names, .fallback = AWARD_RULING, OPTIONAL},
    {LIST("replays", replays, replay_count, &name_item, MATCH_REPLAYS_MAX), OPTIONAL});
#undef OWNER

#define OWNER struct past_tournament
const struct field past_tournament_item = OBJECT(
    {FIELD(name, shown_text), A_NAME},
    {FIELD(format, shown_text), A_NAME},
    {FIELD(ended, shown_text), A_NAME},
    {FIELD(winner, shown_text), A_NAME},
    {FIELD(entrants, int), NATURAL},
    {FIELD(key, seed), OPTIONAL});
#undef OWNER

#define OWNER struct season_standing
static const struct field season_item = OBJECT(
    {FIELD(name, shown_text), A_NAME},
    {FIELD(points, int), NATURAL},
    {FIELD(events, int), NATURAL},
    {FIELD(titles, int), NATURAL});
#undef OWNER

#define OWNER struct season_info
const struct field season_fields[] = {
    {FIELD(name, shown_text), A_NAME, OPTIONAL},
    {LIST("table", table, count, &season_item, LISTED_SEASON_MAX), OPTIONAL},
    {0}};
#undef OWNER

#define OWNER struct guest_info
const struct field guest_item = OBJECT(
    {FIELD(id, int), POSITIVE},
    {FIELD(name, shown_text), A_NAME},
    {FIELD(room, shown_text), A_NAME, OPTIONAL},
    {FIELD(connected, flag)},
    {FIELD(muted, flag), OPTIONAL},
    {FIELD(organiser, flag), OPTIONAL},
    {FIELD(anonymous, flag), OPTIONAL});
#undef OWNER

#define OWNER struct ban_info
const struct field ban_item = OBJECT(
    {FIELD(ban, int), POSITIVE},
    {FIELD(name, shown_text), A_NAME},
    {FIELD(by_address, flag), OPTIONAL});
#undef OWNER
// clang-format on
