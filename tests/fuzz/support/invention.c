#include "tests/fuzz/support/invention.h"

#include <string.h>

#include "common/settings.h"
#include "protocol/schema/game_codecs.h"
#include "tests/fuzz/support/stage.h"

enum {
    ITEMS_MAX = 6,             /* in a list; the mutator can multiply them */
    SCRATCH_BYTES = 16 * 1024, /* on each side of a place that a codec reads into */
};

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* By the name of a text field. The last row is for any other. */
static const struct {
    const char *field;
    const char *const *words;
} vocabulary[] = {
    {"room", WORDS("main", "main", "main", "other", "Match 1", "Match 2")},
    {"password", WORDS("pw", "no")},
    {"identity", WORDS("ada's own identity", "lin's own identity", "a stranger's identity")},
    {"organiser_key", WORDS(STAGE_ORGANISER_KEY, "no")},
    {NULL, WORDS("ada", "lin", "eve", "kim", "old", "org", "main", "ADA", "\u0430da",
                 "界界界界界界界界")},
};

/* For codecs that are unknown here: each is given one of these that it accepts. */
static const char *const samples[] = {
    "\"T0\"",
    "\"I1\"",
    "\"7\"",
    "[1,0]",
    "[\"ada\",\"lin\"]",
    "[\"eve\",null]",
    "{\"id\":1,\"pending\":4,\"rows\":[[0,\"GGGG.GGGGG\"]]}",
    "{\"id\":2,\"alive\":false,\"place\":2}",
    "{\"event\":\"attack\",\"from\":2,\"to\":1,\"lines\":4}",
    "\"v115@9gF8DeF8DeF8DeF8NeAgH\"",
    "{}",
    "[]",
};

const char *invent_word(struct rng *rng, const char *const *words)
{
    int count = 0;
    while (words[count]) {
        count++;
    }
    return words[rng_below(rng, count)];
}

int32_t invent_number(struct rng *rng, int32_t min, int32_t max)
{
    if (rng_below(rng, 24) == 0) {
        return rng_below(rng, 4) ? max : min;
    }
    const int bits = rng_below(rng, 3) ? 1 + rng_below(rng, 3) : rng_below(rng, 20);
    const int64_t number = (int64_t)max_int(min, -2) + rng_below(rng, 1 << bits);
    return (int32_t)(number <= max ? number : min + number % ((int64_t)max - min + 1));
}

static cJSON *invent_text(struct rng *rng, const char *name)
{
    int row = 0;
    while (vocabulary[row].field && (!name || strcmp(vocabulary[row].field, name) != 0)) {
        row++;
    }
    return cJSON_CreateString(invent_word(rng, vocabulary[row].words));
}

/* A sample that the field accepts, or null. `name`, if given, is the member to try it as. */
static cJSON *pick_sample(struct rng *rng, const struct field *field, const char *name)
{
    static max_align_t scratch[2][SCRATCH_BYTES / sizeof(max_align_t)];
    for (int tries = 0; tries < 3 * COUNT_OF(samples); tries++) {
        struct message_memory memory = {cJSON_CreateObject()};
        struct failure why;
        cJSON *sample = cJSON_Parse(samples[rng_below(rng, COUNT_OF(samples))]);
        cJSON_AddItemToObject(memory.tree, name ? name : "", sample);
        memset(scratch, 0, sizeof scratch);
        const bool accepted = field->codec->read(
            (struct reading){field, name ? memory.tree : sample, scratch[1], &memory, &why});
        sample = accepted ? cJSON_DetachItemViaPointer(memory.tree, sample) : NULL;
        message_memory_free(&memory);
        if (sample) {
            return sample;
        }
    }
    return cJSON_CreateNull();
}

static void put(cJSON *object, const char *name, cJSON *value)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, name);
    cJSON_AddItemToObject(object, name, value);
}

static void change_setting(struct rng *rng, cJSON *settings)
{
    const struct setting *row = &setting_table[rng_below(rng, SETTING_COUNT)];
    if (row->type == SETTING_TYPE_CHOICE) {
        put(settings, row->name, cJSON_CreateString(invent_word(rng, row->choices)));
    } else if (row->type == SETTING_TYPE_NUMBER) {
        put(settings, row->name, cJSON_CreateNumber(invent_number(rng, row->min, row->max)));
    } else if (row->type == SETTING_TYPE_FLAG) {
        put(settings, row->name, cJSON_CreateBool(rng_below(rng, 2)));
    } else {
        const struct field patch = {.codec = &codec_settings_patch};
        put(settings, row->name, pick_sample(rng, &patch, row->name));
    }
}

