#include "client/input/decoder.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/util/buffer.h"
#include "tests/support/test.h"

#define E "\x1B"

/* Inputs are written as words: a key's name, after ^ for Ctrl or ~ for Alt, then * for a repeat
 * or / for a release, then with `texts`, = and what it types. */
struct transcript {
    struct decoder decoder;
    struct buffer words;
    bool texts;
    struct input answer; /* the last about the cursor or the background */
};

static void add_stroke(struct transcript *transcript, const struct stroke *stroke)
{
    char word[2048];
    const bool typed = transcript->texts && stroke->text[0];
    snprintf(word, sizeof word, "%s%s%s%s%s%s", stroke->modifiers & MODIFIER_CTRL ? "^" : "",
             stroke->modifiers & MODIFIER_ALT ? "~" : "", keycode_name(stroke_key(stroke)).text,
             (const char *[]){"", "*", "/"}[stroke->phase], typed ? "=" : "",
             typed ? stroke->text : "");
    buffer_append_text(&transcript->words, word);
}

static void on_input(void *context, const struct input *input)
{
    static const char *const words[] = {"",        "paste:", "in",         "out",    "interrupt",
                                        "suspend", "kitty",  "attributes", "repaint"};
    struct transcript *transcript = context;
    if (input->type == INPUT_CURSOR_REPLY || input->type == INPUT_BACKGROUND_REPLY) {
        transcript->answer = *input;
        return;
    }
    buffer_append_text(&transcript->words, transcript->words.length ? " " : "");
    if (input->type == INPUT_MOUSE) {
        buffer_append_text(&transcript->words,
                           FORMAT("%d@%d,%d", input->button, input->column, input->row));
        return;
    }
    buffer_append_text(&transcript->words, words[input->type]);
    if (input->type == INPUT_KEY) {
        add_stroke(transcript, &input->stroke);
    } else if (input->type == INPUT_PASTE) {
        buffer_append_text(&transcript->words, input->paste);
    }
}

static void begin(struct transcript *transcript, bool texts)
{
    *transcript = (struct transcript){.decoder = {on_input, transcript}, .texts = texts};
    buffer_reserve(&transcript->words, 0);
}

static void feed(struct transcript *transcript, const char *bytes, size_t length, size_t step,
                 int64_t now)
{
    for (size_t at = 0; at < length; at += step) {
        decoder_expire(&transcript->decoder, now);
        decoder_feed(&transcript->decoder, bytes + at, length - at < step ? length - at : step,
                     now);
    }
}

static void type(struct transcript *transcript, const char *bytes, int64_t now)
{
    feed(transcript, bytes, strlen(bytes), SIZE_MAX / 2, now);
}

static void end(struct transcript *transcript, const char *expected)
{
    decoder_expire(&transcript->decoder, INT64_MAX);
    ck_assert_str_eq(transcript->words.bytes, expected);
    buffer_free(&transcript->words);
}

static size_t unescape(char *text)
{
    size_t length = 0;
    for (const char *at = text; *at && *at != '\n'; at++) {
        if (at[0] == '\\' && at[1] == 'x') {
            text[length++] = (char)strtol((char[]){at[2], at[3], 0}, NULL, 16);
            at += 3;
        } else if (at[0] == '\\') {
            text[length++] = '\x1B';
            at++;
        } else {
            text[length++] = *at;
        }
    }
    return length;
}

#define PLAIN_HOLDS                                                                                \
    "Left Left Left Left Z Z Z Z Space Space Space Space Escape Escape Escape Escape "
#define PLAIN_REST "Enter interrupt Left Left Left Left Z Z Z Left Z Left Left out in suspend"

static const struct {
    const char *path;
    const char *inputs;
    bool texts;
} recordings[] = {
    {"tests/data/keys-xterm.txt", "attributes in " PLAIN_HOLDS PLAIN_REST},
    {"tests/data/keys-tmux.txt", "in attributes " PLAIN_HOLDS PLAIN_REST},
    {"tests/data/keys-kitty-15.txt",
     "kitty kitty attributes Left Left* Left* Left* Left/ Z Z* Z* Z* Z/ "
     "Space Space* Space* Space* Space/ Shift Shift/ Escape Escape* Escape* Escape* Escape/ "
     "Enter Enter/ Ctrl interrupt ^C/ ^Ctrl/ Left Left* Left* Left* Z Z/ Left/ Z Shift Z/ Shift/ "
     "Z Z/ Left Left/ Z Z/ Left Left/ Left out Left/ in Ctrl suspend ^Ctrl/ Z/ Shift Z Shift/ Z/ Я "
     "Я/"},
    {"tests/data/keys-kitty-31.txt",
     "kitty kitty attributes Left Left/ Z=z Z/ Space=  Space/ Shift Shift/ Escape Escape/ "
     "Enter Enter/ Ctrl interrupt ^C/ ^Ctrl/ Shift Z=Z Shift/ Z/ Я=я Я/",
     true},
};

