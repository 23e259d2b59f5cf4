#include "server/export/spreadsheet.h"

#include <string.h>

/* Without a byte-order mark, Excel does not take it for UTF-8. */
void spreadsheet_begin(struct buffer *out)
{
    buffer_append_text(
        out, "\xEF\xBB\xBF"
             "date,tournament,format,match,stage,player1,player2,wins1,wins2,winner,award\r\n");
}

/* Quotes do not stop a cell being taken for a formula. An apostrophe does. */
static void add_text(struct buffer *out, const char *text, const char *ending)
{
    text = text ? text : "";
    const char first = text[strspn(text, " ")];
    buffer_append_text(out, first && strchr("=+-@\t\r", first) ? "\"'" : "\"");
    for (; *text; text++) {
        buffer_append(out, *text == '"' ? "\"\"" : text, 1 + (*text == '"'));
    }
    buffer_print(out, "\"%s", ending);
}

static void add_number(struct buffer *out, const cJSON *number)
{
    buffer_print(out, "%d,", number ? number->valueint : 0);
}

void spreadsheet_add(struct buffer *out, const struct past_tournament *past, const cJSON *record)
{
    const cJSON *match = NULL;
    cJSON_ArrayForEach (match, json_member(record, "matches")) {
        add_text(out, FORMAT("%.*s", (int)strcspn(past->ended, "T"), past->ended), ",");
        add_text(out, past->name, ",");
        add_text(out, past->format, ",");
        add_number(out, json_member(match, "id"));
        add_text(out, cJSON_GetStringValue(json_member(match, "stage")), ",");
        for (int side = 0; side < 2; side++) {
            add_text(out,
                     cJSON_GetStringValue(cJSON_GetArrayItem(json_member(match, "players"), side)),
                     ",");
        }
        for (int side = 0; side < 2; side++) {
            add_number(out, cJSON_GetArrayItem(json_member(match, "wins"), side));
        }
        add_text(out, cJSON_GetStringValue(json_member(match, "winner")), ",");
        add_text(out, cJSON_GetStringValue(json_member(match, "award")), "\r\n");
    }
}
