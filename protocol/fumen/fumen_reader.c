/* Finds the fumen in pasted text, and reads its pages. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/fumen/fumen_code.h"
#include "protocol/fumen/fumen_comment.h"

#define VERSION "115"

enum {
    VERSION_DIGITS = sizeof VERSION - 1
};

struct reader {
    const char *digits; /* those not yet read */
    int32_t repeats;    /* pages still to come that leave the field alone */
    struct fumen_page page;
};

/* In place: drops line breaks and spaces, undoes a URL's percent-encoding, and drops the `?` that a
 * fumen has for line breaks. */
static void unwrap(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (!strchr(" \t\r\n", *in)) {
            *out++ = *in;
        }
    }
    *out = '\0';
    out = text;
    for (const char *in = text; *in; in++) {
        char byte = *in;
        if (byte == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            byte = (char)strtol((const char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        }
        if (!strchr("? \t\r\n", byte)) {
            *out++ = byte;
        }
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

/* Cuts unwrapped text off where the fumen ends, and points at its digits. */
static bool find_digits(char *text, const char **digits, struct failure *why)
{
    char *version = find_version(text);
    if (!version) {
        return FAIL(why, "this is not a fumen: it has no \"v" VERSION "@\"");
    }
    const int age = strncmp(version, VERSION, VERSION_DIGITS);
    if (age != 0) {
        return FAIL(why, "this fumen is of %s version, v%.3s; only v" VERSION " can be read",
                    age < 0 ? "an older" : "a newer", version);
    }
    char *start = version + VERSION_DIGITS + 1;
    char *end = start + strspn(start, fumen_digits);
    /* The rest of a URL may follow, or the end of a quotation. */
    if (*end && !strchr("&#\"'`>)]", *end)) {
        return FAIL(why, "the fumen is broken: character %d of its data is not a fumen's",
                    (int)(end - start) + 1);
    }
    *end = '\0';
    *digits = start;
    return true;
}

static bool read_number(struct reader *reader, int count, int32_t *number, struct failure *why)
{
    *number = 0;
    for (int i = 0; i < count; i++) {
        if (!*reader->digits) {
            return FAIL(why, "it is cut short");
        }
        const int32_t digit = (int32_t)(strchr(fumen_digits, *reader->digits++) - fumen_digits);
        *number |= digit << (6 * i);
    }
    return true;
}

/* A field is runs of cells whose codes change by the same amount. */
static bool read_field(struct reader *reader, struct failure *why)
{
    struct fumen_field *field = &reader->page.field;
    int32_t run = 0;
    for (int place = 0; place < FUMEN_CELLS;) {
        if (!read_number(reader, FUMEN_RUN_DIGITS, &run, why)) {
            return false;
        }
        const int end = place + run % FUMEN_CELLS + 1;
        if (end > FUMEN_CELLS) {
            return FAIL(why, "the field has too many cells");
        }
        for (; place < end; place++) {
            const int code = fumen_cell_code(field, place) + run / FUMEN_CELLS - FUMEN_GREY;
            if (code < 0 || code > FUMEN_GREY) {
                return FAIL(why, "a cell has no known colour");
            }
            fumen_set_cell_code(field, place, code);
        }
    }
    return run != FUMEN_UNCHANGED || read_number(reader, 1, &reader->repeats, why);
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
    if (!fumen_unpack_action(action, page, &has_comment)) {
        return FAIL(why, "its flags are unknown");
    }
    if (page->has_piece && !fumen_holds_piece(page->piece)) {
        return FAIL(why, "the piece is outside the field");
    }
    return !has_comment || read_comment(reader, why);
}

static bool read_pages(struct reader *reader, fumen_taker *take, void *context, struct failure *why)
{
    bool wanted = true;
    for (int number = 1; number == 1 || *reader->digits || reader->repeats > 0; number++) {
        if (!read_page(reader, why)) {
            return FAIL_IN(why, "the fumen is broken on page %d: ", number);
        }
        wanted = wanted && take(&reader->page, context);
        if (!wanted) {
            reader->page.comment[0] = '\0'; /* following a long quiz is most of the work */
        }
        fumen_turn_page(&reader->page);
    }
    return true;
}

bool fumen_read(const char *text, fumen_taker *take, void *context, struct failure *why)
{
    if (strlen(text) > FUMEN_BYTES_MAX) {
        return FAIL(why, "the fumen is too long: the limit is %d KiB", FUMEN_BYTES_MAX / 1024);
    }
    struct reader reader = {0};
    fumen_page_clear(&reader.page);
    char *plain = must_copy(text);
    unwrap(plain);
    const bool read =
        find_digits(plain, &reader.digits, why) && read_pages(&reader, take, context, why);
    free(plain);
    return read;
}
