#include "protocol/schema/schema.h"

#include <stdlib.h>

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
        if (!field->codec->read(
                (struct reading){field, item, (char *)target + field->offset, memory, why})) {
            return FAIL_IN(why, "%s: ", field->name);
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
