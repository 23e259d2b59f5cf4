#include "client/config/document.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "common/util/text.h"

static int line_at(const struct document *document, size_t offset)
{
    int line = 1;
    for (size_t at = 0; at < offset; at++) {
        const char *byte = &document->text.bytes[at];
        line += *byte == '\n' || (*byte == '\r' && byte[1] != '\n');
    }
    return line;
}

static int column_at(const struct document *document, size_t offset)
{
    int column = 1;
    for (; offset > 0 && !strchr("\r\n", document->text.bytes[offset - 1]); offset--) {
        column += (document->text.bytes[offset - 1] & 0xC0) != 0x80;
    }
    return column;
}

/* The offset of the next byte outside strings that is in `set`, or the text's length. `offset`
 * must lie outside a string. */
static size_t find_outside_strings(const struct buffer *text, size_t offset, const char *set)
{
    for (bool in_string = false; offset < text->length; offset++) {
        const char byte = text->bytes[offset];
        if (!in_string && strchr(set, byte)) {
            return offset;
        }
        if (byte == '"') {
            in_string = !in_string;
        } else if (in_string && byte == '\\') {
            offset++; /* past the escaped character */
        }
    }
    return text->length;
}

static const char *mistake_of(char byte)
{
    if (byte == ',') {
        return "no comma may follow the last item";
    }
    return byte == '\'' ? "strings need double quotes" : "comments are not allowed";
}

/* Names the mistakes that people often make, if one comes no later than the parser's `*where`. */
static void explain_syntax(const struct buffer *text, size_t *where, struct failure *why)
{
    for (size_t at = 0;
         (at = find_outside_strings(text, at, ",/#'")) < text->length && at <= *where; at++) {
        const char *byte = &text->bytes[at];
        const char next = byte[1 + strspn(byte + 1, " \t\r\n")];
        if (*byte != ',' || next == '}' || next == ']') {
            failure_set(why, "not valid JSON: %s", mistake_of(*byte));
            *where = at;
            return;
        }
    }
    if (strcmp(why->text, "not valid JSON") == 0) {
        failure_set(why, "not valid JSON: a bare word, or a missing quote, comma or bracket");
    }
}

static bool parse(struct document *document, struct failure *why)
{
    const struct buffer *text = &document->text;
    size_t where = 0;
    document->root = strspn(text->bytes, " \t\r\n") == text->length
                         ? cJSON_CreateObject()
                         : json_parse(text->bytes, text->length, &where, why);
    if (!document->root) {
        where = where < text->length ? where : text->length;
        explain_syntax(text, &where, why);
        return FAIL_IN(why, "%s:%d:%d: ", document->path, line_at(document, where),
                       column_at(document, where));
    }
    return cJSON_IsObject(document->root) ||
           FAIL(why, "%s:1: the file must hold one JSON object, in { }", document->path);
}

bool document_read(struct document *document, const char *path, size_t limit, bool optional,
                   struct failure *why)
{
    *document = (struct document){.path = path};
    buffer_reserve(&document->text, 0);
    const bool absent = optional && access(path, F_OK) != 0 && errno == ENOENT;
    if (!absent && !disk_read_text(path, limit, &document->text, why)) {
        return FAIL_IN(why, "cannot read %s: ", path);
    }
    return parse(document, why);
}

void document_free(struct document *document)
{
    buffer_free(&document->text);
    cJSON_Delete(document->root);
}

bool document_find(const struct document *document, const cJSON *object, const char *name,
                   const cJSON **member, struct failure *why)
{
    const cJSON *found = NULL;
    for (const cJSON *item = object ? object->child : NULL; item; item = item->next) {
        if (strcasecmp(item->string, name) != 0) {
            continue;
        }
        if (found) {
            failure_set(why, "it is given twice");
            return document_blame(document, item, why);
        }
        found = item;
    }
    *member = cJSON_IsNull(found) ? NULL : found;
    return true;
}

/* cJSON keeps no positions. But each member has one colon, so walking the tree and the text's
 * colons side by side finds the place. */
static size_t offset_of(const struct document *document, const cJSON *member)
{
    const cJSON *resume_at[JSON_DEPTH_MAX + 1] = {NULL};
    int depth = 0;
    size_t offset = 0;
    for (const cJSON *item = document->root; item;) {
        if (item->string) {
            offset = find_outside_strings(&document->text, offset, ":") + 1;
        }
        if (item == member) {
            break;
        }
        resume_at[depth++] = item->next;
        for (item = item->child; !item && depth > 0;) {
            item = resume_at[--depth];
        }
    }
    return offset;
}

bool document_blame(const struct document *document, const cJSON *member, struct failure *why)
{
    char name[64];
    text_copy_safe(name, sizeof name, member->string);
    return FAIL_IN(why, "%s:%d: \"%s\": ", document->path,
                   line_at(document, offset_of(document, member)), name);
}
