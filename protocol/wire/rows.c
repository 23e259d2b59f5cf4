#include "protocol/wire/rows.h"

#include <string.h>

#include "protocol/wire/packing.h"

void rows_append(const struct view *view, uint64_t which, struct buffer *out)
{
    const char *opening = "[";
    buffer_append_text(out, ",\"rows\":[");
    for (int y = 0; which >> y && y < FIELD_HEIGHT; y++) {
        if (which >> y & 1) {
            json_append_int(out, opening, y);
            buffer_append_text(out, ",\"");
            buffer_append(out, view->cells[y], FIELD_WIDTH);
            buffer_append_text(out, "\"]");
            opening = ",[";
        }
    }
    buffer_append_text(out, "]");
}

void rows_append_packed(const struct view *view, uint64_t which, struct buffer *out)
{
    buffer_append_text(out, ",\"rows\":\"");
    for (int y = 0; which >> y && y < FIELD_HEIGHT; y++) {
        if (which >> y & 1) {
            pack_row(y, view->cells[y], buffer_reserve(out, PACKED_ROW_LENGTH));
            buffer_commit(out, PACKED_ROW_LENGTH);
        }
    }
    buffer_append_text(out, "\"");
}

static bool read_packed(const char *text, struct view *view, uint64_t *which, struct failure *why)
{
    const size_t length = strlen(text);
    for (size_t at = 0; at < length; at += PACKED_ROW_LENGTH) {
        const int y = at + PACKED_ROW_LENGTH <= length ? unpack_row(text + at, view->cells) : -1;
        if (y < 0) {
            return FAIL(why, "rows: character %zu does not start a packed row", at + 1);
        }
        *which |= UINT64_C(1) << y;
    }
    return true;
}

bool rows_read(const cJSON *rows, struct view *view, uint64_t *which, struct failure *why)
{
    if (cJSON_IsString(rows)) {
        return read_packed(rows->valuestring, view, which, why);
    }
    if (!cJSON_IsArray(rows)) {
        return FAIL(why, "rows: must be a list");
    }
    const cJSON *row = NULL;
    cJSON_ArrayForEach (row, rows) {
        int32_t y = 0;
        const char *cells = cJSON_GetStringValue(cJSON_GetArrayItem(row, 1));
        if (!cJSON_IsArray(row) || !json_read_int(row->child, 0, FIELD_HEIGHT - 1, &y) || !cells ||
            strspn(cells, ".IOTJLSZG#") != FIELD_WIDTH || cells[FIELD_WIDTH] != '\0') {
            return FAIL(why, "rows: each must be a y from 0 to %d and %d cells", FIELD_HEIGHT - 1,
                        FIELD_WIDTH);
        }
        memcpy(view->cells[y], cells, FIELD_WIDTH);
        *which |= UINT64_C(1) << y;
    }
    return true;
}
