/* Finds the fumen in pasted text, and reads its pages. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/language.h"
#include "protocol/fumen/fumen_code.h"
#include "protocol/fumen/fumen_comment.h"

#define BLANKS " \t\r\n"

enum {
    VERSION_DIGITS = 3,
    OLD_ROWS = 21, /* of v110's field */
};

struct reader {
    const char *start;  /* of its digits */
    const char *digits; /* those not yet read, with a space for each gap between them */
    int first_place;    /* of the cells that this version has */
    int32_t repeats;    /* pages still to come that leave the field alone */
    struct fumen_page page;
};

/* In place: makes line breaks spaces, undoes a URL's percent-encoding, and drops the `?` that a
 * fumen has for line breaks. A line may break anywhere, even within an escape or the version's
 * mark. */
static void unwrap(char *text)
{
    char *out = text;
    bool in_data = false;
    for (const char *in = text; *in; in++) {
        const char *high = in + 1 + strspn(in + 1, BLANKS);
        const char *low = *high ? high + 1 + strspn(high + 1, BLANKS) : high;
        char byte = *in;
        if (byte == '%' && isxdigit((unsigned char)*high) && isxdigit((unsigned char)*low)) {
            byte = (char)strtol((const char[]){*high, *low, '\0'}, NULL, 16);
            in = low;
        }
        if (!strchr("?" BLANKS, byte)) {
            *out++ = byte;
        } else if (in_data && byte != '?' && out[-1] != ' ') {
            *out++ = ' ';
        }
        in_data |= byte == '@';
    }
    *out = '\0';
}

/* The digits of the first mark such as "v115@", or NULL. Viewers use d and m in place of the v. */
static char *find_version(char *text)
{
    for (char *at = strpbrk(text, "vdmVDM"); at; at = strpbrk(at + 1, "vdmVDM")) {
        if (strspn(at + 1, "0123456789") == VERSION_DIGITS && at[1 + VERSION_DIGITS] == '@') {
            return at + 1;
        }
    }
    return NULL;
}

/* Points the reader at the first page. */
static bool find_digits(char *text, struct reader *reader, struct failure *why)
{
    char *version = find_version(text);
    if (!version) {
        return FAIL(why, "%s", tr("this is not a fumen: it has no \"v115@\""));
    }
    const long number = strtol(version, NULL, 10);
    if (number != 110 && number != 115) {
        return FAIL(why, "%s",
                    TR("this fumen has version {0}, and only {1} and {2} can be read",
                       FORMAT("%.3s", version), "110", "115"));
    }
    char *digits = version + VERSION_DIGITS + 1;
    char *second = find_version(digits);
    if (second) {
        second[-1] = ','; /* its mark would read as digits */
    }
    reader->start = reader->digits = digits;
    reader->first_place = number == 110 ? (FUMEN_ROWS - OLD_ROWS) * FIELD_WIDTH : 0;
    fumen_page_clear(&reader->page);
    return true;
}

static bool is_digit(char character)
{
    return character && strchr(fumen_digits, character);
}

static bool read_number(struct reader *reader, int count, int32_t *number, struct failure *why)
{
    *number = 0;
    for (int i = 0; i < count; i++) {
        reader->digits += *reader->digits == ' ';
        if (!is_digit(*reader->digits)) {
            return *reader->digits ? FAIL(why, "character %d of its data is not a fumen's",
                                          (int)(reader->digits - reader->start) + 1)
                                   : FAIL(why, "it is cut short");
        }
        const int32_t digit = (int32_t)(strchr(fumen_digits, *reader->digits++) - fumen_digits);
        *number |= digit << (6 * i);
    }
    return true;
}

/* A field is runs of cells whose codes change by the same amount. Some programs write one cell too
 * many. */
