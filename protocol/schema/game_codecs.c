#include "protocol/schema/game_codecs.h"

#include <inttypes.h>

#include "common/shape.h"
#include "protocol/schema/setting_text.h"

static bool read_shape(struct reading in)
{
    return (cJSON_IsString(in.item) && shape_parse(in.item->valuestring, in.place)) ||
           FAIL(in.why, "must be a shape, such as \"T0\"");
}

static cJSON *write_shape(const struct field *field, const void *place)
{
    (void)field;
    return cJSON_CreateStringReference(shape_name(*(const struct shape *)place));
}

static bool read_seed(struct reading in)
{
    return (cJSON_IsString(in.item) && decimal_parse(in.item->valuestring, in.place)) ||
           FAIL(in.why, "must be a string of decimal digits, below 2^64");
}

static cJSON *write_seed(const struct field *field, const void *place)
{
    if (field->optional && *(const uint64_t *)place == 0) {
        return NULL;
    }
    return cJSON_CreateString(FORMAT("%" PRIu64, *(const uint64_t *)place));
}

/* The field that a setting's row amounts to, unless it is text. */
static struct field setting_field(const struct setting *row)
{
    static const struct codec *const codecs[] = {
        [SETTING_TYPE_CHOICE] = &codec_choice,
        [SETTING_TYPE_NUMBER] = &codec_int,
        [SETTING_TYPE_FLAG] = &codec_flag,
    };
    return (struct field){.codec = codecs[row->type],
                          .names = row->choices,
                          .min = row->min,
                          .max = row->max,
                          .optional = row->optional};
}

/* What the codec of such a field works on. */
union plain_value {
    int32_t number;
    bool flag;
};

cJSON *setting_json(enum setting_id id, const struct settings *settings)
{
    const struct field field = setting_field(&setting_table[id]);
    const int32_t number = settings_get(settings, id);
    const union plain_value value = field.codec == &codec_flag
                                        ? (union plain_value){.flag = number != 0}
                                        : (union plain_value){.number = number};
    return field.codec->write(&field, &value);
}

static bool read_setting(enum setting_id id, const cJSON *item, struct settings_patch *patch,
                         struct failure *why)
{
    const struct setting *row = &setting_table[id];
    if (setting_is_house_rule(id) && cJSON_IsNull(item)) {
        patch->given |= 1U << id;
        return true;
    }
    if (!setting_is_text(row)) {
        const struct field field = setting_field(row);
        union plain_value value = {0};
        if (!field.codec->read((struct reading){&field, item, &value, NULL, why})) {
            return false;
        }
        settings_set(&patch->values, id,
                     row->type == SETTING_TYPE_FLAG ? value.flag : value.number);
        patch->given |= 1U << id;
        return true;
    }
    if (!cJSON_IsString(item) && !cJSON_IsNull(item)) {
        return FAIL(why, "must be a string%s",
                    row->type == SETTING_TYPE_SEED ? " of decimal digits, below 2^64" : "");
    }
    return setting_text_read(id, cJSON_GetStringValue(item), patch, why);
}

static cJSON *write_setting(enum setting_id id, const struct settings *values)
{
    const struct setting *row = &setting_table[id];
    if (setting_is_house_rule(id) && settings_has_default(values, id)) {
        return cJSON_CreateNull();
    }
    if (!setting_is_text(row)) {
        return setting_json(id, values);
    }
    struct buffer text = {0};
    setting_text_write(id, values, &text);
    cJSON *item = text.length > 0 ? cJSON_CreateString(text.bytes) : cJSON_CreateNull();
    buffer_free(&text);
    return item;
}

static bool read_settings_patch(struct reading in)
{
    struct settings_patch *patch = in.place;
    if (!cJSON_IsObject(in.item)) {
        return FAIL(in.why, "must be an object");
    }
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        const struct setting *row = &setting_table[id];
        const cJSON *value = json_member(in.item, row->name);
        if (value && !read_setting(id, value, patch, in.why)) {
            return FAIL_IN(in.why, "%s: ", row->name);
        }
    }
    return true;
}

static cJSON *write_settings_patch(const struct field *field, const void *place)
{
    const struct settings_patch *patch = place;
    if (field->optional && !patch->given) {
        return NULL;
    }
    cJSON *object = cJSON_CreateObject();
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        const struct setting *row = &setting_table[id];
        cJSON *value = patch->given & 1U << id ? write_setting(id, &patch->values) : NULL;
        if (value) {
            json_add(object, row->name, value);
        }
    }
    return object;
}

static bool read_settings(struct reading in)
{
    struct settings_patch patch = {0};
    struct settings *settings = in.place;
    *settings = settings_default();
    if (!read_settings_patch(reading_part(in, in.field, in.item, &patch))) {
        return false;
    }
    settings_apply(settings, &patch);
    const struct setting *misfit = settings_misfit(settings);
    return !misfit || FAIL(in.why, "%s: these rules cannot have it", misfit->name);
}

static cJSON *write_settings(const struct field *field, const void *place)
{
    struct settings_patch patch = {SETTINGS_ALL, *(const struct settings *)place};
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        const bool has_lapsed = setting_table[id].lapses && !settings_offer(place, id);
        if ((setting_is_text(&setting_table[id]) || setting_is_house_rule(id) || has_lapsed) &&
            settings_has_default(place, id)) {
            patch.given &= ~(1U << id);
        }
    }
    return write_settings_patch(field, &patch);
}

/* What stands in for a rule set or a mode from a later release shows every panel, and claims no
 * goal or battle. */
static bool read_told_settings(struct reading in)
{
    struct game_names *game = (void *)((char *)in.place + in.field->companion_offset);
    const struct settings usual = settings_default();
    const char **names[SETTING_COUNT] = {
        [SETTING_RULES] = &game->rules, [SETTING_MODE] = &game->mode};
    *game = game_names(usual.rules, usual.mode);
    cJSON *known = cJSON_Duplicate(in.item, true);
    bool valid = true;
    for (enum setting_id id = 0; valid && id < SETTING_COUNT; id++) {
        const struct setting *row = &setting_table[id];
        const cJSON *value = json_member(in.item, row->name);
        if (row->choices && cJSON_IsString(value) &&
            names_find(row->choices, value->valuestring) < 0) {
            cJSON_ReplaceItemInObjectCaseSensitive(
                known, row->name,
                cJSON_CreateString(row->choices[id == SETTING_MODE ? MODE_ENDLESS : 0]));
        }
        valid = !names[id] || !cJSON_IsString(value) ||
                codec_shown_text.read(reading_part(in, &name_item, value, names[id])) ||
                FAIL_IN(in.why, "%s: ", row->name);
    }
    valid = valid && read_settings(reading_part(in, in.field, known, in.place));
    cJSON_Delete(known);
    return valid;
}

const struct codec codec_shape = {read_shape, write_shape};
const struct codec codec_seed = {read_seed, write_seed};
const struct codec codec_settings_patch = {read_settings_patch, write_settings_patch};
const struct codec codec_settings = {read_settings, write_settings};
const struct codec codec_told_settings = {read_told_settings, write_settings};

const struct field id_item = {.codec = &codec_int, POSITIVE};
const struct field tick_item = {.codec = &codec_int, NATURAL};
const struct field shape_item = {.codec = &codec_shape};
const struct field name_item = {.codec = &codec_shown_text, .max = NAME_BYTES_MAX};
