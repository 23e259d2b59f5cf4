#include "protocol/schema.h"

#include <stdlib.h>
#include <string.h>

struct backing_block {
    struct backing_block *next;
    max_align_t memory[];
};

void *backing_alloc(struct backing *backing, size_t count, size_t size)
{
    struct backing_block *block = must_alloc(1, sizeof *block + count * size);
    block->next = backing->blocks;
    backing->blocks = block;
    return block->memory;
}

void backing_free(struct backing *backing)
{
    cJSON_Delete(backing->tree);
    while (backing->blocks) {
        struct backing_block *block = backing->blocks;
        backing->blocks = block->next;
        free(block);
    }
    backing->tree = NULL;
}

bool schema_read(const struct field *table, const cJSON *object, void *target,
                 struct backing *backing, struct failure *why)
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
        if (!field->codec->read(field, item, (char *)target + field->offset, backing, why)) {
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

enum decoding schema_decode(const struct form *forms, const char *line, size_t length, int *type,
                            void *target, struct backing *backing, struct failure *why)
{
    backing->tree = json_parse(line, length, NULL, why);
    if (!backing->tree) {
        return DECODE_BAD_MESSAGE;
    }
    const char *name = cJSON_GetStringValue(json_member(backing->tree, "type"));
    if (!name) {
        failure_set(why, "not a JSON object with a string \"type\"");
        return DECODE_BAD_MESSAGE;
    }
    for (*type = 0; forms[*type].type; ++*type) {
        if (strcmp(forms[*type].type, name) != 0) {
            continue;
        }
        if (schema_read(forms[*type].fields, backing->tree, target, backing, why)) {
            return DECODED;
        }
        failure_prefix(why, "%s: ", name);
        return DECODE_BAD_FIELD;
    }
    failure_set(why, "unknown type \"%.40s\"", name);
    return DECODE_UNKNOWN_TYPE;
}

cJSON *schema_build(const struct form *form, const void *source)
{
    cJSON *object = cJSON_CreateObject();
    json_add(object, "type", cJSON_CreateStringReference(form->type));
    schema_write(form->fields, source, object);
    return object;
}

void schema_encode(const struct form *form, const void *source, struct buffer *out)
{
    json_print_and_delete(schema_build(form, source), out);
    buffer_append_text(out, "\n");
}
