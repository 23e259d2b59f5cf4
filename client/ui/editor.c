#include "client/ui/editor.h"

#include <string.h>

#include "common/util/text.h"

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static int count_characters(const char *text, size_t length)
{
    int count = 0;
    for (size_t i = 0; i < length; i++) {
        count += !continues_character(text[i]);
    }
    return count;
}

static bool is_mark(const char *text)
{
    return *text && text_character_width(text_next(&text)) == 0;
}

/* The cursor treats a character and its combining marks as one. */
static size_t step(const char *text, size_t at, int direction)
{
    while (direction < 0 ? at > 0 : text[at] != '\0') {
        at = direction < 0 ? at - 1 : at + 1;
        if (!continues_character(text[at]) && !is_mark(text + at)) {
            break;
        }
    }
    return at;
}

static size_t word_start(const char *text, size_t at)
{
    while (at > 0 && text[at - 1] == ' ') {
        at--;
    }
    while (at > 0 && text[at - 1] != ' ') {
        at--;
    }
    return at;
}

static void cut(struct editor *editor, size_t from, size_t to)
{
    memmove(editor->text + from, editor->text + to, strlen(editor->text + to) + 1);
    editor->cursor = from;
}

void editor_insert(struct editor *editor, const char *text)
{
    int room = CHAT_CHARACTERS_MAX - count_characters(editor->text, strlen(editor->text));
    for (; *text && room > 0; room--) {
        char encoded[5];
        const size_t length = text_encode(text_next(&text), encoded);
        char *at = editor->text + editor->cursor;
        memmove(at + length, at, strlen(at) + 1);
        memcpy(at, encoded, length);
        editor->cursor += length;
    }
}

static void take_shortcut(struct editor *editor, int32_t letter)
{
    if (letter == 'a' || letter == 'e') {
        editor->cursor = letter == 'a' ? 0 : strlen(editor->text);
    } else if (letter == 'u' || letter == 'w') {
        cut(editor, letter == 'u' ? 0 : word_start(editor->text, editor->cursor), editor->cursor);
    }
}

void editor_key(struct editor *editor, const struct stroke *stroke)
{
    const size_t at = editor->cursor;
    if (stroke_is_shortcut(stroke) && !stroke->text[0]) {
        take_shortcut(editor, stroke->modifiers & MODIFIER_CTRL ? stroke->code : 0);
    } else if (stroke->code == KEYCODE_HOME || stroke->code == KEYCODE_END) {
        take_shortcut(editor, stroke->code == KEYCODE_HOME ? 'a' : 'e');
    } else if (stroke->code == KEYCODE_LEFT || stroke->code == KEYCODE_RIGHT) {
        editor->cursor = step(editor->text, at, stroke->code == KEYCODE_LEFT ? -1 : 1);
    } else if (stroke->code == KEYCODE_BACKSPACE) {
        cut(editor, step(editor->text, at, -1), at);
    } else if (stroke->code == KEYCODE_DELETE) {
        cut(editor, at, step(editor->text, at, 1));
    } else {
        editor_insert(editor, stroke->text);
    }
}

static void draw_plainly(const struct editor *editor, struct pen *pen)
{
    const char *text = editor->text;
    const size_t after = step(text, editor->cursor, 1);
    const int columns = pen->end - pen->x - 2;
    size_t start = 0;
    while (start < editor->cursor &&
           start + text_fit(text + start, columns, sizeof editor->text) < editor->cursor) {
        start = step(text, start, 1);
    }
    pen_print(pen, INK_PLAIN, "%.*s", (int)(editor->cursor - start), text + start);
    pen_print(pen, INK_SELECTED, "%.*s%s", (int)(after - editor->cursor), text + editor->cursor,
              after == editor->cursor ? " " : "");
    pen_write(pen, INK_PLAIN, text + after);
}

void editor_draw(const struct editor *editor, struct pen *pen)
{
    if (!editor->hidden) {
        draw_plainly(editor, pen);
        return;
    }
    struct editor stars = {.cursor = (size_t)count_characters(editor->text, editor->cursor)};
    memset(stars.text, '*', (size_t)count_characters(editor->text, strlen(editor->text)));
    draw_plainly(&stars, pen);
}
