#include "tests/fuzz/support/mutator.h"

#include <stdlib.h>
#include <string.h>

#include "common/action.h"
#include "common/game/rng.h"
#include "common/util/buffer.h"
#include "protocol/schema/json.h"
#include "protocol/wire/message.h"
#include "tests/fuzz/support/invention.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed);

enum {
    TABLES_MAX = 3
};

static const struct cue_form *cue_tables[TABLES_MAX];

struct span {
    size_t start, length;
};

static int below(struct rng *rng, size_t count)
{
    return rng_below(rng, (int)count);
}

void mutator_learn(const struct cue_form *table)
{
    int slot = 0;
    while (cue_tables[slot] && cue_tables[slot] != table) {
        slot++;
    }
    cue_tables[slot] = table;
}

/* Chooses by weight among the forms with this verb and digit, where 0 is any. NULL if none has. */
static const struct cue_form *pick_form(struct rng *rng, char verb, char digit)
{
    const struct cue_form *chosen = NULL;
    int total = 0;
    for (int i = 0; i < TABLES_MAX; i++) {
        for (const struct cue_form *form = cue_tables[i]; form && form->verb; form++) {
            if ((!verb || form->verb == verb) && (!form->digits || strchr(form->digits, digit))) {
                total += form->weight;
                chosen = rng_below(rng, total) < form->weight ? form : chosen;
            }
        }
    }
    return chosen;
}

/* With its ending. `size` must be above 0. */
static struct span pick_line(struct rng *rng, const uint8_t *data, size_t size)
{
    size_t lines = 1;
    for (size_t i = 0; i + 1 < size; i++) {
        lines += data[i] == '\n';
    }
    struct span line = {0};
    for (int skipped = below(rng, lines); skipped >= 0; skipped--) {
        line.start += line.length;
        const uint8_t *end = memchr(data + line.start, '\n', size - line.start);
        line.length = (end ? (size_t)(end + 1 - data) : size) - line.start;
    }
    return line;
}

/* Replaces a span, if the result fits, and returns the size. */
static size_t splice(uint8_t *data, size_t size, size_t capacity, struct span old,
                     const struct buffer *text)
{
    if (size - old.length + text->length > capacity) {
        return size;
    }
    const size_t rest = old.start + old.length;
    memmove(data + old.start + text->length, data + rest, size - rest);
    memcpy(data + old.start, text->bytes ? text->bytes : "", text->length);
    return size - old.length + text->length;
}

static cJSON *vary_number(struct rng *rng, double number)
{
    static const double edges[] = {-1,  0,     1,         2,         3,   4,   5,   9,
                                   10,  16,    17,        39,        40,  255, 256, 257,
                                   600, 32767, INT32_MAX, INT32_MIN, 0.5, 1e99};
    return cJSON_CreateNumber(below(rng, 2) ? edges[below(rng, COUNT_OF(edges))]
                                            : number + below(rng, 7) - 3);
}

/* An enum's name becomes another of the same enum. */
static cJSON *vary_string(struct rng *rng, const char *text)
{
    static const char *const *const tables[] = {
        action_names,     target_mode_names, role_names,       rules_names,
        mode_names,       room_state_names,  error_code_names, spin_names,
        event_type_names, end_reason_names,  kind_names,       command_type_names};
    static const char *const awkward[] = {
        "", "%s%n", "../x", "e\u0301\u0301\u0301\u0301",
        "界界界界界界界界界界界界界界界界界界界界界界界界界界界界界界界界"};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        if (names_find(tables[i], text) >= 0) {
            return cJSON_CreateString(invent_word(rng, tables[i]));
        }
    }
    char bytes[256] = "";
    strncpy(bytes, text, sizeof bytes - 1);
    bytes[LLVMFuzzerMutate((uint8_t *)bytes, strlen(bytes), sizeof bytes - 1)] = '\0';
    return cJSON_CreateString(below(rng, 4) ? bytes : awkward[below(rng, COUNT_OF(awkward))]);
}

static cJSON *vary(struct rng *rng, const cJSON *item)
{
    if (cJSON_IsNumber(item)) {
        return vary_number(rng, item->valuedouble);
    }
    if (cJSON_IsString(item)) {
        return vary_string(rng, item->valuestring);
    }
    return cJSON_IsBool(item) ? cJSON_CreateBool(cJSON_IsFalse(item)) : cJSON_CreateNull();
}

/* Each copy that has an `id` gets a new one, so that a room or a frame can grow into a crowd. */
static void multiply(cJSON *array, const cJSON *item, int copies)
{
    for (int i = 0; i < copies; i++) {
        cJSON *copy = cJSON_Duplicate(item, true);
        cJSON *id = cJSON_GetObjectItemCaseSensitive(copy, "id");
        cJSON_AddItemToArray(array, copy);
        if (cJSON_IsNumber(id)) {
            cJSON_SetNumberHelper(id, cJSON_GetArraySize(array));
        }
    }
}