static void play_recording(int index, size_t step)
{
    struct transcript transcript;
    begin(&transcript, recordings[index].texts);
    FILE *file = fopen(recordings[index].path, "r");
    ck_assert_ptr_nonnull(file);
    for (char line[256]; fgets(line, sizeof line, file);) {
        if (line[0] != '#') {
            char *bytes = NULL;
            const int64_t now = strtoll(line, &bytes, 10);
            feed(&transcript, bytes + 1, unescape(bytes + 1), step, now);
        }
    }
    fclose(file);
    end(&transcript, recordings[index].inputs);
}

TEST_EACH(recordings_decode_the_same_in_reads_of_every_size, COUNT_OF(recordings))
{
    for (size_t step = 1; step <= 64; step++) {
        play_recording(index, step);
    }
}

static const struct {
    const char *bytes;
    const char *inputs;
} cases[] = {
    {E "OA" E "OB" E "OC" E "OD" E "OH" E "OM", "Up Down Right Left Home Enter"},
    {E "[5~" E "[6;1:3~" E "[3~" E "[1~" E "[F", "PageUp PageDown/ Delete Home End"},
    {E "OP" E "OR" E "[13~" E "[24~" E "[[A" E "[[E", "F1 F3 F3 F12 F1 F5"},
    {"aZ?é漢😀", "A=a Z=Z ?=? É=é 漢=漢 😀=😀"},
    {"\r\n\t\x7F\b" E "[Z", "Enter Enter Tab Backspace Backspace Tab"},
    {"\x15" E "x" E "я" E "[1;5D", "^U ~X ~Я ^Left"},
    {E "[47:63;2;63u" E "[47;1:3u", "?=? //"},
    {E "[97;65u" E "[97:65;66u" E "[97;129u", "A=A A=a A=a"},
    {E "[57400;129;49u" E "[57414u" E "[57417u" E "[57447u", "1=1 Enter Left Shift"},
    {E "[57442;5u" E "[57448;1:3u" E "[57443;3u" E "[57449;1:3u", "^Ctrl Ctrl/ ~Alt Alt/"},
    {E "[0;;28450:23383u", "=漢字"},
    {E "[97;;27u", "A=a"},
    {E "[1089::99;5u" E "[99;69u" E "[27;5;99~", "interrupt interrupt interrupt"},
    {E "[106::99;5u" E "[99;6u" E "[122;5:2u", "^J ^C ^Z*"},
    {E "[200~x " E "[A\x03q\r\nя" E "[20" E "[201~z", "paste:x ?[A q  я?[20 Z=z"},
    {E "]11;rgb:0/0/0\a" E "]52;c;xyz" E "\\" E "P1$rq" E "\\" E "_Gx" E "\\c", "C=c"},
    {E "[12;40R" E "[<0;3;4m" E "[Mxzc" E "[>1;2c" E "[99~" E "(B" E "[2A" E "[0n" E "[1;1:9D", ""},
    {E "[99999999999999999999u" E "[55296u" E "[1;2;3;4u", ""},
    {E "[<0;3;4M" E "[<65;300;1M", "0@2,3 65@299,0"},
    {E "[1;" E "[D" E "]cut" E "[C" E "[5\x03" E "]x\x03", "Left Right interrupt interrupt"},
    {"\xFF\x80\xC3x\xED\xA0\x80\xC0\x80\xC2\x9B", "X=x"},
};

TEST_EACH(sequences_mean_the_same_in_reads_of_every_size, COUNT_OF(cases))
{
    const size_t length = strlen(cases[index].bytes);
    for (size_t step = 1; step <= length; step++) {
        struct transcript transcript;
        begin(&transcript, true);
        feed(&transcript, cases[index].bytes, length, step, 0);
        end(&transcript, cases[index].inputs);
    }
}