static bool is_settings(const struct field *field)
{
    return field->name && strcmp(field->name, "settings") == 0;
}

static bool is_list(const struct field *field)
{
    return field->codec == &codec_list || field->codec == &codec_array;
}

static cJSON *invent_plain(struct rng *rng, const struct field *field)
{
    const struct codec *codec = field->codec;
    if (field->names) {
        const bool newer = codec == &codec_open_choice && rng_below(rng, 8) == 0;
        return cJSON_CreateString(newer ? "newer" : invent_word(rng, field->names));
    }
    if (codec == &codec_int || codec == &codec_maybe_int) {
        return cJSON_CreateNumber(invent_number(rng, field->min, field->max));
    }
    if (codec == &codec_id) {
        return rng_below(rng, 4) ? cJSON_CreateNumber(1 + rng_below(rng, 4)) : cJSON_CreateNull();
    }
    if (codec == &codec_flag || codec == &codec_maybe_flag) {
        return cJSON_CreateBool(rng_below(rng, 3) > 0);
    }
    if (codec == &codec_text || codec == &codec_shown_text) {
        return invent_text(rng, field->name);
    }
    return pick_sample(rng, field, NULL);
}

// NOLINTBEGIN(misc-no-recursion): it goes no deeper than the tables do
static cJSON *invent_value(struct rng *rng, const struct field *field);

static cJSON *fill_in(struct rng *rng, const struct field *table, cJSON *object)
{
    for (const struct field *field = table; field && field->name; field++) {
        if (!field->optional || rng_below(rng, 4) == 0) {
            put(object, field->name, invent_value(rng, field));
        }
    }
    return object;
}

static cJSON *invent_value(struct rng *rng, const struct field *field)
{
    if (is_settings(field)) {
        cJSON *settings = cJSON_CreateObject();
        for (int left = rng_below(rng, 4); left > 0; left--) {
            change_setting(rng, settings);
        }
        return settings;
    }
    if (is_list(field)) {
        cJSON *list = cJSON_CreateArray();
        for (int left = invent_number(rng, 0, min_int(field->max, ITEMS_MAX)); left > 0; left--) {
            cJSON_AddItemToArray(list, invent_value(rng, field->inner));
        }
        return list;
    }
    return field->codec == &codec_object ? fill_in(rng, field->inner, cJSON_CreateObject())
                                         : invent_plain(rng, field);
}

static bool change_field(struct rng *rng, const struct field *table, cJSON *object)
{
    int count = 0;
    while (table && table[count].name) {
        count++;
    }
    if (count == 0) {
        return false;
    }
    const struct field *field = &table[rng_below(rng, count)];
    cJSON *value = cJSON_GetObjectItemCaseSensitive(object, field->name);
    const struct field *part = is_list(field) ? field->inner : field;
    if (is_list(field) && cJSON_GetArraySize(value) > 0) {
        value = cJSON_GetArrayItem(value, rng_below(rng, cJSON_GetArraySize(value)));
    }
    const bool goes_in = cJSON_IsObject(value) && rng_below(rng, 4) > 0;
    if (goes_in && is_settings(field)) {
        change_setting(rng, value);
    } else if (goes_in && part->codec == &codec_object) {
        return change_field(rng, part->inner, value);
    } else {
        put(object, field->name, invent_value(rng, field));
    }
    return true;
}
// NOLINTEND(misc-no-recursion)

cJSON *invent_message(struct rng *rng, const struct message_table *forms)
{
    int count = 0;
    while (forms[count].type) {
        count++;
    }
    const struct message_table *form = &forms[rng_below(rng, count)];
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", form->type);
    return fill_in(rng, form->fields, message);
}

bool invent_change(struct rng *rng, const struct message_table *forms, cJSON *message)
{
    const char *type = cJSON_GetStringValue(json_member(message, "type"));
    for (const struct message_table *form = forms; type && form->type; form++) {
        if (strcmp(form->type, type) == 0) {
            return change_field(rng, form->fields, message);
        }
    }
    return false;
}