static void mutate_tree(struct rng *rng, cJSON *parent)
{
    cJSON *item = cJSON_GetArrayItem(parent, below(rng, (size_t)cJSON_GetArraySize(parent)));
    while (item->child && below(rng, 6)) {
        parent = item;
        item = cJSON_GetArrayItem(parent, below(rng, (size_t)cJSON_GetArraySize(parent)));
    }
    if (below(rng, 8) == 0) {
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, item));
    } else if (cJSON_IsArray(parent) && (item->child || below(rng, 4) == 0)) {
        multiply(parent, item, 1 << below(rng, 6));
    } else {
        cJSON *replacement = vary(rng, item);
        replacement->string = item->string;
        item->string = NULL;
        cJSON_ReplaceItemViaPointer(parent, item, replacement);
    }
}

/* Changes one value of the first object that starts in the line. Returns 0 if there is none. */
static size_t mutate_json(struct rng *rng, uint8_t *data, size_t size, size_t capacity,
                          struct span line)
{
    const char *start = memchr(data + line.start, '{', line.length);
    const size_t offset = start ? (size_t)(start - (const char *)data) : size;
    const char *end = NULL;
    cJSON *root = cJSON_ParseWithLengthOpts(start, size - offset, &end, false);
    if (!root || !root->child) {
        cJSON_Delete(root);
        return 0;
    }
    struct buffer text = {0};
    const struct cue_form *form =
        pick_form(rng, (char)data[line.start], (char)data[line.start + 1]);
    if (!form || !form->forms || below(rng, 4) == 0 || !invent_change(rng, form->forms(), root)) {
        mutate_tree(rng, root);
    }
    json_print_and_delete(root, &text);
    size = splice(data, size, capacity, (struct span){offset, (size_t)(end - start)}, &text);
    buffer_free(&text);
    return size;
}

/* Puts a line of `source`, which may be `data`, in front of one of `data`. */
static size_t insert_line(struct rng *rng, uint8_t *data, size_t size, size_t capacity,
                          const uint8_t *source, size_t source_size)
{
    const struct span line = pick_line(rng, source, source_size);
    struct buffer text = {0};
    buffer_append(&text, source + line.start, line.length);
    if (line.length > 2 && strchr("012345", text.bytes[1]) && below(rng, 2)) {
        text.bytes[1] = (char)('0' + below(rng, 6)); /* a cue, now for another connection */
    }
    size = splice(data, size, capacity, (struct span){pick_line(rng, data, size).start, 0}, &text);
    buffer_free(&text);
    return size;
}

/* Puts a new cue after a line, and often drops the rest, so that inputs stay short and quick. */
static size_t insert_cue(struct rng *rng, uint8_t *data, size_t size, size_t capacity,
                         struct span line)
{
    const struct cue_form *form = pick_form(rng, 0, 0);
    const size_t place = line.start + line.length;
    const char *digits = form->digits ? form->digits : "00001112345";
    struct buffer text = {0};
    buffer_append(&text, "\n", data[place - 1] != '\n');
    buffer_append(&text, (char[]){form->verb, digits[below(rng, strlen(digits))]}, 2);
    if (form->forms) {
        json_print_and_delete(invent_message(rng, form->forms()), &text);
    } else if (form->words) {
        buffer_append_text(&text, invent_word(rng, form->words));
    } else if (form->max > 0) {
        char number[12];
        const bool small = below(rng, 2);
        json_format_int(small ? invent_number(rng, 0, form->max)
                              : rng_below(rng, form->max) >> below(rng, 10),
                        number);
        buffer_append_text(&text, number);
    }
    buffer_append_text(&text, "\n");
    size =
        splice(data, size, capacity, (struct span){place, below(rng, 2) ? size - place : 0}, &text);
    buffer_free(&text);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    if (size == 0) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    struct rng rng = {seed};
    const struct span line = pick_line(&rng, data, size);
    const int choice = below(&rng, cue_tables[0] ? 16 : 8);
    size_t mutated = 0;
    if (choice == 0 || choice == 8) {
        mutated = splice(data, size, capacity, line, &(struct buffer){0});
    } else if (choice == 1) {
        mutated = insert_line(&rng, data, size, capacity, data, size);
    } else if (choice > 3 && choice < 8) {
        mutated = mutate_json(&rng, data, size, capacity, line);
    } else if (choice > 8) {
        mutated = insert_cue(&rng, data, size, capacity, line);
    }
    return mutated ? mutated : LLVMFuzzerMutate(data, size, capacity);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed)
{
    if (size == 0 || other_size == 0 || size > capacity) {
        return 0;
    }
    struct rng rng = {seed};
    memcpy(out, data, size);
    return insert_line(&rng, out, size, capacity, other, other_size);
}
