#include "protocol/schema/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/limits.h"
#include "common/util/out_of_memory.h"
#include "common/util/text.h"

enum {
    FIRST_PRINT_SIZE = 2048
};

struct scan {
    const char *text;
    size_t length;
    size_t at;
    char *mended; /* a copy without \u0000, made only if the text has one */
};

static bool scan_escape(struct scan *scan, struct failure *why)
{
    const char *escape = scan->text + scan->at;
    if (escape[1] == 'u') {
        for (int i = 2; i < 6; i++) {
            if (!escape[i] || !strchr("0123456789abcdefABCDEF", escape[i])) {
                return FAIL(why, "a \\u escape needs four hex digits");
            }
        }
        if (strncmp(escape, "\\u0000", 6) == 0) {
            if (!scan->mended) {
                scan->mended = must_copy(scan->text);
            }
            scan->mended[scan->at + 5] = '1';
        }
    }
    if (escape[1] != '\0') {
        scan->at++; /* past the escaped character, which may be a quote */
    }
    return true;
}

static bool scan_text(struct scan *scan, struct failure *why)
{
    bool in_string = false;
    int depth = 0;
    for (; scan->at < scan->length; scan->at++) {
        const unsigned char byte = (unsigned char)scan->text[scan->at];
        if (byte < ' ' && (in_string || (byte != '\t' && byte != '\n' && byte != '\r'))) {
            return FAIL(why, "not valid JSON: a raw control character (0x%02X)", byte);
        }
        if (byte == '"') {
            in_string = !in_string;
        } else if (in_string) {
            if (byte == '\\' && !scan_escape(scan, why)) {
                return false;
            }
        } else if ((byte == '{' || byte == '[') && ++depth > JSON_DEPTH_MAX) {
            return FAIL(why, "JSON nested deeper than %d", JSON_DEPTH_MAX);
        } else if (byte == '}' || byte == ']') {
            depth--;
        }
    }
    return true;
}

static bool check_encoding(struct scan *scan, struct failure *why)
{
    if (text_is_utf8(scan->text, scan->length)) {
        return true;
    }
    const char *at = scan->text;
    for (const char *next = at; text_next(&next) && text_is_utf8(at, (size_t)(next - at));) {
        at = next;
    }
    scan->at = (size_t)(at - scan->text);
    return FAIL(why, "not valid UTF-8");
}

cJSON *json_parse(const char *text, size_t length, size_t *where, struct failure *why)
{
    struct scan scan = {.text = text, .length = length};
    cJSON *root = NULL;
    if (check_encoding(&scan, why) && scan_text(&scan, why)) {
        const char *source = scan.mended ? scan.mended : text;
        const char *end = source;
        errno = 0;
        root = cJSON_ParseWithLengthOpts(source, length + 1, &end, true);
        if (!root && errno == ENOMEM) {
            out_of_memory();
        }
        if (!root) {
            scan.at = (size_t)(end - source);
            failure_set(why, "not valid JSON");
        }
    }
    if (where) {
        *where = scan.at;
    }
    free(scan.mended);
    return root;
}

const cJSON *json_member(const cJSON *object, const char *name)
{
    /* Most lookups are for a member that is absent, and the first letter settles those. */
    const cJSON *member = object ? object->child : NULL;
    while (member &&
           !(member->string && member->string[0] == name[0] && strcmp(member->string, name) == 0)) {
        member = member->next;
    }
    return member;
}

bool json_read_int(const cJSON *item, int32_t min, int32_t max, int32_t *value)
{
    if (!cJSON_IsNumber(item) || !(item->valuedouble >= min && item->valuedouble <= max) ||
        item->valuedouble != (int32_t)item->valuedouble) {
        return false;
    }
    *value = (int32_t)item->valuedouble;
    return true;
}

size_t json_format_int(int32_t value, char out[12])
{
    char reversed[10];
    size_t digits = 0;
    uint32_t rest = value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
    do {
        reversed[digits++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);

    size_t length = 0;
    if (value < 0) {
        out[length++] = '-';
    }
    while (digits > 0) {
        out[length++] = reversed[--digits];
    }
    out[length] = '\0';
    return length;
}

void json_append_int(struct buffer *out, const char *opening, int32_t value)
{
    buffer_append_text(out, opening);
    buffer_commit(out, json_format_int(value, buffer_reserve(out, 12)));
}

cJSON *json_from_buffer(struct buffer *json)
{
    cJSON *item = cJSON_CreateRaw(json->bytes);
    buffer_free(json);
    return item;
}

cJSON *json_plain_text(const char *text, size_t length)
{
    struct buffer json = {0};
    buffer_reserve(&json, length + 2);
    buffer_append_text(&json, "\"");
    buffer_append(&json, text, length);
    buffer_append_text(&json, "\"");
    return json_from_buffer(&json);
}

cJSON *json_int(int32_t value)
{
    char digits[12];
    json_format_int(value, digits);
    return cJSON_CreateRaw(digits);
}

void json_add(cJSON *object, const char *name, cJSON *item)
{
    if (!cJSON_AddItemToObjectCS(object, name, item)) {
        out_of_memory();
    }
}

void json_print_and_delete(cJSON *item, struct buffer *out)
{
    char small[FIRST_PRINT_SIZE];
    if (cJSON_PrintPreallocated(item, small, sizeof small, false)) {
        buffer_append_text(out, small);
    } else {
        char *large = cJSON_PrintUnformatted(item);
        if (!large) {
            out_of_memory();
        }
        buffer_append_text(out, large);
        cJSON_free(large);
    }
    cJSON_Delete(item);
}
