#include "common/name.h"
#include "common/util/encoding.h"
#include "common/util/text.h"

#include "tests/support/test.h"

static const struct {
    const char *name;
    const char *refusal;
} names[] = {
    {"ada", NULL},
    {"%n%s", NULL},
    {"0123456789abcdef", NULL},
    {"0123456789abcdefg", "wider than 16"},
    {"漢字漢字漢字漢字", NULL},
    {"漢字漢字漢字漢字x", "wider than 16"},
    {"", "empty"},
    {"  ", "empty"},
    {"\xCC\x81", "empty"},
    {"a\x1B[2J", "U+001B"},
    {"a\nb", "U+000A"},
    {"a\xC2\x9B", "U+009B"},
    {"a\xFF", "UTF-8"},
};

TEST_EACH(names_are_refused_with_their_cause, COUNT_OF(names))
{
    struct failure why = {""};
    ck_assert_int_eq(name_check(names[index].name, 16, &why), !names[index].refusal);
    assert_contains(why.text, names[index].refusal ? names[index].refusal : "");
}

TEST(a_direction_override_is_refused)
{
    char name[8] = "a";
    text_encode(0x202E, name + 1);
    struct failure why;
    ck_assert(!name_check(name, 16, &why));
    assert_contains(why.text, "U+202E");
}

TEST(a_name_may_have_96_bytes_and_no_more)
{
    struct buffer name = {0};
    buffer_append_text(&name, "ab");
    while (name.length < 96) {
        buffer_append_text(&name, "\xCC\x81");
    }
    struct failure why;
    ck_assert(name_check(name.bytes, 16, &why));
    buffer_append_text(&name, "c");
    ck_assert(!name_check(name.bytes, 16, &why));
    assert_contains(why.text, "96 bytes");
    buffer_free(&name);
}

TEST(names_fold_across_case_and_composition)
{
    char upper[FOLDED_NAME_SIZE];
    COPY_TEXT(upper, name_fold("STRASSE\xCC\x81").text);
    ck_assert_str_eq(upper, name_fold("straßé").text);
}

TEST(fitting_keeps_marks_and_never_splits_a_wide_character)
{
    ck_assert_uint_eq(text_fit("a漢b", 2, 99), 1);
    ck_assert_uint_eq(text_fit("a漢b", 9, 3), 1);
    ck_assert_uint_eq(text_fit("e\xCC\x81x", 1, 99), 3);
}

TEST(a_safe_copy_has_no_controls_and_no_half_characters)
{
    char out[5];
    text_copy_safe(out, sizeof out, "a\x1B漢");
    ck_assert_str_eq(out, "a?");
}

static const struct {
    const char *bytes;
    size_t length;
} saved[] = {
    {"{\xF0\x9F\x98\x80", 5},         {"\xEF\xBB\xBF{\xF0\x9F\x98\x80", 8},
    {"\xFF\xFE{\0\x3D\xD8\0\xDE", 8}, {"\xFE\xFF\0{\xD8\x3D\xDE\0", 8},
    {"{\0\x3D\xD8\0\xDE", 6},         {"\0{\xD8\x3D\xDE\0", 6},
};

TEST_EACH(files_read_alike_in_every_encoding, COUNT_OF(saved))
{
    struct buffer text = {0};
    struct failure why;
    struct buffer raw = {0};
    buffer_append(&raw, saved[index].bytes, saved[index].length);
    ck_assert(encoding_convert(&(const char *){NULL}, &raw, true, &text, &why));
    buffer_free(&raw);
    ck_assert_str_eq(text.bytes, "{\xF0\x9F\x98\x80");
    buffer_free(&text);
}

TEST(vowel_signs_take_a_column_but_do_not_count_against_a_name)
{
    struct failure why;
    ck_assert_int_eq(text_width("किरण राम"), 8);
    ck_assert_int_eq(text_width("\u1112\u1161\u11AB"), 2);
    ck_assert(name_check("किरण राम", 6, &why));
}

TEST(a_wide_terminal_changes_the_layout_but_no_limit)
{
    struct failure why;
    text_set_ambiguous_wide(true);
    ck_assert_int_eq(text_width("Zoé Ян"), 9);
    ck_assert(name_check("Zoé Ян", 6, &why));
}
