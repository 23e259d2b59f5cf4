/* The general-purpose codecs that schema.h declares. */
#include <string.h>

#include "common/util/text.h"
#include "protocol/schema/schema.h"

static bool read_int(struct reading in)
{
    return json_read_int(in.item, in.field->min, in.field->max, in.place) ||
           FAIL(in.why, "must be a whole number from %d to %d", in.field->min, in.field->max);
}

static cJSON *write_int(const struct field *field, const void *place)
{
    const int32_t *value = place;
    return field->optional && !field->writes_zero && *value == 0 ? NULL : json_int(*value);
}

static bool read_maybe_int(struct reading in)
{
    struct maybe *maybe = in.place;
    maybe->given = true;
    return read_int(reading_part(in, in.field, in.item, &maybe->value));
}

static cJSON *write_maybe_int(const struct field *field, const void *place)
{
    (void)field;
    const struct maybe *maybe = place;
    return maybe->given ? json_int(maybe->value) : NULL;
}

static bool read_id(struct reading in)
{
    *(int32_t *)in.place = 0;
    return cJSON_IsNull(in.item) || json_read_int(in.item, 1, INT32_MAX, in.place) ||
           FAIL(in.why, "must be a player's id or null");
}

static cJSON *write_id(const struct field *field, const void *place)
{
    const int32_t *id = place;
    return *id == 0 && !field->optional ? cJSON_CreateNull() : write_int(field, place);
}

static bool read_flag(struct reading in)
{
    *(bool *)in.place = cJSON_IsTrue(in.item);
    return cJSON_IsBool(in.item) || FAIL(in.why, "must be true or false");
}

static cJSON *write_flag(const struct field *field, const void *place)
{
    const bool *value = place;
    return field->optional && !*value ? NULL : cJSON_CreateBool(*value);
}

static bool read_maybe_flag(struct reading in)
{
    bool value = false;
    const bool valid = read_flag(reading_part(in, in.field, in.item, &value));
    *(struct maybe *)in.place = SOME(value);
    return valid;
}

static cJSON *write_maybe_flag(const struct field *field, const void *place)
{
    (void)field;
    const struct maybe *maybe = place;
    return maybe->given ? cJSON_CreateBool(maybe->value != 0) : NULL;
}

static bool read_text(struct reading in)
{
    const char *text = cJSON_GetStringValue(in.item);
    *(const char **)in.place = text;
    if (!text) {
        return FAIL(in.why, "must be a string");
    }
    return strlen(text) <= (size_t)in.field->max ||
           FAIL(in.why, "is longer than %d bytes", in.field->max);
}

static bool read_shown_text(struct reading in)
{
    if (!read_text(in)) {
        return false;
    }
    for (const char *at = in.item->valuestring; *at;) {
        if (!text_character_is_safe(text_next(&at))) {
            return FAIL(in.why, "holds a control or direction character");
        }
    }
    return true;
}

static cJSON *write_text(const struct field *field, const void *place)
{
    const char *text = *(const char *const *)place;
    return !text && field->optional ? NULL : cJSON_CreateStringReference(text ? text : "");
}

static bool read_chars(struct reading in)
{
    const char *text = NULL;
    const bool valid = read_shown_text(reading_part(in, in.field, in.item, &text));
    copy_text(in.place, (size_t)in.field->max + 1, valid ? text : "");
    return valid;
}

static cJSON *write_chars(const struct field *field, const void *place)
{
    return write_text(field, &place);
}

static bool read_choice(struct reading in)
{
    const int value =
        cJSON_IsString(in.item) ? names_find(in.field->names, in.item->valuestring) : -1;
    if (value < 0) {
        return FAIL(in.why, "must be %s", names_join(in.field->names).text);
    }
    *(int32_t *)in.place = value;
    return true;
}

static bool read_open_choice(struct reading in)
{
    if (!cJSON_IsString(in.item)) {
        return FAIL(in.why, "must be a string");
    }
    const int value = names_find(in.field->names, in.item->valuestring);
    *(int32_t *)in.place = value < 0 ? in.field->fallback : value;
    return true;
}

static cJSON *write_choice(const struct field *field, const void *place)
{
    return cJSON_CreateStringReference(field->names[*(const int32_t *)place]);
}

static cJSON *write_open_choice(const struct field *field, const void *place)
{
    return field->optional && !field->writes_zero && *(const int32_t *)place == 0
               ? NULL
               : write_choice(field, place);
}

static bool read_object(struct reading in)
{
    return schema_read(in.field->inner, in.item, in.place, in.memory, in.why);
}

static cJSON *write_object(const struct field *field, const void *place)
{
    cJSON *object = cJSON_CreateObject();
    schema_write(field->inner, place, object);
    if (field->optional && !object->child) {
        cJSON_Delete(object);
        return NULL;
    }
    return object;
}

static bool read_count(const struct field *field, const cJSON *item, void *place, int32_t *count,
                       struct failure *why)
{
    *count = cJSON_GetArraySize(item);
    if (!cJSON_IsArray(item) || *count > field->max) {
        return FAIL(why, "must be a list of at most %d items", field->max);
    }
    memcpy((char *)place + field->companion_offset, count, sizeof *count);
    return true;
}

static bool read_items(const struct field *field, const cJSON *list, char *items,
                       struct message_memory *memory, struct failure *why)
{
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, list) {
        if (!field->inner->codec->read((struct reading){field->inner, entry, items, memory, why})) {
            return false;
        }
        items += field->item_size;
    }
    return true;
}

static bool read_list(struct reading in)
{
    int32_t count = 0;
    if (!read_count(in.field, in.item, in.place, &count, in.why)) {
        return false;
    }
    char *items = message_memory_alloc(in.memory, (size_t)count, in.field->item_size);
    memcpy(in.place, &items, sizeof items);
    return read_items(in.field, in.item, items, in.memory, in.why);
}

static bool read_array(struct reading in)
{
    int32_t count = 0;
    return read_count(in.field, in.item, in.place, &count, in.why) &&
           read_items(in.field, in.item, in.place, in.memory, in.why);
}

static cJSON *write_items(const struct field *field, const void *place, const char *items)
{
    int32_t count = 0;
    memcpy(&count, (const char *)place + field->companion_offset, sizeof count);
    if (field->optional && count == 0) {
        return NULL;
    }
    cJSON *array = cJSON_CreateArray();
    for (int32_t i = 0; i < count; i++, items += field->item_size) {
        cJSON_AddItemToArray(array, field->inner->codec->write(field->inner, items));
    }
    return array;
}

static cJSON *write_list(const struct field *field, const void *place)
{
    const char *items = NULL;
    memcpy(&items, place, sizeof items);
    return write_items(field, place, items);
}

static cJSON *write_array(const struct field *field, const void *place)
{
    return write_items(field, place, place);
}

const struct codec codec_int = {read_int, write_int};
const struct codec codec_maybe_int = {read_maybe_int, write_maybe_int};
const struct codec codec_id = {read_id, write_id};
const struct codec codec_flag = {read_flag, write_flag};
const struct codec codec_maybe_flag = {read_maybe_flag, write_maybe_flag};
const struct codec codec_text = {read_text, write_text};
const struct codec codec_shown_text = {read_shown_text, write_text};
const struct codec codec_chars = {read_chars, write_chars};
const struct codec codec_choice = {read_choice, write_choice};
const struct codec codec_open_choice = {read_open_choice, write_open_choice};
const struct codec codec_object = {read_object, write_object};
const struct codec codec_list = {read_list, write_list};
const struct codec codec_array = {read_array, write_array};
