#include "protocol/schema/schema.h"

#include <stdlib.h>
#include <string.h>

struct memory_block {
    struct memory_block *next;
    max_align_t memory[];
};

void *message_memory_alloc(struct message_memory *memory, size_t count, size_t size)
{
    struct memory_block *block = must_alloc(1, sizeof *block + count * size);
    block->next = memory->blocks;
    memory->blocks = block;
    return block->memory;
}

void message_memory_free(struct message_memory *memory)
{
    cJSON_Delete(memory->tree);
    while (memory->blocks) {
        struct memory_block *block = memory->blocks;
        memory->blocks = block->next;
        free(block);
    }
    memory->tree = NULL;
}

bool schema_read(const struct field *table, const cJSON *object, void *target,
                 struct message_memory *memory, struct failure *why)
{
    if (!cJSON_IsObject(object)) {
        return FAIL(why, "must be an object");
    }
    for (const struct field *field = table; field && field->name; field++) {
        const cJSON *item = json_member(object, field->name);
        if (field->optional && (!item || cJSON_IsNull(item))) {
            continue;
        }
        if (!item) {
            return FAIL(why, "%s: is missing", field->name);
        }
        if (!field->codec->read(field, item, (char *)target + field->offset, memory, why)) {
            failure_prefix(why, "%s: ", field->name);
            return false;
        }
    }
    return true;
}

void schema_write(const struct field *table, const void *source, cJSON *object)
{
    for (const struct field *field = table; field && field->name; field++) {
        cJSON *item = field->codec->write(field, (const char *)source + field->offset);
        if (item) {
            json_add(object, field->name, item);
        }
    }
}

enum decoding schema_decode(const struct message_table *forms, const char *line, size_t length,
                            int *type, void *target, struct message_memory *memory,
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
    for (*type = 0; forms[*type].type; ++*type) {
        if (strcmp(forms[*type].type, name) != 0) {
            continue;
        }
        if (schema_read(forms[*type].fields, memory->tree, target, memory, why)) {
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

void schema_encode(const struct message_table *form, const void *source, struct buffer *out)
{
    cJSON *object = schema_build(&(struct message_table){.type = form->type}, NULL);
    for (const struct field *field = form->fields; field && field->name; field++) {
        const void *place = (const char *)source + field->offset;
        cJSON *item = codec_print_long_list(field, place);
        item = item ? item : field->codec->write(field, place);
        if (item) {
            json_add(object, field->name, item);
        }
    }
    json_print_and_delete(object, out);
    buffer_append_text(out, "\n");
}
