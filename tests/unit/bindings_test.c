#include "client/input/bindings.h"

#include "client/input/sequence.h"
#include "common/util/text.h"
#include "tests/support/test.h"

TEST(every_keys_name_reads_back_as_that_key)
{
    for (int32_t candidate = 1; candidate <= KEYCODE_F12; candidate++) {
        candidate = candidate == 0x20000 ? KEYCODE_ESCAPE : candidate; /* the rest has no case */
        const int32_t code =
            candidate < KEYCODE_ESCAPE ? keycode_of_character(candidate) : candidate;
        if (code != KEYCODE_NONE && keycode_parse(keycode_name(code).text) != code) {
            ck_abort_msg("U+%04X is named \"%s\"", (unsigned)code, keycode_name(code).text);
        }
    }
}

TEST(key_names_ignore_letter_case_and_spacing)
{
    ck_assert_int_eq(keycode_parse("LEFT"), KEYCODE_LEFT);
    ck_assert_int_eq(keycode_parse("page_down"), KEYCODE_PAGE_DOWN);
    ck_assert_int_eq(keycode_parse("Page Up"), KEYCODE_PAGE_UP);
    ck_assert_int_eq(keycode_parse("f12"), KEYCODE_F12);
    ck_assert_int_eq(keycode_parse("Ö"), 0xF6);
    ck_assert_int_eq(keycode_parse("o\xCC\x88"), 0xF6);
    ck_assert_int_eq(keycode_parse("-"), '-');
    const char *const nonsense[] = {"", "F0", "F13", "xy", "\x1B", "\xFF", "Backspace and more"};
    for (int i = 0; i < COUNT_OF(nonsense); i++) {
        ck_assert_int_eq(keycode_parse(nonsense[i]), KEYCODE_NONE);
    }
}

TEST_EACH(a_preset_gives_every_control_keys_of_its_own, PRESET_COUNT)
{
    const struct bindings bindings = bindings_preset(index);
    ck_assert_int_eq(bindings_which_preset(&bindings), index);
    for (enum control control = 0; control < CONTROL_COUNT; control++) {
        ck_assert_int_gt(bindings_count(&bindings, control), 0);
        ck_assert_int_le(text_width(control_label(control)), 20);
        for (int i = 0; i < bindings_count(&bindings, control); i++) {
            ck_assert_int_eq(bindings_owner(&bindings, bindings.keys[control][i]), control);
        }
    }
}

static const struct {
    struct stroke stroke;
    enum control control;
} lookups[] = {
    {{.code = 'z'}, CONTROL_CCW},
    {{.code = 0x44F, .base = 'z'}, CONTROL_CCW},
    {{.code = 'x', .base = 'z'}, CONTROL_CW},
    {{.code = '/', .shifted = '?', .modifiers = MODIFIER_SHIFT}, CONTROL_HELP},
    {{.code = ',', .shifted = '<', .modifiers = MODIFIER_SHIFT}, CONTROL_LEFT_WALL},
    {{.code = KEYCODE_LEFT, .modifiers = MODIFIER_CTRL}, CONTROL_LEFT},
    {{.code = 'x', .modifiers = MODIFIER_ALT}, CONTROL_NONE},
    {{.code = KEYCODE_NONE, .text = "x"}, CONTROL_NONE},
};

TEST_EACH(a_stroke_is_read_as_shifted_then_plain_then_by_its_place, COUNT_OF(lookups))
{
    const struct bindings bindings = bindings_preset(PRESET_ARROWS);
    ck_assert_int_eq(bindings_lookup(&bindings, &lookups[index].stroke), lookups[index].control);
}

static const struct {
    const char *sequence;
    enum control control;
} layouts[] = {
    {"[59::44;;59u", CONTROL_NONE},          /* AZERTY's full-stop key */
    {"[59:46:44;2;46u", CONTROL_RIGHT_WALL}, /* and with Shift */
    {"[38::49;;38u", CONTROL_TARGET_RANDOM}, /* AZERTY's digit row */
    {"[233::50;;233u", CONTROL_TARGET_ATTACKERS},
    {"[106::99;;106u", CONTROL_NONE},   /* Dvorak's J */
    {"[252::91;;252u", CONTROL_NONE},   /* German Ü */
    {"[1089::99;;1089u", CONTROL_HOLD}, /* Russian Es */
    {"[950::122;;950u", CONTROL_CCW},   /* Greek Zeta */
};

TEST_EACH(a_keys_place_counts_only_for_digits_and_other_scripts, COUNT_OF(layouts))
{
    const struct bindings bindings = bindings_preset(PRESET_ARROWS);
    struct input input;
    ck_assert(sequence_read(layouts[index].sequence, &input));
    ck_assert_int_eq(bindings_lookup(&bindings, &input.stroke), layouts[index].control);
}

TEST(a_modifier_that_has_a_control_does_not_stop_other_keys)
{
    struct bindings bindings = bindings_preset(PRESET_ARROWS);
    struct stroke stroke = {'x', .modifiers = MODIFIER_CTRL, .release_follows = true};
    ck_assert_int_eq(bindings_lookup(&bindings, &stroke), CONTROL_NONE);
    ck_assert(bindings_add(&bindings, CONTROL_CCW, keycode_parse("ctrl")));
    ck_assert_int_eq(bindings_lookup(&bindings, &stroke), CONTROL_CW);
    stroke.modifiers |= MODIFIER_ALT;
    ck_assert_int_eq(bindings_lookup(&bindings, &stroke), CONTROL_NONE);
}

TEST(adding_a_key_takes_it_from_its_owner_unless_there_is_no_room)
{
    struct bindings bindings = bindings_preset(PRESET_ARROWS);
    ck_assert(bindings_add(&bindings, CONTROL_HOLD, KEYCODE_UP));
    ck_assert(bindings_add(&bindings, CONTROL_HOLD, KEYCODE_SHIFT));
    ck_assert(bindings_add(&bindings, CONTROL_HOLD, 0xF6));
    ck_assert(bindings_add(&bindings, CONTROL_HOLD, 'c'));
    ck_assert(!bindings_add(&bindings, CONTROL_HOLD, 'x'));
    ck_assert_str_eq(bindings_describe(&bindings, CONTROL_HOLD).text, "C, Up, Shift, Ö");
    ck_assert_str_eq(bindings_describe(&bindings, CONTROL_CW).text, "X");
    ck_assert_int_eq(bindings_which_preset(&bindings), -1);
}
