#include "protocol/wire/open_settings.h"

#include <stdlib.h>
#include <string.h>

#include "common/util/text.h"
#include "protocol/schema/game_codecs.h"

/* Any other choice falls back to its first value. */
static const int32_t fallbacks[SETTING_COUNT] = {
    [SETTING_RULES] = FALLBACK_RULES,
    [SETTING_MODE] = FALLBACK_MODE,
};

static bool is_known(const char *name)
{
    for (int id = 0; id < SETTING_COUNT; id++) {
        if (strcmp(setting_table[id].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void describe_value(const cJSON *value, char *out, size_t size)
{
    if (cJSON_IsString(value)) {
        text_copy_safe(out, size, value->valuestring);
    } else if (cJSON_IsBool(value)) {
        text_copy_safe(out, size, cJSON_IsTrue(value) ? "on" : "off");
    } else {
        char *json = cJSON_PrintUnformatted(value);
        text_copy_safe(out, size, json ? json : "");
        cJSON_free(json);
    }
}

static void keep_others(const cJSON *object, struct newer_settings *newer,
                        struct message_memory *memory)
{
    struct newer_setting *others = NULL;
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object) {
        if (is_known(member->string) || newer->other_count == NEWER_SETTINGS_MAX) {
            continue;
        }
        if (!others) {
            others = message_memory_alloc(memory, NEWER_SETTINGS_MAX, sizeof *others);
        }
        struct newer_setting *other = &others[newer->other_count++];
        text_copy_safe(other->name, sizeof other->name, member->string);
        describe_value(member, other->value, sizeof other->value);
    }
    newer->others = others;
}

/* Keeps the setting's value if it is a newer name, and puts the fallback in its place in `known`.
 */
static bool keep_choice(const cJSON *object, enum setting_id id, cJSON *known,
                        struct newer_settings *newer, struct failure *why)
{
    const struct setting *row = &setting_table[id];
    const cJSON *value = json_member(object, row->name);
    if (row->type != SETTING_TYPE_CHOICE || !cJSON_IsString(value) ||
        names_find(row->choices, value->valuestring) >= 0) {
        return true;
    }
    if (!name_item.codec->read(&name_item, value, &newer->choices[id], NULL, why)) {
        failure_prefix(why, "%s: ", row->name);
        return false;
    }
    cJSON_ReplaceItemInObjectCaseSensitive(known, row->name,
                                           cJSON_CreateString(row->choices[fallbacks[id]]));
    return true;
}

/* What is left once newer names are set aside goes through the strict codec. */
static bool read_open_settings(const struct field *field, const cJSON *item, void *place,
                               struct message_memory *memory, struct failure *why)
{
    if (!cJSON_IsObject(item)) {
        return FAIL(why, "must be an object");
    }
    void *newer = (char *)place + field->companion_offset;
    keep_others(item, newer, memory);
    cJSON *known = cJSON_Duplicate(item, true);
    bool valid = true;
    for (enum setting_id id = 0; valid && id < SETTING_COUNT; id++) {
        valid = keep_choice(item, id, known, newer, why);
    }
    valid = valid && codec_settings.read(field, known, place, memory, why);
    cJSON_Delete(known);
    return valid;
}

static cJSON *write_open_settings(const struct field *field, const void *place)
{
    return codec_settings.write(field, place);
}

const struct codec codec_open_settings = {read_open_settings, write_open_settings};