TEST(escape_is_a_key_only_once_its_time_is_up)
{
    struct transcript transcript;
    begin(&transcript, false);
    ck_assert_int_eq(decoder_deadline(&transcript.decoder), -1);
    type(&transcript, E, 100);
    ck_assert_int_eq(decoder_deadline(&transcript.decoder), 100 + DECODER_ESCAPE_MS);
    type(&transcript, "[A" E, 99 + DECODER_ESCAPE_MS);
    type(&transcript, "[", 99 + 2 * DECODER_ESCAPE_MS);
    end(&transcript, "Up Escape [");
}

TEST(an_arrow_that_is_split_by_80_ms_is_an_arrow_unless_a_shorter_delay_was_chosen)
{
    struct transcript transcript;
    begin(&transcript, false);
    type(&transcript, E, 0);
    type(&transcript, "[D", 80);
    transcript.decoder.escape_ms = 25;
    type(&transcript, E, 100);
    type(&transcript, "[", 180);
    end(&transcript, "Left Escape [");
}

TEST(escape_and_a_quick_key_are_two_keys)
{
    struct transcript transcript;
    begin(&transcript, false);
    type(&transcript, E, 0);
    type(&transcript, "x" E "x", 80);
    end(&transcript, "Escape X ~X");
}

TEST(a_kitty_terminals_sequence_survives_a_slow_link)
{
    struct transcript transcript;
    begin(&transcript, false);
    type(&transcript, E "[?0u" E, 0);
    type(&transcript, "[D", DECODER_SEQUENCE_MS - 1);
    end(&transcript, "kitty Left");
}

TEST(unfinished_sequences_and_pastes_do_not_swallow_keys_for_ever)
{
    struct transcript transcript;
    begin(&transcript, false);
    type(&transcript, E "]", 0);
    type(&transcript, "x" E "[200~ab", DECODER_SEQUENCE_MS);
    type(&transcript, "z", DECODER_SEQUENCE_MS + DECODER_PASTE_MS);
    end(&transcript, "X paste:ab Z");
}

TEST(an_oversized_paste_or_sequence_never_spills_into_keys)
{
    static char filler[3 * DECODER_BYTES_MAX];
    char expected[sizeof filler + 32];
    memset(filler, '0', sizeof filler - 1);
    snprintf(expected, sizeof expected, "paste:%.*s paste:%.*s paste:%.*s X", DECODER_BYTES_MAX,
             filler, DECODER_BYTES_MAX, filler, DECODER_BYTES_MAX - 1, filler);
    struct transcript transcript;
    begin(&transcript, false);
    const char *const parts[] = {E "[", filler, "D" E "[200~", filler, E "[201~x"};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        type(&transcript, parts[i], 0);
    }
    end(&transcript, expected);
}

static const struct {
    const char *bytes;
    struct input answer;
} answers[] = {
    {E "]11;rgb:ffff/ffff/ffff" E "\\", {INPUT_BACKGROUND_REPLY, .light = true}},
    {E "]11;rgb:FD/F6/E3\a", {INPUT_BACKGROUND_REPLY, .light = true}},
    {E "]11;rgba:e/e/e/0\a", {INPUT_BACKGROUND_REPLY, .light = true}},
    {E "]11;rgb:00ff/00ff/00ff\a", {INPUT_BACKGROUND_REPLY}},
    {E "]11;rgb:0000/0000/ffff\a", {INPUT_BACKGROUND_REPLY}},
    {E "[1;11R", {INPUT_CURSOR_REPLY, .column = 10}},
    {E "]11;rgb:ff/ff\a" E "]11;rgb\a" E "]11;rgb:fffff/f/f\a" E "]10;rgb:f/f/f\a" E "[R", {0}},
};

TEST_EACH(answers_about_the_terminal_are_read_and_are_never_keys, COUNT_OF(answers))
{
    struct transcript transcript;
    begin(&transcript, false);
    feed(&transcript, answers[index].bytes, strlen(answers[index].bytes), 1, 0);
    ck_assert_str_eq(transcript.words.bytes, "");
    ck_assert_int_eq(transcript.answer.type, answers[index].answer.type);
    ck_assert_int_eq(transcript.answer.light, answers[index].answer.light);
    ck_assert_int_eq(transcript.answer.column, answers[index].answer.column);
    buffer_free(&transcript.words);
}