static bool read_field(struct reader *reader, struct failure *why)
{
    struct fumen_field *field = &reader->page.field;
    const int cells = FUMEN_CELLS - reader->first_place;
    int32_t run = 0;
    for (int place = reader->first_place; place < FUMEN_CELLS;) {
        if (!read_number(reader, FUMEN_RUN_DIGITS, &run, why)) {
            return false;
        }
        const int end = place + run % cells + 1;
        if (end > FUMEN_CELLS + 1) {
            return FAIL(why, "the field has too many cells");
        }
        for (; place < min_int(end, FUMEN_CELLS); place++) {
            const int code = fumen_cell_code(field, place) + run / cells - FUMEN_GREY;
            if (code < 0 || code > FUMEN_GREY) {
                return FAIL(why, "a cell has no known colour");
            }
            fumen_set_cell_code(field, place, code);
        }
    }
    return run != (FUMEN_GREY + 1) * cells - 1 || read_number(reader, 1, &reader->repeats, why);
}

static bool read_comment(struct reader *reader, struct failure *why)
{
    char escaped[FUMEN_COMMENT_SIZE];
    int32_t length = 0;
    int32_t group = 0;
    if (!read_number(reader, FUMEN_LENGTH_DIGITS, &length, why)) {
        return false;
    }
    for (int i = 0; i < length; i++) {
        if (i % FUMEN_GROUP_CHARACTERS == 0 &&
            !read_number(reader, FUMEN_GROUP_DIGITS, &group, why)) {
            return false;
        }
        escaped[i] = (char)(' ' + group % FUMEN_CHARACTER_BASE);
        group /= FUMEN_CHARACTER_BASE;
        if (escaped[i] > '~') {
            return FAIL(why, "the comment has an unknown character");
        }
    }
    escaped[length] = '\0';
    fumen_comment_unescape(escaped, reader->page.comment);
    struct fumen_quiz quiz;
    reader->page.quiz = fumen_quiz_parse(reader->page.comment, &quiz);
    return true;
}

static bool read_page(struct reader *reader, struct failure *why)
{
    struct fumen_page *page = &reader->page;
    if (reader->repeats > 0) {
        reader->repeats--;
    } else if (!read_field(reader, why)) {
        return false;
    }
    int32_t action = 0;
    bool has_comment = false;
    if (!read_number(reader, FUMEN_ACTION_DIGITS, &action, why)) {
        return false;
    }
    if (!fumen_unpack_action(action, reader->first_place, page, &has_comment)) {
        return FAIL(why, "its flags are unknown");
    }
    if (page->has_piece && !fumen_holds_piece(page->piece)) {
        return FAIL(why, "the piece is outside the field");
    }
    return !has_comment || read_comment(reader, why);
}

/* A fumen ends with a page that no digit follows. Where pages go on after a space but cannot be
 * read, that is a caption, and the fumen ended at the space. */
static bool count_pages(struct reader reader, int *count, bool *is_followed, struct failure *why)
{
    *count = 0;
    for (int number = 1;; number++) {
        if (!read_page(&reader, why)) {
            *is_followed = true;
            return *count > 0 ||
                   FAIL_IN(why, "%s: ", TR("the fumen is broken on page {0}", NUMBER(number)));
        }
        const char *next = reader.digits + (*reader.digits == ' ');
        if (reader.repeats == 0 && !is_digit(*reader.digits)) {
            *count = number;
        }
        if (reader.repeats == 0 && !is_digit(*next)) {
            /* The rest of a URL says nothing more, nor does the end of a quotation or a sentence.
             */
            *is_followed = !strchr("&#", *next) && next[strspn(next, " \"'`>)].")];
            return true;
        }
        reader.page.comment[0] = '\0'; /* following a long quiz is most of the work */
        fumen_turn_page(&reader.page);
    }
}

bool fumen_read(const char *text, fumen_taker *take, void *context, struct failure *why)
{
    if (strlen(text) > FUMEN_BYTES_MAX) {
        return FAIL(
            why, "%s",
            TR("the fumen is too long: the limit is {0} KiB", NUMBER(FUMEN_BYTES_MAX / 1024)));
    }
    struct reader reader = {0};
    int count = 0;
    char *plain = must_copy(text);
    unwrap(plain);
    const bool read = find_digits(plain, &reader, why) &&
                      count_pages(reader, &count, &reader.page.is_followed, why);
    for (; read && count > 0 && read_page(&reader, why) && take(&reader.page, context); count--) {
        fumen_turn_page(&reader.page);
    }
    free(plain);
    return read;
}
