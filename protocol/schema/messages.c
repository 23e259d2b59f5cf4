/* The part of schema.h that is for whole messages. */
#include "protocol/schema/schema.h"

#include <string.h>

enum {
    SHORT_LIST_MAX = 16
};

enum decoding schema_decode(const struct message_table *forms, const char *line, size_t length,
                            void *type, void *target, struct message_memory *memory,
                            struct failure *why)
{
    memory->tree = json_parse(line, length, NULL, why);
    if (!memory->tree) {
        return DECODE_BAD_MESSAGE;
    }
    const char *name = cJSON_GetStringValue(json_member(memory->tree, "type"));
    if (!name) {
        failure_set(why, "not a JSON object with a string \"type\"");
        return DECODE_BAD_MESSAGE;
    }
    for (int i = 0; forms[i].type; i++) {
        if (strcmp(forms[i].type, name) != 0) {
            continue;
        }
        memcpy(type, &i, sizeof i);
        if (schema_read(forms[i].fields, memory->tree, target, memory, why)) {
            return DECODED;
        }
        failure_prefix(why, "%s: ", name);
        return DECODE_BAD_FIELD;
    }
    failure_set(why, "unknown type \"%.40s\"", name);
    return DECODE_UNKNOWN_TYPE;
}

cJSON *schema_build(const struct message_table *form, const void *source)
{
    cJSON *object = cJSON_CreateObject();
    json_add(object, "type", cJSON_CreateStringReference(form->type));
    schema_write(form->fields, source, object);
    return object;
}

/* If the field is a long list, an item that is good only for printing; else NULL. It is made an
 * entry at a time, as one tree for them all would spend most of its time in malloc(). */
static cJSON *print_long_list(const struct field *field, const void *place)
{
    const char *items = NULL;
    int32_t count = 0;
    if (field->codec == &codec_list) {
        memcpy(&items, place, sizeof items);
        memcpy(&count, (const char *)place + field->companion_offset, sizeof count);
    }
    if (count <= SHORT_LIST_MAX) {
        return NULL;
    }
    struct buffer json = {0};
    for (int32_t i = 0; i < count; i++, items += field->item_size) {
        buffer_append_text(&json, i == 0 ? "[" : ",");
        json_print_and_delete(field->inner->codec->write(field->inner, items), &json);
    }
    buffer_append_text(&json, "]");
    return json_from_buffer(&json);
}

void schema_encode(const struct message_table *form, const void *source, struct buffer *out)
{
    cJSON *object = schema_build(&(struct message_table){.type = form->type}, NULL);
    for (const struct field *field = form->fields; field && field->name; field++) {
        const void *place = (const char *)source + field->offset;
        cJSON *item = print_long_list(field, place);
        item = item ? item : field->codec->write(field, place);
        if (item) {
            json_add(object, field->name, item);
        }
    }
    json_print_and_delete(object, out);
    buffer_append_text(out, "\n");
}
