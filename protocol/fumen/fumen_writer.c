/* Writes a fumen page by page. */
#include <assert.h>
#include <string.h>

#include "protocol/fumen/fumen_code.h"
#include "protocol/fumen/fumen_comment.h"

#define MARK "v115@"

enum {
    LINE_CHARACTERS = 47 /* between the `?` breaks that the fumen editor makes */
};

static void write_number(struct fumen_writer *writer, int32_t number, int count)
{
    for (int i = 0; i < count; i++) {
        buffer_append(&writer->digits, &fumen_digits[number % FUMEN_BASE], 1);
        number /= FUMEN_BASE;
    }
}

void fumen_writer_start(struct fumen_writer *writer)
{
    *writer = (struct fumen_writer){0};
    fumen_page_clear(&writer->next);
    buffer_append_text(&writer->digits, MARK);
}

static int change_at(const struct fumen_writer *writer, const struct fumen_field *field, int place)
{
    return fumen_cell_code(field, place) - fumen_cell_code(&writer->next.field, place) + FUMEN_GREY;
}

/* An unchanged field is followed by a digit that counts how many more there are. */
static void write_unchanged_field(struct fumen_writer *writer)
{
    char *count = &writer->digits.bytes[writer->repeat_at];
    if (writer->repeat_at > 0 && *count != fumen_digits[FUMEN_BASE - 1]) {
        *count = strchr(fumen_digits, *count)[1];
        return;
    }
    write_number(writer, FUMEN_UNCHANGED, FUMEN_RUN_DIGITS);
    writer->repeat_at = writer->digits.length;
    write_number(writer, 0, 1);
}

static void write_field(struct fumen_writer *writer, const struct fumen_field *field)
{
    for (int start = 0, end = 0; start < FUMEN_CELLS; start = end) {
        const int change = change_at(writer, field, start);
        while (end < FUMEN_CELLS && change_at(writer, field, end) == change) {
            end++;
        }
        const int32_t run = change * FUMEN_CELLS + end - start - 1;
        if (run == FUMEN_UNCHANGED) {
            write_unchanged_field(writer);
        } else {
            write_number(writer, run, FUMEN_RUN_DIGITS);
            writer->repeat_at = 0;
        }
    }
}

static void write_comment(struct fumen_writer *writer, const char *escaped)
{
    const int length = (int)strlen(escaped);
    write_number(writer, length, FUMEN_LENGTH_DIGITS);
    for (int start = 0; start < length; start += FUMEN_GROUP_CHARACTERS) {
        int32_t group = 0;
        for (int i = min_int(start + FUMEN_GROUP_CHARACTERS, length) - 1; i >= start; i--) {
            group = group * FUMEN_CHARACTER_BASE + (escaped[i] - ' ');
        }
        write_number(writer, group, FUMEN_GROUP_DIGITS);
    }
}

void fumen_writer_add(struct fumen_writer *writer, const struct fumen_page *page)
{
    assert(!page->has_piece || fumen_holds_piece(page->piece));
    const bool has_comment = strcmp(page->comment, writer->next.comment) != 0;
    write_field(writer, &page->field);
    write_number(writer, fumen_pack_action(page, has_comment), FUMEN_ACTION_DIGITS);
    writer->next = *page;
    if (has_comment) {
        char escaped[FUMEN_COMMENT_SIZE];
        fumen_comment_escape(page->comment, escaped);
        write_comment(writer, escaped);
        fumen_comment_unescape(escaped, writer->next.comment); /* it may have been cut */
    }
    fumen_turn_page(&writer->next);
}

void fumen_writer_finish(struct fumen_writer *writer, struct buffer *out)
{
    for (size_t at = 0; at < writer->digits.length; at += LINE_CHARACTERS) {
        const char *line = writer->digits.bytes + at;
        buffer_append_text(out, at > 0 ? "?" : "");
        buffer_append(out, line, strnlen(line, LINE_CHARACTERS));
    }
    buffer_free(&writer->digits);
}
