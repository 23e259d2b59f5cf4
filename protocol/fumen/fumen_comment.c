#include "protocol/fumen/fumen_comment.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/util/text.h"

#define QUIZ_MARK "#Q="

/* JavaScript escapes UTF-16, where a character past U+FFFF is a pair of surrogates. */
enum {
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_RANGE = 0x400,
    FIRST_PAIRED = 0x10000,
    REPLACEMENT = 0xfffd,
};

static void escape_character(int32_t character, char *out, size_t size)
{
    const unsigned code = (unsigned)character;
    if (code < 0x80 && (isalnum(character) || strchr("@*_+-./", character))) {
        snprintf(out, size, "%c", character);
    } else if (code < 0x100) {
        snprintf(out, size, "%%%02X", code);
    } else if (code < FIRST_PAIRED) {
        snprintf(out, size, "%%u%04X", code);
    } else {
        snprintf(out, size, "%%u%04X%%u%04X",
                 HIGH_SURROGATES + (code - FIRST_PAIRED) / SURROGATE_RANGE,
                 LOW_SURROGATES + code % SURROGATE_RANGE);
    }
}

void fumen_comment_escape(const char *comment, char escaped[FUMEN_COMMENT_SIZE])
{
    size_t length = 0;
    for (int32_t character = text_next(&comment); character; character = text_next(&comment)) {
        char code[24];
        escape_character(character, code, sizeof code);
        if (length + strlen(code) > FUMEN_COMMENT_MAX) {
            break;
        }
        memcpy(escaped + length, code, strlen(code));
        length += strlen(code);
    }
    escaped[length] = '\0';
}

/* Takes one UTF-16 unit: %uXXXX, %XX, or else a character as it stands. */
static int32_t take_unit(const char **text)
{
    const char *at = *text;
    const bool wide = at[0] == '%' && at[1] == 'u';
    const size_t digits = wide ? 4 : 2;
    char hex[5] = "";
    if (at[0] == '%') {
        at += wide ? 2 : 1;
        memcpy(hex, at, strnlen(at, digits));
    }
    if (strspn(hex, "0123456789abcdefABCDEF") < digits) {
        return *(*text)++;
    }
    *text = at + digits;
    return (int32_t)strtol(hex, NULL, 16);
}

static bool is_among(int32_t unit, int32_t surrogates)
{
    return unit >= surrogates && unit < surrogates + SURROGATE_RANGE;
}

static int32_t take_character(const char **text)
{
    const int32_t unit = take_unit(text);
    const char *after = *text;
    const int32_t low = is_among(unit, HIGH_SURROGATES) ? take_unit(&after) : 0;
    if (is_among(low, LOW_SURROGATES)) {
        *text = after;
        return FIRST_PAIRED + (unit - HIGH_SURROGATES) * SURROGATE_RANGE + low - LOW_SURROGATES;
    }
    const bool alone = is_among(unit, HIGH_SURROGATES) || is_among(unit, LOW_SURROGATES);
    return unit == 0 || alone ? REPLACEMENT : unit;
}

/* No character takes more bytes than its escape, so the result fits. */
void fumen_comment_unescape(const char *escaped, char comment[FUMEN_COMMENT_SIZE])
{
    size_t length = 0;
    while (*escaped) {
        char bytes[5];
        const size_t count = text_encode(take_character(&escaped), bytes);
        memcpy(comment + length, bytes, count);
        length += count;
    }
    comment[length] = '\0';
}

/* Takes a piece's letter, in either case, or returns 0. */
static char take_piece(const char **text)
{
    const char letter = (char)toupper((unsigned char)**text);
    if (kind_from_letter(letter) < 0) {
        return '\0';
    }
    ++*text;
    return letter;
}

static bool take_mark(const char **text, const char *mark)
{
    const bool there = strncmp(*text, mark, strlen(mark)) == 0;
    *text += there ? strlen(mark) : 0;
    return there;
}

bool fumen_quiz_parse(const char *comment, struct fumen_quiz *quiz)
{
    if (!take_mark(&comment, QUIZ_MARK)) {
        return false;
    }
    char packed[FUMEN_COMMENT_SIZE] = "";
    size_t length = 0;
    for (; *comment; comment++) {
        if (!strchr(" \t\r\n", *comment)) {
            packed[length++] = *comment;
        }
    }
    packed[length] = '\0';

    const char *at = packed;
    bool valid = take_mark(&at, "[");
    quiz->hold = take_piece(&at);
    valid = valid && take_mark(&at, "](");
    quiz->pieces[0] = take_piece(&at);
    valid = valid && take_mark(&at, ")");
    char *end = quiz->pieces[0] ? quiz->pieces + 1 : quiz->pieces;
    for (char piece = take_piece(&at); piece; piece = take_piece(&at)) {
        *end++ = piece;
    }
    *end = '\0';
    memcpy(quiz->rest, at, strlen(at) + 1);
    return valid;
}

void fumen_quiz_format(char hold, const char *pieces, char comment[FUMEN_COMMENT_SIZE])
{
    const char held[] = {hold, '\0'};
    snprintf(comment, FUMEN_COMMENT_SIZE, QUIZ_MARK "[%s](%c)%s", held, pieces[0], pieces + 1);
}

/* Returns how many of the quiz's pieces are used up by placing this one, with a hold if need be. */
static int use_piece(struct fumen_quiz *quiz, char placed)
{
    const char current = quiz->pieces[0];
    if (!placed) {
        return 0;
    }
    if (placed == current) {
        return 1;
    }
    if (placed == quiz->hold) {
        quiz->hold = current;
        return current ? 1 : 0;
    }
    if (!quiz->hold && current && placed == quiz->pieces[1]) {
        quiz->hold = current;
        return 2;
    }
    return 0;
}

/* The quiz never grows, so what is written here fits. */
void fumen_quiz_advance(char comment[FUMEN_COMMENT_SIZE], char placed)
{
    struct fumen_quiz quiz;
    if (!fumen_quiz_parse(comment, &quiz)) {
        return;
    }
    const char *pieces = quiz.pieces + use_piece(&quiz, placed);
    const char *rest = quiz.rest;
    if (pieces[0]) {
        fumen_quiz_format(quiz.hold, pieces, comment);
    } else if (quiz.hold) {
        fumen_quiz_format('\0', (const char[]){quiz.hold, '\0'}, comment);
    } else {
        comment[0] = '\0';
        take_mark(&rest, ";");
    }
    memcpy(comment + strlen(comment), rest, strlen(rest) + 1);
}
